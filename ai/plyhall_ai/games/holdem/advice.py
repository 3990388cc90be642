"""A strategy for one real decision, and the interface of the plans that give it."""

from typing import NamedTuple, Protocol

import numpy as np

from plyhall_ai.games.holdem.betting import CALL, Betting
from plyhall_ai.games.holdem.hands import Floats


class Advice(NamedTuple):
    """Arrays have a row for each move, and a column for each of the 1,326 hands."""

    moves: tuple[int, ...]
    probabilities: Floats
    values: Floats
    """What each move gains over folding, as a share of the pot."""

    def bounded(self, betting: Betting) -> "Advice":
        """A move loses no more than it puts in, even if a solver has yet to learn to give up."""
        paid = np.array([[betting.after(move).pot - betting.pot] for move in self.moves])
        return self._replace(values=np.maximum(self.values, -paid / betting.pot, dtype=np.float32))

    def value_of(self, move: int, hand: int) -> float:
        """A raise of another size lies between its neighbours."""
        if move in self.moves:
            return float(self.values[self.moves.index(move), hand])
        raises = [row for row, each in enumerate(self.moves) if each > CALL]
        if move > CALL and raises:
            return float(np.interp(move, np.take(self.moves, raises), self.values[raises, hand]))
        # What is left is an open fold, or a limp or a raise that the strategy never considered.
        return 0.0 if move < CALL else float(self.values[-1, hand])


class Followed(NamedTuple):
    """What a plan makes of a move."""

    readings: list[tuple[float, Floats]]
    """Each move that it may stand for: a weight, and each hand's probability of making it."""
    plan: "Plan | None"


class Plan(Protocol):
    """A place in a strategy. Each method gives None where the strategy does not reach."""

    def advise(self, betting: Betting, board: tuple[int, ...]) -> Advice | None: ...

    def follow(self, betting: Betting, board: tuple[int, ...], move: int) -> Followed | None: ...


def without_rare_moves(probabilities: Floats, least: float) -> Floats:
    """Drops the moves that a solver tried early on and has not quite forgotten."""
    kept = np.where(probabilities < least, 0, probabilities)
    result: Floats = kept / kept.sum(axis=0)
    return result
