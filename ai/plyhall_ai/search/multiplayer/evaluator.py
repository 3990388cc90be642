"""The evaluator interface for games in which one seat's gain need not be another's loss."""

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES, ONGOING
from cython.cimports.plyhall_games.core.position import Position


class MultiplayerEvaluator(Evaluator):
    """Gives each seat a score: its utility, scaled so that the greatest is `MAX_EVAL`."""

    def __init__(self, position: Position, seats: int) -> None:
        if seats > MAX_SEATS:
            raise ValueError(f"a game has {MAX_SEATS} seats at most, not {seats}")
        super().__init__(position)
        self.seats = seats
        # How many of the best-ordered moves max^n tries, since it has no cutoffs.
        self.breadth = MAX_MOVES

    def evaluate_seats(self, scores: cython.p_int) -> i32:
        """Writes an evaluation for each seat."""
        raise NotImplementedError

    def is_settled(self, seat: i32) -> cython.bint:
        """Whether the seat's utility is known, as it may be before the others have finished."""
        return self.position.outcome() != ONGOING

    def result(self, seat: i32) -> i32:
        """The score of a seat that `is_settled`."""
        return 0

    def evaluate(self) -> i32:
        scores = cython.declare(cython.int[MAX_SEATS])
        self.evaluate_seats(scores)
        return scores[self.position.side_to_move()]

    def undecided_score(self) -> i32:
        return self.result(self.position.side_to_move())
