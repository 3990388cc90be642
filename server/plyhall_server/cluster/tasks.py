"""Background tasks that end with their node."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class Tasks:
    """Keeps tasks from being collected. Unlike in a `TaskGroup`, one that fails ends no other."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._is_stopped = False

    def start(self, work: Coroutine[Any, Any, _Result]) -> asyncio.Task[_Result]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        if self._is_stopped:
            task.cancel()
        return task

    def stop(self) -> None:
        self._is_stopped = True
        for task in self._running:
            task.cancel()
