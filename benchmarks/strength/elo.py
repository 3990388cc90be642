"""How true `ai:elo=N` is: `python -m benchmarks.strength.elo stockfish|steps`.

`stockfish` plays chess at 5+0.05 against Stockfish 15.1 at the same `UCI_Elo`, through
`plyhall match`. `steps` plays each rating against the one 200 below it, in this process, with seeds
that the calibration did not use. Every game begins at the start position.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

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
        seat = next(i for i, name in enumerate(game["players"]) if name.endswith("stockfish"))
        depths += [move["depth"] for move in game["moves"][seat::2] if "depth" in move]
    return depths


def step(spec: str, lower: int, count: int, seconds: float) -> None:
    """Plays pairs of games until there are `count`, or they have taken `seconds` of CPU time."""
    players = games.ours(elo=lower + STEP), games.ours(elo=lower)
    adjudicates = read_scales()[spec].skill_at(lower) >= games.MIN_SKILL_TO_ADJUDICATE
    scores: list[float] = []
    deadline = time.process_time() + seconds
    while len(scores) < MIN_GAMES or (len(scores) < count and time.process_time() < deadline):
        seed = FIRST_SEED + 1000 * lower + len(scores)
        scores += [
            games.play(spec, players, seed + seat, adjudicates=adjudicates) for seat in (0, 1)
        ]
    mean, draws = statistics.mean(scores), scores.count(0.5) / len(scores)
    error = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    what = f"{spec}, {lower + STEP} against {lower}"
    figure = f"{mean:.1%} ± {error:.1%} in {len(scores)} games, {draws:.0%} drawn"
    if draws > DRAWING_CEILING:
        print(f"{what}: {figure}  [at the drawing ceiling]", flush=True)
    else:
        verdict(what, figure, "65 to 85%", 0.65 <= mean <= 0.85)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("stockfish", "steps"))
    parser.add_argument("--game", choices=GAMES, help="for steps")
    parser.add_argument("--elo", type=int, nargs="+", help="for steps, the lower of each pair")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each step")
    parser.add_argument("--concurrency", type=int, default=1, help="games at once")
    given = parser.parse_args()
    announce("Strength by rating")
    if given.part == "stockfish":
        for elo in given.elo or games.STOCKFISH_RATINGS:
            against_stockfish(elo, given.games, given.concurrency)
        return
    for spec in [given.game] if given.game else GAMES:
        top = read_scales()[spec].level_ratings[-1]
        for lower in given.elo or range(MIN_ELO, top - STEP + 1, STEP):
            step(spec, lower, given.games, given.seconds)


if __name__ == "__main__":
    main()
