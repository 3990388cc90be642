"""Quiescence search: plays out noisy moves, so that no position is evaluated mid-exchange."""

from __future__ import annotations

import cython
from cython import bint, p_int, pointer
from cython import int as i32
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import PROVEN, UNBOUNDED
from cython.cimports.plyhall_ai.search.alphabeta import move_scores, tt_entry
from cython.cimports.plyhall_ai.search.alphabeta.move_ordering import MoveOrdering
from cython.cimports.plyhall_ai.search.alphabeta.node import softened
from cython.cimports.plyhall_ai.search.alphabeta.static_eval import StaticEval
from cython.cimports.plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from cython.cimports.plyhall_ai.search.alphabeta.tt_entry import TTData
from cython.cimports.plyhall_games.core.bounds import MAX_PLY, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import prefetch


class Quiescence:
    """Searches beyond the nominal depth. If not `enabled`, it returns the static evaluation."""

    def __init__(
        self,
        ordering: MoveOrdering,
        static_eval: StaticEval,
        table: TranspositionTable,
        control: SearchControl,
        enabled: bool,
    ) -> None:
        self.ordering, self.static_eval, self.control = ordering, static_eval, control
        self.evaluator, self.position = ordering.evaluator, ordering.evaluator.position
        self.table, self.enabled = table, enabled

    def set_pruning(self, prunes: bool) -> None:
        self.prunes = prunes
        self.uses_table = self.prunes and self.evaluator.parameters.quiescence_uses_table

    def search(self, ply: i32, alpha: i32, beta: i32, moves: p_int, first: bint) -> i32:
        """The score of the position once it is quiet.

        The transposition table repays its probes here only where an evaluation is costly.
        """
        self.max_ply = max(self.max_ply, ply)
        outcome: i32 = self.position.outcome()
        if outcome != ONGOING:
            return self.static_eval.terminal_score(outcome, ply)
        tt_data: TTData = tt_entry.empty()
        if not self.uses_table:
            return self._search_unless_quiet(
                ply, alpha, beta, moves, first, cython.address(tt_data)
            )
        key: cython.ulonglong = self.position.key()
        tt_data = self.table.probe(key, ply)
        if beta - alpha == 1 and tt_entry.is_outside(cython.address(tt_data), alpha, beta):
            self.pruned_nodes += 1
            return tt_data.score
        score: i32 = self._search_unless_quiet(
            ply, alpha, beta, moves, first, cython.address(tt_data)
        )
        if score > beta and self.evaluator.parameters.softens_fail_high:
            score = softened(score, beta, 1)
        if not self.control.exhausted:
            tt_data.score, tt_data.depth, tt_data.proven = score, 0, False
            tt_data.bound = tt_entry.BOUND_LOWER if score >= beta else tt_entry.BOUND_UPPER
            self.table.store(key, ply, tt_data)
        return score

    def _search_unless_quiet(
        self, ply: i32, alpha: i32, beta: i32, moves: p_int, first: bint, tt_data: pointer[TTData]
    ) -> i32:
        """Stands pat, or searches evasions or noisy moves. It fills in `tt_data` as it goes.

        Where checks are protected, its `first` ply tries them too, so as not to overlook a mate.
        """
        in_check: bint = self.evaluator.in_check()
        count: i32 = self.position.generate(moves) if in_check else 0
        if in_check and not count:
            return self.static_eval.terminal_score(self.position.outcome_without_moves(), ply)
        goes_on: bint = self.enabled and ply < MAX_PLY - 1
        if in_check and goes_on:
            return self._search_moves(ply, alpha, beta, moves, count, -UNBOUNDED, tt_data)

        if tt_data.static_eval == tt_entry.NO_EVAL:
            tt_data.static_eval = self.static_eval.uncorrected()
        stand_pat: i32 = self.static_eval.corrected(tt_data.static_eval, ply)
        stand_pat = tt_entry.refine(tt_data, stand_pat)
        if stand_pat >= beta or not goes_on:
            return stand_pat
        count = self.evaluator.generate_noisy(moves)
        if first and self.prunes and self.evaluator.parameters.protects_forcing_moves:
            count += self.evaluator.generate_quiet(moves + count, True)
        if not count:
            return stand_pat
        return self._search_moves(ply, alpha, beta, moves, count, stand_pat, tt_data)

    def _search_moves(
        self,
        ply: i32,
        alpha: i32,
        beta: i32,
        moves: p_int,
        count: i32,
        best: i32,
        tt_data: pointer[TTData],
    ) -> i32:
        """Searches the listed moves. `best` is the stand-pat score, or `-UNBOUNDED` in check."""
        in_check: bint = best == -UNBOUNDED
        margin: i32 = self.evaluator.parameters.quiescence_futility_margin
        futility: i32 = best + margin if margin and self.prunes and not in_check else UNBOUNDED
        scores: p_int = moves + count
        self.ordering.score_moves(moves, scores, count, tt_data.move, 0, ply)
        mover: i32 = self.position.side_to_move()
        score: i32
        index: i32
        for index in range(count):
            move_scores.pick_best(moves, scores, index, count)
            if not in_check and scores[index] < -move_scores.QUIET_LIMIT:
                break
            if self.prunes and in_check and best > -PROVEN and scores[index] < move_scores.KILLER:
                self.pruned_nodes += 1
                break  # One evasion is found, and another quiet one would score much the same.
            is_quiet_check: bint = not in_check and scores[index] <= move_scores.KILLER + 1
            if self.prunes and is_quiet_check and not self.evaluator.see_ge(moves[index], 0):
                continue
            alpha = max(alpha, best)
            # Futility pruning: an even exchange will not close this gap.
            if futility <= alpha and not self.evaluator.see_ge(moves[index], 1):
                best = max(best, futility)
                continue
            if not self.make_move(moves[index], ply):
                break
            if self.position.side_to_move() == mover:
                score = self.search(ply + 1, alpha, beta, scores + count, False)
            else:
                score = -self.search(ply + 1, -beta, -alpha, scores + count, False)
            self.position.unmake()
            best = max(best, score)
            if best >= beta:
                tt_data.move = moves[index]
                break
        return best

    def make_move(self, move: i32, ply: i32) -> bint:
        """Makes a move and counts it as a node. False, with no move made, if a limit is reached."""
        if self.control.nodes >= self.control.next_poll:
            self.control.poll()
        if self.control.exhausted:
            return False
        self.control.nodes += 1
        if self.uses_table:
            prefetch(self.table.bucket(self.position.key_after(move)))
        if self.evaluator.allows_pruning:
            self.ordering.record_move(move, ply)
        self.position.make(move)
        return True
