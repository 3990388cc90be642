"""Backgammon's error rate in seven-point matches, as GNU Backgammon and Open Sage judge it.

The AI plays White against level 7, and only White is judged. Each match and each judgement is
kept in a folder, so a run resumes.
"""

import argparse
import math
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from benchmarks.common import announce, verdict
from benchmarks.strength.backgammon_judges import Errors, by_bgsage, by_gnubg
from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.registry import ai_for
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE
from plyhall_games.core.scores import scores_of
from plyhall_games.record_formats import choose_format
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult
from plyhall_protocol.types import FULL_STRENGTH

SPEC = "backgammon:match=7"
SECONDS_PER_MOVE = 0.5
OPPONENT_LEVEL = 7
TARGET = 1.2

_Kept = TypeVar("_Kept")


class ProcessorClock(SearchControl):
    """Counts processor time, so that other work on the machine does not change a result."""

    def __init__(self) -> None:
        super().__init__()
        self._began = time.process_time()

    def elapsed(self) -> float:
        return time.process_time() - self._began


def search_in_processor_time(engine: Engine, job: Job) -> SearchResult:
    clock = ProcessorClock()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(engine.search, job, control=clock)
        while not search.done() and (left := SECONDS_PER_MOVE - clock.elapsed()) > 0:
            wait([search], left)
        clock.stop()
        return search.result()


def play_match(seed: int, level: int) -> Record:
    game, engine, dice = load_game(SPEC), Engine(), random.Random(seed)
    ai_for(game).warm_up()
    limits = SearchLimits(SECONDS_PER_MOVE, SECONDS_PER_MOVE)
    state, plies = game.initial_state(), []
    while not game.is_end(state):
        if game.player(state) == CHANCE:
            odds = list(map(float, game.probabilities(state)))
            ply = Ply(*dice.choices(game.actions(state), odds))
        else:
            is_judged = game.player(state) == 0
            job = Job(SPEC, game.position_text(state), limits=limits, seed=len(plies))
            job = replace(job, level=level if is_judged else OPPONENT_LEVEL)
            result = search_in_processor_time(engine, job)
            ply = Ply(
                result.move, seconds=result.seconds, depth=result.depth if is_judged else None
            )
        plies.append(ply)
        state = game.successor(state, ply.move)
    return Record(
        format=RECORD_FORMAT,
        game=SPEC,
        players=list(game.facts.seats),
        moves=plies,
        scores=list(scores_of(game.utility(state))),
        utilities=list(game.utility(state)),
        reason=game.end_reason(state),
    )


def kept(path: Path, kind: type[_Kept], make: Callable[[], _Kept]) -> _Kept:
    if not path.exists():
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(msgspec.json.encode(make()))
        unfinished.replace(path)
    return msgspec.json.decode(path.read_bytes(), type=kind)


def judged(judge: str, record: Record, stem: Path) -> Errors:
    if judge == "bgsage":
        return by_bgsage(record)
    match_file = stem.with_suffix(".mat")
    match_file.write_text(choose_format(SPEC, "mat").begin_file()(record), encoding="utf-8")
    return by_gnubg(match_file)


def rating(matches: list[Errors]) -> tuple[float, str]:
    """PR, and the text that gives it with its 95% interval and its two parts."""
    losses = [500 * (each.lost_by_plays + each.lost_by_cube) for each in matches]
    counts = [each.plays + each.cube_decisions for each in matches]
    overall = sum(losses) / sum(counts)
    residuals = [loss - overall * count for loss, count in zip(losses, counts, strict=True)]
    spread = statistics.stdev(residuals) if len(matches) > 1 else math.nan
    error = 1.96 * spread * math.sqrt(len(matches)) / sum(counts)
    total = Errors(*map(sum, zip(*map(astuple, matches), strict=True)))
    return overall, (
        f"PR {overall:.2f} +/- {error:.2f} "
        f"({500 * total.lost_by_plays / total.plays:.2f} in {total.plays} plays, "
        f"{500 * total.lost_by_cube / total.cube_decisions:.2f} "
        f"in {total.cube_decisions} cube decisions)"
    )


def effort(records: list[Record]) -> str:
    moves = [ply for record in records for ply in record.moves if ply.depth]
    depths = sorted(Counter(ply.depth for ply in moves).items())
    return (
        f"{len(moves)} moves, {statistics.fmean(ply.seconds for ply in moves):.3f} s of processor "
        f"time each and {max(ply.seconds for ply in moves):.3f} s at most; "
        f"depths {', '.join(f'{depth}: {count}' for depth, count in depths)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="for the matches; use a new one for a new AI")
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--level", type=int, default=FULL_STRENGTH)
    judges = ["gnubg", "bgsage"]
    parser.add_argument("--judges", nargs="*", choices=judges, default=judges)
    given = parser.parse_args()
    announce("Backgammon matches")
    given.folder.mkdir(parents=True, exist_ok=True)
    records = {}
    for seed in range(given.first_seed, given.first_seed + given.matches):
        stem = given.folder / f"level{given.level}-match{seed}"
        records[stem] = kept(
            stem.with_suffix(".jsonl"), Record, partial(play_match, seed, given.level)
        )
    print(effort(list(records.values())), flush=True)
    for judge in given.judges:
        matches = [
            kept(stem.with_suffix(f".{judge}.json"), Errors, partial(judged, judge, record, stem))
            for stem, record in records.items()
        ]
        overall, figure = rating(matches)
        what = f"{len(matches)} matches, judged by {judge}"
        if judge == "gnubg" and given.level == FULL_STRENGTH:
            verdict(what, figure, f"{TARGET} or less", overall <= TARGET)
        else:
            print(f"{what}: {figure}", flush=True)


if __name__ == "__main__":
    main()
