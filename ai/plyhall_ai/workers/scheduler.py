"""The server's side: keeps the queue, and hands each job to a free slot that can do it.

The broker only carries messages. Its shared subscriptions would deal jobs out in strict turn,
busy or not, and lose those of a worker that dies.
"""

import asyncio
import itertools
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from typing import Self

from msgspec.structs import replace

from plyhall_ai.engine.select_algorithm import refusal
from plyhall_ai.workers.fair_queue import SECONDS_A_PERSON_WAITS, TicketQueue
from plyhall_ai.workers.remote.checks import flaw_in
from plyhall_ai.workers.remote.registry import Roster
from plyhall_ai.workers.remote.supported_games import repertoire
from plyhall_ai.workers.remote.worker_state import Attempt, Errand, Member
from plyhall_games.catalog import load_game
from plyhall_protocol.client.codec import encode
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import Job, JobExecutor, JobFailed, Priority, SearchResult
from plyhall_protocol.mqtt.client import MqttClient, SessionConfig
from plyhall_protocol.types import Style

logger = logging.getLogger(__name__)

# Waits are counted in sweeps, so that a server which was itself stalled blames no worker.
_SWEEPS_OF_PATIENCE = 8
_SECONDS_BEFORE_A_SECOND_CHANCE = 2.0


