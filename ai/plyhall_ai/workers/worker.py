"""What the scheduler knows of a worker, whether it is a local process or a remote machine."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass

from plyhall_ai.workers.fair_queue import QueuedJob
from plyhall_protocol.jobs.job import Job


@dataclass(eq=False)
class Attempt:
    """One run of a job on one worker."""

    serial: int
    queued: QueuedJob
    job: Job
    """The job as it was sent, with the limits that `on_start` gave it."""
    worker: "Worker"


class Worker(ABC):
    """Something with slots, each of which runs one job at a time."""

    is_local: bool

    def __init__(self, name: str, slots: int) -> None:
        self.name = name
        self.slots = slots
        self.attempts: dict[int, Attempt] = {}
        """The running attempts, by serial number."""
        self.last_serial = 0
        self.cached_keys: list[str] = []
        """The affinity keys whose transposition tables its slots still hold, newest first."""
        self.failures_in_a_row = 0
        self.backoff_until = 0.0

    @property
    def machine(self) -> Hashable:
        """Local processes run the same code, so a job that fails on one would fail on all."""
        return "local" if self.is_local else self

    @property
    def state(self) -> str:
        """Its label in the metrics and in `plyhall status`."""
        return "ready"

    @property
    @abstractmethod
    def has_free_slot(self) -> bool: ...

    @abstractmethod
    def supports(self, game_name: str) -> bool:
        """Whether it can search this game, now or once it has a free slot."""

    @abstractmethod
    def start(self, attempt: Attempt) -> None:
        """Sends it the job."""

    @abstractmethod
    def stop(self, attempt: Attempt) -> None:
        """Tells it that the result is no longer wanted."""
