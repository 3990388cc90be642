"""A worker of an earlier release would ignore what is new in a job, so it must get none."""

import msgpack

from plyhall_protocol.client.codec import encode
from plyhall_protocol.jobs import remote
from tests.support.mqtt_clients import FakeWorker


async def test_a_worker_of_the_first_release_is_told_to_upgrade(stopped_server, broker):
    server = await stopped_server.start(broker=broker.url("server"))
    async with FakeWorker(broker.url("worker"), version="0.1.0", games={"chess": ""}) as worker:
        order = await worker.next_order(remote.WrongVersion)
        (listed,) = (await (await server.operator()).do("get_status"))["workers"]
    assert (listed["state"], listed["slots"]) == ("incompatible", 0)
    assert "upgrade the worker" in msgpack.unpackb(encode(order))["type"]  # It logs only the tag.
