"""Each level against the one below: `python -m benchmarks.strength.levels [GAME]`.

Full strength gets a quarter of a second a move, less than it takes against a person. At the bottom
stands a careful beginner, which looks one move ahead for each side and counts the pieces.
"""

import argparse
from pathlib import Path

from benchmarks.common import announce, match_report, score_text, verdict

GAMES = ("chess", "checkers", "connect4")
BEGINNER = f"py:{Path(__file__).parents[1] / 'opponents' / 'careful_beginner.py'}"
GAMES_AT_LEVEL = {2: 100, 3: 100, 4: 100, 5: 100, 6: 60, 7: 40, 8: 30}


def compare(game: str, upper: str, lower: str, games: int, least: float) -> None:
    flags = ["--games", str(games), "--movetime", "0.25", "--margin", "10", "--seed", "1"]
    report = match_report(game, f"{upper},name=upper", lower, *flags)
    ours = next(each for each in report["players"] if each["name"] == "upper")
    what = f"{game}, {'the beginner' if upper == BEGINNER else upper} against {lower}"
    verdict(what, score_text(ours), f"{least:.0%} or more", ours["score"] >= least)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=GAMES)
    parser.add_argument("--levels", type=int, nargs="+", choices=range(1, 9), default=range(1, 9))
    given = parser.parse_args()
    announce("Levels")
    for name in [given.game] if given.game else GAMES:
        for level in given.levels:
            if level == 1:
                compare(name, BEGINNER, "ai:level=1", 60, 0.55)
            else:
                pair = f"ai:level={level}", f"ai:level={level - 1}"
                compare(name, *pair, GAMES_AT_LEVEL[level], 0.65)
