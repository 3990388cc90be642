"""A pool of warm worker processes, each replaced on its own when it dies.

The standard library's pool would fail every job when one worker is killed, and can neither stop
a job nor hear its progress.
"""

import asyncio
import contextlib
import logging
import sys
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from plyhall_ai.engine.select_algorithm import refusal
from plyhall_ai.workers.fair_queue import SECONDS_A_PERSON_WAITS, Ticket, TicketQueue
from plyhall_ai.workers.local import pipe
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import (
    DEFAULT_TABLE_MEGABYTES,
    Failed,
    Job,
    JobFailed,
    Priority,
    Progress,
    Ready,
    SearchResult,
    Stop,
)
from plyhall_protocol.types import Style

logger = logging.getLogger(__name__)

_MAX_ATTEMPTS = 3
_SECONDS_BETWEEN_FAILED_STARTS = 1.0


@dataclass(eq=False)
class _Worker:
    process: asyncio.subprocess.Process
    ready: bool = False
    ticket: Ticket | None = None
    is_yielding: bool = False
    """Its job has been stopped, to be begun again later."""
    last_thinker: str = ""
    last_start: float = 0.0
    watchdog: asyncio.TimerHandle | None = None

    def send(self, order: pipe.ToWorker) -> None:
        assert self.process.stdin is not None
        if not self.process.stdin.is_closing():
            self.process.stdin.write(pipe.frame(order))

    async def receive(self) -> pipe.FromWorker:
        assert self.process.stdout is not None
        (length,) = pipe.HEADER.unpack(await self.process.stdout.readexactly(pipe.HEADER.size))
        report: pipe.FromWorker = pipe.decode_report(await self.process.stdout.readexactly(length))
        return report

    def kill_after(self, seconds: float | None) -> None:
        if self.watchdog:
            self.watchdog.cancel()
        if seconds is not None:
            self.watchdog = asyncio.get_running_loop().call_later(seconds, self.kill)

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()


