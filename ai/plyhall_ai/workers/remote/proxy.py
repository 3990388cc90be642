"""The server's stand-in for one remote worker: sends it jobs, and checks what it reports."""

import math
import time
from collections import Counter
from collections.abc import Callable

import msgspec

from plyhall_ai.workers.scheduler import Scheduler
from plyhall_ai.workers.worker import Attempt, Worker
from plyhall_protocol.client.requests import MAX_MOVE_LENGTH
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import Evaluation

TICKS_PER_TIMEOUT = 8
"""Timeouts are counted in ticks of a timer, so that a server that stalls blames no worker."""


class WorkerProxy(Worker):
    """A remote worker, for as long as both its connection and the server's last."""

    is_local = False

    def __init__(
        self,
        name: str,
        scheduler: Scheduler,
        server_id: str,
        send: Callable[[remote.Order], None],
        *,
        is_compatible: bool,
    ) -> None:
        super().__init__(name, slots=0)
        self.is_compatible = is_compatible
        self.silent_ticks = 0
        self._scheduler = scheduler
        self._server_id = server_id
        self._send = send
        self._games: set[str] = set()
        self._slots_of_other_servers = 0
        # For each attempt: the ticks since it started, and since the worker last mentioned it.
        self._age: Counter[int] = Counter()
        self._silence: Counter[int] = Counter()

    @property
    def state(self) -> str:
        if not self.is_compatible:
            return "incompatible"
        if not self.slots:
            return "finishing"
        return "benched" if time.monotonic() < self.backoff_until else "ready"

    @property
    def has_free_slot(self) -> bool:
        return len(self.attempts) + self._slots_of_other_servers < self.slots

    def supports(self, game_name: str) -> bool:
        return self.slots > 0 and game_name in self._games

    def start(self, attempt: Attempt) -> None:
        self._send(remote.Assign((self._server_id, attempt.serial), attempt.job))

    def stop(self, attempt: Attempt) -> None:
        self._send(remote.Cancel((self._server_id, attempt.serial)))

    def on_heartbeat(self, heartbeat: remote.Heartbeat, shared_games: set[str]) -> None:
        self.slots = heartbeat.slots if self.is_compatible else 0
        self._games, self.silent_ticks = shared_games, 0
        own_serials = [serial for server, serial in heartbeat.running if server == self._server_id]
        self._slots_of_other_servers = len(heartbeat.running) - len(own_serials)
        for serial in own_serials:
            del self._silence[serial]

    def on_job_report(self, attempt: Attempt, report: remote.JobReport) -> None:
        self.silent_ticks = self._silence[attempt.serial] = 0
        if isinstance(report, remote.JobError):
            self._scheduler.on_failure(attempt, "failed", report.reason[: remote.MAX_REASON_LENGTH])
        elif error := _validation_error(report.result):
            self._scheduler.on_failure(attempt, "wrong", error)
        elif isinstance(report, remote.JobProgress):
            self._scheduler.on_progress(attempt, report.result)
        else:
            # An overrun means that the machine stalled, which is not charged to the AI's clock.
            seconds = min(report.result.seconds, attempt.job.limits.seconds or math.inf)
            result = msgspec.structs.replace(report.result, seconds=seconds)
            self._scheduler.on_result(attempt, result)

    def check_attempts(self, tick_seconds: float) -> None:
        """Counts one tick, and fails the attempts that the worker has forgotten or overrun."""
        self._age = Counter({serial: self._age[serial] + 1 for serial in self.attempts})
        self._silence = Counter({serial: self._silence[serial] + 1 for serial in self.attempts})
        for serial, attempt in list(self.attempts.items()):
            deadline = attempt.job.limits.seconds
            age_after_timeout = (self._age[serial] - 1 - TICKS_PER_TIMEOUT) * tick_seconds
            if self._silence[serial] > TICKS_PER_TIMEOUT + 1:
                # Count a failure, or cache affinity would send the job back to this worker.
                cause = "it is connected, but does not have the job"
                self._scheduler.on_failure(attempt, "lost", cause)
            elif deadline is not None and age_after_timeout > deadline:
                self._scheduler.on_failure(attempt, "overdue", "it gave no answer in time")


def _validation_error(result: SearchResult) -> str | None:
    """A number beyond the protocol's bounds would make every client reject the game's record."""
    try:
        msgspec.convert(msgspec.structs.asdict(result.evaluation), Evaluation)
    except msgspec.ValidationError as error:
        return f"its evaluation is out of range: {error}"
    if not (math.isfinite(result.seconds) and result.seconds >= 0 and result.nodes >= 0):
        return "its time or its count of nodes is impossible"
    if any(len(move) > MAX_MOVE_LENGTH for move in (result.move, *result.pv)):
        return "a move in it is too long"
    return None
