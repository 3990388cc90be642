"""What remote workers cost beside the local pool, how they add up, and how busy 200 are kept.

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
from plyhall_ai.workers.remote.remote_worker import RemoteWorker
from plyhall_ai.workers.scheduler import Dispatcher
from plyhall_protocol.jobs.job import Job, JobExecutor, Priority, SearchLimits, SearchResult
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.mqtt.client import MqttClient
from tests.support.services import Mosquitto, eventually

OPENING = ("e2e4", "c7c5", "g1f3", "d7d6", "d2d4", "c5d4", "f3d4", "g8f6", "b1c3", "a7a6")
TIMED_JOBS = 1000
NODES, ROUNDS, ROUND_SECONDS = 200_000, 3, 5
CROWD, CROWD_SECONDS, REPORTS_A_JOB = 200, 20, 10

_thinkers = map(str, itertools.count())


def chess_job(limits: SearchLimits) -> Job:
    """Each has a thinker of its own, so that none finds its answer in the table."""
    return Job("chess", moves=OPENING, limits=limits, thinker=next(_thinkers))


@contextlib.asynccontextmanager
async def dispatching(broker: Mosquitto) -> AsyncIterator[Dispatcher]:
    link = MqttClient(Broker.from_url(broker.url("server")), "jobs")
    async with Dispatcher(Pool(0), link) as dispatcher, link:
        yield dispatcher


@contextlib.contextmanager
def real_worker(*flags: str) -> Iterator[psutil.Process]:
    command = [*PLYHALL, "worker", "--workers", "1", "--log-level", "error", *flags]
    with listening(command) as worker:
        yield worker.process


async def delay(broker: Mosquitto) -> None:
    """The two take turns, so that whatever else the machine does falls on both alike."""
    with real_worker(*broker.tls_flags("worker")):
        async with dispatching(broker) as remote, Pool(1) as local:
            await local.ready()
            await eventually(lambda: remote.slots)
            times: dict[JobExecutor, list[float]] = {local: [], remote: []}
            for runner in [local, remote] * TIMED_JOBS:
                job = Job("chess", moves=OPENING, limits=SearchLimits(depth=1), thinker="one")
                started = time.perf_counter()
                await runner.run(job)
                times[runner].append(1000 * (time.perf_counter() - started))
    near, far = map(statistics.median, times.values())
    figure = (
        f"{far:.2f} ms against {near:.2f} ms in the local pool, so {far - near:.2f} ms more; "
        f"99th percentiles {percentile(times[remote], 0.99):.2f} and "
        f"{percentile(times[local], 0.99):.2f} ms"
    )
    verdict("a remote job over TLS, median", figure, "5 ms more or less", far - near <= 5)


async def keep_fed(runner: JobExecutor, limits: SearchLimits, seconds: float) -> int:
    """Keeps two jobs in hand for each slot, and returns how many were finished."""
    finished = 0

    async def feed() -> None:
        nonlocal finished
        while True:
            await runner.run(chess_job(limits), priority=Priority.MATCH)
            finished += 1

    feeders = [asyncio.create_task(feed()) for _ in range(2 * runner.slots)]
    done, _ = await asyncio.wait(feeders, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    assert not done, done
    for feeder in feeders:
        feeder.cancel()
    return finished


async def scaling(broker: Mosquitto) -> None:
    """The broker and the dispatcher have no core of their own. The pool shows what cores can do."""
    cores, limits = sorted(os.sched_getaffinity(0))[:2], SearchLimits(nodes=NODES)
    remote, local = [0, 0], [0, 0]
    for _ in range(ROUNDS):
        async with dispatching(broker) as dispatcher, contextlib.AsyncExitStack() as workers:
            for index, core in enumerate(cores):
                worker = workers.enter_context(real_worker("--broker", broker.url("worker")))
                for process in (worker, *worker.children()):
                    process.cpu_affinity([core])
                await eventually(lambda count=index + 1: dispatcher.slots == count)
                remote[index] += await keep_fed(dispatcher, limits, ROUND_SECONDS)
        for index in range(2):
            async with Pool(index + 1) as pool:
                await pool.ready()
                local[index] += await keep_fed(pool, limits, ROUND_SECONDS)
    ratio = remote[1] / remote[0]
    figure = (
        f"{remote[1]} jobs against {remote[0]}, {ratio:.2f} times; "
        f"the local pool {local[1]} against {local[0]}, {local[1] / local[0]:.2f} times"
    )
    verdict("two one-core workers against one", figure, "1.7 times or more", ratio >= 1.7)


class Sleeper:
    """Stands in for a worker's pool. It reports as often as a deepening search does."""

    slots = 1

    def __init__(self) -> None:
        self.spells: list[list[float]] = []

    async def run(self, job: Job, *, on_progress: Callable[[SearchResult], None]) -> SearchResult:
        thought = SearchResult(OPENING[0], 0, None, 12, 10**6, 1.0, OPENING)
        started = time.monotonic()
        self.spells.append([started, started + job.limits.seconds])
        for report in range(1, REPORTS_A_JOB + 1):
            due = started + job.limits.seconds * report / REPORTS_A_JOB
            await asyncio.sleep(due - time.monotonic())
            on_progress(thought)
        return thought


async def crowd(broker: Mosquitto) -> None:
    """Each has the real worker's side and its own connection. A late wake-up counts as idle."""
    sleepers = [Sleeper() for _ in range(CROWD)]
    async with dispatching(broker) as dispatcher, contextlib.AsyncExitStack() as workers:
        for sleeper in sleepers:
            link = MqttClient(Broker.from_url(broker.url("worker")), "jobs")
            lender = RemoteWorker(sleeper, link)
            await workers.enter_async_context(link)
            workers.callback(asyncio.create_task(lender.keep_announcing()).cancel)
        await eventually(lambda: dispatcher.slots == CROWD)
        start = time.monotonic()
        finished = await keep_fed(dispatcher, SearchLimits(seconds=1), CROWD_SECONDS)
        end = time.monotonic()
    spells = [spell for sleeper in sleepers for spell in sleeper.spells]
    busy = sum(min(ended, end) - began for began, ended in spells if began < end)
    share = busy / CROWD / (end - start)
    figure = f"{share:.1%} busy; {finished} jobs; {dispatcher.outcomes['lost']} attempts lost"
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
