"""A repeated game: several hands between two seats, which take turns to move first."""

import dataclasses
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, Final, NamedTuple

from plyhall_games.core.game import CHANCE, Game

MAX_HANDS: Final = 1_000


class RepeatedState(NamedTuple):
    """The current hand, the running totals and the finished hands."""

    hand: Hashable
    """The single game's state. The last hand stays here when it is over."""
    totals: tuple[float, float]
    histories: tuple[tuple[Hashable, ...], ...]
    """What each seat, and last a spectator, saw of each finished hand."""


class RepeatedObservation(NamedTuple):
    """What one seat, or a spectator, knows of a `RepeatedState`."""

    seat: int | None
    hand: Hashable
    totals: tuple[float, float]
    finished: tuple[Hashable, ...]


def seat_in_hand(seat: int, hand_number: int) -> int:
    """A seat's place in the single game, in a hand counted from 0. It is its own inverse."""
    return seat ^ hand_number % 2


class RepeatedGame(Game[RepeatedState, Hashable]):
    """Plays the game `single` several times. Hands are independent, so its strategies apply."""

    def __init__(self, single: Game[Any, Any], hands: int) -> None:
        if not 1 <= hands <= MAX_HANDS:
            raise ValueError(f"hands must be from 1 to {MAX_HANDS}")
        self.single = single
        self.hands = hands
        self.facts = dataclasses.replace(self.facts, max_utility=single.facts.max_utility * hands)

    def initial_state(self) -> RepeatedState:
        return RepeatedState(self.single.initial_state(), (0, 0), ((), (), ()))

    def player(self, state: RepeatedState) -> int:
        role = self.single.player(state.hand)
        return CHANCE if role == CHANCE else seat_in_hand(role, self._hand_number(state))

    def actions(self, state: RepeatedState) -> Sequence[Hashable]:
        return self.single.actions(state.hand)

    def probabilities(self, state: RepeatedState) -> Sequence[Fraction | float]:
        return self.single.probabilities(state.hand)

    def successor(self, state: RepeatedState, action: Hashable) -> RepeatedState:
        single, number = self.single, self._hand_number(state)
        hand = single.successor(state.hand, action)
        if not single.is_end(hand):
            return RepeatedState(hand, state.totals, state.histories)
        gain = single.utility(hand)[seat_in_hand(0, number)]
        histories = tuple(
            (*history, single.observation(hand, self._role(state, seat)))
            for history, seat in zip(state.histories, (0, 1, None), strict=True)
        )
        totals = state.totals[0] + gain, state.totals[1] - gain
        is_last = number + 1 == self.hands
        return RepeatedState(hand if is_last else single.initial_state(), totals, histories)

    def is_end(self, state: RepeatedState) -> bool:
        return len(state.histories[0]) == self.hands

    def utility(self, state: RepeatedState) -> Sequence[float]:
        return state.totals

    def observation(self, state: RepeatedState, seat: int | None) -> RepeatedObservation:
        hand = self.single.observation(state.hand, self._role(state, seat))
        finished = state.histories[-1 if seat is None else seat]
        return RepeatedObservation(seat, hand, state.totals, finished)

    def describe(self, state: RepeatedState, action: Hashable, seat: int | None) -> str:
        return self.single.describe(state.hand, action, self._role(state, seat))

    def move_text(self, state: RepeatedState, action: Hashable) -> str:
        return self.single.move_text(state.hand, action)

    def forfeit(self, state: RepeatedState, seat: int, reason: str) -> Sequence[float]:
        """The leaver loses the most on each remaining hand, and always loses on the whole."""
        stake, remaining = self.single.facts.max_utility, self.hands - len(state.histories[0])
        loss = max(stake * remaining - state.totals[seat], stake)
        return (loss, -loss) if seat else (-loss, loss)

    def end_reason(self, state: RepeatedState) -> str:
        return "the last hand"

    def _hand_number(self, state: RepeatedState) -> int:
        return min(len(state.histories[0]), self.hands - 1)

    def _role(self, state: RepeatedState, seat: int | None) -> int | None:
        return None if seat is None else seat_in_hand(seat, self._hand_number(state))
