"""A pool of long-lived worker processes, each of which is replaced on its own when it dies.

The standard library's pool would fail every job when one process is killed, and can neither stop
a job nor report its progress.
"""

import asyncio
import contextlib
import logging
import sys
import time
from typing import Self

from msgspec.structs import replace

from plyhall_ai.workers.local import pipe
from plyhall_ai.workers.scheduler import Scheduler
from plyhall_ai.workers.worker import Attempt, Worker
from plyhall_protocol.jobs.job import DEFAULT_TABLE_MEGABYTES

logger = logging.getLogger(__name__)

_RESTART_DELAY_SECONDS = 1.0
# A new interpreter, because a fork would inherit sockets and signal handlers.
# -P keeps modules in the working folder from shadowing ours.
_COMMAND = sys.executable, "-P", "-m", "plyhall_ai.workers.local.worker_process"


class LocalWorker(Worker):
    """One slot, backed by a child process that runs `worker_process`."""

    is_local = True

    def __init__(self, scheduler: Scheduler, table_megabytes: int, grace: float) -> None:
        super().__init__("a local worker", slots=1)
        self.process: asyncio.subprocess.Process | None = None
        self.ready = asyncio.Event()
        self._scheduler = scheduler
        self._table_megabytes = table_megabytes
        self._grace = grace
        self._is_searching = False  # Stays true after a stop, until the process has answered.
        self._started_at = 0.0
        self._watchdog: asyncio.TimerHandle | None = None

    @property
    def has_free_slot(self) -> bool:
        return self.ready.is_set() and not self._is_searching

    def supports(self, game_name: str) -> bool:
        return True

    def start(self, attempt: Attempt) -> None:
        self._is_searching, self._started_at = True, time.monotonic()
        self._send(attempt.job)
        if attempt.job.limits.seconds is not None:
            self._set_watchdog(attempt.job.limits.seconds + self._grace)

    def stop(self, attempt: Attempt) -> None:
        if self._is_searching:
            self._send(pipe.Stop())
            self._set_watchdog(self._grace)

    async def run_process(self) -> bool:
        """Runs one process until it dies, and returns whether it ever became ready."""
        piped = asyncio.subprocess.PIPE
        process = self.process = await asyncio.create_subprocess_exec(
            *_COMMAND, str(self._table_megabytes), stdin=piped, stdout=piped
        )
        assert process.stdout is not None
        try:
            while True:
                (length,) = pipe.HEADER.unpack(await process.stdout.readexactly(pipe.HEADER.size))
                self._on_report(pipe.decode_report(await process.stdout.readexactly(length)))
        except (asyncio.IncompleteReadError, ValueError):
            logger.warning("AI worker %d died; starting another", process.pid)
            return self.ready.is_set()
        finally:
            self.ready.clear()
            self._set_watchdog(None)
            self._kill()
            self.process, self._is_searching, self.cached_keys = None, False, []
            await process.wait()

    def _on_report(self, report: pipe.Report) -> None:
        if not isinstance(report, pipe.Progress):
            self.ready.set()
            self._is_searching = False
            self._set_watchdog(None)
        attempt = self.attempts.get(self.last_serial)
        if attempt is None or isinstance(report, pipe.Ready):
            self._scheduler.dispatch()
        elif isinstance(report, pipe.Progress):
            self._scheduler.on_progress(attempt, report.result)
        elif isinstance(report, pipe.Failed):
            self._scheduler.on_failure(attempt, "failed", report.reason)
        else:
            seconds = time.monotonic() - self._started_at
            self._scheduler.on_result(attempt, replace(report.result, seconds=seconds))

    def _send(self, order: pipe.Order) -> None:
        if self.process and self.process.stdin and not self.process.stdin.is_closing():
            self.process.stdin.write(pipe.frame(order))

    def _set_watchdog(self, seconds: float | None) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        if seconds is not None:
            self._watchdog = asyncio.get_running_loop().call_later(seconds, self._kill)

    def _kill(self) -> None:
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                self.process.kill()


class Pool(Scheduler):
    """A scheduler that comes with `slots` local workers, which run inside `async with`.

    A process that overruns its deadline, or ignores a stop, for `grace` seconds is killed.
    """

    def __init__(
        self, slots: int, *, table_megabytes: int = DEFAULT_TABLE_MEGABYTES, grace: float = 3.0
    ) -> None:
        super().__init__()
        self._local = [LocalWorker(self, table_megabytes, grace) for _ in range(slots)]
        self.workers += self._local

    async def __aenter__(self) -> Self:
        self._supervisors = [asyncio.create_task(self._supervise(each)) for each in self._local]
        return self

    async def __aexit__(self, *_: object) -> None:
        for supervisor in self._supervisors:
            supervisor.cancel()
        await asyncio.gather(*self._supervisors, return_exceptions=True)

    async def ready(self) -> None:
        """Returns once every process has started. Jobs may be submitted before that."""
        for worker in self._local:
            await worker.ready.wait()

    @property
    def process_ids(self) -> list[int]:
        return [worker.process.pid for worker in self._local if worker.process]

    async def _supervise(self, worker: LocalWorker) -> None:
        while True:
            try:
                if await worker.run_process():
                    self.on_crash(worker)
                    continue
            except OSError as error:
                logger.error("cannot start an AI worker: %s", error)
            if not any(each.ready.is_set() for each in self._local):
                self.on_failed_start(worker)
            await asyncio.sleep(_RESTART_DELAY_SECONDS)
