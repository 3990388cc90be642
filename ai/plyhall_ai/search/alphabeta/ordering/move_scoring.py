"""Guesses which moves are best. Alpha-beta's whole saving comes from trying those first."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int, p_short, pointer
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_ai.search.alphabeta.ordering import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.ordering.history import Histories
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES, MAX_PLY, NO_MOVE


class Ordering:
    """Killers lately refuted a sibling position, and history tallies refutations anywhere.

    Continuation history tallies them by the move before, and capture history by the victim.
    Those two repay their cost only in a search that prunes by them.
    """

    def __init__(self, guide: Evaluator, experience: Histories) -> None:
        self.guide = guide
        self.experience = experience
        self.signatures[0] = self.signatures[1] = move_scores.SIGNATURES
        for ply in range(MAX_PLY + 1):
            self.killers[ply][0] = self.killers[ply][1] = NO_MOVE

    def rank(
        self, moves: p_int, ranks: p_int, count: i32, table_move: i32, depth: i32, ply: i32
    ) -> cython.void:
        self.guide.rank(moves, ranks, count, depth)
        if table_move == NO_MOVE and not self.guide.cutoffs_recur:
            return
        history: p_short = self.experience.history[self.guide.position.side_to_move() & 1]
        after_theirs: p_short = self._following(ply, 1)
        after_ours: p_short = self._following(ply, 2)
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            if move == table_move:
                ranks[index] = move_scores.TABLE_MOVE
            elif abs(ranks[index]) > move_scores.QUIET_LIMIT:
                if self.guide.allows_pruning:
                    ranks[index] += self._capture_tally(move)[0]
            elif move == self.killers[ply][0]:
                ranks[index] = move_scores.KILLER + 1
            elif move == self.killers[ply][1]:
                ranks[index] = move_scores.KILLER
            else:
                ranks[index] += history[move & move_scores.HISTORY_SLOTS - 1]
                if self.guide.allows_pruning:
                    signature: i32 = self.guide.signature(move)
                    ranks[index] += after_theirs[signature] + after_ours[signature]

    def rank_by_history(
        self, moves: p_int, ranks: p_int, count: i32, depth: i32, ply: i32
    ) -> cython.void:
        """A quicker `rank` for quiet moves, once the table's and the killers are tried."""
        history: p_short = self.experience.history[self.guide.position.side_to_move() & 1]
        after_theirs: p_short = self._following(ply, 1)
        after_ours: p_short = self._following(ply, 2)
        signatures = cython.declare(cython.int[MAX_MOVES])
        self.guide.rank(moves, ranks, count, depth)
        self.guide.sign(moves, signatures, count)
        index: i32
        for index in range(count):
            continued: i32 = after_theirs[signatures[index]] + after_ours[signatures[index]]
            ranks[index] += history[moves[index] & move_scores.HISTORY_SLOTS - 1] + continued

    def standing(self, move: i32, ply: i32) -> i32:
        """How well a quiet move has done lately, within three times `HISTORY_LIMIT` of zero."""
        history: p_short = self.experience.history[self.guide.position.side_to_move() & 1]
        signature: i32 = self.guide.signature(move)
        continued: i32 = self._following(ply, 1)[signature] + self._following(ply, 2)[signature]
        return history[move & move_scores.HISTORY_SLOTS - 1] + continued

    def reward(self, node: pointer[Node], move: i32) -> cython.void:
        """Learns from a cutoff, which the moves tried before this one failed to bring."""
        if not self.guide.cutoffs_recur:
            return
        quiet: cython.bint = self.guide.is_quiet(move)
        if quiet and move != self.killers[node.ply][0]:
            self.killers[node.ply][1] = self.killers[node.ply][0]
            self.killers[node.ply][0] = move
        bonus: i32 = min(200 * node.depth - 100, 1800)
        self._tally(move, node.ply, bonus)
        index: i32
        for index in range(node.failure_count):
            # That a capture was better says nothing against a quiet move.
            if quiet or not self.guide.is_quiet(node.failures[index]):
                self._tally(node.failures[index], node.ply, -bonus)

    def _tally(self, move: i32, ply: i32, bonus: i32) -> cython.void:
        if not self.guide.is_quiet(move):
            move_scores.nudge(self._capture_tally(move), bonus)
            return
        history: p_short = self.experience.history[self.guide.position.side_to_move() & 1]
        move_scores.nudge(history + (move & move_scores.HISTORY_SLOTS - 1), bonus)
        if self.guide.allows_pruning:
            signature: i32 = self.guide.signature(move)
            move_scores.nudge(self._following(ply, 1) + signature, bonus)
            move_scores.nudge(self._following(ply, 2) + signature, bonus)

    def _following(self, ply: i32, plies_back: i32) -> p_short:
        earlier: i32 = self.signatures[ply + 2 - plies_back]
        return self.experience.continuations + move_scores.SIGNATURES * earlier

    def _capture_tally(self, move: i32) -> p_short:
        signature: i32 = self.guide.signature(move)
        return self.experience.captures + move_scores.VICTIMS * signature + self.guide.victim(move)
