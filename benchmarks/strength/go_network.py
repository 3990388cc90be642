"""The Go network against KataGo, the playouts and a release, and its dead stones beside KataGo's.

Each finished game is added to a file under --out, so the same command goes on where it stopped.
"""

import argparse
import json
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from scipy.stats import binomtest

from benchmarks.common import announce, match_report, verdict
from benchmarks.opponents.katago import KataGo
from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.go import ai
from plyhall_ai.games.go.dead_stones import dead_stones
from plyhall_ai.games.go.network.network_file import shipped_network
from plyhall_ai.search.mcts.levels import simulations_in
from plyhall_games.builtin.go.game import Go
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult
from plyhall_protocol.types import FULL_STRENGTH
from plyhall_protocol.version import VERSION

TARGET_SECONDS = 1
DEAD_STONE_SIZES = (9, 13, 19)

Record = dict[str, Any]


def resumed(path: Path, count: int, make: Callable[[int], Any]) -> list[Any]:
    """The file's records, after adding to them until there are `count`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    records = list(map(json.loads, path.read_text().splitlines()))
    while len(records) < count:
        records.append(make(len(records)))
        with path.open("a") as file:
            print(json.dumps(records[-1]), file=file)
    return records


def search_for_cpu_time(
    engine: Engine, job: Job, seconds: float, skill: int | None = None
) -> SearchResult:
    """Stops the search after so much CPU time, so that a busy machine changes nothing."""
    control, done, deadline = SearchControl(), threading.Event(), time.process_time() + seconds

    def watch() -> None:
        while (left := deadline - time.process_time()) > 0 and not done.wait(left):
            pass
        control.stop()

    threading.Thread(target=watch).start()
    try:
        return engine.search(job, control=control, skill=skill)
    finally:
        done.set()


def play_katago(game: Go, opponent: KataGo, judge: KataGo, seconds: float, number: int) -> Record:
    """One game from the empty board. After two passes, the judge says which stones are dead."""
    engine, seat, moves = Engine(), number % 2, []
    while moves[-2:] != ["pass", "pass"] and len(moves) < 3 * game.size**2:
        if len(moves) % 2 != seat:
            moves.append(opponent.move_after(moves))
            continue
        job = Job(game.spec, None, tuple(moves), seed=number)
        result = search_for_cpu_time(engine, job, seconds)
        if result.resigns:
            return {"won": False, "result": "resigned", "moves": moves}
        moves.append(result.move)
    score = game.score(state_after(game, None, moves), judge.dead_stones(moves))
    return {"won": (score.lead > 0) == (seat == 0), "result": score.result, "moves": moves}


def play_playouts(game: Go, seconds: float, number: int) -> Record:
    """One game from the empty board, to the end of its count. A skill asks for the playouts."""
    engines, seat, moves = (Engine(), Engine()), number % 2, []
    while not game.is_end(state := state_after(game, None, moves)):
        mover, job = game.player(state), Job(game.spec, None, tuple(moves), seed=number)
        skill = None if mover == seat else FULL_STRENGTH
        result = search_for_cpu_time(engines[mover], job, seconds, skill)
        if result.resigns:
            return {"won": mover != seat, "result": "resigned", "moves": moves}
        moves.append(result.move)
    return {
        "won": game.utility(state)[seat] > 0,
        "result": game.score(state).result,
        "moves": moves,
    }


def score_text(wins: int, games: int) -> str:
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    return f"{wins} of {games}, {wins / games:.0%} ({low:.0%} to {high:.0%})"


def summary(games: list[Record]) -> str:
    wins, distinct = sum(each["won"] for each in games), {tuple(each["moves"]) for each in games}
    return f"{score_text(wins, len(games))}; {len(distinct)} distinct games"


def records_file(arguments: argparse.Namespace, opponent: str) -> Path:
    """Its name has all the settings and the network's, so that no two kinds of game are mixed."""
    settings = arguments.size, arguments.rules, arguments.seconds, shipped_network().header.samples
    return Path(arguments.out, "-".join([opponent, *map(str, settings)]) + ".jsonl")


def against_katago(arguments: argparse.Namespace) -> None:
    size, seconds, game = arguments.size, arguments.seconds, game_of(arguments)
    visits = arguments.visits or (16 if size <= 9 else 1)
    with (
        KataGo(arguments.katago, 6, visits, game) as opponent,
        KataGo(arguments.katago, 10, 1, game) as judge,
    ):
        play = partial(play_katago, game, opponent, judge, seconds)
        games = resumed(records_file(arguments, f"katago{visits}"), games_in(arguments), play)
    verdict(
        f"{size}x{size} at {seconds} s, against KataGo's 6-block network at {visits} visits",
        summary(games),
        f"50% of {full_match(size)} games at {TARGET_SECONDS} s",
        2 * sum(each["won"] for each in games) >= len(games) >= full_match(size)
        and seconds <= TARGET_SECONDS,
    )


