"""Deals the unseen cards afresh in OpenSpiel's hearts, oh hell and euchre.

OpenSpiel's own samples give secrets away. They keep the true undealt cards in oh hell and euchre,
and the true passes between other seats in hearts.
"""

import random
from collections.abc import Callable
from typing import Any

from plyhall_games.core.game import CHANCE

TRICK_GAMES = ("euchre", "hearts", "oh_hell")
_MAX_ATTEMPTS = 1_000
_CARDS_PASSED = 3
_EUCHRE_JACK = 2
_EUCHRE_FIRST_TRUMP_BID = 25
_UNSEEN = -1


class Redealer:
    """Samples the states that the seat to move cannot tell from `raw`.

    It keeps only what that seat has seen. A card has the same number in every phase of a game.
    """

    def __init__(self, raw: Any) -> None:
        self._game, self._seat = raw.get_game(), raw.current_player()
        self._name, seats = self._game.get_type().short_name, range(self._game.num_players())
        steps = [(each.player, each.action) for each in raw.full_history()]
        self._history = [action for _, action in steps]
        self._deal_length = sum(mover == CHANCE for mover, _ in steps)
        deck, dealt, first_seat = self._layout()
        self._dealt = [
            list(dealt[(seat - first_seat) % len(seats) :: len(seats)]) for seat in seats
        ]
        """For each seat, the places in the history at which it is dealt a card."""
        self._given: list[list[int]] = [[] for _ in seats]
        """And those at which it passes or discards one."""
        cards = [
            (place, mover, action)
            for place, (mover, action) in enumerate(steps)
            if mover != CHANCE and action < deck
        ]
        given = self._count_given()
        for place, mover, _ in cards[:given]:
            self._given[mover].append(place)
        self._plays = [(mover, card) for _, mover, card in cards[given:]]
        self._has_passed = self._name == "hearts" and 0 < given <= len(cards)
        self._forget_secrets()
        self._deduce(deck, dealt)

    def sample(self, rng: random.Random) -> Any:
        """One of OpenSpiel's states, or `None` if no deal was found."""
        for _ in range(_MAX_ATTEMPTS):
            if (history := self._deal(rng)) and (raw := self._replay(history)):
                return raw
        return None

    def _layout(self) -> tuple[int, range, int]:
        """The deck's size, the places at which hands are dealt, and the first seat dealt to."""
        end = self._deal_length
        if self._name == "hearts":
            return 52, range(end - 52, end), 0
        if self._name == "euchre":
            return 24, range(1, end - 1), self._history[0]
        options = self._game.get_parameters()
        return options["num_suits"] * options["num_cards_per_suit"], range(2, end - 1), 0

    def _count_given(self) -> int:
        """How many cards are passed or discarded before the first trick."""
        seats = len(self._dealt)
        if self._name == "hearts":
            passes = self._dealt[0][0] > 0 and self._history[0] != 0
            return _CARDS_PASSED * seats * passes
        first_bids = self._history[self._deal_length :][:seats]
        return self._name == "euchre" and max(first_bids, default=0) >= _EUCHRE_FIRST_TRUMP_BID

    def _forget_secrets(self) -> None:
        """Cards that the seat was given are sorted, as their order may be unknown to it."""
        history = self._history
        for seat, (dealt, given) in enumerate(zip(self._dealt, self._given, strict=True)):
            if seat == self._seat:
                _fill(history, dealt, sorted(history[place] for place in dealt))
                continue
            _fill(history, dealt, [_UNSEEN] * len(dealt))
            is_received = self._has_passed and self._receiver(seat) == self._seat
            _fill(history, given, sorted(history[i] if is_received else _UNSEEN for i in given))

    def _others(self) -> list[int]:
        return [seat for seat in range(len(self._dealt)) if seat != self._seat]

    def _receiver(self, seat: int) -> int:
        return int(seat + self._history[0]) % len(self._dealt)

    def _suits(self) -> Callable[[int], int]:
        if self._name != "euchre":
            count = self._game.get_parameters().get("num_suits", 4)
            return lambda card: card % count
        bids = (each - _EUCHRE_FIRST_TRUMP_BID for each in self._history[self._deal_length :])
        trump = next((each for each in bids if 0 <= each < 4), 0)
        left_bower = 4 * _EUCHRE_JACK + 3 - trump
        return lambda card: trump if card == left_bower else card % 4

    def _deduce(self, deck: int, dealt: range) -> None:
        """Finds the cards that each seat must have had for the tricks, and those that it may."""
        history, suit_of = self._history, self._suits()
        self._known: list[list[int]] = [[] for _ in self._dealt]
        voids: list[set[int]] = [set() for _ in self._dealt]
        in_trick, led = list[int](), 0
        for mover, card in self._plays:
            if not in_trick or mover in in_trick:
                in_trick, led = [], suit_of(card)
            in_trick.append(mover)
            self._known[mover].append(card)
            if suit_of(card) != led:
                voids[mover].add(led)
        if self._has_passed:
            self._hold(self._receiver(self._seat), [history[i] for i in self._given[self._seat]])
        elif self._name == "euchre" and self._given[dealer := history[0]]:
            upcard = history[dealt.stop]
            if suit_of(upcard) not in voids[dealer]:  # Otherwise it was played or discarded.
                self._hold(dealer, [upcard])
        self._unseen = sorted(set(range(deck)) - set(history[dealt.start :]))
        self._allowed = {
            seat: [card for card in self._unseen if suit_of(card) not in voids[seat]]
            for seat in self._others()
        }
        self._order = sorted(self._allowed, key=lambda seat: len(self._allowed[seat]))

    def _hold(self, seat: int, cards: list[int]) -> None:
        self._known[seat] += [card for card in cards if card not in self._known[seat]]

    def _deal(self, rng: random.Random) -> list[int] | None:
        """The history with its unseen cards filled in, or `None` if too few were left."""
        hands, taken = {}, set[int]()
        for seat in self._order:
            free = [card for card in self._allowed[seat] if card not in taken]
            if len(free) < (missing := len(self._dealt[seat]) - len(self._known[seat])):
                return None
            taken.update(drawn := rng.sample(free, missing))
            hands[seat] = self._known[seat] + drawn
        history = self._history.copy()
        if self._has_passed:
            self._undo_passes(hands, history, rng)
        for seat, hand in hands.items():
            if self._given[seat] and not self._has_passed:
                self._undo_choice(hand, self._given[seat], history, taken, rng)
            _fill(history, self._dealt[seat], hand)
        return history

    def _undo_passes(
        self, hands: dict[int, list[int]], history: list[int], rng: random.Random
    ) -> None:
        for seat in hands:
            if (receiver := self._receiver(seat)) != self._seat:
                _fill(history, self._given[seat], rng.sample(hands[receiver], _CARDS_PASSED))
        for seat, places in enumerate(self._given):
            for place in places:
                if (receiver := self._receiver(seat)) in hands:
                    hands[receiver].remove(history[place])
                if seat in hands:
                    hands[seat].append(history[place])

    def _undo_choice(
        self,
        hand: list[int],
        places: list[int],
        history: list[int],
        taken: set[int],
        rng: random.Random,
    ) -> None:
        """Fills in euchre's discard, or the passes of a round that is not over."""
        if self._name == "hearts":
            chosen = rng.sample(hand, len(places))
        elif (upcard := history[self._deal_length - 1]) in hand:
            chosen = [rng.choice([card for card in self._unseen if card not in taken])]
            hand[hand.index(upcard)] = chosen[0]
        else:
            chosen = [upcard]
        _fill(history, places, chosen)

    def _replay(self, history: list[int]) -> Any:
        """The state, or `None` if a move is illegal, as when hearts are led too soon."""
        raw = self._game.new_initial_state()
        play, legal_actions = raw.apply_action, raw.legal_actions
        for action in history[: self._deal_length]:
            play(action)
        for action in history[self._deal_length :]:
            if action not in legal_actions():
                return None
            play(action)
        return raw if raw.current_player() == self._seat else None


def _fill(history: list[int], places: list[int], cards: list[int]) -> None:
    for place, card in zip(places, cards, strict=True):
        history[place] = card
