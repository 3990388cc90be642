"""Threads that run queries."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")

_CLOSE_SECONDS = 0.25


class Readers:
    """A queue and its threads. Unlike `ThreadPoolExecutor`'s, a stuck one cannot prevent exit."""

    def __init__(self, count: int, name: str) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._threads = [
            threading.Thread(target=self._work, name=name, daemon=True) for _ in range(count)
        ]
        for thread in self._threads:
            thread.start()

    async def run(self, query: Callable[[], _Result]) -> _Result:
        """A query that is cancelled while it is queued never runs."""
        future: Future[_Result] = Future()
        self._queue.put((query, future))
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        """Waits briefly for queries in progress, whose connections hold the database's lock."""
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            thread.join(_CLOSE_SECONDS)

    def _work(self) -> None:
        while item := self._queue.get():
            query, future = item
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(query())
                except Exception as error:
                    future.set_exception(error)
