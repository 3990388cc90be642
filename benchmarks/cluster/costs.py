"""What a move costs in a cluster, with the database's CPU and the broker's."""

import asyncio
import contextlib
import random
import statistics

import psutil
import psycopg

from benchmarks.cluster import busy
from benchmarks.cluster.busy import Backing, Placement
from benchmarks.common import Listening, cpu_seconds, percentile, run_parts, verdict
from plyhall.runtime import event_loop

TABLES, MOVES_PER_SECOND = 500, 2000
SECONDS, RUNS = 6, 3


def local(number: int, servers: int) -> tuple[int, int, int]:
    return (number % servers,) * 3


def remote(number: int, servers: int) -> tuple[int, int, int]:
    """Every move crosses to the owner, and both updates cross back."""
    return number % servers, (number + 1) % servers, (number + 1) % servers


def balanced(number: int, servers: int) -> tuple[int, int, int]:
    """As behind a balancer: a table is on its creator's server, and the opponent is on any."""
    owner, other = number % servers, number // servers % servers
    return owner, *random.sample((owner, other), 2)


def cpu_seconds_with_children(parent: psutil.Process) -> float:
    """Those that have ended count too, since PostgreSQL's autovacuum workers come and go."""
    times = parent.cpu_times()
    seconds = cpu_seconds(parent) + times.children_user + times.children_system
    for child in parent.children():
        with contextlib.suppress(psutil.NoSuchProcess):
            seconds += cpu_seconds(child)
    return seconds


def cost(shared: Backing, count: int, place: Placement, rate: int = MOVES_PER_SECOND) -> float:
    """The seconds of CPU for each move, over all processes but the clients."""

    def log_position() -> int:
        with psycopg.connect(shared.postgresql.url("postgres")) as connection:
            return int(connection.execute("SELECT pg_current_wal_lsn() - '0/0'").fetchone()[0])

    def used(servers: list[Listening]) -> dict[str, float]:
        return {
            "servers": sum(cpu_seconds(server.process) for server in servers),
            "database": cpu_seconds_with_children(psutil.Process(shared.postgresql.process.pid)),
            "broker": cpu_seconds(psutil.Process(shared.broker.process.pid)),
        }

    async def measure(servers: list[Listening]) -> float:
        async with busy.playing(servers, TABLES, place, rate) as latencies:
            logged = log_position()
            before = used(servers)
            latencies.clear()
            await asyncio.sleep(SECONDS)
            moves, p99 = len(latencies), percentile(latencies, 0.99)
            spent = {name: (now - before[name]) / moves for name, now in used(servers).items()}
            logged = log_position() - logged
        parts = ", ".join(f"{name} {1e6 * seconds:.0f}" for name, seconds in spent.items())
        print(
            f"  {count} servers, {place.__name__}: {moves / SECONDS:.0f} moves/s, "
            f"{1e6 * sum(spent.values()):.0f} us a move ({parts}), "
            f"{logged / moves:.0f} bytes of WAL, p99 {1e3 * p99:.0f} ms",
            flush=True,
        )
        return sum(spent.values())

    with busy.running_servers(shared, count) as servers:
        return event_loop.run(measure(servers))


def crossing() -> None:
    with busy.backing() as shared:
        ratios = [cost(shared, 2, remote) / cost(shared, 2, local) for _ in range(RUNS)]
    ratio = statistics.median(ratios)
    verdict("a move across servers", f"{ratio:.2f} times a local one", "2 or less", ratio <= 2)


def growth() -> None:
    """Four servers against two with the same load in all, and two with the same load on each."""
    with busy.backing() as shared:
        runs = [
            [cost(shared, count, balanced, MOVES_PER_SECOND // part) for count, part in setups]
            for setups in [((4, 1), (2, 1), (2, 2))] * RUNS
        ]
    for index, load in ((1, "the same load in all"), (2, "the same load on each")):
        ratio = statistics.median(run[0] / run[index] for run in runs)
        verdict(f"two servers to four, {load}", f"{ratio - 1:+.0%}", "25% or less", ratio <= 1.25)


if __name__ == "__main__":
    event_loop.allow_many_files()
    run_parts("The cost of a move in a cluster", crossing, growth)
