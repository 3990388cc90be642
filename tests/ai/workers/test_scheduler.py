"""The scheduler and misbehaving remote workers, through a real broker."""

import asyncio
import math

import pytest

from plyhall_ai.workers import scheduler
from plyhall_ai.workers.local.pool import Pool
from plyhall_ai.workers.remote.registry import WorkerRegistry
from plyhall_ai.workers.remote.remote_worker import RemoteWorker
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import Job, JobFailed, Priority, SearchLimits
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.version import VERSION
from tests.support.mqtt_clients import FakeWorker, Subscriber, search_result
from tests.support.services import eventually

JOB = Job("tictactoe", moves=("a1",), limits=SearchLimits(seconds=30))


class Cluster:
    def __init__(self, broker, stack):
        self._broker, self._stack = broker, stack

    async def start(self, local_slots=0, **options):
        pool = await self._stack.enter_async_context(Pool(local_slots, table_megabytes=1))
        registry = WorkerRegistry(pool, Broker.from_url(self._broker.url("server")), **options)
        self.registry = await self._stack.enter_async_context(registry)
        self.scheduler, self.outcomes, self.workers = pool, pool.outcomes, registry.workers
        self.discarded = registry.discarded_reports
        return self

    async def add_worker(self, **traits):
        worker = FakeWorker(self._broker.url("worker"), **traits)
        await self._stack.enter_async_context(worker)
        await eventually(lambda: worker.topic in self.workers)
        return worker

    def run(self, job=JOB, **options):
        task = asyncio.create_task(self.scheduler.run(job, **options))
        self._stack.callback(task.cancel)
        return task


@pytest.fixture
def unstarted(broker, stack):
    return Cluster(broker, stack)


@pytest.fixture
async def cluster(unstarted):
    return await unstarted.start()


async def test_a_job_waits_for_a_free_slot(cluster):
    runs = [cluster.run() for _ in range(3)]
    worker = await cluster.add_worker(slots=2)
    first, _ = await worker.next_order(), await worker.next_order()
    assert (cluster.scheduler.slots, cluster.scheduler.waiting) == (2, 1)
    worker.answer(first)
    worker.answer(await worker.next_order(), "c3")
    assert [(await runs[index]).move for index in (0, 2)] == ["b2", "c3"]


async def test_a_job_goes_only_to_the_same_version_and_rules_and_holds_up_no_other(cluster):
    unfit = [
        await cluster.add_worker(version="0.0.1"),
        await cluster.add_worker(games={"tictactoe": "another hash"}),
        await cluster.add_worker(slots=0),
    ]
    assert (await unfit[0].next_order(remote.WrongVersion)).version == VERSION
    specialist = await cluster.add_worker(games={"connect4": ""})
    waiting, other = cluster.run(), cluster.run(Job("connect4"))
    specialist.answer(await specialist.next_order(), "4")
    assert (await other).move == "4"
    with pytest.raises(JobFailed, match="no AI worker that knows tictactoe"):
        await cluster.run(priority=Priority.ANALYSIS)
    fit = await cluster.add_worker()
    fit.answer(await fit.next_order())
    await waiting
    assert all(each.orders.empty() for each in [*unfit, specialist])


async def test_a_worker_of_another_version_logs_both(cluster, broker, stack, monkeypatch, caplog):
    monkeypatch.setattr("plyhall_ai.workers.remote.remote_worker.VERSION", "99.0.0")
    await stack.enter_async_context(RemoteWorker(Pool(0), Broker.from_url(broker.url("worker"))))
    await eventually(
        lambda: f"no jobs: its version is {VERSION}, and this is 99.0.0" in caplog.text
    )


