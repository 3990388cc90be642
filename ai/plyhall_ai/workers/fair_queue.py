"""The queue of jobs that wait for a slot."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from plyhall_protocol.jobs.job import Job, Priority, SearchResult


@dataclass(eq=False)
class QueuedJob:
    """One call of `JobExecutor.run`, and its history across attempts."""

    job: Job
    priority: Priority
    owner: Hashable
    on_start: Callable[[], Job | None] | None
    on_progress: Callable[[SearchResult], None] | None
    is_legal: Callable[[str], bool] | None
    future: asyncio.Future[SearchResult] = field(default_factory=asyncio.Future)
    crashes: int = 0
    failed_on: set[Hashable] = field(default_factory=set)
    """The machines that have failed this job."""
    retry_at: float = 0.0
    """When those machines may try it again, if no other can."""

    @property
    def game_name(self) -> str:
        return self.job.game.partition(":")[0]


class FairQueue:
    """A priority queue in which owners of equal priority take turns, so that none is starved."""

    def __init__(self) -> None:
        self._by_priority: list[dict[Hashable, deque[QueuedJob]]] = [{} for _ in Priority]
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def add(self, queued: QueuedJob) -> None:
        self._by_priority[queued.priority].setdefault(queued.owner, deque()).append(queued)
        self._size += 1

    def discard(self, queued: QueuedJob) -> None:
        owners = self._by_priority[queued.priority]
        if queued in (jobs := owners.get(queued.owner, deque())):
            jobs.remove(queued)
            self._size -= 1
            if not jobs:
                del owners[queued.owner]

    def pop(self, can_start: Callable[[QueuedJob], object] = lambda _: True) -> QueuedJob | None:
        """Removes the first job that can start. Skipped jobs keep their places."""
        in_order = (job for owners in self._by_priority for jobs in owners.values() for job in jobs)
        queued = next(filter(can_start, in_order), None)
        if queued is not None:
            self.discard(queued)
            owners = self._by_priority[queued.priority]
            if queued.owner in owners:
                owners[queued.owner] = owners.pop(queued.owner)  # Its owner goes to the back.
        return queued
