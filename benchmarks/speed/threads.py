"""How much sooner two threads reach a depth than one, over positions of the opening book."""

from benchmarks.common import announce, reference_data, verdict
from plyhall_ai.engine.engine import Engine
from plyhall_games.position_files import read_problems
from plyhall_protocol.jobs.job import Job, SearchLimits

POSITIONS, DEPTHS = 40, (16, 20)


def compare(depth: int) -> None:
    problems = list(read_problems(reference_data("chess/book/8moves_v3_1000.epd"), "chess"))
    seconds = {1: 0.0, 2: 0.0}
    for problem in problems[:POSITIONS]:
        for threads in seconds:
            job = Job("chess", problem.position, limits=SearchLimits(depth=depth), threads=threads)
            seconds[threads] += Engine(64).search(job).seconds
    ratio = seconds[1] / seconds[2]
    figure = f"{seconds[1]:.1f} s on one, {seconds[2]:.1f} s on two, ratio {ratio:.2f}"
    verdict(f"{POSITIONS} positions to depth {depth}", figure, "1.4 or more", ratio >= 1.4)


if __name__ == "__main__":
    announce("Threads")
    for depth in DEPTHS:
        compare(depth)
