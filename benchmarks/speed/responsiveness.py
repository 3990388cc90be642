"""How closely a search keeps its deadline, how soon a board appears, and what a worker weighs."""

import asyncio
import random
import statistics
import subprocess
import time

import psutil

from benchmarks.common import MEGABYTE, PLYHALL, announce, fresh_home, percentile, verdict
from benchmarks.speed.search import CONNECT4_POSITIONS, POSITIONS
from plyhall_ai.workers.local.pool import Pool
from plyhall_protocol.jobs.job import DEFAULT_TABLE_MEGABYTES, Job, SearchLimits

SEARCHES, STARTS = 600, 7


async def measure_pool() -> None:
    """Times each job from its submission to its result, including the trip between processes."""
    rng, overruns = random.Random(1), []
    positions = [("chess", fen) for fen in POSITIONS] + [
        ("connect4", p) for p in CONNECT4_POSITIONS
    ]
    async with Pool(1) as pool:
        await pool.run(Job("chess", limits=SearchLimits(seconds=3)))
        for _ in range(SEARCHES):
            seconds, started = rng.uniform(0.005, 0.1), time.perf_counter()
            await pool.run(Job(*rng.choice(positions), limits=SearchLimits(seconds=seconds)))
            overruns.append(1000 * (time.perf_counter() - started - seconds))
        resident = psutil.Process(pool.process_ids[0]).memory_info().rss
    late = percentile(overruns, 0.99)
    figure = f"p99 {late:.2f} ms, worst {max(overruns):.2f} ms, of {SEARCHES}"
    verdict("past the deadline", figure, "p99 within 5 ms", late <= 5)
    beside = (resident - DEFAULT_TABLE_MEGABYTES * 2**20) / MEGABYTE
    verdict("worker beside its full table", f"{beside:.0f} MB", "60 MB or less", beside <= 60)


def seconds_to_first_board(environment: dict[str, str]) -> float:
    started = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PLYHALL, "play", "chess"], env=environment, text=True, **pipes) as play:
        next(line for line in play.stdout if "a b c d e f g h" in line)
        seconds = time.perf_counter() - started
        play.communicate("")
    return seconds


def main() -> None:
    announce("Responsiveness")
    asyncio.run(measure_pool())
    cold, warm = [], []
    for _ in range(STARTS):
        with fresh_home() as environment:
            cold.append(seconds_to_first_board(environment))
            warm.append(seconds_to_first_board(environment))
    figure = (
        f"median {statistics.median(cold):.2f} s, worst {max(cold):.2f} s from an empty home; "
        f"{statistics.median(warm):.2f} s with the server up"
    )
    verdict("first board", figure, "1.5 s or less", max(cold) <= 1.5)


if __name__ == "__main__":
    main()
