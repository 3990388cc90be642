"""One hand of each kind of poker. Both players put in one chip before the deal."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.view import View

FACE_DOWN: Final = "?"
_RANKS = "JQK"


class Hand(NamedTuple):
    """The state of one hand. With some cards face down, it is also an observation."""

    cards: tuple[str, ...] = ()
    """In the order dealt: the first player's, the second's, the table's."""
    rounds: tuple[tuple[str, ...], ...] = ((),)
    """The moves of each round of betting."""
    stakes: tuple[int, int] = (1, 1)
    mover: int = CHANCE
    """At the end, whoever moved last."""
    is_over: bool = False

    @property
    def is_folded(self) -> bool:
        return self.rounds[-1][-1:] == ("fold",)

    def __str__(self) -> str:
        """The moves in order, as in `Ks ? check bet call Qh`."""
        later = (move for moves in self.rounds[1:] for move in moves)
        return " ".join((*self.cards[:2], *self.rounds[0], *self.cards[2:], *later))


class PokerHand(Game[Hand, str]):
    """The rules of one hand of limit poker for two players."""

    deck: tuple[str, ...]
    holders: int = 2
    """How many of the players are dealt a card."""
    has_table_card: bool = False

    @abstractmethod
    def legal_moves(self, moves: tuple[str, ...]) -> Sequence[str]:
        """What a player may do after these moves of a round."""

    @abstractmethod
    def showdown(self, cards: tuple[str, ...]) -> int:
        """1 if the first player's cards win, -1 if they lose, and 0 for a tie."""

    def bet_size(self, hand: Hand) -> int:
        return 1

    def initial_state(self) -> Hand:
        return Hand()

    def player(self, state: Hand) -> int:
        return state.mover

    def actions(self, state: Hand) -> Sequence[str]:
        if state.mover == CHANCE:
            return [card for card in self.deck if card not in state.cards]
        return self.legal_moves(state.rounds[-1])

    def successor(self, state: Hand, action: str) -> Hand:
        return self._deal(state, action) if state.mover == CHANCE else self._act(state, action)

    def is_end(self, state: Hand) -> bool:
        return state.is_over

    def utility(self, state: Hand) -> Sequence[int]:
        """Each seat's gain. It accepts a final observation too, as a showdown shows the cards."""
        sign = (1 if state.mover else -1) if state.is_folded else self.showdown(state.cards)
        gain = sign * min(state.stakes)
        return gain, -gain

    def observation(self, state: Hand, seat: int | None) -> Hand:
        if state.is_over and not state.is_folded:
            return state
        cards = [self._as_seen(card, place, seat) for place, card in enumerate(state.cards)]
        return Hand(tuple(cards), *state[1:])

    def describe(self, state: Hand, action: str, seat: int | None) -> str:
        if state.mover == CHANCE:
            return self._as_seen(action, len(state.cards), seat)
        if action != "fold" and self._act(state, action).is_over:
            return f"{action} ({' v '.join(state.cards[: self.holders])})"
        return action

    def view(self, observation: Hashable) -> View:
        return View(notes=(str(observation),))

    def _as_seen(self, card: str, place: int, seat: int | None) -> str:
        return card if place == seat or place >= self.holders else FACE_DOWN

    def _deal(self, hand: Hand, card: str) -> Hand:
        cards = (*hand.cards, card)
        rounds = (*hand.rounds, ()) if len(cards) > self.holders else hand.rounds
        return Hand(cards, rounds, hand.stakes, 0 if len(cards) >= self.holders else CHANCE)

    def _act(self, hand: Hand, move: str) -> Hand:
        seat, stakes, earlier = hand.mover, hand.stakes, hand.rounds[-1]
        rounds = (*hand.rounds[:-1], (*earlier, move))
        if move == "fold":
            return Hand(hand.cards, rounds, stakes, seat, is_over=True)
        raises = move in ("bet", "raise")
        stake = max(stakes) + (self.bet_size(hand) if raises else 0)
        stakes = (stakes[0], stake) if seat else (stake, stakes[1])
        if raises or not earlier:
            return Hand(hand.cards, rounds, stakes, 1 - seat)
        if self.has_table_card and len(rounds) == 1:
            return Hand(hand.cards, rounds, stakes, CHANCE)
        return Hand(hand.cards, rounds, stakes, seat, is_over=True)


def _facts(name: str, title: str, max_utility: int) -> Facts:
    return Facts(
        name=name, title=title, chance=True, hidden_information=True, max_utility=max_utility
    )


class KingJackHand(PokerHand):
    facts = _facts("king-jack", "King-jack", max_utility=2)
    deck = ("K", "J")
    holders = 1

    def legal_moves(self, moves: tuple[str, ...]) -> Sequence[str]:
        return ("call", "fold") if moves else ("bet", "stay")

    def showdown(self, cards: tuple[str, ...]) -> int:
        return 1 if cards == ("K",) else -1


class KuhnHand(PokerHand):
    facts = _facts("kuhn", "Kuhn poker", max_utility=2)
    deck = tuple(_RANKS)

    def legal_moves(self, moves: tuple[str, ...]) -> Sequence[str]:
        return ("fold", "call") if "bet" in moves else ("check", "bet")

    def showdown(self, cards: tuple[str, ...]) -> int:
        return 1 if _RANKS.index(cards[0]) > _RANKS.index(cards[1]) else -1


class LeducHand(PokerHand):
    facts = _facts("leduc", "Leduc hold'em", max_utility=13)
    deck = tuple(rank + suit for rank in _RANKS for suit in "sh")
    has_table_card = True

    def legal_moves(self, moves: tuple[str, ...]) -> Sequence[str]:
        if "raise" in moves:
            return ("fold", "call")
        return ("fold", "call", "raise") if "bet" in moves else ("check", "bet")

    def bet_size(self, hand: Hand) -> int:
        return 2 * len(hand.rounds)

    def showdown(self, cards: tuple[str, ...]) -> int:
        first, second, table = (_RANKS.index(card[0]) for card in cards)
        own, other = (first == table, first), (second == table, second)
        return (own > other) - (own < other)
