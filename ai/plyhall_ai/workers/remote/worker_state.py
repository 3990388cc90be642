"""What a server knows of each machine that thinks for it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from plyhall_ai.workers.fair_queue import Ticket
from plyhall_protocol.jobs.remote import MAX_SLOTS, JobId

Rules: TypeAlias = tuple[str, str]
"""A game's name and content hash."""

_FAULTS_FORGIVEN = 1
_LONGEST_BENCHING = 60.0


@dataclass(eq=False)
class Errand(Ticket):
    rules: Rules = ("", "")
    is_legal: Callable[[str], bool] | None = None
    failed_by: set["Member"] = field(default_factory=set)
    not_before: float = 0.0
    """When those that have failed it may try again, if there is nobody else."""
    attempt: "Attempt | None" = None


@dataclass(eq=False)
class Attempt:
    id: JobId
    errand: Errand
    member: "Member"
    seconds: float | None
    """The job's hard limit."""
    cancel: Callable[[], object] = lambda: None
    age: int = 0
    """In sweeps, as is `silence`: since the worker last said that it had this job."""
    silence: int = 0


@dataclass(eq=False)
class Member:
    """A remote worker, or the server's own pool."""

    name: str
    account: str | None = None
    """`None` for the server's own pool."""
    orders_topic: str = ""
    slots: int = 0
    games: dict[str, str] = field(default_factory=dict)
    is_compatible: bool = True
    attempts: dict[JobId, Attempt] = field(default_factory=dict)
    busy_for_others: int = 0
    """Slots that another server's jobs held at the last heartbeat."""
    silence: int = 0
    last_used: int = 0
    benched_until: float = 0.0
    _faults: int = 0
    _warm_thinkers: deque[str] = field(default_factory=lambda: deque(maxlen=MAX_SLOTS))

    @property
    def is_local(self) -> bool:
        return self.account is None

    @property
    def has_free_slot(self) -> bool:
        return self.is_compatible and len(self.attempts) + self.busy_for_others < self.slots

    def state(self, now: float) -> str:
        if not self.is_compatible:
            return "incompatible"
        if not self.slots:
            return "finishing"
        return "benched" if now < self.benched_until else "ready"

    def knows(self, rules: Rules) -> bool:
        return self.is_compatible and self.slots > 0 and self.games.get(rules[0]) == rules[1]

    def unfitness(self, thinker: str) -> tuple[bool, bool, float, int]:
        """The least is chosen: a warm table, then others' cores before the server's own, then the
        least busy, and then whoever has been idle longest, whose table is least likely wanted.
        """
        is_cold = thinker not in self._warm_thinkers
        return is_cold, self.is_local, len(self.attempts) / self.slots, self.last_used

    def note_thinker(self, thinker: str) -> None:
        """Each slot keeps the transposition table of the last seat that it thought for."""
        if thinker in self._warm_thinkers:
            self._warm_thinkers.remove(thinker)
        if thinker:
            self._warm_thinkers.append(thinker)
        while len(self._warm_thinkers) > self.slots:
            self._warm_thinkers.popleft()

    def note_success(self) -> None:
        self._faults = 0

    def note_fault(self, now: float) -> None:
        """One fault may be the job's. With each further one in a row, it sits out twice as long."""
        self._faults += 1
        if (repeats := self._faults - _FAULTS_FORGIVEN) > 0:
            self.benched_until = now + min(2 ** min(repeats, 10), _LONGEST_BENCHING)
