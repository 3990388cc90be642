"""The interface through which expectiminimax knows a game.

A move is an index among those that `expand` found at the current state, and stays valid
while other moves are made and unmade. Values are utilities for the first seat.
"""

import cython
from cython import int as i32


class StochasticPosition:
    """A state of a game with chance, on which moves are made and unmade."""

    def __init__(self, scale: float, moves_between_polls: int) -> None:
        """No value is further from zero than `scale`."""
        self.scale = scale
        self.moves_between_polls = moves_between_polls

    def side_to_move(self) -> i32:
        """A seat, `CHANCE_PLAYER`, or `TERMINAL_PLAYER` at an end."""
        return 0

    def expand(self) -> i32:
        """Finds the moves, and returns their number. Star2 gains if the first is often the best."""
        raise NotImplementedError

    def probability(self, move: i32) -> cython.double:
        raise NotImplementedError

    def make(self, move: i32) -> i32:
        raise NotImplementedError

    def unmake(self) -> cython.void:
        self.height -= 1

    def evaluate(self) -> cython.double:
        """The value for the first seat, which is exact at a terminal state."""
        raise NotImplementedError

    def max_utility(self, seat: i32) -> cython.double:
        """An upper bound on the seat's value from here on. The lower it is, the more is pruned."""
        return self.scale

    def filter_moves(self, gaps: cython.p_double, count: i32, depth: i32) -> i32:
        """How many moves deserve a search, given how far each is behind the first."""
        return count

    def move_text(self, move: i32) -> str:
        raise NotImplementedError

    def choices(self) -> list[str]:
        """The moves from here, as text."""
        return [self.move_text(move) for move in range(self.expand())]

    def probabilities(self) -> list[float]:
        return [self.probability(move) for move in range(self.expand())]
