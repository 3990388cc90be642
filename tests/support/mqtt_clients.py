"""MQTT clients for tests, which do only what a test tells them to."""

import asyncio
import json

from plyhall_ai.workers.remote.supported_games import supported_games
from plyhall_protocol.client.codec import encode
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.mqtt.client import MqttClient, SessionConfig
from plyhall_protocol.version import VERSION


def search_result(move, **fields):
    defaults = {"score": 0, "win_in": None, "depth": 1, "nodes": 1, "seconds": 0.01, "pv": (move,)}
    return SearchResult(move, **defaults | fields)


class Subscriber(MqttClient):
    def __init__(self, url, *topics):
        self.inbox = asyncio.Queue()
        super().__init__(
            Broker.from_url(url),
            "test",
            configure_session=lambda _: SessionConfig(topics),
            on_message=lambda *message: self.inbox.put_nowait(message),
        )

    async def next_json(self):
        topic, payload = await asyncio.wait_for(self.inbox.get(), 30)
        return topic, json.loads(payload)


class FakeWorker(MqttClient):
    """A remote worker that a test answers for. It sends heartbeats until it is `silent`."""

    def __init__(self, url, *, slots=1, version=VERSION, games=None):
        super().__init__(
            Broker.from_url(url),
            "test",
            configure_session=self._session_config,
            on_message=self._on_order,
        )
        self.slots, self.silent = slots, False
        self.running = set()
        self.orders = asyncio.Queue()
        self._version, self._games = version, supported_games() if games is None else games

    async def __aenter__(self):
        await super().__aenter__()
        self._heartbeats = asyncio.create_task(self._send_heartbeats())
        return self

    async def __aexit__(self, *_):
        self._heartbeats.cancel()
        await super().__aexit__()

    async def next_order(self, kind=remote.Assign):
        order = await asyncio.wait_for(self.orders.get(), 30)
        assert isinstance(order, kind), order
        return order

    def report(self, report):
        self.publish(self.topic, report if isinstance(report, bytes) else encode(report))

    def answer(self, order, move="b2", **fields):
        self.running.discard(order.id)
        self.report(remote.JobResult(order.id, search_result(move, **fields)))

    def _session_config(self, client_id):
        self.topic = remote.worker_topic(self.broker.account, client_id, "reports")
        self.orders_topic = self.topic.replace("/reports", "/orders")
        return SessionConfig([self.orders_topic], (self.topic, encode(remote.WorkerOffline())))

    def _on_order(self, _, payload):
        order = remote.decode_order(payload)
        if isinstance(order, remote.Assign):
            self.running.add(order.id)
        elif isinstance(order, remote.Cancel):
            self.running.discard(order.id)
        self.orders.put_nowait(order)

    async def _send_heartbeats(self):
        while True:
            if not self.silent:
                running = tuple(self.running)
                self.report(remote.Heartbeat(self._version, self.slots, self._games, running))
            await asyncio.sleep(0.03)