class Dispatcher:
    """A `JobExecutor`. Use it with `async with`, and then enter its link."""

    def __init__(self, pool: JobExecutor, link: MqttClient, *, patience: float = 4.0) -> None:
        """A job is taken from a worker that is silent, or past its deadline, for `patience`."""
        self.link = link
        self.roster = Roster(Member("the local pool", slots=pool.slots, games=repertoire()))
        self.outcomes: Counter[str] = Counter()
        self._pool = pool
        self._sweep_seconds = patience / _SWEEPS_OF_PATIENCE
        self._id = ""
        self._serials = itertools.count(1)
        self._queue: TicketQueue[Errand] = TicketQueue()
        self._is_stranded = False
        link.plan_visit = self._plan_visit
        link.on_change = self._on_link_change
        link.on_message = self._hear

    async def __aenter__(self) -> Self:
        self._sweeper = asyncio.create_task(self._keep_sweeping())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._sweeper.cancel()

    @property
    def slots(self) -> int:
        return sum(member.slots for member in self.roster if member.is_compatible)

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def refusal(self, game: str, style: Style | None = None) -> str | None:
        """Having no worker now is no reason, for one may come at any time."""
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
        loop, name = asyncio.get_running_loop(), job.game.partition(":")[0]
        errand = Errand(job, priority, owner, on_start, on_progress, loop.create_future())
        errand.rules, errand.is_legal = (name, self.roster.local.games.get(name, "")), is_legal
        if priority == Priority.ANALYSIS and not self.roster.untried(errand):
            raise JobFailed(f"no AI worker that knows {name} is connected; try again later")
        self._enqueue(errand)
        try:
            return await errand.answer
        except asyncio.CancelledError:
            self._queue.discard(errand)
            if errand.attempt:
                self._recall(errand.attempt, "cancelled")
                self._dispatch()
            raise

    def _enqueue(self, errand: Errand) -> None:
        if not errand.answer.done():
            self._queue.add(errand)
        self._dispatch()
        if errand.priority == Priority.PERSON and not errand.attempt:
            asyncio.get_running_loop().call_later(SECONDS_A_PERSON_WAITS, self._make_room, errand)

    def _dispatch(self) -> None:
        while self._queue and (available := self.roster.available()):
            choose = partial(self.roster.choose, available=available)
            if (errand := self._queue.take_first(choose)) is None:
                return
            if not errand.answer.done() and (member := choose(errand)):
                self._start(errand, member)

    def _start(self, errand: Errand, member: Member) -> None:
        job = (errand.on_start and errand.on_start()) or errand.job
        member.last_used = serial = next(self._serials)
        member.note_thinker(job.thinker)
        attempt = errand.attempt = Attempt((self._id, serial), errand, member, job.limits.seconds)
        member.attempts[attempt.id] = attempt
        if member.is_local:
            attempt.cancel = asyncio.create_task(self._run_here(attempt, job)).cancel
        else:
            send = partial(self.link.send, member.orders_topic)
            send(encode(remote.Assign(attempt.id, job)))
            attempt.cancel = lambda: send(encode(remote.Cancel(attempt.id)))

    async def _run_here(self, attempt: Attempt, job: Job) -> None:
        errand = attempt.errand
        try:
            thought = await self._pool.run(job, on_progress=errand.on_progress)
        except JobFailed as failure:
            self._blame(attempt, "failed", str(failure))
        else:
            self._accept(attempt, thought)

    def _make_room(self, errand: Errand) -> None:
        """Takes the slot of a less urgent job, which is begun again later."""
        if errand.attempt or errand.answer.done():
            return
        under_way = [
            each for able in self.roster.untried(errand) for each in able.attempts.values()
        ]
        lesser = [each for each in under_way if each.errand.priority > errand.priority]
        if lesser:
            self._try_again(max(lesser, key=lambda each: each.id), "cancelled")

    def _hear(self, topic: str, payload: bytes) -> None:
        try:
            report = remote.decode_report(payload)
        except ValueError:
            self.outcomes["garbled"] += 1
            return
        if isinstance(report, remote.Heartbeat):
            self.roster.note_presence(topic, report, self._id)
            self.roster.remote[topic].silence = 0
            self._dispatch()
        elif isinstance(report, remote.WorkerOffline):
            self._dismiss([topic], "has left")
        # Looked for among this worker's own, so that none can answer for another.
        elif (member := self.roster.remote.get(topic)) and report.id in member.attempts:
            attempt = member.attempts[report.id]
            member.silence = attempt.silence = 0
            self._judge(attempt, report)
        elif not isinstance(report, remote.JobProgress) and report.id[0] == self._id:
            self.outcomes["late"] += 1

    def _judge(
        self, attempt: Attempt, report: remote.JobProgress | remote.JobResult | remote.JobError
    ) -> None:
        errand = attempt.errand
        if isinstance(report, remote.JobError):
            self._blame(attempt, "failed", report.reason[:500])
        elif flaw := flaw_in(report.thought):
            self._blame(attempt, "wrong", flaw)
        elif isinstance(report, remote.JobProgress):
            if errand.on_progress and not errand.answer.done():
                errand.on_progress(report.thought)
        elif errand.answer.done():
            self._recall(attempt, "cancelled")
            self._dispatch()
        elif errand.is_legal and not errand.is_legal(report.thought.move):
            self._blame(attempt, "wrong", "its move is not legal")
        else:
            # A machine that stalled has overrun through no fault of the AI, whose clock is spared.
            seconds = min(report.thought.seconds, attempt.seconds or report.thought.seconds)
            self._accept(attempt, replace(report.thought, seconds=seconds))

    def _accept(self, attempt: Attempt, thought: SearchResult) -> None:
        self._close(attempt, "answered")
        attempt.member.note_success()
        if not attempt.errand.answer.done():
            attempt.errand.answer.set_result(thought)
        self._dispatch()

    def _blame(self, attempt: Attempt, outcome: str, cause: str) -> None:
        """The job itself is at fault only when all have failed it, and not just one worker."""
        errand, member, now = attempt.errand, attempt.member, time.monotonic()
        logger.warning("%s failed a job of %s: %r", member.name, errand.job.game, cause)
        if member not in errand.failed_by and not member.is_local:
            member.note_fault(now)
        errand.failed_by.add(member)
        errand.not_before = now + _SECONDS_BEFORE_A_SECOND_CHANCE
        is_settled = member.is_local or errand.priority == Priority.ANALYSIS
        is_confirmed = outcome == "failed" and len(errand.failed_by) > 1
        is_hopeless = (is_settled or is_confirmed) and not self.roster.untried(errand)
        if is_hopeless and not errand.answer.done():
            errand.answer.set_exception(JobFailed(cause))
        self._try_again(attempt, outcome)

    def _try_again(self, attempt: Attempt, outcome: str) -> None:
        self._recall(attempt, outcome)
        self._enqueue(attempt.errand)

    def _recall(self, attempt: Attempt, outcome: str) -> None:
        attempt.cancel()
        self._close(attempt, outcome)

    def _close(self, attempt: Attempt, outcome: str) -> None:
        del attempt.member.attempts[attempt.id]
        attempt.errand.attempt = None
        self.outcomes[outcome] += 1

    def _dismiss(self, topics: list[str], news: str) -> None:
        """All go before any job is handed on, or it might be handed to the next to go."""
        for member in [
            self.roster.remote.pop(each) for each in topics if each in self.roster.remote
        ]:
            logger.info(
                "worker %s %s; jobs taken back: %d", member.name, news, len(member.attempts)
            )
            for attempt in list(member.attempts.values()):
                self._try_again(attempt, "lost")

    def _plan_visit(self, _: str) -> SessionConfig:
        """A new id each time: the broker may publish the last connection's will during this one."""
        self._id = secrets.token_hex(6)
        last_words = remote.ROLL_CALL_TOPIC, encode(remote.ServerOffline(self._id))
        return SessionConfig([remote.EVERY_WORKERS_REPORTS], last_words)

    def _on_link_change(self, is_up: bool) -> None:
        if is_up:
            self.link.send(remote.ROLL_CALL_TOPIC, encode(remote.Discover()))
        else:
            self._dismiss(list(self.roster.remote), "is out of reach")

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(self._sweep_seconds)
            remote = self.roster.remote
            for member in remote.values():
                member.silence += 1
            silent = [each for each in remote if remote[each].silence > _SWEEPS_OF_PATIENCE]
            self._dismiss(silent, "has fallen silent")
            for attempt in [
                each for member in remote.values() for each in member.attempts.values()
            ]:
                self._check_on(attempt)
            self._dispatch()  # Benchings and second chances come with time alone.
            was_stranded, self._is_stranded = (
                self._is_stranded,
                bool(self._queue and not self.slots),
            )
            if self._is_stranded and not was_stranded:
                logger.warning("AI jobs are waiting, and no worker is connected")

    def _check_on(self, attempt: Attempt) -> None:
        attempt.age += 1
        attempt.silence += 1
        overrun = (attempt.age - 1 - _SWEEPS_OF_PATIENCE) * self._sweep_seconds
        if attempt.silence > _SWEEPS_OF_PATIENCE + 1:
            # Unblamed, it would be given the job again for ever, as the one with the warm table.
            self._blame(attempt, "lost", "it is connected, but does not have the job")
        elif attempt.seconds is not None and overrun > attempt.seconds:
            self._blame(attempt, "overdue", "it gave no answer in time")
