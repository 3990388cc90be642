"""The worker's side: lends this machine's pool to whichever server asks."""

import asyncio
import logging
from collections.abc import Callable

from plyhall_ai.workers.remote.supported_games import repertoire
from plyhall_protocol.client.codec import encode
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import JobExecutor, JobFailed
from plyhall_protocol.mqtt.client import MqttClient, SessionConfig
from plyhall_protocol.version import VERSION

logger = logging.getLogger(__name__)

_LONGEST_REASON = 500


class RemoteWorker:
    """Each connection is a new worker to the server, so a lost one takes its jobs with it."""

    def __init__(self, runner: JobExecutor, link: MqttClient) -> None:
        self.on_heartbeat: Callable[[], None] = lambda: None
        self._runner = runner
        self._link = link
        self._games = repertoire()
        self._jobs: dict[remote.JobId, asyncio.Task[None]] = {}
        self._reports_topic = ""
        self._is_finishing = False
        link.plan_visit = self._plan_visit
        link.on_change = self._on_link_change
        link.on_message = self._hear

    async def keep_announcing(self) -> None:
        while True:
            self._announce()
            await asyncio.sleep(remote.HEARTBEAT_SECONDS)

    async def finish(self) -> None:
        """Offers no more slots, and returns when every job in hand has been answered."""
        self._is_finishing = True
        self._announce()
        while self._jobs:
            await asyncio.wait(self._jobs.values())

    def _plan_visit(self, client_id: str) -> SessionConfig:
        account = self._link.broker.account
        self._reports_topic = remote.worker_topic(account, client_id, "reports")
        orders = remote.worker_topic(account, client_id, "orders")
        return SessionConfig(
            [orders, remote.ROLL_CALL_TOPIC], (self._reports_topic, encode(remote.WorkerOffline()))
        )

    def _on_link_change(self, is_up: bool) -> None:
        if is_up:
            self._announce()
        else:
            self._abandon(lambda _: True)

    def _hear(self, _: str, payload: bytes) -> None:
        try:
            order = remote.decode_order(payload)
        except ValueError as error:
            logger.warning("ignoring an order that makes no sense: %r", str(error))
            return
        match order:
            case remote.Assign() if order.id not in self._jobs:
                self._jobs[order.id] = asyncio.create_task(self._carry_out(order))
            case remote.Cancel(id=cancelled):
                self._abandon(lambda job_id: job_id == cancelled)
            case remote.ServerOffline(server=server):
                self._abandon(lambda job_id: job_id[0] == server)
            case remote.Discover():
                self._announce()

    async def _carry_out(self, order: remote.Assign) -> None:
        try:
            thought = await self._runner.run(
                order.job,
                on_progress=lambda so_far: self._report(remote.JobProgress(order.id, so_far)),
            )
        except JobFailed as failure:
            logger.error("cannot do a job: %r", str(failure))
            self._report(remote.JobError(order.id, str(failure)[:_LONGEST_REASON]))
        else:
            self._report(remote.JobResult(order.id, thought))
        finally:
            self._jobs.pop(order.id, None)

    def _abandon(self, is_unwanted: Callable[[remote.JobId], bool]) -> None:
        for job_id in list(filter(is_unwanted, self._jobs)):
            self._jobs.pop(job_id).cancel()

    def _announce(self) -> None:
        if self._link.is_up:
            slots = 0 if self._is_finishing else self._runner.slots
            self._report(remote.Heartbeat(VERSION, slots, self._games, tuple(self._jobs)))
            self.on_heartbeat()

    def _report(self, report: remote.Report) -> None:
        self._link.send(self._reports_topic, encode(report))
