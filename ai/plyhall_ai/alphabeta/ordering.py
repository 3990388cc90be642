"""Guesses which moves are best. Alpha-beta's whole saving comes from trying those first."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int

if not cython.compiled:
    from plyhall_ai.alphabeta import ranking
    from plyhall_ai.guides.guide import Guide
    from plyhall_games.bounds import MAX_PLY, NO_MOVE
else:
    from cython.cimports.plyhall_ai.alphabeta import ranking
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_games.bounds import MAX_PLY, NO_MOVE


class Ordering:
    """Killers lately refuted a sibling position; history tallies refutations anywhere."""

    if not cython.compiled:
        killers: list[list[int]]
        history: list[p_int]

    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        for ply in range(MAX_PLY):
            self.killers[ply][0] = self.killers[ply][1] = NO_MOVE

    def rank(
        self, moves: p_int, ranks: p_int, count: i32, table_move: i32, depth: i32, ply: i32
    ) -> cython.void:
        self.guide.rank(moves, ranks, count, depth)
        if table_move == NO_MOVE and not self.guide.cutoffs_recur:
            return
        history: p_int = self.history[self.guide.position.mover()]
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            if move == table_move:
                ranks[index] = ranking.TABLE_MOVE
            elif abs(ranks[index]) > ranking.QUIET_LIMIT:
                continue
            elif move == self.killers[ply][0]:
                ranks[index] = ranking.KILLER + 1
            elif move == self.killers[ply][1]:
                ranks[index] = ranking.KILLER
            else:
                ranks[index] += history[move & ranking.HISTORY_SLOTS - 1]

    def reward(self, tried: p_int, count: i32, depth: i32, ply: i32) -> cython.void:
        """Learns from a cutoff by the last of `tried`, which the others failed to bring."""
        move: i32 = tried[count - 1]
        if not self.guide.cutoffs_recur or not self.guide.is_quiet(move):
            return
        if move != self.killers[ply][0]:
            self.killers[ply][1] = self.killers[ply][0]
            self.killers[ply][0] = move
        history: p_int = self.history[self.guide.position.mover()]
        bonus: i32 = min(16 * depth * depth, 1600)
        _nudge(history + (move & ranking.HISTORY_SLOTS - 1), bonus)
        index: i32
        for index in range(count - 1):
            if self.guide.is_quiet(tried[index]):
                _nudge(history + (tried[index] & ranking.HISTORY_SLOTS - 1), -bonus)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _nudge(tally: p_int, bonus: i32) -> cython.void:
    """A tally moves less as it nears the limit, so it stays bounded and old lessons fade."""
    tally[0] += bonus - tally[0] * abs(bonus) // ranking.HISTORY_LIMIT
