"""Iterative deepening: searches one move deeper each time, so there is always an answer."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.expectimax.search import MAX_DEPTH, Search
from plyhall_protocol.jobs.job import SearchLimits

# Whoever asks for a depth this small expects no move to be left out.
_DEPTHS_SEARCHED_IN_FULL = 2
# A depth can change the choice only once it has finished two moves.
_LEAST_USEFUL_PART_OF_A_DEPTH = 0.25


class Verdict(NamedTuple):
    move: int
    value: float
    """For the mover; where chance moves, for the first seat."""
    depth: int
    is_clear: bool = False
    """A deeper search would have no other move to consider."""


def deepen(
    to_depth: Callable[[int], Verdict | None],
    search: Search,
    budget: SearchControl,
    limits: SearchLimits,
    first: Verdict,
    report: Callable[[Verdict], None],
) -> Verdict:
    """Reports each finished depth, and returns the best known when a limit is met."""
    verdict, nodes_of_last_depth = first, math.inf
    search.is_selective = limits.depth is None or limits.depth > _DEPTHS_SEARCHED_IN_FULL
    for depth in range(1, min(limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
        search.estimates, nodes_before, seconds_before = 0, budget.nodes, budget.elapsed()
        found = to_depth(depth)
        if budget.exhausted:
            return found._replace(depth=verdict.depth) if found else verdict
        assert found is not None
        verdict = found
        report(verdict)
        nodes, now = budget.nodes - nodes_before, budget.elapsed()
        forecast = (now - seconds_before) * nodes / nodes_of_last_depth
        if not search.estimates or _is_time_to_move(verdict, limits, now, forecast):
            break
        nodes_of_last_depth = nodes
    return verdict


def _is_time_to_move(verdict: Verdict, limits: SearchLimits, now: float, forecast: float) -> bool:
    """Dice make each depth cost tens of times the last, so one begun in vain wastes most."""
    if limits.soft_seconds is None:
        return False
    is_in_vain = now + _LEAST_USEFUL_PART_OF_A_DEPTH * forecast > (limits.seconds or math.inf)
    return verdict.is_clear or is_in_vain or now >= limits.soft_seconds


class Choosing:
    """A seat's moves at the root, kept in order of merit from one depth to the next."""

    def __init__(
        self, search: Search, budget: SearchControl, seat: int, whims: Mapping[int, float]
    ) -> None:
        """A move's whim is added to its value when it is compared, which weakens the play."""
        self._search, self._budget, self._whims = search, budget, whims
        self._sign = -1 if seat else 1
        self._best: int | None = None
        self._glances: dict[int, float] = {}

    def to_depth(self, depth: int) -> Verdict | None:
        """If the budget runs out, the best of the moves that were finished."""
        best, to_beat = None, -math.inf
        for move in self._worth_searching(depth):
            bound = to_beat - self._whims[move] if depth > 1 else -math.inf
            window = (bound, math.inf) if self._sign > 0 else (-math.inf, -bound)
            value = self._sign * self._search.value_after(move, depth, *window)
            if self._budget.exhausted and depth > 1:
                break
            merit = value + self._whims[move]
            if depth == 1:
                self._glances[move] = merit
            if value > bound and merit > to_beat:
                best, to_beat = Verdict(move, value, depth), merit
            if self._budget.exhausted:
                break
        if best is None:
            return None
        self._best = best.move
        return best._replace(is_clear=len(self._worth_searching(depth + 1)) == 1)

    def _worth_searching(self, depth: int) -> list[int]:
        """The last depth's best comes first, and the rest as they seemed at a glance."""
        if depth == 1:
            return list(self._whims)
        moves = sorted(self._glances, key=self._glances.__getitem__, reverse=True)
        gaps = [self._glances[moves[0]] - self._glances[move] for move in moves]
        kept = moves[: self._search.root_shortlist(gaps, depth)]
        assert self._best is not None
        return [self._best, *(move for move in kept if move != self._best)]


def average_to_depth(
    search: Search, budget: SearchControl, odds: list[float], depth: int
) -> Verdict | None:
    """For a root where chance moves: the mean value, with the likeliest outcome as its move."""
    mean = 0.0
    for outcome, share in enumerate(odds):
        mean += share * search.value_after(outcome, depth, -math.inf, math.inf)
        if budget.exhausted:
            return None
    return Verdict(odds.index(max(odds)), mean, depth)
