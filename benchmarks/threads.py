"""How much sooner two threads reach a depth than one, over positions of the opening book."""

from benchmarks.common import announce, reference_data, verdict
from plyhall_ai.engine import Engine
from plyhall_games.records.positions import read_problems
from plyhall_protocol.jobs import Job, Limits

POSITIONS, DEPTH = 40, 16


def main() -> None:
    announce("Threads")
    problems = list(read_problems(reference_data("chess/book/8moves_v3_1000.epd"), "chess"))
    seconds = {1: 0.0, 2: 0.0}
    for problem in problems[:POSITIONS]:
        for threads in seconds:
            job = Job("chess", problem.position, limits=Limits(depth=DEPTH), threads=threads)
            seconds[threads] += Engine(64).think(job).seconds
    ratio = seconds[1] / seconds[2]
    figure = f"{seconds[1]:.1f} s on one, {seconds[2]:.1f} s on two, ratio {ratio:.2f}"
    verdict(f"{POSITIONS} positions to depth {DEPTH}", figure, "1.4 or more", ratio >= 1.4)


if __name__ == "__main__":
    main()
