"""Figures for sizing a cluster: memory, disk, and CPU with and without batches."""

import asyncio

import psutil
import psycopg

from benchmarks.cluster import busy
from benchmarks.cluster.busy import Backing, Placement
from benchmarks.cluster.costs import balanced, cost, local
from benchmarks.common import Listening, cpu_seconds, run_parts
from plyhall.runtime import event_loop

TABLES, MOVES_PER_SECOND, SECONDS = 1000, 2000, 10
SPARSE_TABLES, SPARSE_MOVES_PER_SECOND, SPARSE_SECONDS = 200, 80, 12


def space() -> None:
    """The first of two servers has every table and client, and the second only hears of them."""

    async def grow(servers: list[Listening]) -> list[int]:
        before = [server.process.memory_info().rss for server in servers]
        async with busy.playing(servers, TABLES, lambda *_: (0, 0, 0), MOVES_PER_SECOND):
            await asyncio.sleep(SECONDS)
            return [s.process.memory_info().rss - b for s, b in zip(servers, before, strict=True)]

    with busy.backing() as shared, busy.running_servers(shared, 2) as servers:
        owner, other = event_loop.run(grow(servers))
        events, size = _stored_events(shared)
    print(f"a table after {events / TABLES:.0f} events, with two clients: {owner / TABLES:,.0f} B")
    print(f"a client of another server: {other / (2 * TABLES):,.0f} B")
    print(f"a stored event, with its index entry: {size / events:.0f} B")


def batched() -> None:
    """Two busy servers behind a balancer, whose link carries many moves in each packet."""
    with busy.backing() as shared:
        cost(shared, 2, balanced)


def sparse() -> None:
    """Each link carries about one move a packet, as in a cluster of some tens of servers."""

    def apart(number: int, servers: int) -> tuple[int, int, int]:
        return number % servers, number % servers, (number + 1) % servers

    with busy.backing() as shared:
        together, crossing = (_sparse_cost(shared, place) for place in (local, apart))
    servers, broker = (1e6 * (a - b) for a, b in zip(crossing, together, strict=True))
    print(f"a move costs {servers:.0f} us more on the servers, and {broker:.0f} us on the broker")


def _sparse_cost(shared: Backing, place: Placement) -> list[float]:
    async def measure(servers: list[Listening]) -> list[float]:
        groups = [[each.process for each in servers], [psutil.Process(shared.broker.process.pid)]]
        async with busy.playing(servers, SPARSE_TABLES, place, SPARSE_MOVES_PER_SECOND) as moves:
            before = [sum(map(cpu_seconds, group)) for group in groups]
            await asyncio.sleep(SPARSE_SECONDS)
            after = [sum(map(cpu_seconds, group)) for group in groups]
            return [(a - b) / len(moves) for a, b in zip(after, before, strict=True)]

    with busy.running_servers(shared, 2) as servers:
        return event_loop.run(measure(servers))


def _stored_events(shared: Backing) -> tuple[int, int]:
    """The count and the bytes, in the database that was made last."""
    with psycopg.connect(shared.postgresql.url("postgres")) as connection:
        (name,) = connection.execute("SELECT datname FROM pg_database ORDER BY oid DESC").fetchone()
    with psycopg.connect(shared.postgresql.url(name)) as connection:
        query = "SELECT count(*), pg_total_relation_size('events') FROM events"
        return connection.execute(query).fetchone()


if __name__ == "__main__":
    event_loop.allow_many_files()
    run_parts("Figures for sizing a cluster", space, batched, sparse)
