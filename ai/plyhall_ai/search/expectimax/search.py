# mypy: disable-error-code="misc, no-any-return, valid-type, name-defined"
# ruff: noqa: F821
"""Expectiminimax with Ballard's Star1 and Star2 pruning, for any `StochasticPosition`.

Values are for the first seat. One that comes back at or beyond the edge of its window is only a
bound. Depth counts the seats' moves; an outcome of chance is free unless another follows it.
"""

from __future__ import annotations

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.search.expectimax.bounds import (
    DICE,
    MAX_BRANCHES,
    MAX_HEIGHT,
    NOBODY,
)
from cython.cimports.plyhall_ai.search.expectimax.stochastic_position import StochasticPosition

MAX_DEPTH = (MAX_HEIGHT - 2) // 2


class Search:
    def __init__(
        self,
        tree: StochasticPosition,
        budget: SearchControl,
        *,
        star1: bool = True,
        star2: bool = True,
    ) -> None:
        """Without Star1, each outcome of chance is searched with a full window."""
        self.tree = tree
        self.budget = budget
        self.budget.poll_interval = tree.moves_between_polls
        # Even with no time left, a quick tree gets a glance at its moves.
        self.budget.next_poll = min(budget.nodes + tree.moves_between_polls, budget.node_limit)
        self.star1 = star1
        self.star2 = star1 and star2
        self.is_selective = False
        """Whether to search only the moves on the tree's shortlist."""
        self.estimates = 0
        """How often a game was cut short. A search that adds none has solved it."""
        self.notes = cython.cast(cython.pointer[Notes], malloc(MAX_HEIGHT * cython.sizeof(Notes)))
        if not self.notes:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.notes)

    def value_after(self, move: i32, depth: i32, alpha: f64, beta: f64) -> float:
        """`depth` counts this move. The value means nothing once the budget is exhausted."""
        if not 1 <= depth <= MAX_DEPTH:
            raise ValueError(f"the depth must be from 1 to {MAX_DEPTH}")
        if self.tree.height or not 0 <= move < self.tree.expand():
            raise IndexError("the root has no such move")
        value: f64
        with cython.nogil:
            is_free: cython.bint = self.tree.side_to_move() == DICE
            self._make(move)
            is_free &= self.tree.side_to_move() != DICE
            value = self._value(depth - 1 + is_free, alpha, beta)
            self.tree.unmake()
        return value

    def root_shortlist(self, gaps: list[float], depth: i32) -> int:
        """How many of the root's moves to search, given how far each seems behind the first."""
        count: i32 = min(len(gaps), MAX_BRANCHES)
        index: i32
        for index in range(count):
            self.notes.gaps[index] = gaps[index]
        return self._shortlist(count, depth)

    def _value(self, depth: i32, alpha: f64, beta: f64) -> f64:
        mover: i32 = self.tree.side_to_move()
        if mover == NOBODY or depth == 0:
            self.estimates += mover != NOBODY
            return self.tree.estimate()
        if mover == DICE:
            return self._average(depth, alpha, beta)
        return self._choose(depth, alpha, beta, EVERY_MOVE)

    def _choose(self, depth: i32, alpha: f64, beta: f64, part: Part) -> f64:
        """Alpha-beta over a seat's moves."""
        order: cython.p_int = self.notes[self.tree.height].order
        count: i32 = self._rank(depth)
        maximises: cython.bint = self.tree.side_to_move() == 0
        best: f64 = -INFINITY if maximises else INFINITY
        index: i32
        for index in range(part == LATER_MOVES, 1 if part == FIRST_MOVE else count):
            self._make(order[index])
            value: f64 = self._value(depth - 1, alpha, beta)
            self.tree.unmake()
            if maximises:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if alpha >= beta or self.budget.exhausted:
                break
        return best

    def _rank(self, depth: i32) -> i32:
        """Orders the moves by their estimates, and returns how many to search."""
        notes: cython.pointer[Notes] = self.notes + self.tree.height
        count: i32 = self.tree.expand()
        move: i32
        if depth == 1 or count == 1:  # Ranking would cost as much as searching.
            for move in range(count):
                notes.order[move] = move
            return count
        sign: i32 = 1 if self.tree.side_to_move() else -1
        for move in range(count):
            self._make(move)
            cost: f64 = sign * self.tree.estimate()
            self.tree.unmake()
            place: i32 = move
            while place and notes.gaps[place - 1] > cost:
                notes.order[place] = notes.order[place - 1]
                notes.gaps[place] = notes.gaps[place - 1]
                place -= 1
            notes.order[place], notes.gaps[place] = move, cost
            if self.budget.exhausted:
                return 1
        for move in range(count - 1, -1, -1):
            notes.gaps[move] -= notes.gaps[0]
        return self._shortlist(count, depth)

    def _shortlist(self, count: i32, depth: i32) -> i32:
        if not self.is_selective:
            return count
        kept: i32 = self.tree.shortlist(self.notes[self.tree.height].gaps, count, depth)
        self.estimates += kept < count
        return kept

    def _average(self, depth: i32, alpha: f64, beta: f64) -> f64:
        """The mean over the outcomes, which lies between `floor` and `ceiling` throughout.

        Star1 stops as soon as that range leaves the window, and gives each outcome the narrowest
        window that could still matter. Star2 first narrows the range with a probe of each.
        """
        notes: cython.pointer[Notes] = self.notes + self.tree.height
        count: i32 = self.tree.expand()
        floor: f64 = -self.tree.most_for(1)
        ceiling: f64 = self.tree.most_for(0)
        if not self.star1:
            alpha, beta = -INFINITY, INFINITY
        outcome: i32
        for outcome in range(count):
            notes.least[outcome], notes.most[outcome] = floor, ceiling
            notes.is_probed[outcome] = False

        step: i32
        for step in range(0 if self.star2 else count, 2 * count):
            if ceiling <= alpha or floor >= beta or self.budget.exhausted:
                return ceiling if ceiling <= alpha else floor
            outcome = step % count
            odds: f64 = self.tree.probability(outcome)
            least: f64 = notes.least[outcome]
            most: f64 = notes.most[outcome]
            if least == most or odds <= 0:
                continue
            # At these values, this outcome alone would put the mean outside the window.
            too_low: f64 = most - (ceiling - alpha) / odds
            too_high: f64 = least + (beta - floor) / odds
            if step < count:
                low_edge: f64 = too_low if alpha > floor else -INFINITY
                self._probe(outcome, depth, low_edge, too_high if beta < ceiling else INFINITY)
            else:
                value: f64 = self._settle(outcome, depth, too_low, too_high)
                notes.least[outcome] = notes.most[outcome] = value
            if notes.most[outcome] <= too_low:
                return min(alpha, ceiling + odds * (notes.most[outcome] - most))
            if notes.least[outcome] >= too_high:
                return max(beta, floor + odds * (notes.least[outcome] - least))
            floor += odds * (notes.least[outcome] - least)
            ceiling += odds * (notes.most[outcome] - most)
        return floor

    def _probe(self, outcome: i32, depth: i32, alpha: f64, beta: f64) -> i32:
        """Searches one reply. A seat does at least as well as any one move, so that is a bound."""
        notes: cython.pointer[Notes] = self.notes + self.tree.height
        if alpha == -INFINITY and beta == INFINITY:
            return 0
        self._make(outcome)
        mover: i32 = self.tree.side_to_move()
        if mover == 0 and beta != INFINITY:
            value: f64 = self._choose(depth, notes.least[outcome], beta, FIRST_MOVE)
            notes.least[outcome] = max(value, notes.least[outcome])
            notes.is_probed[outcome] = True
        elif mover == 1 and alpha != -INFINITY:
            value = self._choose(depth, alpha, notes.most[outcome], FIRST_MOVE)
            notes.most[outcome] = min(value, notes.most[outcome])
            notes.is_probed[outcome] = True
        self.tree.unmake()
        return 0

    def _settle(self, outcome: i32, depth: i32, alpha: f64, beta: f64) -> f64:
        """The value after an outcome. A move that was probed is not searched again."""
        notes: cython.pointer[Notes] = self.notes + self.tree.height
        least: f64 = notes.least[outcome]
        most: f64 = notes.most[outcome]
        if self.star1:
            alpha, beta = max(alpha, least), min(beta, most)
        self._make(outcome)
        value: f64
        if notes.is_probed[outcome]:
            value = self._choose(depth, alpha, beta, LATER_MOVES)
        else:
            value = self._value(depth - (self.tree.side_to_move() == DICE), alpha, beta)
        self.tree.unmake()
        return max(least, min(value, most))

    def _make(self, move: i32) -> i32:
        self.budget.nodes += 1
        if self.budget.nodes >= self.budget.next_poll:
            self.budget.poll()
        return self.tree.make(move)
