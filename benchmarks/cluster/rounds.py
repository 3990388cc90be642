"""One round of faults on a cluster of its own. `faults.py` runs it, in a new network namespace."""

import asyncio
import contextlib
import json
import random
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.cluster import checker, testbed
from benchmarks.cluster.load import Load
from benchmarks.cluster.testbed import Server
from benchmarks.server import load_clients
from plyhall.runtime import event_loop
from tests.support.services import Mosquitto, PostgreSQL

FAULTS = ("kill", "freeze", "cut database", "cut broker", "restart database", "restart broker")
HANDOVER, FAILOVER = "handover", "failover"
_MAX_DOWN_SECONDS = 7
"""Beyond a lease, for some restarts."""
_PATIENCE_SECONDS = 120
_REFUSED_TO_START = 2
"""The database or the broker was down. A service manager would start it again."""


class Round:
    """Injects faults one after another. Each begins while the last victim is still recovering."""

    def __init__(self, servers: list[Server], postgresql: PostgreSQL, broker: Mosquitto) -> None:
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.postgresql, self.standby = postgresql, None
        self._servers, self._broker = servers, broker
        self._connection: psycopg.AsyncConnection | None = None
        self._recovering: dict[Server, asyncio.Task[None]] = {}

    async def run(self, kinds: list[str]) -> dict[str, Any]:
        await self._until_healthy(len(self._servers))
        load = Load([server.url for server in self._servers])
        for kind in kinds:
            await asyncio.sleep(random.uniform(0.5, 1.5))
            print(f"{time.strftime('%H:%M:%S')} {kind}", flush=True)
            async with asyncio.timeout(_PATIENCE_SECONDS):
                if kind == FAILOVER:
                    await self._fail_over(load)
                elif kind.startswith("restart"):
                    await self._restart(self.postgresql if "database" in kind else self._broker)
                else:
                    await self._fail_a_server(kind)
        await asyncio.gather(*self._recovering.values())
        stuck = await load.finish(_PATIENCE_SECONDS)
        counts, charged = checker.check(self.postgresql.url("club"), load.witnesses)
        counts["never ended"] = stuck
        return {
            "faults": Counter(kinds),
            "counts": counts,
            "seconds": self.seconds,
            "longest charge": charged,
            "errors": load.errors,
        }

    async def _restart(self, service: PostgreSQL | Mosquitto) -> None:
        await asyncio.to_thread(service.crash)
        await asyncio.sleep(random.triangular(0, _MAX_DOWN_SECONDS, 0))
        await asyncio.to_thread(service.start)
        if service is self.postgresql:
            self._connection = None

    async def _fail_over(self, load: Load) -> None:
        await self._until_healthy(len(self._servers))
        old, self.postgresql = self.postgresql, self.standby
        await asyncio.to_thread(old.crash)
        await asyncio.sleep(random.triangular(0, _MAX_DOWN_SECONDS, 0))
        await asyncio.to_thread(self.postgresql.promote)
        promoted, self._connection = time.monotonic(), None
        while load.last_move_at < promoted:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        self.seconds[FAILOVER].append(time.monotonic() - promoted)
        self.standby = await asyncio.to_thread(old.follow, self.postgresql)

    async def _fail_a_server(self, kind: str) -> None:
        healthy = await self._until_healthy(2)
        owned = {server: await self._tables_of(node) for server, node in healthy.items()}
        victim = random.choice([server for server in owned if owned[server]] or list(owned))
        survivor = random.choice([server for server in healthy if server is not victim])
        async with self._visitor(survivor) as visitor:
            started = time.monotonic()
            recover = await asyncio.to_thread(_strike, victim, kind)
            while await self._rows("SELECT FROM nodes WHERE id = %s", healthy[victim]):  # noqa: ASYNC110
                await asyncio.sleep(0.02 if kind == HANDOVER else 0.1)
            for table in owned[victim]:  # Only a new owner that has replayed it can answer.
                await load_clients.ask(visitor, "get_board", table=table, plies=0)
            if owned[victim]:
                self.seconds[kind].append(time.monotonic() - started)

        async def recover_soon() -> None:
            await asyncio.sleep(random.uniform(0, 1.5))  # So that play goes on without it.
            await asyncio.to_thread(recover)

        self._recovering[victim] = asyncio.create_task(recover_soon())

    async def _until_healthy(self, count: int) -> dict[Server, str]:
        """Returns the node of each server that has a lease, the database and the broker."""
        while True:
            query = "SELECT split_part(name, ':', 2)::int, id FROM nodes ORDER BY joined"
            nodes = dict(await self._rows(query))
            for server, task in list(self._recovering.items()):
                if task.done():
                    await self._recovering.pop(server)
            for server in set(self._servers) - self._recovering.keys():
                if (status := server.process.exitcode) is not None:
                    assert status == _REFUSED_TO_START, f"a server ended with {status}"
                    server.restart()
            healthy = {
                server: nodes[server.process.pid]
                for server in self._servers
                if server not in self._recovering
                and server.process.pid in nodes
                and await _says_ok(server)
            }
            if len(healthy) >= count:
                return healthy
            await asyncio.sleep(0.25)

    async def _tables_of(self, node: str) -> list[str]:
        query = "SELECT id FROM claims JOIN tables ON id = key WHERE node = %s AND ended IS NULL"
        return [table for (table,) in await self._rows(query, node)]

    async def _rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        self._connection = self._connection or await psycopg.AsyncConnection.connect(
            self.postgresql.url("club"), autocommit=True
        )
        return await (await self._connection.execute(query, values)).fetchall()

    @contextlib.asynccontextmanager
    async def _visitor(self, server: Server) -> AsyncIterator[Any]:
        socket = await load_clients.log_in(server.url, None)
        yield socket
        socket.transport.abort()


def _strike(server: Server, kind: str) -> Callable[[], None]:
    """Returns what undoes the fault."""
    if kind == "freeze":
        server.signal(signal.SIGSTOP)
        return lambda: server.signal(signal.SIGCONT)
    if kind.startswith("cut"):
        route = "database" if "database" in kind else "broker"
        server.cut(route)
        return lambda: server.mend(route)
    server.signal(signal.SIGTERM if kind == HANDOVER else signal.SIGKILL)
    return server.restart


async def _says_ok(server: Server) -> bool:
    host, port = server.url.removeprefix("ws://").split(":")
    with contextlib.suppress(OSError):
        async with asyncio.timeout(1):
            reader, writer = await asyncio.open_connection(host, port)
            with contextlib.closing(writer):
                writer.write(b"GET /healthz HTTP/1.1\r\nHost: plyhall\r\n\r\n")
                return b" 200 " in await reader.readline()
    return False


def main(folder: Path, is_fenced: bool, kinds: list[str]) -> None:
    from plyhall_server.store.engine.database import open_database

    with contextlib.ExitStack() as stack:
        postgresql, broker = stack.enter_context(testbed.running_services(folder))
        url, standby = postgresql.new_database("club"), None
        with open_database(url, cluster=True):
            pass
        if FAILOVER in kinds:
            standby = stack.enter_context(postgresql.standby())
            url = url.replace("/club", f",127.0.0.1:{standby.port}/club")
        servers = stack.enter_context(
            testbed.running_servers(folder, url, broker, is_fenced=is_fenced)
        )
        this_round = Round(servers, postgresql, broker)
        this_round.standby = standby
        result = event_loop.run(this_round.run(kinds))
    (folder / "result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] == "fenced", sys.argv[3:])
