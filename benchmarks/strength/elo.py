"""How true `ai:elo=N` is: `python -m benchmarks.strength.elo stockfish|depth|steps`.

`stockfish` plays chess at 5+0.05 against Stockfish 15.1 at the same `UCI_Elo`, through
`plyhall match`. `depth` gives Stockfish a fixed depth instead, and `steps` plays each rating
against the one 200 below it. Those two run in this process, with seeds that the calibration did
not use. Every game begins at the start position.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess.engine

from ai.training.ratings import games
from benchmarks.common import announce, match_report, program, score_text, verdict
from plyhall_ai.engine.rating_scales import read_scales
from plyhall_protocol.types import MIN_ELO

GAMES = ("chess", "checkers", "connect4", "go")
STEP = 200
FIRST_SEED = 10**9
MIN_GAMES = 10
STALL_SECONDS = 2  # A busy machine must not decide a game. Neither player is told of this margin.
DRAWING_CEILING = 0.5  # The share of draws above which no difference in skill can show in full.


def against_stockfish(elo: int, count: int, concurrency: int) -> None:
    options = ["UCI_LimitStrength=true", f"UCI_Elo={elo}", "Threads=1"]
    peer = ",option.".join([f"uci:{program('stockfish')},name=stockfish", *options])
    flags = ["--tc=5+0.05", f"--games={count}", f"--concurrency={concurrency}", "--no-book"]
    flags.append(f"--margin={STALL_SECONDS}")
    with tempfile.TemporaryDirectory() as folder:
        records = Path(folder, "games.jsonl")
        report = match_report("chess", f"ai:elo={elo},name=ours", peer, *flags, f"--out={records}")
        depths = _stockfish_depths(records)
    ours = next(each for each in report["players"] if each["name"] == "ours")
    needed = games.deciding_depth(elo)
    reached = sum(depth >= needed for depth in depths) / len(depths)
    figure = (
        f"{score_text(ours)}, {report['forfeits']} forfeits; Stockfish's median depth was "
        f"{statistics.median(depths):g}, and it reached {needed} in {reached:.0%} of its moves"
    )
    met = 0.35 <= ours["score"] <= 0.65 and count >= 200
    verdict(f"elo={elo} against Stockfish", figure, "35 to 65% in 200 games", met)


def _stockfish_depths(records: Path) -> list[int]:
    depths = []
    for game in map(json.loads, records.read_text().splitlines()):
        seat = game["players"].index("stockfish")
        depths += [move["depth"] for move in game["moves"][seat::2] if "depth" in move]
    return depths


def against_fixed_depth(elo: int, count: int, seconds: float) -> None:
    """The same match without clocks, which a busy machine cannot change."""
    with chess.engine.SimpleEngine.popen_uci(program("stockfish"), timeout=None) as engine:

        def play(seed: int) -> float:
            return games.play("chess", (games.ours(elo=elo), games.stockfish(engine, elo)), seed)

        scores = _scores(play, elo, count, seconds)
    print(f"elo={elo} against Stockfish at a fixed depth: {_summary(scores)}", flush=True)


def step(spec: str, lower: int, count: int, seconds: float) -> None:
    players = games.ours(elo=lower + STEP), games.ours(elo=lower)
    adjudicates = read_scales()[spec].skill_at(lower) >= games.MIN_SKILL_TO_ADJUDICATE
    play = partial(games.play, spec, players, adjudicates=adjudicates)
    scores, what = _scores(play, lower, count, seconds), f"{spec}, {lower + STEP} against {lower}"
    if scores.count(0.5) > DRAWING_CEILING * len(scores):
        print(f"{what}: {_summary(scores)}  [at the drawing ceiling]", flush=True)
    else:
        verdict(what, _summary(scores), "65 to 85%", 0.65 <= statistics.mean(scores) <= 0.85)


def _scores(play: Callable[[int], float], elo: int, count: int, seconds: float) -> list[float]:
    """Plays pairs of games until there are `count`, or they have taken `seconds`."""
    scores: list[float] = []
    deadline = time.monotonic() + seconds
    while len(scores) < MIN_GAMES or (len(scores) < count and time.monotonic() < deadline):
        seed = FIRST_SEED + 1000 * elo + len(scores)
        scores += [play(seed), play(seed + 1)]
    return scores


def _summary(scores: list[float]) -> str:
    error = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    drawn = scores.count(0.5) / len(scores)
    return f"{statistics.mean(scores):.1%} ± {error:.1%} in {len(scores)} games, {drawn:.0%} drawn"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("stockfish", "depth", "steps"))
    parser.add_argument("--game", choices=GAMES, help="for steps")
    parser.add_argument("--elo", type=int, nargs="+", help="for steps, the lower of each pair")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument(
        "--seconds", type=float, default=600, help="for each pairing of depth or steps"
    )
    parser.add_argument("--concurrency", type=int, default=1, help="games at once")
    given = parser.parse_args()
    announce("Strength by rating")
    if given.part != "steps":
        for elo in given.elo or games.STOCKFISH_RATINGS:
            if given.part == "depth":
                against_fixed_depth(elo, given.games, given.seconds)
            else:
                against_stockfish(elo, given.games, given.concurrency)
        return
    for spec in [given.game] if given.game else GAMES:
        top = read_scales()[spec].level_ratings[-1]
        for lower in given.elo or range(MIN_ELO, top - STEP + 1, STEP):
            step(spec, lower, given.games, given.seconds)


if __name__ == "__main__":
    main()
