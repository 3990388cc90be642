"""What a move costs in a cluster, with the database's CPU and the broker's."""

import asyncio
import contextlib
import gc
import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.common import (
    Listening,
    cpu_seconds,
    fresh_home,
    listening,
    percentile,
    run_parts,
    serve_command,
    verdict,
)
from benchmarks.server import load_clients as load
from benchmarks.server.move_cost import Table as MovingTable
from plyhall.runtime import event_loop
from tests.support.services import Mosquitto, PostgreSQL

TABLES, USERS_A_SIDE = 2000, 200
WARM_UP_SECONDS, SECONDS, RUNS = 2, 10, 3

Placement = Callable[[int, int], tuple[int, int]]
"""The servers of a table's creator, and so of the table, and of the other player."""
_databases = itertools.count()


class Table(MovingTable):
    has_begun = False

    def on_update(self, socket: ClientConnection, update: dict[str, Any]) -> None:
        self.has_begun |= update["status"] == "playing"
        super().on_update(socket, update)


class Cost(NamedTuple):
    """Seconds of CPU for each move."""

    servers: float
    database: float
    broker: float

    @property
    def total(self) -> float:
        return sum(self)


def together(number: int, servers: int) -> tuple[int, int]:
    return number % servers, number % servers


def apart(number: int, servers: int) -> tuple[int, int]:
    return number % servers, (number + 1) % servers


def anywhere(number: int, servers: int) -> tuple[int, int]:
    """As behind a balancer: every pair of servers is as likely as any other."""
    return number % servers, number // servers % servers


@contextlib.contextmanager
def services() -> Iterator[tuple[PostgreSQL, Mosquitto]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        PostgreSQL(durable=True) as postgresql,
        Mosquitto(Path(folder)) as broker,
    ):
        yield postgresql, broker


async def play(servers: list[Listening], others: list[int], tables: int, place: Placement) -> Cost:
    """One move a second at each table. `others` has the database's process and the broker's."""
    latencies: list[float] = []

    async def seat(number: int) -> Table:
        urls = (servers[index].url for index in place(number, len(servers)))
        names = (f"{side}{number % USERS_A_SIDE}" for side in "wb")
        sockets = [await load.log_in(*each) for each in zip(urls, names, strict=True)]
        return Table(sockets, latencies)

    async def tick_every_second(table: Table) -> None:
        due = time.monotonic() + random.random()
        await asyncio.sleep(due - time.monotonic())
        table.begin()
        while True:
            due += 1
            await asyncio.sleep(due - time.monotonic())
            table.tick()

    def spent() -> list[float]:
        groups = [[server.process for server in servers], *families]
        return [sum(map(cpu_seconds, group)) for group in groups]

    seated = await load.for_each(seat, range(tables))
    gc.disable()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(tick_every_second(table)) for table in seated]
        tasks += [group.create_task(t.listen(socket)) for t in seated for socket in t.sockets]
        while not all(table.has_begun for table in seated):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await asyncio.sleep(WARM_UP_SECONDS)
        families = [[each, *each.children()] for each in map(psutil.Process, others)]
        latencies.clear()
        before = spent()
        await asyncio.sleep(SECONDS)
        cost = Cost(*((a - b) / len(latencies) for a, b in zip(spent(), before, strict=True)))
        rate, p99 = len(latencies) / SECONDS, percentile(latencies, 0.99)
        for task in tasks:
            task.cancel()
    load.abort_all(socket for table in seated for socket in table.sockets)
    gc.enable()
    parts = ", ".join(f"{name} {1e6 * value:.0f}" for name, value in cost._asdict().items())
    print(
        f"  {len(servers)} servers, {tables} tables, players {place.__name__}: {rate:.0f} moves/s, "
        f"{1e6 * cost.total:.0f} us a move ({parts}), p99 {1e3 * p99:.0f} ms",
        flush=True,
    )
    return cost


def measure(
    postgresql: PostgreSQL, broker: Mosquitto, count: int, place: Placement, tables: int = TABLES
) -> Cost:
    database = postgresql.new_database(f"club{next(_databases)}")
    command = [*serve_command(), "--cluster", "--db", database, "--broker", broker.url("server")]
    with contextlib.ExitStack() as stack:
        homes = [stack.enter_context(fresh_home()) for _ in range(count)]
        servers = [stack.enter_context(listening(command, home)) for home in homes]
        others = [postgresql.process.pid, broker.process.pid]
        return event_loop.run(play(servers, others, tables, place))


def crossing() -> None:
    """Both runs have two servers. With the players apart, every move or its news crosses."""
    with services() as shared:
        ratio = statistics.median(
            measure(*shared, 2, apart).total / measure(*shared, 2, together).total
            for _ in range(RUNS)
        )
    verdict("a move across servers", f"{ratio:.2f} times a local one", "2 or less", ratio <= 2)


def growth() -> None:
    """The same tables on twice the servers, which halves each server's batches."""
    with services() as shared:
        ratio = statistics.median(
            measure(*shared, 4, anywhere).total / measure(*shared, 2, anywhere).total
            for _ in range(RUNS)
        )
    verdict("from two servers to four", f"{ratio - 1:+.0%} a move", "25% or less", ratio <= 1.25)


if __name__ == "__main__":
    event_loop.allow_many_files()
    run_parts("The cost of a move in a cluster", crossing, growth)
