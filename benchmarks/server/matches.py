"""What a match costs beside its players, and whether the AI keeps a very fast clock."""

import json
import statistics
import subprocess
import sys
import time
from typing import Any, NamedTuple

import psutil

from benchmarks.common import (
    PLYHALL,
    cpu_seconds,
    fresh_home,
    listening,
    run_parts,
    serve_command,
    verdict,
)

INSTANT = f"uci:{sys.executable} -m benchmarks.opponents.instant_engine"


def output(
    environment: dict[str, str], *arguments: str, plyhall: list[str] = PLYHALL
) -> list[dict[str, Any]]:
    done = subprocess.run([*plyhall, *arguments], env=environment, capture_output=True, check=True)
    return list(map(json.loads, done.stdout.splitlines()))


def throughput() -> None:
    for concurrency in (32, 1):
        with fresh_home() as environment:
            started = time.perf_counter()
            flags = ["--games", "1000", "--concurrency", str(concurrency), "--json"]
            (report,) = output(environment, "match", "connect4", "random", "random", *flags)
            seconds = time.perf_counter() - started
        assert (report["games"], report["forfeits"]) == (1000, 0)
        what, figure = f"1000 random games at concurrency {concurrency}", f"{seconds:.1f} s"
        if concurrency == 1:
            print(f"{what}: {figure}")
        else:
            verdict(what, figure, "10 s or less", seconds <= 10)


def overhead() -> None:
    for concurrency in (1, 2):
        overhead_at(concurrency)


class PlyCost(NamedTuple):
    """The CPU that a ply takes beside its engine's, and the time that its clock is charged."""

    server_ms: float
    runner_ms: float
    plies: int
    charged_ms: float

    @property
    def total_ms(self) -> float:
        return self.server_ms + self.runner_ms


def ply_cost(plyhall: list[str], concurrency: int, games: int = 60) -> PlyCost:
    """The runner's start-up is included. Its engines are processes of their own, and are not."""
    serve = [*plyhall, *serve_command()[len(PLYHALL) :]]
    with fresh_home() as environment, listening(serve, environment) as server:
        flags = ["--games", str(games), "--tc", "10+0.1", "--concurrency", str(concurrency)]
        command = [*plyhall, "match", "chess", INSTANT, INSTANT, *flags]
        before = cpu_seconds(server.process)
        with psutil.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as runner:
            runner.stdout.read()  # It has exited, but is not reaped, so its times can be read.
            runner_seconds = sum(runner.cpu_times()[:2])
        server_seconds = cpu_seconds(server.process) - before
        records = output(environment, "export", "--format", "jsonl", plyhall=plyhall)
    assert len(records) == games
    charged = [move["seconds"] for game in records for move in game["moves"] if "book" not in move]
    server_ms, runner_ms = (1000 * each / len(charged) for each in (server_seconds, runner_seconds))
    return PlyCost(server_ms, runner_ms, len(charged), 1000 * statistics.median(charged))


def overhead_at(concurrency: int) -> None:
    cost = ply_cost(PLYHALL, concurrency)
    figure = (
        f"{cost.total_ms:.2f} ms of CPU a ply "
        f"(server {cost.server_ms:.2f}, runner {cost.runner_ms:.2f}) over {cost.plies} plies; "
        f"clocks charged {cost.charged_ms:.2f} ms a move"
    )
    what = f"instant engines at concurrency {concurrency}"
    verdict(what, figure, "1.5 ms or less", cost.total_ms <= 1.5)


def fast_clock() -> None:
    with fresh_home() as environment:
        flags = ["--games", "200", "--tc", "1+0.01", "--json"]
        (report,) = output(environment, "match", "chess", "ai", "ai", *flags)
    figure = (
        f"{report['forfeits']} forfeits in {report['games']} games; endings {report['endings']}"
    )
    verdict(
        "ai against ai at 1+0.01", figure, "no time loss or illegal move", not report["forfeits"]
    )


if __name__ == "__main__":
    run_parts("Matches", throughput, overhead, fast_clock)
