"""The move picker: staged move generation.

Most cutoffs come from the TT move, a capture or a killer, and then the other moves are never
generated.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int, pointer
from cython.cimports.plyhall_ai.search.alphabeta import move_scores, pruning
from cython.cimports.plyhall_ai.search.alphabeta import node as stages
from cython.cimports.plyhall_ai.search.alphabeta.move_ordering import MoveOrdering
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES, NO_MOVE
from cython.cimports.plyhall_games.core.intrinsics import hash64, prefetch


class MovePicker:
    """Yields a node's moves one at a time, best first. Its progress is kept in the `Node`."""

    def __init__(self, ordering: MoveOrdering, table: TranspositionTable, seed: int) -> None:
        self.evaluator = ordering.evaluator
        self.ordering = ordering
        self.table = table
        self.seed = seed

    def set_searchmoves(self, texts: list[str]) -> None:
        """Restricts the root to these moves."""
        moves = cython.declare(cython.int[MAX_MOVES])
        self.candidate_count = 0
        index: i32
        for index in range(self.evaluator.position.generate(moves)):
            if self.evaluator.position.move_text(moves[index]) in texts:
                self.candidates[self.candidate_count] = moves[index]
                self.candidate_count += 1

    def begin(self, node: pointer[Node]) -> cython.void:
        in_stages: cython.bint = self.evaluator.stages_moves and node.ply > 0
        node.stage = stages.TT_STAGE if in_stages else stages.ALL_MOVES_INIT
        node.tt_move_tried = node.skips_quiets = False
        node.next = node.count = 0

    def next_move(self, node: pointer[Node]) -> i32:
        """The next move, or `NO_MOVE` when there are no more. Sets `node.move_score`."""
        if node.stage == stages.TT_STAGE:
            node.stage = stages.ALL_MOVES_INIT if node.in_check else stages.NOISY_INIT
            if node.tt_move != NO_MOVE and self.evaluator.is_legal(node.tt_move):
                node.tt_move_tried, node.move_score = True, move_scores.TT_MOVE
                return node.tt_move
        if node.stage == stages.NOISY_INIT:
            node.stage = stages.NOISY_STAGE
            self._score_and_use_list(node, self.evaluator.generate_noisy(node.stack_top))
        if node.stage == stages.NOISY_STAGE:
            if _has_more(node) and node.scores[node.next] > move_scores.QUIET_LIMIT:
                return _take(node)
            node.stage = stages.FIRST_KILLER_STAGE
        while node.stage < stages.QUIET_INIT:
            slot: i32 = node.stage - stages.FIRST_KILLER_STAGE
            move: i32 = self.ordering.killers[node.ply][slot]
            node.stage += 1
            if self._is_usable_killer(node, move):
                node.move_score = move_scores.KILLER + 1 - slot
                return move
        if node.stage == stages.QUIET_INIT:
            node.stage = stages.QUIET_STAGE
            self._list_quiet_moves(node)
        if node.stage == stages.ALL_MOVES_INIT:
            node.stage = stages.ALL_MOVES_STAGE
            self._list_all_moves(node)
        while _has_more(node):
            move = _take(node)
            if node.stage == stages.ALL_MOVES_STAGE or not self._was_already_picked(node, move):
                return move
        return NO_MOVE

    def skip_quiet_moves(self, node: pointer[Node]) -> i32:
        """Drops the quiet moves, but for spared checks, so that they need not be sorted."""
        node.skips_quiets = True
        keeps_checks: cython.bint = pruning.keeps_checks(node)
        kept: i32 = node.next
        index: i32
        for index in range(node.next, node.count):
            move: i32 = node.moves[index]
            is_noisy: cython.bint = abs(node.scores[index]) > move_scores.QUIET_LIMIT
            if is_noisy or (keeps_checks and self.evaluator.gives_check(move)):
                node.moves[kept], node.scores[kept] = move, node.scores[index]
                kept += 1
        node.count = kept
        return 0

    def _is_usable_killer(self, node: pointer[Node], move: i32) -> cython.bint:
        is_new: cython.bint = move != NO_MOVE and move != node.tt_move
        return is_new and self.evaluator.is_quiet(move) and self.evaluator.is_legal(move)

    def _was_already_picked(self, node: pointer[Node], move: i32) -> cython.bint:
        killers: p_int = self.ordering.killers[node.ply]
        is_killer: cython.bint = move == killers[0] or move == killers[1]
        return move == node.tt_move or (
            is_killer and abs(node.move_score) < move_scores.QUIET_LIMIT
        )

    def _list_quiet_moves(self, node: pointer[Node]) -> cython.void:
        """Lists the quiet moves, and the losing captures that the noisy stage left over."""
        moves: p_int = node.stack_top
        quiet: i32 = 0
        if not node.skips_quiets or pruning.keeps_checks(node):
            quiet = self.evaluator.generate_quiet(moves, node.skips_quiets)
        count: i32 = quiet + node.count - node.next
        scores: p_int = moves + count
        if quiet:
            self.ordering.score_quiets(moves, scores, quiet, node.depth, node.ply)
        index: i32
        for index in range(quiet, count):
            moves[index] = _take(node)
            scores[index] = node.move_score
        _use_list(node, count)

    def _list_all_moves(self, node: pointer[Node]) -> i32:
        self._score_and_use_list(node, self._generate(node.stack_top, node.ply))
        if node.depth > self.evaluator.min_tt_depth and not self.evaluator.stages_moves:
            self._prefetch_children(node)
        if node.ply == 0 and self.seed:
            self._shuffle_equals(node)
        return 0

    def _generate(self, moves: p_int, ply: i32) -> i32:
        if ply or not self.candidate_count:
            return self.evaluator.position.generate(moves)
        index: i32
        for index in range(self.candidate_count):
            moves[index] = self.candidates[index]
        return self.candidate_count

    def _score_and_use_list(self, node: pointer[Node], count: i32) -> cython.void:
        """Scores the moves at `node.stack_top`, and makes them the node's list."""
        if node.tt_move_tried:
            count = _remove(node.stack_top, count, node.tt_move)
        _use_list(node, count)
        if count:
            self.ordering.score_moves(
                node.moves, node.scores, count, node.tt_move, node.depth, node.ply
            )

    def _prefetch_children(self, node: pointer[Node]) -> cython.void:
        """Prefetches the children's TT entries, which arrive while the first is searched."""
        index: i32
        for index in range(node.count):
            key: cython.ulonglong = self.evaluator.position.key_after(node.moves[index])
            if not key:
                return
            prefetch(self.table.bucket(key))

    def _shuffle_equals(self, node: pointer[Node]) -> cython.void:
        """Shuffles moves of equal score. The first of equal moves is played, so games vary."""
        index: i32
        for index in range(node.count):
            if node.scores[index] < move_scores.KILLER:
                node.scores[index] += hash64(self.seed + node.moves[index]) & 1023


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _use_list(node: pointer[Node], count: i32) -> cython.void:
    """Points the node at the list at `node.stack_top`: the moves, followed by their scores."""
    node.moves, node.scores = node.stack_top, node.stack_top + count
    node.stack_top += 2 * count
    node.next, node.count = 0, count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_more(node: pointer[Node]) -> cython.bint:
    """Whether moves remain. If so, the best of them is swapped to `node.next`."""
    if node.next == node.count:
        return False
    move_scores.pick_best(node.moves, node.scores, node.next, node.count)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _take(node: pointer[Node]) -> i32:
    node.move_score = node.scores[node.next]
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