def against_playouts(arguments: argparse.Namespace) -> None:
    """This decides `MIN_NETWORK_SIZE`, so here the network plays on every board."""
    play = partial(play_playouts, game_of(arguments), arguments.seconds)
    with patch.object(ai, "MIN_NETWORK_SIZE", 0):
        games = resumed(records_file(arguments, "playouts"), games_in(arguments), play)
    print(f"{game_of(arguments).spec} at {arguments.seconds} s, against playouts: {summary(games)}")


def against_release(arguments: argparse.Namespace) -> None:
    """Both sides are timed by the clock, through `plyhall match`."""
    # A PYTHONPATH that names this checkout would have the release's command run our own code.
    version = subprocess.check_output([arguments.release, "--version"], text=True).strip()
    if version.endswith(VERSION):
        raise SystemExit(f"{arguments.release} runs {version}, which is no earlier release")

    def play_pair(number: int) -> Any:
        players = "ai", f"gtp:{arguments.release} gtp --movetime {arguments.seconds},name=release"
        flags = "--games=2", f"--movetime={arguments.seconds}", "--margin=60", f"--seed={number}"
        spec = game_of(arguments).spec
        return match_report(spec, *players, *flags, "--no-book", "--concurrency=1")

    reports = resumed(records_file(arguments, "release"), (games_in(arguments) + 1) // 2, play_pair)
    ours = [player for each in reports for player in each["players"] if player["name"] == "ai"]
    wins, forfeits = sum(each["wins"] for each in ours), sum(each["forfeits"] for each in reports)
    print(f"against {version}: {score_text(wins, 2 * len(reports))}; {forfeits} forfeits")


def game_of(arguments: argparse.Namespace) -> Go:
    return japanese(arguments.size) if arguments.rules == "japanese" else Go(arguments.size)


def full_match(size: int) -> int:
    return 100 if size <= 9 else 40


def games_in(arguments: argparse.Namespace) -> int:
    return int(arguments.games or full_match(arguments.size))


def finished_game(katago: Callable[[int, int], KataGo], number: int) -> Record:
    """KataGo plays itself under Japanese rules, so that it leaves the dead stones on the board."""
    size, moves = DEAD_STONE_SIZES[number % len(DEAD_STONE_SIZES)], []
    while moves[-2:] != ["pass", "pass"]:
        moves.append(katago(6, size).move_after(moves))
    return {"size": size, "moves": moves, "dead": sorted(katago(10, size).dead_stones(moves))}


def japanese(size: int) -> Go:
    return Go(size, 6.5, rules="japanese")


def compare_dead_stones(arguments: argparse.Namespace) -> None:
    with ExitStack() as engines:

        @cache
        def katago(blocks: int, size: int) -> KataGo:
            return engines.enter_context(KataGo(arguments.katago, blocks, 1, japanese(size)))

        path = arguments.out / "finished-games.jsonl"
        games = resumed(path, arguments.games or 100, partial(finished_game, katago))
    print(f"{sum(bool(each['dead']) for each in games)} of {len(games)} games have dead stones")
    proposers = {
        "proposal": dead_stones,
        "playouts": lambda go, end: go.position(end).first_marks(),
    }
    for name, propose in proposers.items():
        winners = sets = 0
        for each in games:
            game = japanese(each["size"])
            state = state_after(game, None, each["moves"])
            ours, theirs = game.score(state, propose(game, state)), game.score(state, each["dead"])
            winners += (ours.lead > 0) == (theirs.lead > 0)
            sets += ours.dead == theirs.dead
        for what, count, target in ("winner", winners, 98), ("exact set", sets, 90):
            is_met = len(games) >= 100 and 100 * count >= target * len(games)
            verdict(f"{name}, KataGo's {what}", f"{count} of {len(games)}", f"{target}%", is_met)


def speed(arguments: argparse.Namespace) -> None:
    for size in DEAD_STONE_SIZES:
        engine, job = Engine(), Job(Go(size).spec, None, ("D4", "F6", "C7", "G3"))
        engine.search(Job(job.game, limits=SearchLimits(depth=1)))
        started = time.process_time()
        engine.search(Job(job.game, None, job.moves, SearchLimits(depth=8)))
        rate = simulations_in(8) / (time.process_time() - started)
        print(f"{size}x{size}: {rate:,.0f} simulations a second")


def main() -> None:
    parts = {
        "katago": against_katago,
        "playouts": against_playouts,
        "release": against_release,
        "dead-stones": compare_dead_stones,
        "speed": speed,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--katago", type=Path, default=Path("build/katago"), help="its prefix")
    parser.add_argument("--release", help="the release's plyhall command")
    parser.add_argument("--size", type=int, choices=range(5, 20), default=9)
    parser.add_argument("--rules", choices=["chinese", "japanese"], default="chinese")
    parser.add_argument("--seconds", type=float, default=float(TARGET_SECONDS), help="a move")
    parser.add_argument("--visits", type=int, help="KataGo's; by default 16 on 9x9 and 1 on 19x19")
    parser.add_argument("--games", type=int, help="in all; by default the target's number")
    parser.add_argument("--out", type=Path, default=Path("build/go-network"))
    arguments = parser.parse_args()
    if arguments.part == "release" and not arguments.release:
        parser.error("name the release's plyhall command with --release")
    announce("The Go network")
    parts[arguments.part](arguments)


if __name__ == "__main__":
    main()
