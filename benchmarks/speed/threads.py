"""How much sooner two threads reach a depth than one, beside Stockfish, in the book's positions."""

import time
from collections.abc import Callable

import chess
import chess.engine

from benchmarks.common import announce, program, reference_data, verdict
from plyhall_ai.engine.engine import Engine
from plyhall_games.position_files import read_problems
from plyhall_protocol.jobs.job import Job, SearchLimits

POSITIONS, DEPTHS, TABLE_MEGABYTES = 40, (16, 20), 64

Search = Callable[[str, int, int], tuple[float, int]]
"""Takes a position, a depth and a number of threads. Returns the seconds and the nodes."""


def ours(position: str, depth: int, threads: int) -> tuple[float, int]:
    job = Job("chess", position, limits=SearchLimits(depth=depth), threads=threads)
    result = Engine(TABLE_MEGABYTES).search(job)
    return result.seconds, result.nodes


def stockfish(position: str, depth: int, threads: int) -> tuple[float, int]:
    with chess.engine.SimpleEngine.popen_uci(program("stockfish")) as engine:
        engine.configure({"Threads": threads, "Hash": TABLE_MEGABYTES})
        engine.ping()
        started = time.perf_counter()
        found = engine.analyse(chess.Board(position), chess.engine.Limit(depth=depth))
        return time.perf_counter() - started, found["nodes"]


def compare(search: Search, depth: int) -> tuple[float, str]:
    problems = list(read_problems(reference_data("chess/book/8moves_v3_1000.epd"), "chess"))
    seconds, nodes = {1: 0.0, 2: 0.0}, {1: 0, 2: 0}
    for problem in problems[:POSITIONS]:
        for threads in seconds:
            took, searched = search(problem.position, depth, threads)
            seconds[threads] += took
            nodes[threads] += searched
    ratio = seconds[1] / seconds[2]
    return ratio, (
        f"{seconds[1]:.1f} s on one, {seconds[2]:.1f} s on two, ratio {ratio:.2f}, "
        f"with {ratio * nodes[2] / nodes[1]:.2f} times the nodes a second"
    )


if __name__ == "__main__":
    announce("Threads")
    for depth in DEPTHS:
        ratio, figure = compare(ours, depth)
        verdict(f"{POSITIONS} positions to depth {depth}", figure, "1.4 or more", ratio >= 1.4)
        print(f"  Stockfish: {compare(stockfish, depth)[1]}", flush=True)
