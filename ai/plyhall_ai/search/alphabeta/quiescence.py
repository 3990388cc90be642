"""Quiescence search: plays out noisy moves, so that no position is evaluated mid-exchange."""

from __future__ import annotations

from cython import bint, p_int
from cython import int as i32
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import PROVEN, UNBOUNDED
from cython.cimports.plyhall_ai.search.alphabeta import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.move_ordering import MoveOrdering
from cython.cimports.plyhall_ai.search.alphabeta.static_eval import StaticEval
from cython.cimports.plyhall_games.core.bounds import MAX_PLY, NO_MOVE, ONGOING


class Quiescence:
    """Searches beyond the nominal depth. If not `enabled`, it returns the static evaluation."""

    def __init__(
        self,
        ordering: MoveOrdering,
        static_eval: StaticEval,
        control: SearchControl,
        enabled: bool,
    ) -> None:
        self.ordering, self.static_eval, self.control = ordering, static_eval, control
        self.evaluator, self.position = ordering.evaluator, ordering.evaluator.position
        self.enabled = enabled

    def set_pruning(self, prunes: bool) -> None:
        self.prunes = prunes

    def search(self, ply: i32, alpha: i32, beta: i32, moves: p_int, first: bint) -> i32:
        """The score of the position once it is quiet.

        At its `first` ply it also tries checks, so that pruning does not overlook a mate. It
        does not use the transposition table, since a probe costs as much here as it saves.
        """
        outcome: i32 = self.position.outcome()
        if outcome != ONGOING:
            return self.static_eval.terminal_score(outcome, ply)
        in_check: bint = self.evaluator.in_check()
        count: i32 = self.position.generate(moves) if in_check else 0
        if in_check and not count:
            return self.static_eval.terminal_score(self.position.outcome_without_moves(), ply)
        if not self.enabled or ply >= MAX_PLY - 1:
            return self.static_eval.evaluate()
        if in_check:
            return self._search_moves(ply, alpha, beta, moves, count, -UNBOUNDED)

        stand_pat: i32 = self.static_eval.evaluate()
        if stand_pat >= beta:
            return stand_pat
        count = self.evaluator.generate_noisy(moves)
        if first and self.prunes:
            count += self.evaluator.generate_quiet(moves + count, True)
        if not count:
            return stand_pat
        return self._search_moves(ply, alpha, beta, moves, count, stand_pat)

    def _search_moves(
        self, ply: i32, alpha: i32, beta: i32, moves: p_int, count: i32, best: i32
    ) -> i32:
        """Searches the listed moves. `best` is the stand-pat score, or `-UNBOUNDED` in check."""
        in_check: bint = best == -UNBOUNDED
        scores: p_int = moves + count
        self.ordering.score_moves(moves, scores, count, NO_MOVE, 0, ply)
        mover: i32 = self.position.side_to_move()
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
            if not self.make_move(moves[index], ply):
                break
            if self.position.side_to_move() == mover:
                best = max(best, self.search(ply + 1, alpha, beta, scores + count, False))
            else:
                best = max(best, -self.search(ply + 1, -beta, -alpha, scores + count, False))
            self.position.unmake()
            if best >= beta:
                break
        return best

    def make_move(self, move: i32, ply: i32) -> bint:
        """Makes a move and counts it as a node. False, with no move made, if a limit is reached."""
        if self.control.nodes >= self.control.next_poll:
            self.control.poll()
        if self.control.exhausted:
            return False
        self.control.nodes += 1
        if self.evaluator.allows_pruning:
            self.ordering.record_move(move, ply)
        self.position.make(move)
        return True
