"""The jobs that wait for a worker."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from plyhall_protocol.jobs.job import Job, Priority, SearchResult

# Most match moves end sooner than this by themselves, and their work is then not thrown away.
SECONDS_A_PERSON_WAITS = 0.5


@dataclass(eq=False)
class Ticket:
    job: Job
    priority: Priority
    owner: Hashable
    on_start: Callable[[], Job | None] | None
    on_progress: Callable[[SearchResult], None] | None
    answer: asyncio.Future[SearchResult]
    attempts: int = 0


_Ticket = TypeVar("_Ticket", bound=Ticket)


class TicketQueue(Generic[_Ticket]):
    """By priority, and within one the owners take turns, so that nobody can crowd others out."""

    def __init__(self) -> None:
        self._lines: list[dict[Hashable, deque[_Ticket]]] = [{} for _ in Priority]
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def add(self, ticket: _Ticket) -> None:
        owners = self._lines[ticket.priority]
        owners.setdefault(ticket.owner, deque()).append(ticket)
        self._size += 1

    def discard(self, ticket: _Ticket) -> None:
        owners = self._lines[ticket.priority]
        if ticket in (line := owners.get(ticket.owner, deque())):
            line.remove(ticket)
            self._size -= 1
            if not line:
                del owners[ticket.owner]

    def take(self) -> _Ticket:
        ticket = self.take_first(lambda _: True)
        assert ticket is not None
        return ticket

    def take_first(self, can_start: Callable[[_Ticket], object]) -> _Ticket | None:
        """Those that cannot start keep their places, and hold nobody up."""
        in_order = (each for owners in self._lines for line in owners.values() for each in line)
        ticket = next(filter(can_start, in_order), None)
        if ticket is not None:
            self.discard(ticket)
            owners = self._lines[ticket.priority]
            if ticket.owner in owners:
                owners[ticket.owner] = owners.pop(ticket.owner)
        return ticket
