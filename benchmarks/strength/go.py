"""Go's playouts on 9x9: their speed beside OpenSpiel's C++ MCTS, and a match with GNU Go."""

import argparse
import json
import statistics
import time
from pathlib import Path
from typing import Any

import pyspiel

from benchmarks.common import announce, match_report, program, verdict
from plyhall_ai.engine.engine import Engine
from plyhall_ai.engine.rating_scales import read_scales
from plyhall_ai.search.mcts.levels import simulations_in
from plyhall_protocol.jobs.job import Job, SearchLimits
from plyhall_protocol.types import FULL_STRENGTH

DEPTH = 11
ROUNDS = 5
# GNU Go would lower its level to keep a clock, so both ends of its range are pinned.
GNU_GO = (
    "--mode gtp --chinese-rules --positional-superko --capture-all-dead "
    "--level 10 --min-level 10 --max-level 10"
)


def our_speed(seed: int) -> float:
    started = time.process_time()
    Engine().search(Job("go", limits=SearchLimits(depth=DEPTH), seed=seed), skill=FULL_STRENGTH)
    return simulations_in(DEPTH) / (time.process_time() - started)


def their_speed(seed: int) -> float:
    game = pyspiel.load_game("go(board_size=9,komi=7.5)")
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2, simulations_in(DEPTH), 1000, False, seed, False)
    started = time.process_time()
    root = bot.mcts_search(game.new_initial_state())
    return float(root.explore_count / (time.process_time() - started))


def speed() -> None:
    pairs = [(our_speed(seed), their_speed(seed)) for seed in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    figure = f"{ours:,.0f} against OpenSpiel's {theirs:,.0f}: {ours / theirs:.2f} times"
    verdict("simulations a second from the empty board", figure, "3 times", ours >= 3 * theirs)


def score_of(name: str, report: Any) -> float:
    return next(float(each["score"]) for each in report["players"] if each["name"] == name)


def match(games: int, out: Path) -> None:
    """Each game begins on the empty board. The margin lets GNU Go take as long as it likes."""
    top = read_scales()["go"].ratings[-1]  # The playouts, with all the time that they are given.
    players = [f"ai:elo={top},name=ai", f"gtp:{program('gnugo')} {GNU_GO}"]
    flags = ["--games", str(games), "--movetime", "0.5", "--margin", "60", "--no-book"]
    report = match_report("go", *players, *flags, "--concurrency", "1", "--out", str(out))
    records = list(map(json.loads, out.read_text().splitlines()))
    for name in ("ai", "gnugo"):
        seconds = [
            move["seconds"]
            for record in records
            for move in record["moves"][record["players"].index(name) :: 2]
        ]
        print(f"{name}: {statistics.mean(seconds):.2f} s a move, {max(seconds):.2f} s at most")
    distinct = len({tuple(move["move"] for move in record["moves"]) for record in records})
    score = score_of("ai", report)
    figure = (
        f"{score:.1%} of {report['games']} games ({distinct} distinct, "
        f"{report['forfeits']} forfeits)"
    )
    is_met = score >= 0.6 and report["games"] >= 60
    verdict("against GNU Go level 10", figure, "60% of 60 games", is_met)


def levels(games: int) -> None:
    """Levels count simulations, so this needs no idle machine."""
    for level in range(1, 7):
        players = [f"ai:level={level + 1}", f"ai:level={level}"]
        flags = ["--games", str(games), "--no-book", "--concurrency", "1"]
        score = score_of(players[0], match_report("go", *players, *flags))
        print(f"level {level + 1} against level {level}: {score:.0%} of {games} games", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="0 measures only the speed")
    parser.add_argument("--out", type=Path, default=Path("build/go-games.jsonl"))
    parser.add_argument("--levels", action="store_true", help="play each level against the next")
    arguments = parser.parse_args()
    announce("Go")
    if arguments.levels:
        levels(arguments.games)
        return
    speed()
    if arguments.games:
        match(arguments.games, arguments.out)


if __name__ == "__main__":
    main()
