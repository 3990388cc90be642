"""`plyhall status`, and the request behind it."""

import asyncio

from plyhall_protocol.version import VERSION
from tests.support.clusters import metric, pair
from tests.support.command import command
from tests.support.services import eventually

__all__ = ["command"]


async def test_every_server_is_listed_even_if_it_cannot_be_heard(cluster, command, monkeypatch):
    monkeypatch.setenv("PLYHALL_HOME", str(command.folder))
    assert "no server is running" in await asyncio.to_thread(command.complaint, "status")
    here, there = await cluster.start(2)
    await pair(here, there)
    operator = await here.operator()
    await operator.do("add_token", name="anna", token="a" * 40)
    flags = "status", "--server", here.url, "--token", "a" * 40
    assert "only an organiser" in await asyncio.to_thread(command.complaint, *flags)
    await operator.do("set_organiser", name="anna", organiser=True)

    (status,) = await asyncio.to_thread(command.json, *flags)
    counts = [(each["state"], each["connections"], each["tables"]) for each in status["servers"]]
    assert counts == [("ok", 3, 1), ("ok", 1, 0)]
    assert all(each["version"] == VERSION and each["lease_seconds"] for each in status["servers"])
    text = await asyncio.to_thread(command.run, *flags)
    assert text.splitlines()[3].split() == ["All", "4", "1", "0", "0"]

    there.relay.swallow_up = True
    await eventually(lambda: not metric(here, "links_up"))
    servers = (await operator.do("get_status"))["servers"]
    assert [each["state"] for each in servers] == ["ok", "unreachable"]
    there.relay.cut()


async def test_a_cluster_of_one_plays_on_without_the_broker(cluster):
    (only,) = await cluster.start(1)
    alice, _, table = await pair(only, only, clock={"base": 60})
    only.relay.swallow_up = True
    await eventually(lambda: not metric(only, "broker_up"))
    await alice.move(table, 1, "e2e4")
    assert (await (await only.operator()).do("get_status"))["servers"][0]["state"] == "ok"
    assert not [each for each in alice.heard if each["type"] == "notice"]
    only.relay.cut()
