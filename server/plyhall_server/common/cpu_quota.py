"""Shares the event loop's time between users, by what their requests cost.

Long work is written as `Steps`, and run a millisecond at a time.
"""

import asyncio
import contextlib
import time
import types
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator
from typing import Any, ParamSpec, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.rate_limit import RateLimiter, TokenBucket

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

Steps: TypeAlias = Iterator[None]
"""Work that yields wherever it may be interrupted."""
Computation: TypeAlias = Generator[None, None, _Result]
"""Steps that return a result."""

_SLICE_SECONDS = 0.001
_BURST_SECONDS = 5


def run_slice(steps: Steps, seconds: float = _SLICE_SECONDS) -> bool:
    """Runs steps for a short time, and returns whether they are finished."""
    deadline = time.perf_counter() + seconds
    return all(time.perf_counter() < deadline for _ in steps)


class CpuShare:
    """One user's use of the loop, over all their connections. Without a bucket it is unlimited."""

    def __init__(self, buckets: RateLimiter | None = None, key: str = "") -> None:
        self._read_lock = asyncio.Lock()
        self._buckets = buckets
        self.key = key
        self._lock = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Waits out any debt. The loop reads its sockets between one turn and the user's next."""
        async with self._lock:
            if (bucket := self._bucket) and (debt := bucket.seconds_in_debt()):
                await asyncio.sleep(debt)
            yield
            await asyncio.sleep(0)

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[None]:
        """Admits one of the user's long database reads at a time, once the last is paid for."""
        async with self._read_lock:
            async with self.turn():
                pass
            yield

    def timed(self, query: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        """Wraps a function for another thread, and charges it: it takes the GIL from the loop."""
        loop = asyncio.get_running_loop()

        def run(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
            started = time.thread_time()
            try:
                return query(*args, **kwargs)
            finally:
                loop.call_soon_threadsafe(self.spend, time.thread_time() - started)

        return run

    async def run(self, steps: Steps) -> None:
        """Runs steps, a slice in each turn. Work that fits one slice does not wait."""
        is_done = run_slice(steps)
        while not is_done:
            async with self.turn():
                await asyncio.sleep(0)
                is_done = run_slice(steps)

    async def compute(self, work: Computation[_Result]) -> _Result:
        """As `run`, for steps that return a result."""
        results: list[_Result] = []

        def steps() -> Steps:
            results.append((yield from work))

        await self.run(steps())
        return results[0]

    def spend(self, seconds: float) -> None:
        if bucket := self._bucket:
            bucket.spend(seconds)

    @types.coroutine
    def metered(self, work: Awaitable[_Result]) -> Generator[Any, None, _Result]:
        """Awaits `work`, and charges the CPU time that it takes between its waits."""
        steps, error = work.__await__(), None
        while True:
            started = time.thread_time()
            try:
                awaited = steps.throw(error) if error else steps.send(None)
            except StopIteration as finished:
                result: _Result = finished.value
                return result
            finally:
                self.spend(time.thread_time() - started)
            try:
                yield awaited
                error = None
            except BaseException as thrown:
                error = thrown

    @property
    def _bucket(self) -> TokenBucket | None:
        return self._buckets[self.key] if self._buckets else None


class CpuQuota:
    """Gives each user a share, and the visitors of one address one between them."""

    def __init__(self, seconds_per_minute: float) -> None:
        self._buckets = RateLimiter(seconds_per_minute * _BURST_SECONDS / 60, _BURST_SECONDS)
        self._shares: WeakValueDictionary[str, CpuShare] = WeakValueDictionary()

    def share_of(self, client: ClientConnection) -> CpuShare:
        return self.share_named("" if client.operator else client.user or f"@{client.address}")

    def share_named(self, key: str) -> CpuShare:
        """The share that has this `key`, here or on another server."""
        if not key:
            return CpuShare()
        return self._shares.setdefault(key, CpuShare(self._buckets, key))
