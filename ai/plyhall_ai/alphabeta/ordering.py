"""Guesses which moves are best. Alpha-beta's whole saving comes from trying those first."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int, p_short, pointer

if not cython.compiled:
    from plyhall_ai.alphabeta import ranking
    from plyhall_ai.alphabeta.experience import Experience
    from plyhall_ai.alphabeta.node import Node
    from plyhall_ai.guides.guide import Guide
    from plyhall_games.bounds import MAX_MOVES, MAX_PLY, NO_MOVE
else:
    from cython.cimports.plyhall_ai.alphabeta import ranking
    from cython.cimports.plyhall_ai.alphabeta.experience import Experience
    from cython.cimports.plyhall_ai.alphabeta.node import Node
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_games.bounds import MAX_MOVES, MAX_PLY, NO_MOVE


class Ordering:
    """Killers lately refuted a sibling position, and history tallies refutations anywhere.

    Continuation history tallies them by the move before, and capture history by the victim.
    Those two repay their cost only in a search that prunes by them.
    """

    if not cython.compiled:
        killers: list[p_int]
        signatures: p_int

    def __init__(self, guide: Guide, experience: Experience) -> None:
        self.guide = guide
        self.experience = experience
        self.signatures[0] = self.signatures[1] = ranking.SIGNATURES
        for ply in range(MAX_PLY + 1):
            self.killers[ply][0] = self.killers[ply][1] = NO_MOVE

    def rank(
        self, moves: p_int, ranks: p_int, count: i32, table_move: i32, depth: i32, ply: i32
    ) -> cython.void:
        self.guide.rank(moves, ranks, count, depth)
        if table_move == NO_MOVE and not self.guide.cutoffs_recur:
            return
        history: p_short = self.experience.history[self.guide.position.mover() & 1]
        after_theirs: p_short = self._following(ply, 1)
        after_ours: p_short = self._following(ply, 2)
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            if move == table_move:
                ranks[index] = ranking.TABLE_MOVE
            elif abs(ranks[index]) > ranking.QUIET_LIMIT:
                if self.guide.allows_pruning:
                    ranks[index] += self._capture_tally(move)[0]
            elif move == self.killers[ply][0]:
                ranks[index] = ranking.KILLER + 1
            elif move == self.killers[ply][1]:
                ranks[index] = ranking.KILLER
            else:
                ranks[index] += history[move & ranking.HISTORY_SLOTS - 1]
                if self.guide.allows_pruning:
                    signature: i32 = self.guide.signature(move)
                    ranks[index] += after_theirs[signature] + after_ours[signature]

    def rank_by_history(
        self, moves: p_int, ranks: p_int, count: i32, depth: i32, ply: i32
    ) -> cython.void:
        """A quicker `rank` for quiet moves, once the table's and the killers are tried."""
        history: p_short = self.experience.history[self.guide.position.mover() & 1]
        after_theirs: p_short = self._following(ply, 1)
        after_ours: p_short = self._following(ply, 2)
        signatures = cython.declare(cython.int[MAX_MOVES])
        self.guide.rank(moves, ranks, count, depth)
        self.guide.sign(moves, signatures, count)
        index: i32
        for index in range(count):
            continued: i32 = after_theirs[signatures[index]] + after_ours[signatures[index]]
            ranks[index] += history[moves[index] & ranking.HISTORY_SLOTS - 1] + continued

    def standing(self, move: i32, ply: i32) -> i32:
        """How well a quiet move has done lately, within three times `HISTORY_LIMIT` of zero."""
        history: p_short = self.experience.history[self.guide.position.mover() & 1]
        signature: i32 = self.guide.signature(move)
        continued: i32 = self._following(ply, 1)[signature] + self._following(ply, 2)[signature]
        return history[move & ranking.HISTORY_SLOTS - 1] + continued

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
            ranking.nudge(self._capture_tally(move), bonus)
            return
        history: p_short = self.experience.history[self.guide.position.mover() & 1]
        ranking.nudge(history + (move & ranking.HISTORY_SLOTS - 1), bonus)
        if self.guide.allows_pruning:
            signature: i32 = self.guide.signature(move)
            ranking.nudge(self._following(ply, 1) + signature, bonus)
            ranking.nudge(self._following(ply, 2) + signature, bonus)

    def _following(self, ply: i32, plies_back: i32) -> p_short:
        earlier: i32 = self.signatures[ply + 2 - plies_back]
        return self.experience.continuations + ranking.SIGNATURES * earlier

    def _capture_tally(self, move: i32) -> p_short:
        signature: i32 = self.guide.signature(move)
        return self.experience.captures + ranking.VICTIMS * signature + self.guide.victim(move)
