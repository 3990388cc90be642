"""Paranoid search: assumes that all the other seats play together against the root's seat.

That makes any game a zero-sum game for two sides, so alpha-beta can search it, and with its
cutoffs sees much further than max^n. Its value is what the root's seat can be sure of.
"""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.core.scores import MAX_EVAL
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.multiplayer.evaluator import MAX_SEATS, MultiplayerEvaluator
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, ONGOING, WON
from cython.cimports.plyhall_games.core.intrinsics import hash64
from cython.cimports.plyhall_games.core.position import Position


class ParanoidPosition(Position):
    """A position as two sides: side 0 is the root's seat, and side 1 all the others."""

    def __init__(self, evaluator: MultiplayerEvaluator) -> None:
        self.evaluator = evaluator
        self.inner = evaluator.position
        self.root_seat = self.inner.side_to_move()

    def generate(self, moves: cython.p_int) -> i32:
        return self.inner.generate(moves)

    def make(self, move: i32) -> i32:
        return self.inner.make(move)

    def unmake(self) -> i32:
        return self.inner.unmake()

    def key(self) -> u64:
        # A transposition table may outlive a search, and its entries hold for one seat only.
        return self.inner.key() ^ hash64(~cython.cast(u64, self.root_seat))

    def side_to_move(self) -> i32:
        return self.inner.side_to_move() != self.root_seat

    def outcome(self) -> i32:
        if not self.evaluator.is_settled(self.root_seat):
            return ONGOING
        score: i32 = self.for_side_to_move(self.evaluator.result(self.root_seat))
        return WON if score == MAX_EVAL else LOST if score == -MAX_EVAL else DRAWN

    def move_text(self, move: i32) -> str:
        return self.inner.move_text(move)

    def for_side_to_move(self, root_seat_score: i32) -> i32:
        return -root_seat_score if self.side_to_move() else root_seat_score


class ParanoidEvaluator(Evaluator):
    """Presents a multiplayer evaluator to alpha-beta as one for two sides."""

    def __init__(self, evaluator: MultiplayerEvaluator) -> None:
        self.evaluator = evaluator
        self.sides = ParanoidPosition(evaluator)
        super().__init__(self.sides)
        self.allows_pruning = evaluator.allows_pruning
        self.is_path_dependent = evaluator.is_path_dependent
        self.uses_killers_and_history = evaluator.uses_killers_and_history
        self.moves_between_polls = evaluator.moves_between_polls

    def evaluate(self) -> i32:
        scores = cython.declare(cython.int[MAX_SEATS])
        self.evaluator.evaluate_seats(scores)
        return self.sides.for_side_to_move(scores[self.sides.root_seat])

    def undecided_score(self) -> i32:
        return self.sides.for_side_to_move(self.evaluator.result(self.sides.root_seat))

    def score_moves(
        self, moves: cython.p_int, scores: cython.p_int, count: i32, depth: i32
    ) -> cython.void:
        self.evaluator.score_moves(moves, scores, count, depth)
