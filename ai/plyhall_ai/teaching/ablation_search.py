"""An alpha-beta search to one depth, in which each technique can be switched off.

Scores are for the side to move. Only quiescence can change one; the other techniques save work.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import UNBOUNDED
from cython.cimports.plyhall_ai.search.alphabeta import move_scores, tt_entry
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.history import Histories
from cython.cimports.plyhall_ai.search.alphabeta.move_ordering import MoveOrdering
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_ai.search.alphabeta.quiescence import Quiescence
from cython.cimports.plyhall_ai.search.alphabeta.static_eval import StaticEval
from cython.cimports.plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from cython.cimports.plyhall_ai.search.alphabeta.tt_entry import TTData
from cython.cimports.plyhall_games.core.bounds import MAX_PLY, NO_MOVE, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import hash64


def table_in_memory(size_in_bytes: int) -> TranspositionTable:
    """A table whose pages are already mapped, so that page faults are not timed as searching."""
    table: TranspositionTable = TranspositionTable(size_in_bytes)
    memset(table.entries, 0, 64 * table.bucket_count)
    return table


class AblationSearch:
    """With every switch off, this is minimax.

    Captures alone would never finish without cutoffs, so quiescence always has them.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        control: SearchControl,
        *,
        cuts: bool = False,
        ordered: bool = False,
        table_bytes: int = 0,
        quiescence: bool = False,
    ) -> None:
        """Unless they are `ordered`, moves are tried at random, though alike in every run."""
        histories = Histories()
        self.position, self.ordering = evaluator.position, MoveOrdering(evaluator, histories)
        self.table, self.control = table_in_memory(table_bytes), control
        self.static_eval = StaticEval(evaluator, histories, 0, 0)
        self.quiescence = Quiescence(self.ordering, self.static_eval, control, quiescence)
        control.poll_interval = evaluator.moves_between_polls
        self.cuts, self.ordered, self.uses_table = cuts, ordered, table_bytes > 0
        self.best_move = NO_MOVE

    def search_to_depth(self, depth: i32) -> tuple[int, str] | None:
        """The score and the best move, or None if a limit is reached. The game must not be over."""
        score: i32
        depth = max(1, depth)
        with cython.nogil:
            score = self._search(depth, 0, -UNBOUNDED, UNBOUNDED, self.stack)
        return None if self.control.exhausted else (score, self.position.move_text(self.best_move))

    def _search(self, depth: i32, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        if not self.cuts:
            alpha, beta = -UNBOUNDED, UNBOUNDED
        if depth == 0 or ply >= MAX_PLY - 1 or self.position.outcome() != ONGOING:
            return self.quiescence.search(ply, alpha, beta, moves, False)
        tt_data = cython.declare(TTData)
        tt_data.move, tt_data.static_eval = NO_MOVE, tt_entry.NO_EVAL
        if self.uses_table:
            tt_data = self.table.probe(self.position.key(), ply)
            is_cutoff: cython.bint = tt_data.bound == tt_entry.BOUND_EXACT or tt_entry.is_outside(
                cython.address(tt_data), alpha, beta
            )
            if ply and tt_data.depth == depth and is_cutoff:
                return tt_data.score

        count: i32 = self.position.generate(moves)
        if not count:
            return self.static_eval.terminal_score(self.position.outcome_without_moves(), ply)
        scores: p_int = moves + count
        self._score_moves(moves, count, tt_data.move, depth, ply)
        best: i32 = -UNBOUNDED
        index: i32
        for index in range(count):
            if self.cuts:
                move_scores.pick_best(moves, scores, index, count)
            score: i32 = self._search_move(
                moves[index], depth - 1, ply, max(alpha, best), beta, scores + count
            )
            if self.control.exhausted:
                return 0
            if score > best:
                best, tt_data.move = score, moves[index]
            if best >= beta:
                self._learn_from_cutoff(moves[index], depth, ply)
                break

        self.best_move = tt_data.move  # The root finishes last, so its choice is what stays.
        if self.uses_table:
            tt_data.score, tt_data.depth, tt_data.proven = best, depth, False
            tt_data.bound = tt_entry.bound_of(best, alpha, beta)
            self.table.store(self.position.key(), ply, tt_data)
        return best

    def _search_move(
        self, move: i32, depth: i32, ply: i32, alpha: i32, beta: i32, moves: p_int
    ) -> i32:
        """The score of a move, for the seat that makes it."""
        mover: i32 = self.position.side_to_move()
        if not self.quiescence.make_move(move, ply):
            return 0
        score: i32
        if self.position.side_to_move() == mover:
            score = self._search(depth, ply + 1, alpha, beta, moves)
        else:
            score = -self._search(depth, ply + 1, -beta, -alpha, moves)
        self.position.unmake()
        return score

    def _score_moves(
        self, moves: p_int, count: i32, first: i32, depth: i32, ply: i32
    ) -> cython.void:
        """Writes the ordering scores just after the moves."""
        if self.ordered:
            self.ordering.score_moves(moves, moves + count, count, first, depth, ply)
            return
        index: i32
        for index in range(count):
            self.draws += 1
            moves[count + index] = hash64(self.draws) & 0xFFFFFF

    def _learn_from_cutoff(self, move: i32, depth: i32, ply: i32) -> cython.void:
        node = cython.declare(Node)
        node.depth, node.ply, node.searched_count = depth, ply, 0
        self.ordering.update_after_cutoff(cython.address(node), move)
