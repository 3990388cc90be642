"""The node and time limits of one search, and the signal that stops it early."""

import cython
from cython.cimports.plyhall_games.core.intrinsics import monotonic_seconds


class SearchControl:
    """Counts a search's nodes and tells it when to stop.

    A search adds to `nodes` for each move, and calls `poll` on reaching `next_poll`.
    """

    def __init__(self, seconds: float | None = None, nodes: int | None = None) -> None:
        self.started = monotonic_seconds()
        self.deadline = self.started + (float("inf") if seconds is None else seconds)
        self.nodes = 0
        self.node_limit = nodes if nodes is not None and nodes < 2**62 else 2**62
        self.next_poll = 0
        self.poll_interval = 1
        self.exhausted = False
        self.stop_requested = False

    def stop(self) -> None:
        """Stops the search. Any thread may call it, since a search does not hold the GIL."""
        self.stop_requested = True

    def end_within(self, seconds: float) -> None:
        """Brings the deadline forward. Any thread may call it."""
        self.deadline = min(self.deadline, monotonic_seconds() + seconds)

    def limit_nodes(self, nodes: int | None) -> None:
        if nodes is not None:
            self.node_limit = min(self.node_limit, nodes)

    def is_spent(self) -> bool:
        """Whether the search must stop. It is for Python callers, which cannot `poll`."""
        self.poll()
        return bool(self.exhausted)

    def elapsed(self) -> float:
        return monotonic_seconds() - self.started

    def poll(self) -> cython.void:
        self.next_poll = min(self.nodes + self.poll_interval, self.node_limit)
        self.exhausted = (
            self.stop_requested
            or self.nodes >= self.node_limit
            or monotonic_seconds() >= self.deadline
        )
