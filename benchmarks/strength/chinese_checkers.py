"""Chinese checkers by real matches: against greedy players, and max^n against paranoid."""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

import pyspiel

from benchmarks.common import announce, match_report, verdict
from benchmarks.oracles.checkers import compare_chinese_checkers

GREEDY = f"py:{Path(__file__).parents[1] / 'opponents' / 'greedy_marbles.py'}"
MAXN, PARANOID = "ai:style=maxn", "ai:style=paranoid"
ONE_PLY = "ai:depth=1"


def scores(players: list[str], games: int, movetime: float) -> list[list[float]]:
    """For each game, each player's: 1 for first place and 0 for last. Seats rotate."""
    names = [f"p{index}" for index in range(len(players))]
    named = [f"{player},name={name}" for player, name in zip(players, names, strict=True)]
    flags = ["--games", str(games), "--movetime", str(movetime), "--margin", "5", "--seed", "1"]
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "games.jsonl")
        game = f"chinese-checkers:players={len(players)}"
        match_report(game, *named, *flags, "--concurrency", "1", "--out", str(out))
        records = list(map(json.loads, out.read_text().splitlines()))
    assert len(records) == games and not any(record.get("departures") for record in records)
    return [[each["scores"][each["players"].index(name)] for name in names] for each in records]


def compare_rules(_: argparse.Namespace) -> None:
    for seats, games in ((2, 1400), (3, 400), (4, 140), (6, 60)):
        plies = compare_chinese_checkers(pyspiel, seats, games)
        print(f"{games} random games for {seats} agree with OpenSpiel: {plies:,} plies", flush=True)


def play_greedy(given: argparse.Namespace) -> None:
    def firsts(player: str, opponent: str) -> int:
        results = scores([player, opponent, opponent], given.games, given.movetime)
        return sum(game[0] == 1 for game in results)

    for what, opponent in (("steps", GREEDY), ("our evaluation", ONE_PLY)):
        count = firsts("ai", opponent)
        figure, is_met = f"first in {count} of {given.games}", count >= 0.7 * given.games
        verdict(f"against two one-ply players that judge by {what}", figure, "70% or more", is_met)
    print(f"paranoid against the latter: first in {firsts(PARANOID, ONE_PLY)} of {given.games}")


def compare_styles(given: argparse.Namespace) -> None:
    """Paranoid's share of its races against a max^n player. With three, each style is doubled."""
    three = [[PARANOID, MAXN, MAXN], [PARANOID, PARANOID, MAXN]]
    for tables in (three, [[PARANOID, MAXN] * 2], [[PARANOID, MAXN] * 3]):
        seats = len(tables[0])
        games = max(1, 3 * given.games // (seats * seats * len(tables))) * seats
        shares = [
            _paranoid_share(players, game)
            for players in tables
            for game in scores(players, games, given.movetime)
        ]
        mean, margin = statistics.mean(shares), 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
        what = f"paranoid against max^n, {seats} seats, {len(shares)} games"
        print(f"{what}: {mean:.1%} +/- {margin:.1%}", flush=True)


def _paranoid_share(players: list[str], game: list[float]) -> float:
    wary, trusting = (
        [score for player, score in zip(players, game, strict=True) if player == style]
        for style in (PARANOID, MAXN)
    )
    return statistics.mean((one > other) + (one == other) / 2 for one in wary for other in trusting)


PARTS = {"rules": compare_rules, "greedy": play_greedy, "styles": compare_styles}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, default=60, help="with three seats; fewer with more")
    parser.add_argument("--movetime", type=float, default=0.01)
    given = parser.parse_args()
    announce("Chinese checkers")
    for part in given.only:
        PARTS[part](given)


if __name__ == "__main__":
    main()
