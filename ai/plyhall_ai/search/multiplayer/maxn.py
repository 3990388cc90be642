"""Max^n to one depth: a position's value is a score for each seat, and each mover picks its best.

It supposes only that every seat looks after itself. In return no move can be cut off, as one
seat's score says nothing of another's; so the guide narrows the choice instead.
"""

from __future__ import annotations

import random

import cython
from cython import int as i32
from cython import p_int
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import MAX_ESTIMATE
from cython.cimports.plyhall_ai.search.alphabeta.ordering import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.pv import join_line, line_texts
from cython.cimports.plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator
from cython.cimports.plyhall_games.core.bounds import NO_MOVE, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import hash64

MAX_DEPTH = 100


class MaxN:
    """One search of one position. `to_depth` is called again and again, ever deeper."""

    def __init__(
        self,
        guide: MultiplayerEvaluator,
        budget: SearchControl,
        moves: list[str],
        noise: int = 0,
        seed: int = 0,
    ) -> None:
        """It chooses among `moves`, and misjudges each position by up to `noise`.

        `seed` chooses the misjudgements, and which of several equal moves is played.
        """
        self.guide = guide
        self.position = guide.position
        self.budget = budget
        budget.poll_interval = guide.moves_between_polls
        self.noise = noise
        self.seed = seed % 2**64
        count: i32 = self.position.generate(self.stack)
        guide.rank(self.stack, self.stack + count, count, 0)
        order = [
            index for index in range(count) if self.position.move_text(self.stack[index]) in moves
        ]
        if seed:
            random.Random(seed).shuffle(order)
        ranked = sorted([(-self.stack[count + index], turn) for turn, index in enumerate(order)])
        self.root_count = len(ranked)
        for index, (_, turn) in enumerate(ranked):
            self.root_moves[index] = self.stack[order[turn]]

    def to_depth(self, depth: i32) -> tuple[list[int], list[str], bool]:
        """Each seat's score, the best line, and whether no estimate went into them.

        If the budget runs out, the line is the best among the root's finished moves. Those begin
        with the last depth's choice, so it is no worse than that. It is empty if none finished.
        """
        guesses: cython.longlong = self.guesses
        depth = max(1, min(depth, MAX_DEPTH))
        best: i32
        with cython.nogil:
            best = self._choose(depth, 0, self.root_moves, self.root_count, self.stack)
        moves: p_int = self.root_moves
        moves[0], moves[best] = moves[best], moves[0]
        scores = [self.scores[0][seat] for seat in range(self.guide.seats)]
        line = line_texts(self.position, self.lines[0])
        return scores, line, self.guesses == guesses and not self.budget.exhausted

    def _search(self, depth: i32, ply: i32, moves: p_int) -> i32:
        """Leaves its answer in `scores[ply]` and `lines[ply]`."""
        self.lines[ply][0] = NO_MOVE
        seat: i32
        if self.position.outcome() != ONGOING:
            for seat in range(self.guide.seats):
                self.scores[ply][seat] = self.guide.result(seat)
        elif depth == 0:
            self._estimate(self.scores[ply])
        else:
            count: i32 = self._most_promising(moves, depth)
            self._choose(depth, ply, moves, count, moves + count)
        return 0

    def _choose(self, depth: i32, ply: i32, moves: p_int, count: i32, spare: p_int) -> i32:
        """The index of the mover's best. Of equal moves, the first is kept."""
        self.lines[ply][0] = NO_MOVE
        mover: i32 = self.position.side_to_move()
        best: i32 = 0
        index: i32
        for index in range(count):
            if self.budget.nodes >= self.budget.next_poll:
                self.budget.poll()
            if self.budget.exhausted:
                break
            self.budget.nodes += 1
            self.position.make(moves[index])
            self._search(depth - 1, ply + 1, spare)
            self.position.unmake()
            if self.budget.exhausted:
                break
            if index == 0 or self.scores[ply + 1][mover] > self.scores[ply][mover]:
                best = index
                self._adopt(ply, moves[index])
                if self.scores[ply][mover] >= MAX_ESTIMATE:
                    break  # The one safe cutoff: nothing could be better.
        return best

    def _most_promising(self, moves: p_int, depth: i32) -> i32:
        count: i32 = self.position.generate(moves)
        kept: i32 = min(count, self.guide.breadth)
        index: i32
        if kept < count:
            self.guesses += 1
            self.guide.rank(moves, moves + count, count, depth)
            for index in range(kept):
                move_scores.bring_best_forward(moves, moves + count, index, count)
        return kept

    def _estimate(self, scores: p_int) -> i32:
        self.guesses += 1
        self.guide.appraise(scores)
        seat: i32
        for seat in range(self.guide.seats if self.noise else 0):
            if abs(scores[seat]) + self.noise < MAX_ESTIMATE:
                # Drawn from the key, so that a position is misjudged alike whenever it is met.
                error: i32 = hash64((self.position.key() ^ self.seed) + seat) % (2 * self.noise + 1)
                scores[seat] += error - self.noise
        return 0

    def _adopt(self, ply: i32, move: i32) -> cython.void:
        """Makes the line just searched the best from this ply."""
        seat: i32
        for seat in range(self.guide.seats):
            self.scores[ply][seat] = self.scores[ply + 1][seat]
        join_line(self.lines[ply], move, self.lines[ply + 1])
