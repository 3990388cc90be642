"""The jobs that wait for a worker."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from plyhall_protocol.jobs import Job, Priority, Thought


@dataclass(eq=False)
class Ticket:
    job: Job
    priority: Priority
    owner: Hashable
    on_start: Callable[[], Job | None] | None
    on_progress: Callable[[Thought], None] | None
    answer: asyncio.Future[Thought]
    attempts: int = 0


class TicketQueue:
    """By priority, and within one the owners take turns, so that nobody can crowd others out."""

    def __init__(self) -> None:
        self._lines: list[dict[Hashable, deque[Ticket]]] = [{} for _ in Priority]
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def add(self, ticket: Ticket) -> None:
        owners = self._lines[ticket.priority]
        owners.setdefault(ticket.owner, deque()).append(ticket)
        self._size += 1

    def discard(self, ticket: Ticket) -> None:
        owners = self._lines[ticket.priority]
        if ticket in (line := owners.get(ticket.owner, deque())):
            line.remove(ticket)
            self._size -= 1
            if not line:
                del owners[ticket.owner]

    def take(self) -> Ticket:
        owners = next(owners for owners in self._lines if owners)
        owner = next(iter(owners))
        line = owners.pop(owner)
        ticket = line.popleft()
        if line:
            owners[owner] = line
        self._size -= 1
        return ticket
