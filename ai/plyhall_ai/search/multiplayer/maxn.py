"""Max^n to one depth: a position's value is a score for each seat, and each maximises its own.

No move can be cut off, because one seat's score says nothing of another's. Instead, only the
evaluator's `breadth` best-ordered moves are searched.
"""

import random

import cython
from cython import int as i32
from cython import p_int
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import MAX_EVAL
from cython.cimports.plyhall_ai.search.alphabeta import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.pv import pv_texts, update_pv
from cython.cimports.plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator
from cython.cimports.plyhall_games.core.bounds import NO_MOVE, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import hash64

MAX_DEPTH = 100


class MaxN:
    """The search of one position. Iterative deepening calls `search_to_depth` for each depth."""

    def __init__(
        self,
        evaluator: MultiplayerEvaluator,
        control: SearchControl,
        moves: list[str],
        noise: int = 0,
        seed: int = 0,
    ) -> None:
        """It chooses among `moves`. `noise` and `seed` are as in alpha-beta's `Search`."""
        self.evaluator = evaluator
        self.position = evaluator.position
        self.control = control
        control.poll_interval = evaluator.moves_between_polls
        self.noise = noise
        self.seed = seed % 2**64
        count: i32 = self.position.generate(self.stack)
        evaluator.score_moves(self.stack, self.stack + count, count, 0)
        order = [
            index for index in range(count) if self.position.move_text(self.stack[index]) in moves
        ]
        if seed:
            random.Random(seed).shuffle(order)
        ordered = sorted([(-self.stack[count + index], turn) for turn, index in enumerate(order)])
        self.root_count = len(ordered)
        for index, (_, turn) in enumerate(ordered):
            self.root_moves[index] = self.stack[order[turn]]

    def search_to_depth(self, depth: i32) -> tuple[list[int], list[str], bool]:
        """Each seat's score, the PV, and whether they are proven. See `Search.search_to_depth`."""
        heuristic_leaves: cython.longlong = self.heuristic_leaves
        depth = max(1, min(depth, MAX_DEPTH))
        best: i32
        with cython.nogil:
            best = self._choose(depth, 0, self.root_moves, self.root_count, self.stack)
        moves: p_int = self.root_moves
        moves[0], moves[best] = moves[best], moves[0]
        scores = [self.scores[0][seat] for seat in range(self.evaluator.seats)]
        line = pv_texts(self.position, self.pv_table[0])
        return (
            scores,
            line,
            self.heuristic_leaves == heuristic_leaves and not self.control.exhausted,
        )

    def _search(self, depth: i32, ply: i32, moves: p_int) -> i32:
        """Leaves its answer in `scores[ply]` and `pv_table[ply]`."""
        self.pv_table[ply][0] = NO_MOVE
        seat: i32
        if self.position.outcome() != ONGOING:
            for seat in range(self.evaluator.seats):
                self.scores[ply][seat] = self.evaluator.result(seat)
        elif depth == 0:
            self._evaluate(self.scores[ply])
        else:
            count: i32 = self._best_ordered_moves(moves, depth)
            self._choose(depth, ply, moves, count, moves + count)
        return 0

    def _choose(self, depth: i32, ply: i32, moves: p_int, count: i32, spare: p_int) -> i32:
        """Searches the moves, and returns the index of the first that is best."""
        self.pv_table[ply][0] = NO_MOVE
        mover: i32 = self.position.side_to_move()
        best: i32 = 0
        index: i32
        for index in range(count):
            if self.control.nodes >= self.control.next_poll:
                self.control.poll()
            if self.control.exhausted:
                break
            self.control.nodes += 1
            self.position.make(moves[index])
            self._search(depth - 1, ply + 1, spare)
            self.position.unmake()
            if self.control.exhausted:
                break
            if index == 0 or self.scores[ply + 1][mover] > self.scores[ply][mover]:
                best = index
                self._update_pv(ply, moves[index])
                if self.scores[ply][mover] >= MAX_EVAL:
                    break  # The one safe cutoff: nothing could be better.
        return best

    def _best_ordered_moves(self, moves: p_int, depth: i32) -> i32:
        count: i32 = self.position.generate(moves)
        kept: i32 = min(count, self.evaluator.breadth)
        index: i32
        if kept < count:
            self.heuristic_leaves += 1
            self.evaluator.score_moves(moves, moves + count, count, depth)
            for index in range(kept):
                move_scores.pick_best(moves, moves + count, index, count)
        return kept

    def _evaluate(self, scores: p_int) -> i32:
        self.heuristic_leaves += 1
        self.evaluator.evaluate_seats(scores)
        seat: i32
        for seat in range(self.evaluator.seats if self.noise else 0):
            if abs(scores[seat]) + self.noise < MAX_EVAL:
                # The noise comes from the key, so that a position always gets the same error.
                error: i32 = hash64((self.position.key() ^ self.seed) + seat) % (2 * self.noise + 1)
                scores[seat] += error - self.noise
        return 0

    def _update_pv(self, ply: i32, move: i32) -> cython.void:
        """Makes the line just searched the best from this ply."""
        seat: i32
        for seat in range(self.evaluator.seats):
            self.scores[ply][seat] = self.scores[ply + 1][seat]
        update_pv(self.pv_table[ply], move, self.pv_table[ply + 1])
