"""What a match costs beside its players, and whether the AI keeps a very fast clock."""

import json
import statistics
import subprocess
import sys
import time
from typing import Any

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


def output(environment: dict[str, str], *arguments: str) -> list[dict[str, Any]]:
    done = subprocess.run([*PLYHALL, *arguments], env=environment, capture_output=True, check=True)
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


def overhead_at(concurrency: int) -> None:
    """The runner's start-up is included. Its engines are processes of their own, and are not."""
    with fresh_home() as environment, listening(serve_command(), environment) as server:
        flags = ["--games", "60", "--tc", "10+0.1", "--concurrency", str(concurrency)]
        command = [*PLYHALL, "match", "chess", INSTANT, INSTANT, *flags]
        before = cpu_seconds(server.process)
        with psutil.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as runner:
            runner.stdout.read()  # It has exited, but is not reaped, so its times can be read.
            runner_seconds = sum(runner.cpu_times()[:2])
        server_seconds = cpu_seconds(server.process) - before
        games = output(environment, "export", "--format", "jsonl")
    charged = [move["seconds"] for game in games for move in game["moves"] if "book" not in move]
    server_ms, runner_ms = (1000 * each / len(charged) for each in (server_seconds, runner_seconds))
    figure = (
        f"{server_ms + runner_ms:.2f} ms of CPU a ply "
        f"(server {server_ms:.2f}, runner {runner_ms:.2f}) over {len(charged)} plies; "
        f"clocks charged {1000 * statistics.median(charged):.2f} ms a move"
    )
    verdict(
        f"instant engines at concurrency {concurrency}",
        figure,
        "1.5 ms or less",
        server_ms + runner_ms <= 1.5,
    )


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
