"""Iterative deepening: searches one move deeper each time, so there is always an answer."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.expectimax.search import MAX_DEPTH, ExpectimaxSearch
from plyhall_protocol.jobs.job import SearchLimits

# Whoever asks for a depth this small expects no move to be left out.
_MAX_FULL_WIDTH_DEPTH = 2
# A depth can change the choice only once it has finished two moves.
_MIN_USEFUL_DEPTH_FRACTION = 0.25


class DepthResult(NamedTuple):
    """The best move found at one depth."""

    move: int
    value: float
    """The value for the mover; where chance moves, for the first seat."""
    depth: int
    is_clear: bool = False
    """A deeper search would have no other move to consider."""


def deepen(
    search_to_depth: Callable[[int], DepthResult | None],
    search: ExpectimaxSearch,
    control: SearchControl,
    limits: SearchLimits,
    first: DepthResult,
    report: Callable[[DepthResult], None],
) -> DepthResult:
    """Searches each depth in turn and reports it. Returns the best result at a limit."""
    result, nodes_of_last_depth = first, math.inf
    search.is_selective = limits.depth is None or limits.depth > _MAX_FULL_WIDTH_DEPTH
    for depth in range(1, min(limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
        search.heuristic_leaves, nodes_before, seconds_before = 0, control.nodes, control.elapsed()
        found = search_to_depth(depth)
        if control.exhausted:
            return found._replace(depth=result.depth) if found else result
        assert found is not None
        result = found
        report(result)
        nodes, now = control.nodes - nodes_before, control.elapsed()
        forecast = (now - seconds_before) * nodes / nodes_of_last_depth
        if not search.heuristic_leaves or _is_time_to_move(result, limits, now, forecast):
            break
        nodes_of_last_depth = nodes
    return result


def _is_time_to_move(
    result: DepthResult, limits: SearchLimits, now: float, forecast: float
) -> bool:
    """Whether to start no further depth. With dice, each costs tens of times the last."""
    if limits.soft_seconds is None:
        return False
    cannot_finish = now + _MIN_USEFUL_DEPTH_FRACTION * forecast > (limits.seconds or math.inf)
    return result.is_clear or cannot_finish or now >= limits.soft_seconds


class RootMoves:
    """A seat's moves at the root, kept in order of value from one depth to the next."""

    def __init__(
        self,
        search: ExpectimaxSearch,
        control: SearchControl,
        seat: int,
        noise: Mapping[int, float],
    ) -> None:
        """A move's `noise` entry is added to its value in comparisons, to weaken the play."""
        self._search, self._control, self._noise = search, control, noise
        self._sign = -1 if seat else 1
        self._best: int | None = None
        self._first_scores: dict[int, float] = {}

    def search_to_depth(self, depth: int) -> DepthResult | None:
        """The best move at this depth; if a limit is reached, the best of those finished."""
        best, to_beat = None, -math.inf
        for move in self._candidates(depth):
            bound = to_beat - self._noise[move] if depth > 1 else -math.inf
            window = (bound, math.inf) if self._sign > 0 else (-math.inf, -bound)
            value = self._sign * self._search.value_after(move, depth, *window)
            if self._control.exhausted and depth > 1:
                break
            score = value + self._noise[move]
            if depth == 1:
                self._first_scores[move] = score
            if value > bound and score > to_beat:
                best, to_beat = DepthResult(move, value, depth), score
            if self._control.exhausted:
                break
        if best is None:
            return None
        self._best = best.move
        return best._replace(is_clear=len(self._candidates(depth + 1)) == 1)

    def _candidates(self, depth: int) -> list[int]:
        """The moves to search: the last depth's best, then the rest by their depth-1 score."""
        if depth == 1:
            return list(self._noise)
        moves = sorted(self._first_scores, key=self._first_scores.__getitem__, reverse=True)
        gaps = [self._first_scores[moves[0]] - self._first_scores[move] for move in moves]
        kept = moves[: self._search.filter_root_moves(gaps, depth)]
        assert self._best is not None
        return [self._best, *(move for move in kept if move != self._best)]


def search_chance_root(
    search: ExpectimaxSearch, control: SearchControl, probabilities: list[float], depth: int
) -> DepthResult | None:
    """The mean value of a root where chance moves, with the likeliest outcome as move."""
    mean = 0.0
    for outcome, probability in enumerate(probabilities):
        mean += probability * search.value_after(outcome, depth, -math.inf, math.inf)
        if control.exhausted:
            return None
    return DepthResult(probabilities.index(max(probabilities)), mean, depth)
