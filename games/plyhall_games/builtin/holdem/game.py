"""No-limit hold'em as a game: a fixed number of hands, or a sit-and-go."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.cards import DECK, card_text
from plyhall_games.builtin.holdem.dealer import CHECK, FOLD, Move
from plyhall_games.builtin.holdem.hand import UNSEEN, Hand, seats_after
from plyhall_games.builtin.holdem.observation import Observation, hand_from
from plyhall_games.builtin.holdem.pots import expected_payoffs
from plyhall_games.builtin.holdem.structure import (
    LOBBY_SETTINGS,
    MAX_PLAYERS,
    SIT_AND_GO,
    Structure,
)
from plyhall_games.builtin.holdem.view import table_view
from plyhall_games.core.betting import BettingGame
from plyhall_games.core.errors import IllegalMove, InvalidPosition
from plyhall_games.core.game import CHANCE, Facts
from plyhall_games.core.registry import register
from plyhall_games.core.view import MoveView, View

_SEATS = tuple(f"Seat {number}" for number in range(1, MAX_PLAYERS + 1))
_MOVES_PER_HAND = 3
_MOVES_PER_SIT_AND_GO = 150


class State(NamedTuple):
    """A game at one moment. It may hold `UNSEEN` cards, if it was replayed from a seat's view."""

    hand: Hand
    """A finished hand stays here until the first card of the next is dealt."""
    number: int
    """That hand's, from 1."""
    chips: tuple[int, ...]
    """After the finished hands: each seat's gain or loss, or in a sit-and-go its stack."""
    earlier: tuple[Hand, ...] = ()
    out: tuple[int, ...] = ()
    """The seats that have left or lost all their chips, the earliest first."""
    is_imported: bool = False
    """Whether the hand was played elsewhere, where a player may fold without facing a bet."""


