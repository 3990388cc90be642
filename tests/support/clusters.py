"""A cluster's servers in this process, on a real PostgreSQL and a real broker."""

import contextlib

from plyhall_protocol.mqtt.broker import Broker
from tests.support.databases import connect
from tests.support.servers import ME, FaultyRelay, LocalServer, user
from tests.support.services import eventually


class Cluster:
    """Each server reaches the broker through a relay of its own, `server.relay`."""

    def __init__(self, folder, database, broker):
        self.database, self.broker, self.servers = database, broker, []
        self._folder = folder
        self._cleanup = contextlib.AsyncExitStack()

    async def start(self, count, workers=0, **limits):
        added = [await self._add(workers, limits) for _ in range(count)]
        await self.until_linked()
        return added

    async def close(self):
        await self._cleanup.aclose()

    async def until_linked(self):
        running = [server for server in self.servers if not server.services.tables.is_stopping]
        await eventually(lambda: all(metric(s, "links_up") == len(running) - 1 for s in running))

    def rows(self, query, *values):
        with contextlib.closing(connect(self.database)) as connection:
            return connection.execute(query, values).fetchall()

    async def _add(self, workers, limits):
        server, url = LocalServer(self._folder), self.broker.url("server")
        server.database = self.database
        server.relay = await self._cleanup.enter_async_context(FaultyRelay(url))
        self._cleanup.push_async_callback(server.close)
        relayed = f"{url.rpartition(':')[0]}:{server.relay.url.rpartition(':')[2]}"
        broker = Broker.from_url(relayed)
        self.servers.append(await server.start(workers=workers, limits=limits, cluster=broker))
        return server


def metric(server, name):
    lines = server.services.metrics.render().splitlines()
    return next(float(x.split()[1]) for x in lines if x.startswith(f"plyhall_cluster_{name} "))


async def pair(here, there, game="chess", **settings):
    """Alice on the server that has the table, Bob on another, and that table."""
    alice, bob = await here.client("alice"), await there.client("bob")
    table = (await alice.do("create", game=game, seats=[ME, user("bob")], **settings))["table"]
    await bob.until("invitation")
    await bob.do("join", table=table)
    return alice, bob, table


def moves_heard(client, table):
    """Every move that a client has been sent, with any that came twice."""
    updates = (each for each in client.heard if each.get("table") == table)
    events = (event for update in updates for event in update.get("events", ()))
    return [event["move"] for event in events if event["type"] == "moved"]
