"""Backgammon: a match against GNU Backgammon, the opening plays, and what pruning saves."""

import argparse
import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchmarks.common import announce, match_report, program, verdict
from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.backgammon.position import BackgammonStochasticPosition
from plyhall_ai.search.expectimax.iterative_deepening import RootMoves
from plyhall_ai.search.expectimax.search import ExpectimaxSearch
from plyhall_games.builtin.backgammon.state import State
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import Job, SearchLimits
from plyhall_protocol.types import FULL_STRENGTH

SECONDS_PER_MOVE = 0.05
GNUBG = f"py:{Path(__file__).parents[1] / 'opponents' / 'gnubg_bot.py'}"
UNDISPUTED = {"31": "8/5 6/5", "42": "8/4 6/4", "53": "8/3 6/3", "61": "13/7 8/7", "65": "24/13"}
PRUNINGS = {"none": (False, False), "Star1": (True, False), "Star2": (True, True)}


def first_standing(player: str, opponent: str, games: int, *flags: str) -> dict[str, Any]:
    terms = "--games", str(games), "--mirror-dice", *flags
    report = match_report("backgammon", player, opponent, *terms)
    assert report["games"] == games and not report["forfeits"], report
    standing: dict[str, Any] = report["players"][0]
    return standing


def summary(standing: dict[str, Any]) -> str:
    return (
        f"won {standing['score']:.1%}, Elo {standing['elo']:+.0f} "
        f"[{standing['elo_low']}, {standing['elo_high']}], "
        f"{standing['utility']:+.3f} +/- {standing['utility_error']} points a game"
    )


def against_gnubg(games: int) -> None:
    program("gnubg")
    # The margin is for gnubg's start, which falls in its first move. The AI does not use it.
    ours = first_standing("ai", GNUBG, games, "--movetime", str(SECONDS_PER_MOVE), "--margin", "10")
    what = f"{games} games against GNU Backgammon at 0 ply"
    verdict(what, summary(ours), "45% or more", ours["score"] >= 0.45)


def levels(games: int) -> None:
    for lower, higher in pairwise(range(1, FULL_STRENGTH)):
        standing = first_standing(f"ai:level={higher}", f"ai:level={lower}", games)
        print(f"Level {higher} against level {lower}: {summary(standing)}", flush=True)


def opening_plays() -> None:
    engine, limits = Engine(), SearchLimits(SECONDS_PER_MOVE, SECONDS_PER_MOVE)
    engine.search(
        Job("backgammon", moves=("21",), limits=SearchLimits(depth=1))
    )  # Loads the network.
    played = {
        roll: engine.search(Job("backgammon", moves=(roll,), limits=limits)).move
        for roll in UNDISPUTED
    }
    figure = ", ".join(f"{roll}: {play}" for roll, play in played.items())
    verdict("Opening plays", figure, "the five undisputed ones", played == UNDISPUTED)


def self_play_positions() -> Iterator[State]:
    """Those with a choice, from seeded games that the network plays against itself."""
    game, engine, dice = load_game("backgammon"), Engine(), random.Random(1)
    while True:
        state = game.initial_state()
        while not game.is_end(state):
            if game.player(state) == CHANCE:
                odds = list(map(float, game.probabilities(state)))
                (move,) = dice.choices(game.actions(state), odds)
            else:
                if len(game.actions(state)) > 1:
                    yield state
                job = Job("backgammon", game.position_text(state), limits=SearchLimits(depth=1))
                move = engine.search(job).move
            state = game.successor(state, move)


def nodes_and_value(state: State, depth: int, star1: bool, star2: bool) -> tuple[int, float]:
    """Of every move, with no shortlist, and with the shallower searches that order them."""
    tree, control = BackgammonStochasticPosition(state), SearchControl()
    search = ExpectimaxSearch(tree, control, star1=star1, star2=star2)
    root_moves = RootMoves(
        search, control, state.seat, dict.fromkeys(range(len(tree.choices())), 0)
    )
    *_, last = map(root_moves.search_to_depth, range(1, depth + 1))
    assert last is not None
    return control.nodes, last.value


def pruning(count: int) -> None:
    stream = self_play_positions()
    positions = [[next(stream) for _ in range(7)][-1] for _ in range(count)]
    for depth in (2, 3):
        results = {
            name: [nodes_and_value(state, depth, *switches) for state in positions]
            for name, switches in PRUNINGS.items()
        }
        for outcomes in zip(*results.values(), strict=True):
            values = [value for _, value in outcomes]
            assert max(values) - min(values) < 1e-6, values
        totals = {name: sum(nodes for nodes, _ in each) for name, each in results.items()}
        figures = [
            f"{name} {n:,} ({1 - n / totals['none']:.1%} saved)" for name, n in totals.items()
        ]
        print(f"Nodes to depth {depth} in {count} positions: {', '.join(figures)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="against GNU Backgammon")
    parser.add_argument("--positions", type=int, default=20, help="to count nodes in")
    parser.add_argument("--level-games", type=int, default=0, help="between neighbouring levels")
    given = parser.parse_args()
    announce("Backgammon")
    opening_plays()
    if given.positions:
        pruning(given.positions)
    if given.games:
        against_gnubg(given.games)
    if given.level_games:
        levels(given.level_games)


if __name__ == "__main__":
    main()
