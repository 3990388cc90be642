"""A dispatcher and misbehaving workers, through a real broker."""

import asyncio
import math

import pytest

from plyhall_ai.workers import scheduler as dispatching
from plyhall_ai.workers.local.pool import Pool
from plyhall_ai.workers.remote.remote_worker import RemoteWorker
from plyhall_ai.workers.scheduler import Dispatcher
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import Job, JobFailed, Priority, SearchLimits
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.mqtt.client import MqttClient
from tests.support.mqtt_clients import Listener, Puppet, thought
from tests.support.services import eventually

JOB = Job("tictactoe", moves=("a1",), limits=SearchLimits(seconds=30))


class Fleet:
    def __init__(self, broker, stack):
        self._broker, self._stack = broker, stack

    async def start(self, local_slots=0, **options):
        pool = await self._stack.enter_async_context(Pool(local_slots, table_megabytes=1))
        link = MqttClient(Broker.from_url(self._broker.url("server")), "jobs")
        self.dispatcher = await self._stack.enter_async_context(Dispatcher(pool, link, **options))
        await self._stack.enter_async_context(link)
        self.outcomes, self.members = self.dispatcher.outcomes, self.dispatcher.roster.remote
        return self

    async def hire(self, **traits):
        puppet = Puppet(self._broker.url("worker"), **traits)
        await self._stack.enter_async_context(puppet)
        await eventually(lambda: puppet.topic in self.members)
        return puppet

    def run(self, job=JOB, **options):
        task = asyncio.create_task(self.dispatcher.run(job, **options))
        self._stack.callback(task.cancel)
        return task


@pytest.fixture
def unstarted(broker, stack):
    return Fleet(broker, stack)


@pytest.fixture
async def crew(unstarted):
    return await unstarted.start()


async def test_a_job_waits_for_a_free_slot(crew):
    runs = [crew.run() for _ in range(3)]
    worker = await crew.hire(slots=2)
    first, _ = await worker.next_order(), await worker.next_order()
    assert (crew.dispatcher.slots, crew.dispatcher.waiting) == (2, 1)
    worker.answer(first)
    worker.answer(await worker.next_order(), "c3")
    assert [(await runs[index]).move for index in (0, 2)] == ["b2", "c3"]


async def test_a_job_goes_only_to_the_same_version_and_rules_and_holds_up_no_other(crew):
    unfit = [
        await crew.hire(version="0.0.1"),
        await crew.hire(games={"tictactoe": "another hash"}),
        await crew.hire(slots=0),
    ]
    specialist = await crew.hire(games={"connect4": ""})
    waiting, other = crew.run(), crew.run(Job("connect4"))
    specialist.answer(await specialist.next_order(), "4")
    assert (await other).move == "4"
    with pytest.raises(JobFailed, match="no AI worker that knows tictactoe"):
        await crew.run(priority=Priority.ANALYSIS)
    fit = await crew.hire()
    fit.answer(await fit.next_order())
    await waiting
    assert all(each.orders.empty() for each in [*unfit, specialist])


async def test_a_seat_stays_on_its_worker_unless_that_is_busy(crew):
    workers = [await crew.hire() for _ in range(3)]

    async def taker(thinker):
        run = crew.run(Job("tictactoe", thinker=thinker))
        worker = await eventually(lambda: next((w for w in workers if w.orders.qsize()), None))
        return run, worker, await worker.next_order()

    homes = {}
    for thinker in "abcbaacb":
        run, worker, order = await taker(thinker)
        assert homes.setdefault(thinker, worker) is worker
        worker.answer(order)
        await run
    assert len(set(homes.values())) == 3
    assert (await taker("a"))[1] is homes["a"]
    assert (await taker("a"))[1] is not homes["a"]


async def test_thinking_is_passed_on_and_an_unwanted_job_is_cancelled(crew):
    worker, heard = await crew.hire(), asyncio.Queue()
    run = crew.run(on_progress=heard.put_nowait)
    order = await worker.next_order()
    worker.report(remote.JobProgress(order.id, thought("c3")))
    assert (await heard.get()).move == "c3"
    run.cancel()
    assert (await worker.next_order(remote.Cancel)).id == order.id


async def test_late_repeated_garbled_and_borrowed_answers_are_dropped(crew):
    worker = await crew.hire()
    first, second = crew.run(), crew.run()
    earlier = await worker.next_order()
    worker.answer(earlier)
    order = await worker.next_order()
    worker.answer(earlier, "a2")
    for nonsense in (b"", b"\xc1", b"\x81\xa4type\xa6answer", b"\x91" * 60_000, b"x" * 70_000):
        worker.report(nonsense)
    (await crew.hire(slots=0)).answer(order, "a3")
    await eventually(lambda: (crew.outcomes["late"], crew.outcomes["garbled"]) == (2, 5))
    worker.answer(order, "c3")
    assert [(await first).move, (await second).move] == ["b2", "c3"]


@pytest.mark.parametrize(
    "fields",
    [{"move": "a1"}, {"score": 2**40}, {"depth": -1}, {"seconds": math.nan}, {"pv": ("a" * 999,)}],
    ids=lambda fields: next(iter(fields)),
)
async def test_a_wrong_answer_goes_to_another_worker(crew, fields):
    liar = await crew.hire()
    run = crew.run(is_legal=lambda move: move != "a1")
    liar.answer(await liar.next_order(), **fields)
    honest = await crew.hire()
    honest.answer(await honest.next_order(), "c3")
    assert (await run).move == "c3"
    assert crew.outcomes["wrong"] >= 1