async def test_a_seat_stays_on_its_worker_unless_that_is_busy(cluster):
    workers = [await cluster.add_worker() for _ in range(3)]

    async def assign(key):
        run = cluster.run(Job("tictactoe", affinity_key=key))
        worker = await eventually(lambda: next((w for w in workers if w.orders.qsize()), None))
        return run, worker, await worker.next_order()

    worker_of = {}
    for key in "abcbaacb":
        run, worker, order = await assign(key)
        assert worker_of.setdefault(key, worker) is worker
        worker.answer(order)
        await run
    assert len(set(worker_of.values())) == 3
    assert (await assign("a"))[1] is worker_of["a"]
    assert (await assign("a"))[1] is not worker_of["a"]


async def test_progress_is_passed_on_and_an_unwanted_job_is_cancelled(cluster):
    worker, heard = await cluster.add_worker(), asyncio.Queue()
    run = cluster.run(on_progress=heard.put_nowait)
    order = await worker.next_order()
    worker.report(remote.JobProgress(order.id, search_result("c3")))
    assert (await heard.get()).move == "c3"
    run.cancel()
    assert (await worker.next_order(remote.Cancel)).id == order.id


async def test_late_repeated_garbled_and_borrowed_answers_are_dropped(cluster):
    worker = await cluster.add_worker()
    first, second = cluster.run(), cluster.run()
    earlier = await worker.next_order()
    worker.answer(earlier)
    order = await worker.next_order()
    worker.answer(earlier, "a2")
    for nonsense in (b"", b"\xc1", b"\x81\xa4type\xa6answer", b"\x91" * 60_000, b"x" * 70_000):
        worker.report(nonsense)
    (await cluster.add_worker(slots=0)).answer(order, "a3")
    await eventually(lambda: (cluster.discarded["late"], cluster.discarded["garbled"]) == (2, 5))
    worker.answer(order, "c3")
    assert [(await first).move, (await second).move] == ["b2", "c3"]


@pytest.mark.parametrize(
    "fields",
    [{"move": "a1"}, {"score": 2**40}, {"depth": -1}, {"seconds": math.nan}, {"pv": ("a" * 999,)}],
    ids=lambda fields: next(iter(fields)),
)
async def test_a_wrong_answer_goes_to_another_worker(cluster, fields):
    liar = await cluster.add_worker()
    run = cluster.run(is_legal=lambda move: move != "a1")
    liar.answer(await liar.next_order(), **fields)
    honest = await cluster.add_worker()
    honest.answer(await honest.next_order(), "c3")
    assert (await run).move == "c3"
    assert cluster.outcomes["wrong"] >= 1


async def test_a_worker_that_keeps_failing_backs_off_and_one_alone_fails_no_job(
    cluster, monkeypatch
):
    monkeypatch.setattr(scheduler, "_RETRY_SAME_MACHINE_SECONDS", 60)
    broken, runs = await cluster.add_worker(), [cluster.run() for _ in range(3)]
    for _ in range(2):
        broken.report(remote.JobError((await broken.next_order()).id, "out of memory"))
        await broken.next_order(remote.Cancel)
    assert cluster.workers[broken.topic].state == "benched"
    sound = await cluster.add_worker()
    for _ in runs:
        sound.answer(await sound.next_order())
    await asyncio.gather(*runs)


async def test_a_lone_worker_gets_a_second_chance(cluster, monkeypatch):
    monkeypatch.setattr(scheduler, "_RETRY_SAME_MACHINE_SECONDS", 0.05)
    worker, run = await cluster.add_worker(), cluster.run()
    worker.report(remote.JobError((await worker.next_order()).id, "a passing fault"))
    await worker.next_order(remote.Cancel)
    worker.answer(await worker.next_order())
    assert (await run).move == "b2"


async def test_a_job_that_every_worker_fails_is_itself_at_fault(cluster):
    workers = [await cluster.add_worker(), await cluster.add_worker()]
    run = cluster.run()
    for worker in workers:
        worker.report(remote.JobError((await worker.next_order()).id, "a bug"))
    with pytest.raises(JobFailed, match="a bug"):
        await run


