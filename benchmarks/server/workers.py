"""Remote workers: their delay beside the local pool, their scaling, and how busy 200 stay.

Name some of `delay`, `scaling` and `crowd` to run only those. `scaling` needs two idle cores.
"""

import asyncio
import contextlib
import itertools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path

import psutil

from benchmarks.common import PLYHALL, announce, listening, percentile, verdict
from plyhall.runtime import event_loop
from plyhall_ai.workers.local.pool import Pool
from plyhall_ai.workers.remote.registry import WorkerRegistry
from plyhall_ai.workers.remote.remote_worker import RemoteWorker
from plyhall_ai.workers.scheduler import Scheduler
from plyhall_protocol.jobs.job import Job, JobExecutor, Priority, SearchLimits, SearchResult
from plyhall_protocol.mqtt.broker import Broker
from tests.support.services import Mosquitto, eventually

OPENING = ("e2e4", "c7c5", "g1f3", "d7d6", "d2d4", "c5d4", "f3d4", "g8f6", "b1c3", "a7a6")
TIMED_JOBS = 1000
NODES, ROUNDS, ROUND_SECONDS = 200_000, 3, 5
CROWD, CROWD_SECONDS, REPORTS_PER_JOB = 200, 20, 10

_affinity_keys = map(str, itertools.count())


def chess_job(limits: SearchLimits) -> Job:
    """A job with a new affinity key, so that the transposition table cannot help it."""
    return Job("chess", moves=OPENING, limits=limits, affinity_key=next(_affinity_keys))


@contextlib.asynccontextmanager
async def remote_scheduler(broker: Mosquitto) -> AsyncIterator[Scheduler]:
    async with WorkerRegistry(Scheduler(), Broker.from_url(broker.url("server"))) as registry:
        yield registry.scheduler


@contextlib.contextmanager
def real_worker(*flags: str) -> Iterator[psutil.Process]:
    command = [*PLYHALL, "worker", "--workers", "1", "--log-level", "error", *flags]
    with listening(command) as worker:
        yield worker.process


async def delay(broker: Mosquitto) -> None:
    """Times local and remote jobs alternately, so that other load affects both alike."""
    with real_worker(*broker.tls_flags("worker")):
        async with remote_scheduler(broker) as remote, Pool(1) as local:
            await local.ready()
            await eventually(lambda: remote.slots)
            times: dict[JobExecutor, list[float]] = {local: [], remote: []}
            for executor in [local, remote] * TIMED_JOBS:
                job = Job("chess", moves=OPENING, limits=SearchLimits(depth=1), affinity_key="one")
                started = time.perf_counter()
                await executor.run(job)
                times[executor].append(1000 * (time.perf_counter() - started))
    local_ms, remote_ms = map(statistics.median, times.values())
    figure = (
        f"{remote_ms:.2f} ms against {local_ms:.2f} ms in the local pool, "
        f"so {remote_ms - local_ms:.2f} ms more; "
        f"99th percentiles {percentile(times[remote], 0.99):.2f} and "
        f"{percentile(times[local], 0.99):.2f} ms"
    )
    verdict("a remote job over TLS, median", figure, "5 ms more or less", remote_ms - local_ms <= 5)


async def saturate(executor: JobExecutor, limits: SearchLimits, seconds: float) -> int:
    """Keeps two jobs submitted for each slot, and returns how many were finished."""
    finished = 0

    async def feed() -> None:
        nonlocal finished
        while True:
            await executor.run(chess_job(limits), priority=Priority.MATCH)
            finished += 1

    feeders = [asyncio.create_task(feed()) for _ in range(2 * executor.slots)]
    done, _ = await asyncio.wait(feeders, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    assert not done, done
    for feeder in feeders:
        feeder.cancel()
    return finished


async def scaling(broker: Mosquitto) -> None:
    """The broker and the scheduler have no core of their own. The pool shows what cores can do."""
    cores, limits = sorted(os.sched_getaffinity(0))[:2], SearchLimits(nodes=NODES)
    remote, local = [0, 0], [0, 0]
    for _ in range(ROUNDS):
        async with remote_scheduler(broker) as scheduler, contextlib.AsyncExitStack() as workers:
            for index, core in enumerate(cores):
                worker = workers.enter_context(real_worker("--broker", broker.url("worker")))
                for process in (worker, *worker.children()):
                    process.cpu_affinity([core])
                await eventually(lambda count=index + 1: scheduler.slots == count)
                remote[index] += await saturate(scheduler, limits, ROUND_SECONDS)
        for index in range(2):
            async with Pool(index + 1) as pool:
                await pool.ready()
                local[index] += await saturate(pool, limits, ROUND_SECONDS)
    ratio = remote[1] / remote[0]
    figure = (
        f"{remote[1]} jobs against {remote[0]}, {ratio:.2f} times; "
        f"the local pool {local[1]} against {local[0]}, {local[1] / local[0]:.2f} times"
    )
    verdict("two one-core workers against one", figure, "1.7 times or more", ratio >= 1.7)


class SleepingExecutor:
    """Stands in for a worker's pool. It reports as often as a deepening search does."""

    slots = 1

    def __init__(self) -> None:
        self.busy_periods: list[list[float]] = []

    async def run(self, job: Job, *, on_progress: Callable[[SearchResult], None]) -> SearchResult:
        result = SearchResult(OPENING[0], 0, None, 12, 10**6, 1.0, OPENING)
        started = time.monotonic()
        self.busy_periods.append([started, started + job.limits.seconds])
        for report in range(1, REPORTS_PER_JOB + 1):
            due = started + job.limits.seconds * report / REPORTS_PER_JOB
            await asyncio.sleep(due - time.monotonic())
            on_progress(result)
        return result


async def crowd(broker: Mosquitto) -> None:
    """Measures how busy many simulated `RemoteWorker`s stay. A late wake-up counts as idle."""
    sleepers = [SleepingExecutor() for _ in range(CROWD)]
    async with remote_scheduler(broker) as scheduler, contextlib.AsyncExitStack() as workers:
        for sleeper in sleepers:
            worker = RemoteWorker(sleeper, Broker.from_url(broker.url("worker")))
            await workers.enter_async_context(worker)
        await eventually(lambda: scheduler.slots == CROWD)
        start = time.monotonic()
        finished = await saturate(scheduler, SearchLimits(seconds=1), CROWD_SECONDS)
        end = time.monotonic()
    busy_periods = [period for sleeper in sleepers for period in sleeper.busy_periods]
    busy = sum(min(ended, end) - began for began, ended in busy_periods if began < end)
    share = busy / CROWD / (end - start)
    figure = f"{share:.1%} busy; {finished} jobs; {scheduler.outcomes['lost']} attempts lost"
    verdict(f"{CROWD} simulated workers, 1 s jobs", figure, "90% or more", share >= 0.9)


def main() -> None:
    announce("Remote workers")
    parts = {part.__name__: part for part in (delay, scaling, crowd)}
    event_loop.allow_many_files()
    with tempfile.TemporaryDirectory() as folder, Mosquitto(Path(folder), tls=True) as broker:
        for name in sys.argv[1:] or parts:
            event_loop.run(parts[name](broker))


if __name__ == "__main__":
    main()
