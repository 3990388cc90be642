"""The rules processes of one game. One is enough, until a call into it is overdue."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from plyhall_games.core.errors import FaultyGame
from plyhall_games.core.game import Facts
from plyhall_server.common.limits import ServerLimits
from plyhall_server.isolation import answers
from plyhall_server.isolation.process import RulesProcess

logger = logging.getLogger(__name__)

_Result = TypeVar("_Result")

MAX_PROCESSES = 4
_OVERDUE_SECONDS = 0.25


class RulesPool:
    """Gives each job a free process, and starts another when all of them seem to hang."""

    def __init__(self, name: str, limits: ServerLimits) -> None:
        self._name = name
        self._limits = limits
        self._processes: list[RulesProcess] = []
        self._loading: RulesProcess | None = None
        self._busy_since: dict[RulesProcess, float] = {}
        self._queue = asyncio.Lock()
        self._freed = asyncio.Event()
        self._thread_local = threading.local()
        self._is_closed = False

    @property
    def process(self) -> RulesProcess:
        """The process that the current job was given."""
        given: RulesProcess | None = getattr(self._thread_local, "process", None)
        return given or self._free_process() or self._processes[0]

    def add_process(self) -> asyncio.Future[Facts]:
        """Starts a process, which takes jobs once it has loaded the game."""
        process = self._loading = RulesProcess(self._limits)
        loaded = asyncio.wrap_future(process.thread.submit(process.load, answers.load, self._name))
        loaded.add_done_callback(partial(self._on_loaded, process))
        return loaded

    def add_idle_process(self) -> None:
        """Adds a process that starts with its first job."""
        self._processes.append(process := RulesProcess(self._limits))
        process.load_when_called(answers.load, self._name)

    async def run(self, job: Callable[[], _Result]) -> _Result:
        """Runs a job on the thread of a free process."""
        async with self._queue:
            process = await self._wait_for_process()
            done = asyncio.wrap_future(process.thread.submit(self._run_with, process, job))
            self._busy_since[process] = time.monotonic()
            done.add_done_callback(partial(self._on_done, process))
        return await asyncio.shield(done)  # The process stays busy if the caller gives up.

    def close(self) -> None:
        self._is_closed = True
        for process in filter(None, [*self._processes, self._loading]):
            process.close()

    def _free_process(self) -> RulesProcess | None:
        """The oldest, which knows the most states, but preferably not one that must restart."""
        free = (each for each in self._processes if each not in self._busy_since)
        return max(free, key=lambda each: each.is_running, default=None)

    async def _wait_for_process(self) -> RulesProcess:
        while not self._is_closed:
            if process := self._free_process():
                return process
            until_overdue = max(self._busy_since.values()) + _OVERDUE_SECONDS - time.monotonic()
            if until_overdue <= 0 and not self._loading and len(self._processes) < MAX_PROCESSES:
                self.add_process()
            self._freed.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(until_overdue if until_overdue > 0 else None):
                    await self._freed.wait()
        raise FaultyGame("its process was stopped")

    def _run_with(self, process: RulesProcess, job: Callable[[], _Result]) -> _Result:
        self._thread_local.process = process
        return job()

    def _on_loaded(self, process: RulesProcess, loaded: asyncio.Future[Facts]) -> None:
        self._loading = None
        if loaded.cancelled() or loaded.exception():
            process.close()
            if self._processes and not self._is_closed:
                logger.warning("the game %s does not load in another process", self._name)
        else:
            self._processes.append(process)
            self._freed.set()

    def _on_done(self, process: RulesProcess, done: asyncio.Future[_Result]) -> None:
        if not done.cancelled():
            done.exception()  # Or asyncio would log it, if the caller has given up.
        del self._busy_since[process]
        self._freed.set()
