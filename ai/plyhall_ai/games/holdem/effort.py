"""Shares a job's limits among the solves that one decision needs."""

import math
from collections.abc import Iterator

from plyhall_ai.core.control import SearchControl
from plyhall_protocol.jobs.job import SearchLimits

FULL_DEPTH = 100
"""More steps than this change too little to wait for."""
_DEPTH_WITHOUT_LIMITS = 20
_HARD_LIMIT_SHARE = 0.8


class Effort:
    """A solver works in steps of a few milliseconds. A depth is the steps for each solve."""

    def __init__(self, limits: SearchLimits, control: SearchControl | None = None) -> None:
        self.control = control or SearchControl(limits.seconds)
        hard = math.inf if limits.seconds is None else _HARD_LIMIT_SHARE * limits.seconds
        self._seconds = hard if limits.soft_seconds is None else min(limits.soft_seconds, hard)
        self._max_nodes = limits.nodes or math.inf
        is_bounded = min(self._seconds, self._max_nodes) < math.inf
        self._depth = limits.depth or (FULL_DEPTH if is_bounded else _DEPTH_WITHOUT_LIMITS)
        self.key = self._depth, self._max_nodes
        """Efforts with the same key may share their solves."""
        self.nodes = 0
        self.steps = 0
        """Of the latest solve."""

    @property
    def seconds_left(self) -> float:
        return self._seconds - self.control.elapsed()

    def allow(self, share: float) -> Iterator[int]:
        """Counts a solve's steps, at least one, until it has used this share of what is left."""
        start = self.control.elapsed()
        seconds = start + share * (self._seconds - start)
        nodes = self.nodes + share * (self._max_nodes - self.nodes)
        for self.steps in range(1, self._depth + 1):  # noqa: B020
            yield self.steps
            if self.control.is_spent() or self.control.elapsed() >= seconds or self.nodes >= nodes:
                return