@pytest.mark.parametrize("fault", ["leaves", "freezes", "forgets", "overruns", "loses the broker"])
async def test_the_local_pool_takes_over_from_a_worker_that(unstarted, broker, fault):
    cluster = await unstarted.start(local_slots=1, timeout=0.8)
    worker, starts = await cluster.add_worker(), []
    job = Job("tictactoe", moves=("a1",), limits=SearchLimits(0.1 if fault == "overruns" else 30))
    run = cluster.run(job, on_start=lambda: starts.append(1))
    await worker.next_order()
    if fault == "leaves":
        await worker.__aexit__()
    elif fault == "freezes":
        worker.silent = True
    elif fault == "forgets":
        worker.running.clear()
    elif fault == "loses the broker":
        broker.crash()
    assert (await run).move in {"b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"}
    assert len(starts) == 2
    assert cluster.outcomes["overdue" if fault == "overruns" else "lost"] == 1


async def test_a_stalled_machine_is_not_charged_to_the_clock(cluster):
    worker, run = (
        await cluster.add_worker(),
        cluster.run(Job("tictactoe", limits=SearchLimits(seconds=0.5))),
    )
    worker.answer(await worker.next_order(), seconds=3)
    assert (await run).seconds == 0.5


async def test_a_match_job_yields_to_a_person_and_begins_again(cluster):
    worker = await cluster.add_worker()
    match = cluster.run(Job("chess"), priority=Priority.MATCH)
    await worker.next_order()
    person = cluster.run()
    await worker.next_order(remote.Cancel)
    for game in ("tictactoe", "chess"):
        worker.answer(order := await worker.next_order())
        assert order.job.game == game
    await asyncio.gather(person, match)


async def test_a_worker_drops_the_jobs_of_a_server_that_has_gone(cluster, broker, stack):
    class EndlessExecutor:
        slots, began, stopped = 1, asyncio.Event(), asyncio.Event()

        async def run(self, job, **_):
            self.began.set()
            try:
                await asyncio.Future()
            finally:
                self.stopped.set()

    executor = EndlessExecutor()
    await stack.enter_async_context(RemoteWorker(executor, Broker.from_url(broker.url("worker"))))
    cluster.run()
    await executor.began.wait()
    await cluster.registry.mqtt.__aexit__()
    await executor.stopped.wait()


async def test_a_lost_connections_will_cannot_end_the_jobs_of_the_next(cluster, broker):
    worker = await cluster.add_worker()
    cluster.run()
    earlier_server, _ = (await worker.next_order()).id
    broker.crash()
    worker.running.clear()
    broker.start()
    later_server, _ = (await worker.next_order()).id
    assert later_server != earlier_server


async def test_the_acl_confines_each_account_to_its_own_topics(cluster, broker, stack):
    worker = await cluster.add_worker()
    snooper = await stack.enter_async_context(Subscriber(broker.url("worker"), "#"))
    scoreboard = await stack.enter_async_context(Subscriber(broker.url("scoreboard"), "#"))
    impostor = await stack.enter_async_context(FakeWorker(broker.url("scoreboard")))
    run = cluster.run()
    order = await worker.next_order()
    for client in (snooper, scoreboard):
        client.publish(worker.topic, b"an answer in another's name")
        client.publish(worker.orders_topic, b"an order")
        client.publish("roll-call", b"a call")
        client.publish_reliably("results/chess", b"a result")
        await eventually(
            lambda client=client: not client._outbox
        )  # So all before it has been judged.
    worker.answer(order)
    await run
    cluster.registry.mqtt.publish("results/chess", b"last")
    cluster.registry.mqtt.publish("roll-call", b"last")
    assert await scoreboard.inbox.get() == ("results/chess", b"last")
    assert await snooper.inbox.get() == ("roll-call", b"last")
    assert (worker.orders.qsize(), cluster.discarded["garbled"]) == (0, 0)
    assert impostor.topic not in cluster.workers
