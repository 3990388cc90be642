"""The server's list of remote workers, which it keeps from their heartbeats.

The broker only carries messages, and the scheduler keeps the queue. MQTT's shared subscriptions
would deal jobs out in strict turn, even to busy workers, and lose the jobs of a worker that dies.
"""

import asyncio
import logging
import secrets
from collections import Counter
from typing import Self

from plyhall_ai.workers.remote.proxy import TICKS_PER_TIMEOUT, WorkerProxy
from plyhall_ai.workers.remote.supported_games import supported_games
from plyhall_ai.workers.scheduler import Scheduler
from plyhall_protocol.client.codec import encode
from plyhall_protocol.jobs import remote
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.mqtt.client import MqttClient, SessionConfig
from plyhall_protocol.text import printable
from plyhall_protocol.version import VERSION

logger = logging.getLogger(__name__)

# The rest of a worker's id stays out of the log, since whoever knew it could take its place.
_LOGGED_ID_LENGTH = 6


class WorkerRegistry:
    """Adds remote workers to a scheduler and removes them again, inside `async with`.

    A worker loses its jobs when it is silent, or past a deadline, for `timeout` seconds.
    """

    def __init__(self, scheduler: Scheduler, broker: Broker, *, timeout: float = 4.0) -> None:
        self.scheduler = scheduler
        self.workers: dict[str, WorkerProxy] = {}
        """By the topic on which each reports."""
        self.discarded_reports: Counter[str] = Counter()
        self.mqtt = MqttClient(
            broker,
            "jobs",
            configure_session=self._configure_session,
            on_connection_change=self._on_connection_change,
            on_message=self._on_message,
        )
        self._games = supported_games()
        self._tick_seconds = timeout / TICKS_PER_TIMEOUT
        self._server_id = ""

    async def __aenter__(self) -> Self:
        self.scheduler.expects_remote_workers = True
        await self.mqtt.__aenter__()
        self._ticker = asyncio.create_task(self._tick_forever())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._ticker.cancel()
        await self.mqtt.__aexit__()

    def _configure_session(self, _: str) -> SessionConfig:
        # A new id each time, as the broker may publish the last connection's will during this one.
        self._server_id = secrets.token_hex(6)
        last_will = remote.DISCOVERY_TOPIC, encode(remote.ServerOffline(self._server_id))
        return SessionConfig([remote.ALL_REPORTS_TOPIC], last_will)

    def _on_connection_change(self, is_connected: bool) -> None:
        if is_connected:
            self.mqtt.publish(remote.DISCOVERY_TOPIC, encode(remote.Discover()))
        else:
            self._remove(list(self.workers), "is out of reach")

    def _on_message(self, topic: str, payload: bytes) -> None:
        try:
            report = remote.decode_report(payload)
        except ValueError:
            self.discarded_reports["garbled"] += 1
            return
        worker = self.workers.get(topic)
        if isinstance(report, remote.Heartbeat):
            games = {name for name, own in report.games.items() if own == self._games.get(name, "")}
            (worker or self._add(topic, report, games)).on_heartbeat(report, games)
            self.scheduler.dispatch()
        elif isinstance(report, remote.WorkerOffline):
            self._remove([topic] if worker else [], "has left")
        elif report.id[0] == self._server_id:
            # Only this worker's attempts are searched, so that none can answer for another.
            if worker and (attempt := worker.attempts.get(report.id[1])):
                worker.on_job_report(attempt, report)
            elif not isinstance(report, remote.JobProgress):
                self.discarded_reports["late"] += 1

    def _add(self, topic: str, heartbeat: remote.Heartbeat, games: set[str]) -> WorkerProxy:
        _, account, client_id, _ = topic.split("/")
        orders_topic = remote.worker_topic(account, client_id, "orders")
        worker = self.workers[topic] = WorkerProxy(
            printable(f"{account[:64]}/{client_id[:_LOGGED_ID_LENGTH]}"),
            self.scheduler,
            self._server_id,
            lambda order: self.mqtt.publish(orders_topic, encode(order)),
            is_compatible=heartbeat.version == VERSION,
        )
        self.scheduler.workers.append(worker)
        if not worker.is_compatible:
            message = "worker %s gets no jobs: its version is %s, and this server's is %s"
            logger.warning(message, worker.name, heartbeat.version, VERSION)
            self.mqtt.publish(orders_topic, encode(remote.WrongVersion(VERSION)))
            return worker
        logger.info("worker %s has joined; slots: %d", worker.name, heartbeat.slots)
        if missing := [name for name in self._games if name not in games]:
            message = "worker %s gets no jobs of %s: it lacks the game, or has another file"
            logger.warning(message, worker.name, ", ".join(missing))
        return worker

    def _remove(self, topics: list[str], reason: str) -> None:
        workers = [self.workers.pop(topic) for topic in topics]
        for each in workers:
            logger.info("worker %s %s; jobs taken back: %d", each.name, reason, len(each.attempts))
        self.scheduler.remove_workers(workers)

    async def _tick_forever(self) -> None:
        was_stuck = False
        while True:
            await asyncio.sleep(self._tick_seconds)
            for worker in self.workers.values():
                worker.silent_ticks += 1
            silent = [t for t, w in self.workers.items() if w.silent_ticks > TICKS_PER_TIMEOUT]
            self._remove(silent, "has fallen silent")
            for worker in self.workers.values():
                worker.check_attempts(self._tick_seconds)
            self.scheduler.dispatch()  # A back-off or a retry delay may have ended.
            is_stuck = self.scheduler.waiting > 0 and not self.scheduler.slots
            if is_stuck and not was_stuck:
                logger.warning("AI jobs are waiting, and no worker is connected")
            was_stuck = is_stuck