class Pool:
    """A `Runner`. Use it with `async with`; jobs given before a worker is ready simply wait."""

    def __init__(
        self, slots: int, *, table_megabytes: int = DEFAULT_TABLE_MEGABYTES, grace: float = 3.0
    ) -> None:
        """A worker that overruns its deadline, or a stop, by `grace` seconds is killed."""
        self.slots = slots
        self._table_megabytes = table_megabytes
        self._grace = grace
        self._queue: TicketQueue[Ticket] = TicketQueue()
        self._all_ready = asyncio.Event()
        self._workers: list[_Worker] = []
        self._keepers: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        self._keepers = [asyncio.create_task(self._keep_slot()) for _ in range(self.slots)]
        return self

    async def __aexit__(self, *_: object) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def ready(self) -> None:
        """Returns once every worker has started."""
        await self._all_ready.wait()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def process_ids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers]

    def refusal(self, game: str, style: Style | None = None) -> str | None:
        if not self.slots:
            return "this server has no AI workers"
        return refusal(load_game(game).facts, style)

    async def run(
        self,
        job: Job,
        *,
        priority: Priority = Priority.PERSON,
        owner: Hashable = None,
        on_start: Callable[[], Job | None] | None = None,
        on_progress: Callable[[SearchResult], None] | None = None,
        is_legal: Callable[[str], bool] | None = None,
    ) -> SearchResult:
        """Its workers run this very code, and a second try would make the same move."""
        answer = asyncio.get_running_loop().create_future()
        ticket = Ticket(job, priority, owner, on_start, on_progress, answer)
        self._queue.add(ticket)
        self._dispatch()
        if priority == Priority.PERSON and not ticket.attempts:
            asyncio.get_running_loop().call_later(SECONDS_A_PERSON_WAITS, self._make_room, ticket)
        try:
            return await ticket.answer
        except asyncio.CancelledError:
            self._withdraw(ticket)
            raise

    def _make_room(self, waiting: Ticket) -> None:
        if waiting.attempts or waiting.answer.done():
            return
        for worker in self._workers:
            if (
                worker.ticket
                and worker.ticket.priority > waiting.priority
                and not worker.is_yielding
            ):
                worker.is_yielding = True
                worker.send(Stop())
                worker.kill_after(self._grace)
                return

    def _withdraw(self, ticket: Ticket) -> None:
        self._queue.discard(ticket)
        for worker in self._workers:
            if worker.ticket is ticket:
                worker.send(Stop())
                worker.kill_after(self._grace)

    def _dispatch(self) -> None:
        idle = [worker for worker in self._workers if worker.ready and not worker.ticket]
        while idle and self._queue:
            ticket = self._queue.take()
            if ticket.answer.done():
                continue
            job = (ticket.on_start and ticket.on_start()) or ticket.job
            # The worker that thought last for this seat still has its table warm.
            # Failing that, the table that is lost is the one that has been unused longest.
            worker = min(idle, key=lambda each: (each.last_thinker != job.thinker, each.last_start))
            idle.remove(worker)
            ticket.attempts += 1
            worker.ticket, worker.last_thinker = ticket, job.thinker
            worker.last_start = time.monotonic()
            worker.send(job)
            if job.limits.seconds is not None:
                worker.kill_after(job.limits.seconds + self._grace)

    async def _keep_slot(self) -> None:
        while True:
            try:
                was_ready = await self._run_worker()
            except OSError as error:
                logger.error("cannot start an AI worker: %s", error)
                was_ready = False
            if not was_ready:
                self._fail_one_if_hopeless()
                await asyncio.sleep(_SECONDS_BETWEEN_FAILED_STARTS)

    async def _run_worker(self) -> bool:
        """Returns when the process has died, and says whether it ever became ready."""
        # A new interpreter, never a fork, which would inherit sockets and signal handlers.
        # -P keeps the working folder's modules from shadowing ours.
        command = [
            sys.executable,
            "-P",
            "-m",
            "plyhall_ai.workers.local.worker_process",
            str(self._table_megabytes),
        ]
        piped = asyncio.subprocess.PIPE
        worker = _Worker(await asyncio.create_subprocess_exec(*command, stdin=piped, stdout=piped))
        self._workers.append(worker)
        try:
            while True:
                self._hear(worker, await worker.receive())
        except (asyncio.IncompleteReadError, ValueError):
            logger.warning("AI worker %d died; starting another", worker.process.pid)
        finally:
            self._workers.remove(worker)
            worker.kill_after(None)
            worker.kill()
            await worker.process.wait()
        if worker.ticket:
            self._retry(worker.ticket)
        return worker.ready

    def _hear(self, worker: _Worker, report: pipe.FromWorker) -> None:
        ticket = worker.ticket
        if isinstance(report, Ready):
            worker.ready = True
            if sum(each.ready for each in self._workers) == self.slots:
                self._all_ready.set()
        elif ticket and not ticket.answer.done():
            if isinstance(report, Progress):
                if ticket.on_progress:
                    asyncio.get_running_loop().call_soon(ticket.on_progress, report.thought)
            elif worker.is_yielding:
                ticket.attempts -= 1
                self._queue.add(ticket)
            elif isinstance(report, Failed):
                ticket.answer.set_exception(JobFailed(report.reason))
            else:
                seconds = time.monotonic() - worker.last_start
                ticket.answer.set_result(replace(report.thought, seconds=seconds))
        if not isinstance(report, Progress):
            worker.ticket, worker.is_yielding = None, False
            worker.kill_after(None)
            self._dispatch()

    def _retry(self, ticket: Ticket) -> None:
        if ticket.answer.done():
            return
        if ticket.attempts >= _MAX_ATTEMPTS:
            ticket.answer.set_exception(JobFailed(f"{ticket.attempts} workers died on this job"))
            return
        self._queue.add(ticket)
        self._dispatch()

    def _fail_one_if_hopeless(self) -> None:
        """While no worker can start, a waiting job uses up its attempts instead of hanging."""
        if self._queue and not any(worker.ready for worker in self._workers):
            ticket = self._queue.take()
            ticket.attempts += 1
            self._retry(ticket)
