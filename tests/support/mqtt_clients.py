"""Clients of a real broker that do just what a test tells them to."""

import asyncio
import json

from plyhall_ai.workers.remote.supported_games import repertoire
from plyhall_protocol.client.codec import encode
from plyhall_protocol.jobs import remote
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.mqtt.client import MqttClient, SessionConfig
from plyhall_protocol.version import VERSION


def thought(move, **fields):
    usual = {"score": 0, "win_in": None, "depth": 1, "nodes": 1, "seconds": 0.01, "pv": (move,)}
    return SearchResult(move, **usual | fields)


class Listener(MqttClient):
    def __init__(self, url, *topics):
        super().__init__(Broker.from_url(url), "test")
        self.inbox = asyncio.Queue()
        self.plan_visit = lambda _: SessionConfig(topics)
        self.on_message = lambda *message: self.inbox.put_nowait(message)

    async def next_json(self):
        topic, payload = await asyncio.wait_for(self.inbox.get(), 30)
        return topic, json.loads(payload)


class Puppet(MqttClient):
    """A worker. It keeps up its heartbeat until it is `silent`."""

    def __init__(self, url, *, slots=1, version=VERSION, games=None):
        super().__init__(Broker.from_url(url), "test")
        self.slots, self.silent = slots, False
        self.running = set()
        self.orders = asyncio.Queue()
        self._version, self._games = version, repertoire() if games is None else games
        self.plan_visit, self.on_message = self._plan, self._hear

    async def __aenter__(self):
        await super().__aenter__()
        self._heart = asyncio.create_task(self._beat())
        return self

    async def __aexit__(self, *_):
        self._heart.cancel()
        await super().__aexit__()

    async def next_order(self, kind=remote.Assign):
        order = await asyncio.wait_for(self.orders.get(), 30)
        assert isinstance(order, kind), order
        return order

    def report(self, report):
        self.send(self.topic, report if isinstance(report, bytes) else encode(report))

    def answer(self, order, move="b2", **fields):
        self.running.discard(order.id)
        self.report(remote.JobResult(order.id, thought(move, **fields)))

    def _plan(self, client_id):
        self.topic = remote.worker_topic(self.broker.account, client_id, "reports")
        self.orders_topic = self.topic.replace("/reports", "/orders")
        return SessionConfig([self.orders_topic], (self.topic, encode(remote.WorkerOffline())))

    def _hear(self, _, payload):
        order = remote.decode_order(payload)
        (self.running.add if isinstance(order, remote.Assign) else self.running.discard)(order.id)
        self.orders.put_nowait(order)

    async def _beat(self):
        while True:
            if not self.silent:
                running = tuple(self.running)
                self.report(remote.Heartbeat(self._version, self.slots, self._games, running))
            await asyncio.sleep(0.03)