async def test_a_worker_that_keeps_failing_is_benched_and_one_alone_fails_no_job(crew, monkeypatch):
    monkeypatch.setattr(dispatching, "_SECONDS_BEFORE_A_SECOND_CHANCE", 60)
    broken, runs = await crew.hire(), [crew.run() for _ in range(3)]
    for _ in range(2):
        broken.report(remote.JobError((await broken.next_order()).id, "out of memory"))
        await broken.next_order(remote.Cancel)
    assert crew.members[broken.topic].state(asyncio.get_running_loop().time()) == "benched"
    sound = await crew.hire()
    for _ in runs:
        sound.answer(await sound.next_order())
    await asyncio.gather(*runs)


async def test_a_lone_worker_gets_a_second_chance(crew, monkeypatch):
    monkeypatch.setattr(dispatching, "_SECONDS_BEFORE_A_SECOND_CHANCE", 0.05)
    worker, run = await crew.hire(), crew.run()
    worker.report(remote.JobError((await worker.next_order()).id, "a passing fault"))
    await worker.next_order(remote.Cancel)
    worker.answer(await worker.next_order())
    assert (await run).move == "b2"


async def test_a_job_that_every_worker_fails_is_itself_at_fault(crew):
    workers = [await crew.hire(), await crew.hire()]
    run = crew.run()
    for worker in workers:
        worker.report(remote.JobError((await worker.next_order()).id, "a bug"))
    with pytest.raises(JobFailed, match="a bug"):
        await run


@pytest.mark.parametrize("mishap", ["leaves", "freezes", "forgets", "overruns", "loses the broker"])
async def test_the_local_pool_takes_over_from_a_worker_that(unstarted, broker, mishap):
    crew = await unstarted.start(local_slots=1, patience=0.8)
    worker, starts = await crew.hire(), []
    job = Job("tictactoe", moves=("a1",), limits=SearchLimits(0.1 if mishap == "overruns" else 30))
    run = crew.run(job, on_start=lambda: starts.append(1))
    await worker.next_order()
    if mishap == "leaves":
        await worker.__aexit__()
    elif mishap == "freezes":
        worker.silent = True
    elif mishap == "forgets":
        worker.running.clear()
    elif mishap == "loses the broker":
        broker.crash()
    assert (await run).move in {"b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"}
    assert len(starts) == 2
    assert crew.outcomes["overdue" if mishap == "overruns" else "lost"] == 1


async def test_a_stalled_machine_is_not_charged_to_the_clock(crew):
    worker, run = await crew.hire(), crew.run(Job("tictactoe", limits=SearchLimits(seconds=0.5)))
    worker.answer(await worker.next_order(), seconds=3)
    assert (await run).seconds == 0.5


async def test_a_match_job_yields_to_a_person_and_begins_again(crew):
    worker = await crew.hire()
    match = crew.run(Job("chess"), priority=Priority.MATCH)
    await worker.next_order()
    person = crew.run()
    await worker.next_order(remote.Cancel)
    for game in ("tictactoe", "chess"):
        worker.answer(order := await worker.next_order())
        assert order.job.game == game
    await asyncio.gather(person, match)


async def test_a_worker_drops_the_jobs_of_a_server_that_has_gone(crew, broker, stack):
    class Ponderer:
        slots, began, stopped = 1, asyncio.Event(), asyncio.Event()

        async def run(self, job, **_):
            self.began.set()
            try:
                await asyncio.Future()
            finally:
                self.stopped.set()

    link = MqttClient(Broker.from_url(broker.url("worker")), "jobs")
    RemoteWorker(ponderer := Ponderer(), link)
    await stack.enter_async_context(link)
    crew.run()
    await ponderer.began.wait()
    await crew.dispatcher.link.__aexit__()
    await ponderer.stopped.wait()


async def test_a_lost_connections_will_cannot_end_the_jobs_of_the_next(crew, broker):
    worker = await crew.hire()
    crew.run()
    earlier_server, _ = (await worker.next_order()).id
    broker.crash()
    worker.running.clear()
    broker.start()
    later_server, _ = (await worker.next_order()).id
    assert later_server != earlier_server


async def test_the_acl_confines_each_account_to_its_own_topics(crew, broker, stack):
    worker = await crew.hire()
    pryer = await stack.enter_async_context(Listener(broker.url("worker"), "#"))
    scoreboard = await stack.enter_async_context(Listener(broker.url("scoreboard"), "#"))
    poser = await stack.enter_async_context(Puppet(broker.url("scoreboard")))
    run = crew.run()
    order = await worker.next_order()
    for link in (pryer, scoreboard):
        link.send(worker.topic, b"an answer in another's name")
        link.send(worker.orders_topic, b"an order")
        link.send("roll-call", b"a call")
        link.send_surely("results/chess", b"a result")
        await eventually(lambda link=link: not link._held)  # So all before it has been judged.
    worker.answer(order)
    await run
    crew.dispatcher.link.send("results/chess", b"last")
    crew.dispatcher.link.send("roll-call", b"last")
    assert await scoreboard.inbox.get() == ("results/chess", b"last")
    assert await pryer.inbox.get() == ("roll-call", b"last")
    assert (worker.orders.qsize(), crew.outcomes["garbled"]) == (0, 0)
    assert poser.topic not in crew.members
