"""Links between servers: their order under loss, and who may use their topics."""

import asyncio
import random

import msgspec

from plyhall_server.cluster.link import Link
from plyhall_server.cluster.messages import Delivery, Packet
from tests.support.clusters import metric, pair
from tests.support.mqtt_clients import Subscriber
from tests.support.servers import play_moves
from tests.support.services import eventually


class End:
    """One end of a link. Its packets wait in `wire`, and `heard` has a list for each epoch."""

    def __init__(self, name):
        self.link, self.wire, self.heard = Link(name, "other", self), [], []
        self.sent = 0

    def transmit(self, link, packet):
        self.wire.append(packet)

    def on_up(self, link):
        self.heard.append([])
        self.sent = 0

    def on_down(self, link):
        pass

    def on_late(self, link):
        pass

    def on_message(self, link, message):
        self.heard[-1].append((message.clients[0], len(message.frame)))

    def send(self, size):
        self.link.send(Delivery(bytes(size), [self.sent]))
        self.sent += 1
        self.link.flush()


async def test_no_loss_or_repetition_of_packets_lets_a_message_be_skipped_or_doubled():
    rng, ends, sizes = random.Random(1), (End("a"), End("b")), (1, 1, 1, 600_000)
    for step in range(4000):
        end, other = rng.sample(ends, 2)
        is_stormy, chance = step < 3500, rng.random()
        if chance < 0.2:
            end.send(rng.choice(sizes))
        elif chance < 0.25:
            end.link.beat()
        elif end.wire:
            packet = end.wire.pop(0)
            for _ in range(rng.choices([1, 0, 2], [30, 1, 1])[0] if is_stormy else 1):
                other.link.receive(packet)
    for end in ends:
        assert end.link.is_up and len(end.heard) > 10 and len(end.heard[-1]) > 10
        for epoch in end.heard:
            assert [number for number, _ in epoch] == list(range(len(epoch)))
            assert {size for _, size in epoch} <= set(sizes)


async def test_workers_cannot_use_the_servers_topics_and_an_unsigned_packet_is_ignored(
    cluster, stack
):
    a, b = await cluster.start(2)
    worker, insider = [
        await stack.enter_async_context(Subscriber(cluster.broker.url(account), "#"))
        for account in ("worker", "server")
    ]
    resets, topic = metric(a, "link_resets_total"), f"servers/{a.services.store.node}"
    closing = Packet(b.services.store.node, 10**6, 0, is_last=True)
    worker.publish(topic, b"from a worker")
    await eventually(lambda: worker.dropped)
    for payload in bytes(32) + msgspec.msgpack.encode(closing), bytes(40), b"last":
        insider.publish(topic, payload)
    while (await asyncio.wait_for(insider.inbox.get(), 30))[1] != b"last":
        pass
    alice, bob, table = await pair(a, b)
    await play_moves([alice, bob], table, "e4 e5")
    assert metric(a, "link_resets_total") == resets
    assert worker.inbox.empty()
