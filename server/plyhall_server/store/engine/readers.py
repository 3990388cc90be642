"""Threads that run queries."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class Readers:
    """A queue and its threads. Unlike `ThreadPoolExecutor`'s, a stuck one cannot prevent exit."""

    def __init__(self, count: int, name: str) -> None:
        self._count = count
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._work, name=name, daemon=True).start()

    async def run(self, query: Callable[[], _Result]) -> _Result:
        """A query that is cancelled while it is queued never runs."""
        future: Future[_Result] = Future()
        self._queue.put((query, future))
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        for _ in range(self._count):
            self._queue.put(None)

    def _work(self) -> None:
        while item := self._queue.get():
            query, future = item
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(query())
                except Exception as error:
                    future.set_exception(error)