@register
class Holdem(BettingGame[State, Move]):
    """The rules. Those of a single hand are in `dealer`."""

    facts = Facts(
        name="holdem",
        title="No-limit hold'em",
        seats=_SEATS[:2],
        chance=True,
        hidden_information=True,
        keeps_secrets=True,
        bluffing=True,
        options=asdict(Structure()),
        variants=("players=6", f"mode={SIT_AND_GO}", f"mode={SIT_AND_GO},players=6"),
        settings=LOBBY_SETTINGS,
        prominence=3,
        rules=(
            "Each player is dealt two cards face down, and five more are dealt face up for all to "
            "use: three, then one, then one. There is a round of betting after each deal. Facing a "
            "bet, fold, call it, or raise by at least as much, up to all your chips. The last "
            "player left wins the pot; if several are left, the best five-card hand does. Whoever "
            "is ahead after the last hand wins, or in a sit-and-go, whoever has all the chips."
        ),
        move_help="Moves are fold, check, call, all-in, or raise 300 for a bet of 300 in all.",
    )

    def __init__(self, **options: Any) -> None:
        self.structure = structure = Structure(**options)
        is_fixed, hands = not structure.is_sit_and_go, structure.hands
        self.hands, self.big_blind = hands if is_fixed else 0, structure.blind
        self.facts = replace(
            self.facts,
            seats=_SEATS[: structure.players],
            max_utility=structure.stack * hands * (structure.players - 1) if is_fixed else 1,
            usual_moves=_MOVES_PER_HAND * hands if is_fixed else _MOVES_PER_SIT_AND_GO,
        )

    def initial_state(self) -> State:
        structure = self.structure
        chips = (structure.stack if structure.is_sit_and_go else 0,) * structure.players
        return State(dealer.new_hand(structure.first_stakes()), 1, chips)

    def player(self, state: State) -> int:
        return CHANCE if (actor := state.hand.actor) is None else actor

    def actions(self, state: State) -> Sequence[Move]:
        return () if self.is_end(state) else dealer.listed_moves(self._in_play(state).hand)

    def successor(self, state: State, action: Move) -> State:
        if action.kind == "leave":
            assert action.seat is not None
            hand = state.hand._replace(plies=state.hand.plies + 1)
            return state._replace(hand=hand, out=(*state.out, action.seat))
        state = self._in_play(state)
        state = state._replace(hand=dealer.after(state.hand, action))
        return self._settled(state) if state.hand.stage == "over" else state

    def is_end(self, state: State) -> bool:
        return state.hand.stage == "over" and self.is_last_hand(state)

    def utility(self, state: State) -> Sequence[float]:
        return self._by_place(state, state.out) if self.structure.is_sit_and_go else state.chips

    def end_reason(self, state: State) -> str:
        if self.structure.is_sit_and_go:
            return f"all the chips (after {_hands(state.number)})"
        return f"chip count after {_hands(state.number)}"

    def forfeit(self, state: State, seat: int, reason: str) -> Sequence[float]:
        """The leaver gives up any lead, its bets, and a big blind for each hand to come."""
        if self.structure.is_sit_and_go:
            return self._by_place(state, tuple(dict.fromkeys((*state.out, seat))))
        chips, structure = list(map(float, state.chips)), self.structure
        others = [each for each in range(len(chips)) if each != seat and each not in state.out]
        lead = chips[seat] - min((chips[each] for each in others), default=0)
        loss = max(lead, 0) * len(others) / (len(others) + 1)
        loss += structure.blind * (structure.hands - state.number)
        if state.hand.stage != "over":
            loss += max(state.hand.committed[seat], structure.blind)
        for each in others:
            chips[each] += loss / len(others)
        chips[seat] -= loss
        return chips

    def withdrawal(self, state: State, seat: int) -> Move | None:
        """The seat is dealt no more hands. In this one, its host must still check or fold it."""
        if seat in state.out or len(state.chips) - len(state.out) <= 2:
            return None
        return Move("leave", seat=seat)

    def has_finished(self, state: State, seat: int) -> bool:
        return seat in state.out

    def raise_range(self, state: State) -> tuple[int, int] | None:
        return state.hand.raise_range

    def timeout_action(self, state: State) -> Move:
        return FOLD if state.hand.to_call else CHECK

    def is_between_hands(self, state: State) -> bool:
        return state.hand.stage == "over" and not self.is_last_hand(state)

    def has_shown_cards(self, state: State) -> bool:
        return bool(state.hand.shown)

    def card_slot(self, state: State) -> Hashable:
        state = self._in_play(state)
        return state.number, sum(map(len, state.hand.holes)) + len(state.hand.board)

    def is_last_hand(self, state: State) -> bool:
        return state.number == self.hands or len(state.chips) - len(state.out) < 2

    def in_hindsight(self, state: State, end: State, seat: int | None) -> State:
        index = len(state.earlier)
        final = end.earlier[index] if index < len(end.earlier) else end.hand
        known = zip(state.hand.holes, final.seen_by(seat).holes, strict=True)
        hand = state.hand._replace(holes=tuple(later[: len(dealt)] for dealt, later in known))
        return state._replace(hand=hand, earlier=tuple(e.seen_by(seat) for e in state.earlier[-1:]))

    def hides_movers_cards(self, state: State) -> bool:
        return state.hand.actor is not None and UNSEEN in state.hand.holes[state.hand.actor]

    def pot_in_big_blinds(self, state: State) -> float:
        return state.hand.pot / state.hand.stakes.big_blind

    def chip_shares(self, state: State) -> Sequence[float]:
        """With a fixed number of hands, one half is level, and 1 is the most that can be won."""
        if self.structure.is_sit_and_go:
            return [round(chips / sum(state.chips), 4) for chips in state.chips]
        most = max(self.facts.max_utility, *map(abs, state.chips))
        return [round(0.5 + chips / most / 2, 8) for chips in state.chips]

    def expected_payoffs(self, state: State) -> Sequence[Sequence[float]]:
        return [expected_payoffs(hand) for hand in (*state.earlier, state.hand)]

    def observation(self, state: State, seat: int | None) -> Observation:
        hand = state.hand.seen_by(seat)
        own = () if seat is None else hand.holes[seat]
        return Observation(
            seat,
            cards=tuple(notation.held_text((card,)) for card in own),
            board=tuple(map(card_text, hand.board)),
            pot=hand.pot,
            to_call=hand.to_call,
            hand_number=state.number,
            hands=self.hands,
            hands_to_next_level=self.structure.hands_to_next_level(state.number),
            chips=state.chips,
            out=state.out,
            hand=hand,
            last=state.earlier[-1].seen_by(seat) if state.earlier else None,
        )

    def describe(self, state: State, action: Move, seat: int | None) -> str:
        is_hidden = action.kind == "deal" and action.seat != seat
        return notation.move_text(action._replace(cards=(UNSEEN,)) if is_hidden else action)

    def sample_state(self, observation: Any, seat: int | None, rng: random.Random) -> State:
        hand = hand_from(observation.hand)
        known = hand.known_cards()
        unseen = sum(cards.count(UNSEEN) for cards in hand.holes)
        drawn = rng.sample([card for card in DECK if card not in known], unseen)
        holes = tuple(
            tuple(drawn.pop() if card == UNSEEN else card for card in cards) for cards in hand.holes
        )
        earlier = (hand_from(observation.last),) if observation.last else ()
        number, chips, out = observation.hand_number, observation.chips, observation.out
        return State(hand._replace(holes=holes), number, chips, earlier, out)

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, Observation)
        return table_view(observation)

    def move_text(self, state: State, action: Move) -> str:
        return notation.move_text(action)

    def move_view(self, state: State, action: Move) -> MoveView:
        label = notation.move_label(state.hand, action)
        return MoveView(label=label, steps=(notation.move_text(action),))

    def parse_move(self, state: State, text: str) -> Move:
        if self.is_end(state):
            raise IllegalMove("the game is over")
        if text.startswith("leave"):
            for seat in range(len(state.chips)):
                if (move := self.withdrawal(state, seat)) and notation.move_text(move) == text:
                    return move
        if state.hand.stage == "betting":
            return notation.parse_bet(state.hand, text, allows_open_fold=state.is_imported)
        return notation.parse_dealers_move(self._in_play(state).hand, text)

    def split_moves(self, text: str) -> list[str]:
        return notation.split_moves(text)

    def parse_position(self, text: str) -> State:
        """The start of a single hand, as a hand history gives it."""
        stakes = notation.parse_stakes(text, self.structure.players)
        if self.hands != 1:
            raise InvalidPosition("only a game with hands=1 can begin from given stakes")
        return State(dealer.new_hand(stakes), 1, (0,) * len(stakes.stacks), is_imported=True)

    def _in_play(self, state: State) -> State:
        """The state itself or, between hands, that with the next hand's blinds posted."""
        last, structure = state.hand, self.structure
        if last.stage != "over":
            return state
        stacks = tuple(
            0 if seat in state.out else chips if structure.is_sit_and_go else structure.stack
            for seat, chips in enumerate(state.chips)
        )
        stakes = structure.next_stakes(last.stakes, state.number + 1, stacks)
        hand, earlier = dealer.new_hand(stakes, last.plies), (*state.earlier, last)
        return state._replace(hand=hand, number=state.number + 1, earlier=earlier)

    def _settled(self, state: State) -> State:
        hand, before = state.hand, state.hand.stakes.stacks
        if not self.structure.is_sit_and_go:
            totals = tuple(map(sum, zip(state.chips, hand.payoffs, strict=True)))
            return state._replace(chips=totals)
        # Of those who bust together, the larger stack places higher, and then the earlier to act.
        seats = reversed(seats_after(hand.stakes.button, before))
        bust = [seat for seat in seats if not hand.stacks[seat] and seat not in state.out]
        out = (*state.out, *sorted(bust, key=before.__getitem__))
        return state._replace(chips=hand.stacks, out=out)

    def _by_place(self, state: State, out: tuple[int, ...]) -> list[float]:
        """From -1 for the first seat out to 1 for the winner. Those still in share their places."""
        last = len(state.chips) - 1
        places = (out.index(s) if s in out else (len(out) + last) / 2 for s in range(last + 1))
        return [2 * place / last - 1 for place in places]


def _hands(count: int) -> str:
    return f"{count} hand{'s' * (count != 1)}"
