"""Expectiminimax with Ballard's Star1 and Star2 pruning, for any `StochasticPosition`.

Values are for the first seat. One that comes back at or beyond the edge of its window is only a
bound. Depth counts the seats' moves; an outcome of chance is free unless another follows it.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.search.expectimax.bounds import (
    CHANCE_PLAYER,
    MAX_BRANCHES,
    MAX_HEIGHT,
    TERMINAL_PLAYER,
)
from cython.cimports.plyhall_ai.search.expectimax.stochastic_position import StochasticPosition

MAX_DEPTH = (MAX_HEIGHT - 2) // 2


class ExpectimaxSearch:
    """A depth-limited search of one position. `iterative_deepening` drives it."""

    def __init__(
        self,
        position: StochasticPosition,
        control: SearchControl,
        *,
        star1: bool = True,
        star2: bool = True,
    ) -> None:
        """Without Star1, each outcome of chance is searched with a full window."""
        self.position = position
        self.control = control
        self.control.poll_interval = position.moves_between_polls
        # Even with no time left, a fast game gets some of its moves evaluated.
        self.control.next_poll = min(
            control.nodes + position.moves_between_polls, control.node_limit
        )
        self.star1 = star1
        self.star2 = star1 and star2
        self.is_selective = False
        self.heuristic_leaves = 0
        self.frames = cython.cast(cython.pointer[Frame], malloc(MAX_HEIGHT * cython.sizeof(Frame)))
        if not self.frames:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.frames)

    def value_after(self, move: i32, depth: i32, alpha: f64, beta: f64) -> float:
        """The value after a root move, which `depth` counts. It is void once a limit is reached."""
        if not 1 <= depth <= MAX_DEPTH:
            raise ValueError(f"the depth must be from 1 to {MAX_DEPTH}")
        if self.position.height or not 0 <= move < self.position.expand():
            raise IndexError("the root has no such move")
        value: f64
        with cython.nogil:
            is_free: cython.bint = self.position.side_to_move() == CHANCE_PLAYER
            self._make(move)
            is_free &= self.position.side_to_move() != CHANCE_PLAYER
            value = self._value(depth - 1 + is_free, alpha, beta)
            self.position.unmake()
        return value

    def filter_root_moves(self, gaps: list[float], depth: i32) -> int:
        """How many of the root's moves to search, given how far each seems behind the first."""
        count: i32 = min(len(gaps), MAX_BRANCHES)
        index: i32
        for index in range(count):
            self.frames.gaps[index] = gaps[index]
        return self._filter_moves(count, depth)

    def _value(self, depth: i32, alpha: f64, beta: f64) -> f64:
        mover: i32 = self.position.side_to_move()
        if mover == TERMINAL_PLAYER or depth == 0:
            self.heuristic_leaves += mover != TERMINAL_PLAYER
            return self.position.evaluate()
        if mover == CHANCE_PLAYER:
            return self._chance_node(depth, alpha, beta)
        return self._decision_node(depth, alpha, beta, EVERY_MOVE)

    def _decision_node(self, depth: i32, alpha: f64, beta: f64, moves: MoveRange) -> f64:
        """Alpha-beta over a seat's moves."""
        order: cython.p_int = self.frames[self.position.height].order
        count: i32 = self._order_moves(depth)
        maximises: cython.bint = self.position.side_to_move() == 0
        best: f64 = -INFINITY if maximises else INFINITY
        index: i32
        for index in range(moves == LATER_MOVES, 1 if moves == FIRST_MOVE else count):
            self._make(order[index])
            value: f64 = self._value(depth - 1, alpha, beta)
            self.position.unmake()
            if maximises:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if alpha >= beta or self.control.exhausted:
                break
        return best

    def _order_moves(self, depth: i32) -> i32:
        """Orders the moves by their evaluations, and returns how many to search."""
        frame: cython.pointer[Frame] = self.frames + self.position.height
        count: i32 = self.position.expand()
        move: i32
        if depth == 1 or count == 1:  # Ranking would cost as much as searching.
            for move in range(count):
                frame.order[move] = move
            return count
        sign: i32 = 1 if self.position.side_to_move() else -1
        for move in range(count):
            self._make(move)
            cost: f64 = sign * self.position.evaluate()
            self.position.unmake()
            slot: i32 = move
            while slot and frame.gaps[slot - 1] > cost:
                frame.order[slot] = frame.order[slot - 1]
                frame.gaps[slot] = frame.gaps[slot - 1]
                slot -= 1
            frame.order[slot], frame.gaps[slot] = move, cost
            if self.control.exhausted:
                return 1
        for move in range(count - 1, -1, -1):
            frame.gaps[move] -= frame.gaps[0]
        return self._filter_moves(count, depth)

    def _filter_moves(self, count: i32, depth: i32) -> i32:
        if not self.is_selective:
            return count
        kept: i32 = self.position.filter_moves(self.frames[self.position.height].gaps, count, depth)
        self.heuristic_leaves += kept < count
        return kept

    def _chance_node(self, depth: i32, alpha: f64, beta: f64) -> f64:
        """The mean over the outcomes of a chance node, which stays between `floor` and `ceiling`.

        Star1 stops as soon as that range leaves the window, and gives each outcome the narrowest
        window that could still matter. Star2 first narrows the range with a probe of each.
        """
        frame: cython.pointer[Frame] = self.frames + self.position.height
        count: i32 = self.position.expand()
        floor: f64 = -self.position.max_utility(1)
        ceiling: f64 = self.position.max_utility(0)
        if not self.star1:
            alpha, beta = -INFINITY, INFINITY
        outcome: i32
        for outcome in range(count):
            frame.lower[outcome], frame.upper[outcome] = floor, ceiling
            frame.is_probed[outcome] = False

        step: i32
        for step in range(0 if self.star2 else count, 2 * count):
            if ceiling <= alpha or floor >= beta or self.control.exhausted:
                return ceiling if ceiling <= alpha else floor
            outcome = step % count
            odds: f64 = self.position.probability(outcome)
            lower: f64 = frame.lower[outcome]
            upper: f64 = frame.upper[outcome]
            if lower == upper or odds <= 0:
                continue
            # At these values, this outcome alone would put the mean outside the window.
            too_low: f64 = upper - (ceiling - alpha) / odds
            too_high: f64 = lower + (beta - floor) / odds
            if step < count:
                low_edge: f64 = too_low if alpha > floor else -INFINITY
                self._probe(outcome, depth, low_edge, too_high if beta < ceiling else INFINITY)
            else:
                value: f64 = self._search_outcome(outcome, depth, too_low, too_high)
                frame.lower[outcome] = frame.upper[outcome] = value
            if frame.upper[outcome] <= too_low:
                return min(alpha, ceiling + odds * (frame.upper[outcome] - upper))
            if frame.lower[outcome] >= too_high:
                return max(beta, floor + odds * (frame.lower[outcome] - lower))
            floor += odds * (frame.lower[outcome] - lower)
            ceiling += odds * (frame.upper[outcome] - upper)
        return floor

    def _probe(self, outcome: i32, depth: i32, alpha: f64, beta: f64) -> i32:
        """Searches one reply. A seat does at least as well as any one move, so that is a bound."""
        frame: cython.pointer[Frame] = self.frames + self.position.height
        if alpha == -INFINITY and beta == INFINITY:
            return 0
        self._make(outcome)
        mover: i32 = self.position.side_to_move()
        if mover == 0 and beta != INFINITY:
            value: f64 = self._decision_node(depth, frame.lower[outcome], beta, FIRST_MOVE)
            frame.lower[outcome] = max(value, frame.lower[outcome])
            frame.is_probed[outcome] = True
        elif mover == 1 and alpha != -INFINITY:
            value = self._decision_node(depth, alpha, frame.upper[outcome], FIRST_MOVE)
            frame.upper[outcome] = min(value, frame.upper[outcome])
            frame.is_probed[outcome] = True
        self.position.unmake()
        return 0

    def _search_outcome(self, outcome: i32, depth: i32, alpha: f64, beta: f64) -> f64:
        """The value after an outcome. A move that was probed is not searched again."""
        frame: cython.pointer[Frame] = self.frames + self.position.height
        lower: f64 = frame.lower[outcome]
        upper: f64 = frame.upper[outcome]
        if self.star1:
            alpha, beta = max(alpha, lower), min(beta, upper)
        self._make(outcome)
        value: f64
        if frame.is_probed[outcome]:
            value = self._decision_node(depth, alpha, beta, LATER_MOVES)
        else:
            value = self._value(
                depth - (self.position.side_to_move() == CHANCE_PLAYER), alpha, beta
            )
        self.position.unmake()
        return max(lower, min(value, upper))

    def _make(self, move: i32) -> i32:
        self.control.nodes += 1
        if self.control.nodes >= self.control.next_poll:
            self.control.poll()
        return self.position.make(move)
