"""Hands out a node's moves, best first, in stages.

Most cutoffs come from the table's move, a capture or a killer,
and then the rest are never generated.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int, pointer
from cython.cimports.plyhall_ai.search.alphabeta import node as stages
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_ai.search.alphabeta.ordering import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scoring import Ordering
from cython.cimports.plyhall_ai.search.alphabeta.transposition.table import TranspositionTable
from cython.cimports.plyhall_games.core.bounds import NO_MOVE
from cython.cimports.plyhall_games.core.intrinsics import hash64, prefetch


class Picker:
    def __init__(self, order: Ordering, table: TranspositionTable, seed: int) -> None:
        self.guide = order.guide
        self.order = order
        self.table = table
        self.seed = seed

    def begin(self, node: pointer[Node]) -> cython.void:
        in_stages: cython.bint = self.guide.stages_moves and node.ply > 0
        node.stage = stages.TABLE_STAGE if in_stages else stages.ONE_LIST_DUE
        node.table_move_tried = node.skips_dull_moves = False
        node.next = node.count = 0

    def next_move(self, node: pointer[Node]) -> i32:
        """`NO_MOVE` when there are no more. Sets `node.rank`."""
        if node.stage == stages.TABLE_STAGE:
            node.stage = stages.ONE_LIST_DUE if node.threatened else stages.NOISY_STAGE_DUE
            if node.table_move != NO_MOVE and self.guide.vouches_for(node.table_move):
                node.table_move_tried, node.rank = True, move_scores.TABLE_MOVE
                return node.table_move
        if node.stage == stages.NOISY_STAGE_DUE:
            node.stage = stages.NOISY_STAGE
            self._offer(node, self.guide.generate_noisy(node.free))
        if node.stage == stages.NOISY_STAGE:
            if _has_more(node) and node.ranks[node.next] > move_scores.QUIET_LIMIT:
                return _take(node)
            node.stage = stages.FIRST_KILLER_STAGE
        while node.stage < stages.QUIET_STAGE_DUE:
            slot: i32 = node.stage - stages.FIRST_KILLER_STAGE
            move: i32 = self.order.killers[node.ply][slot]
            node.stage += 1
            if self._is_usable_killer(node, move):
                node.rank = move_scores.KILLER + 1 - slot
                return move
        if node.stage == stages.QUIET_STAGE_DUE:
            node.stage = stages.QUIET_STAGE
            self._list_quiet_moves(node)
        if node.stage == stages.ONE_LIST_DUE:
            node.stage = stages.ONE_LIST
            self._list_all_moves(node)
        while _has_more(node):
            move = _take(node)
            if node.stage == stages.ONE_LIST or not self._had_its_stage(node, move):
                return move
        return NO_MOVE

    def drop_dull_moves(self, node: pointer[Node]) -> i32:
        """Keeps only the noisy and the threatening, so that the others need not even be sorted."""
        node.skips_dull_moves = True
        kept: i32 = node.next
        index: i32
        for index in range(node.next, node.count):
            move: i32 = node.moves[index]
            if abs(node.ranks[index]) > move_scores.QUIET_LIMIT or self.guide.threatens(move):
                node.moves[kept], node.ranks[kept] = move, node.ranks[index]
                kept += 1
        node.count = kept
        return 0

    def _is_usable_killer(self, node: pointer[Node], move: i32) -> cython.bint:
        is_new: cython.bint = move != NO_MOVE and move != node.table_move
        return is_new and self.guide.is_quiet(move) and self.guide.vouches_for(move)

    def _had_its_stage(self, node: pointer[Node], move: i32) -> cython.bint:
        killers: p_int = self.order.killers[node.ply]
        is_killer: cython.bint = move == killers[0] or move == killers[1]
        return move == node.table_move or (is_killer and abs(node.rank) < move_scores.QUIET_LIMIT)

    def _list_quiet_moves(self, node: pointer[Node]) -> cython.void:
        """The losing captures, which the noisy stage has left over, join them."""
        moves: p_int = node.free
        quiet: i32 = self.guide.generate_quiet(moves, node.skips_dull_moves)
        count: i32 = quiet + node.count - node.next
        ranks: p_int = moves + count
        self.order.rank_by_history(moves, ranks, quiet, node.depth, node.ply)
        index: i32
        for index in range(quiet, count):
            moves[index] = _take(node)
            ranks[index] = node.rank
        _use_list(node, count)

    def _list_all_moves(self, node: pointer[Node]) -> i32:
        self._offer(node, self._generate(node.free, node.ply))
        if node.depth > self.guide.shallowest_remembered:
            self._prefetch_children(node)
        if node.ply == 0 and self.seed:
            self._shuffle_equals(node)
        return 0

    def _generate(self, moves: p_int, ply: i32) -> i32:
        if ply or not self.candidate_count:
            return self.guide.position.generate(moves)
        index: i32
        for index in range(self.candidate_count):
            moves[index] = self.candidates[index]
        return self.candidate_count

    def _offer(self, node: pointer[Node], count: i32) -> cython.void:
        """Ranks the moves at `node.free`, and makes them its list."""
        if node.table_move_tried:
            count = _remove(node.free, count, node.table_move)
        _use_list(node, count)
        if count:
            self.order.rank(node.moves, node.ranks, count, node.table_move, node.depth, node.ply)

    def _prefetch_children(self, node: pointer[Node]) -> cython.void:
        """Their entries come from memory while the first of them is searched."""
        index: i32
        for index in range(node.count):
            key: cython.ulonglong = self.guide.position.key_after(node.moves[index])
            if not key:
                return
            prefetch(self.table.bucket(key))

    def _shuffle_equals(self, node: pointer[Node]) -> cython.void:
        """Of equal moves the first tried is played, so this varies the AI's games."""
        index: i32
        for index in range(node.count):
            if node.ranks[index] < move_scores.KILLER:
                node.ranks[index] += hash64(self.seed + node.moves[index]) & 1023


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _use_list(node: pointer[Node], count: i32) -> cython.void:
    """That at `node.free`: the moves, and after them their ranks."""
    node.moves, node.ranks, node.free = node.free, node.free + count, node.free + 2 * count
    node.next, node.count = 0, count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_more(node: pointer[Node]) -> cython.bint:
    """If so, the best of them is brought to `node.next`."""
    if node.next == node.count:
        return False
    move_scores.bring_best_forward(node.moves, node.ranks, node.next, node.count)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _take(node: pointer[Node]) -> i32:
    node.rank = node.ranks[node.next]
    node.next += 1
    return node.moves[node.next - 1]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _remove(moves: p_int, count: i32, move: i32) -> i32:
    index: i32
    for index in range(count):
        if moves[index] == move:
            moves[index] = moves[count - 1]
            return count - 1
    return count
