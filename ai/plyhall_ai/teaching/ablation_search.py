"""A plain search to one depth, in which each idea has a switch.

Scores are for the seat to move. Only quiescence can change one; the other ideas save work.
"""

# mypy: disable-error-code="index, misc, no-any-return, valid-type"

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import UNBOUNDED
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_ai.search.alphabeta.ordering import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.ordering.history import Histories
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scoring import Ordering
from cython.cimports.plyhall_ai.search.alphabeta.quiescence import Horizon
from cython.cimports.plyhall_ai.search.alphabeta.transposition import entry
from cython.cimports.plyhall_ai.search.alphabeta.transposition.entry import Recollection
from cython.cimports.plyhall_ai.search.alphabeta.transposition.table import TranspositionTable
from cython.cimports.plyhall_games.core.bounds import MAX_PLY, NO_MOVE, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import hash64


def table_in_memory(size_in_bytes: int) -> TranspositionTable:
    """The system supplies a page when it is first written, which would be timed as searching."""
    table: TranspositionTable = TranspositionTable(size_in_bytes)
    memset(table.entries, 0, 64 * table.bucket_count)
    return table


class Trial:
    """With every switch off, this is minimax.

    Captures alone would never finish without cutoffs, so quiescence always has them.
    """

    def __init__(
        self,
        guide: Evaluator,
        budget: SearchControl,
        *,
        cuts: bool = False,
        ordered: bool = False,
        table_bytes: int = 0,
        quiescence: bool = False,
    ) -> None:
        """Unless they are `ordered`, moves are tried at random, though alike in every run."""
        self.position, self.order = guide.position, Ordering(guide, Histories())
        self.table, self.budget = table_in_memory(table_bytes), budget
        self.horizon = Horizon(self.order, budget, quiescence=quiescence, noise=0, seed=0)
        budget.poll_interval = guide.moves_between_polls
        self.cuts, self.ordered, self.remembers = cuts, ordered, table_bytes > 0
        self.best_move = NO_MOVE

    def to_depth(self, depth: i32) -> tuple[int, str] | None:
        """The score and the best move, unless the budget runs out. The game must not be over."""
        score: i32
        depth = max(1, depth)
        with cython.nogil:
            score = self._search(depth, 0, -UNBOUNDED, UNBOUNDED, self.stack)
        return None if self.budget.exhausted else (score, self.position.move_text(self.best_move))

    def _search(self, depth: i32, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        if not self.cuts:
            alpha, beta = -UNBOUNDED, UNBOUNDED
        if depth == 0 or ply >= MAX_PLY - 1 or self.position.outcome() != ONGOING:
            return self.horizon.quiesce(ply, alpha, beta, moves, False)
        known = cython.declare(Recollection)
        known.move, known.estimate = NO_MOVE, entry.NO_ESTIMATE
        if self.remembers:
            known = self.table.recall(self.position.key(), ply)
            is_settled: cython.bint = known.bound == entry.EXACT or entry.is_outside(
                cython.address(known), alpha, beta
            )
            if ply and known.depth == depth and is_settled:
                return known.score

        count: i32 = self.position.generate(moves)
        if not count:
            return self.horizon.final_score(self.position.outcome_without_moves(), ply)
        ranks: p_int = moves + count
        self._rank(moves, count, known.move, depth, ply)
        best: i32 = -UNBOUNDED
        index: i32
        for index in range(count):
            if self.cuts:
                move_scores.bring_best_forward(moves, ranks, index, count)
            score: i32 = self._try(
                moves[index], depth - 1, ply, max(alpha, best), beta, ranks + count
            )
            if self.budget.exhausted:
                return 0
            if score > best:
                best, known.move = score, moves[index]
            if best >= beta:
                self._learn_from_cutoff(moves[index], depth, ply)
                break

        self.best_move = known.move  # The root finishes last, so its choice is what stays.
        if self.remembers:
            known.score, known.depth, known.certain = best, depth, False
            known.bound = entry.bound_of(best, alpha, beta)
            self.table.remember(self.position.key(), ply, known)
        return best

    def _try(self, move: i32, depth: i32, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        """The score of a move, for the seat that makes it."""
        mover: i32 = self.position.side_to_move()
        if not self.horizon.make(move, ply):
            return 0
        score: i32
        if self.position.side_to_move() == mover:
            score = self._search(depth, ply + 1, alpha, beta, moves)
        else:
            score = -self._search(depth, ply + 1, -beta, -alpha, moves)
        self.position.unmake()
        return score

    def _rank(self, moves: p_int, count: i32, first: i32, depth: i32, ply: i32) -> cython.void:
        """The ranks go just after the moves."""
        if self.ordered:
            self.order.rank(moves, moves + count, count, first, depth, ply)
            return
        index: i32
        for index in range(count):
            self.draws += 1
            moves[count + index] = hash64(self.draws) & 0xFFFFFF

    def _learn_from_cutoff(self, move: i32, depth: i32, ply: i32) -> cython.void:
        node = cython.declare(Node)
        node.depth, node.ply, node.failure_count = depth, ply, 0
        self.order.reward(cython.address(node), move)
