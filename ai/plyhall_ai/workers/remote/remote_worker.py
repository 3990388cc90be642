"""The remote worker: runs the jobs that servers send it through an MQTT broker."""

import asyncio
import logging
from collections.abc import Callable
from typing import Self

from plyhall_ai.workers.remote.supported_games import supported_games
from plyhall_protocol.client.codec import encode
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import JobExecutor, JobFailed
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.mqtt.client import MqttClient, SessionConfig
from plyhall_protocol.version import VERSION

logger = logging.getLogger(__name__)


class RemoteWorker:
    """Offers an executor's slots to every server on the broker, inside `async with`.

    To a server each connection is a new worker, so the jobs of a lost connection are cancelled.
    """

    def __init__(
        self, executor: JobExecutor, broker: Broker, on_heartbeat: Callable[[], None] = lambda: None
    ) -> None:
        self._executor = executor
        self._on_heartbeat = on_heartbeat
        self._games = supported_games()
        self._jobs: dict[remote.JobId, asyncio.Task[None]] = {}
        self._reports_topic = ""
        self._is_finishing = False
        self._mqtt = MqttClient(
            broker,
            "jobs",
            configure_session=self._configure_session,
            on_connection_change=self._on_connection_change,
            on_message=self._on_message,
        )

    async def __aenter__(self) -> Self:
        await self._mqtt.__aenter__()
        self._heartbeats = asyncio.create_task(self._send_heartbeats())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._heartbeats.cancel()
        await self._mqtt.__aexit__()

    async def finish(self) -> None:
        """Offers no more slots, and returns when every running job has been answered."""
        self._is_finishing = True
        self._send_heartbeat()
        while self._jobs:
            await asyncio.wait(self._jobs.values())

    def _configure_session(self, client_id: str) -> SessionConfig:
        account = self._mqtt.broker.account
        self._reports_topic = remote.worker_topic(account, client_id, "reports")
        orders = remote.worker_topic(account, client_id, "orders")
        return SessionConfig(
            [orders, remote.DISCOVERY_TOPIC], (self._reports_topic, encode(remote.WorkerOffline()))
        )

    def _on_connection_change(self, is_connected: bool) -> None:
        if is_connected:
            self._send_heartbeat()
        else:
            self._cancel_jobs(lambda _: True)

    def _on_message(self, _: str, payload: bytes) -> None:
        try:
            order = remote.decode_order(payload)
        except ValueError as error:
            logger.warning("ignoring an order that makes no sense: %r", str(error))
            return
        match order:
            case remote.Assign() if order.id not in self._jobs:
                self._jobs[order.id] = asyncio.create_task(self._run_job(order))
            case remote.Cancel(id=cancelled):
                self._cancel_jobs(lambda job_id: job_id == cancelled)
            case remote.ServerOffline(server=server):
                self._cancel_jobs(lambda job_id: job_id[0] == server)
            case remote.WrongVersion(version=version):
                message = "a server gives this worker no jobs: its version is %s, and this is %s"
                logger.warning(message, version, VERSION)
            case remote.Discover():
                self._send_heartbeat()

    async def _run_job(self, order: remote.Assign) -> None:
        try:
            result = await self._executor.run(
                order.job,
                on_progress=lambda so_far: self._report(remote.JobProgress(order.id, so_far)),
            )
        except JobFailed as failure:
            logger.error("cannot do a job: %r", str(failure))
            self._report(remote.JobError(order.id, str(failure)[: remote.MAX_REASON_LENGTH]))
        else:
            self._report(remote.JobResult(order.id, result))
        finally:
            self._jobs.pop(order.id, None)

    def _cancel_jobs(self, is_unwanted: Callable[[remote.JobId], bool]) -> None:
        for job_id in list(filter(is_unwanted, self._jobs)):
            self._jobs.pop(job_id).cancel()

    async def _send_heartbeats(self) -> None:
        while True:
            await asyncio.sleep(remote.HEARTBEAT_SECONDS)
            self._send_heartbeat()

    def _send_heartbeat(self) -> None:
        if self._mqtt.is_connected:
            slots = 0 if self._is_finishing else self._executor.slots
            self._report(remote.Heartbeat(VERSION, slots, self._games, tuple(self._jobs)))
            self._on_heartbeat()

    def _report(self, report: remote.Report) -> None:
        self._mqtt.publish(self._reports_topic, encode(report))
