"""The review's marks beside Stockfish's at depth 18: `python -m benchmarks.review.agreement`.

Stockfish's scores become marks by Lichess's formula. The review is limited by nodes, so that the
machine's load cannot change it, and must stay within 0.2 s of CPU time for each move.
"""

import argparse
import asyncio
import itertools
import math
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import announce, verdict
from benchmarks.review.labels import GAMES, LabelledGame, labelled_games
from plyhall_ai.engine.engine import Engine
from plyhall_games.catalog import load_game
from plyhall_games.record_formats import steps
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record
from plyhall_protocol.client.reviews import Mark
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult
from plyhall_server.review.accuracy import mark_for
from plyhall_server.review.analyst import Analyst
from plyhall_server.review.judge import Judge
from plyhall_server.review.records import finished_game

SECONDS_PER_MOVE = 0.2
MARKS: tuple[Mark | None, ...] = (None, "inaccuracy", "mistake", "blunder")
_LICHESS_SLOPE = 0.00368208
_MAX_CENTIPAWNS = 1000


def stockfish_marks(game: LabelledGame) -> Iterator[Mark | None]:
    """Every game begins with White to move."""
    bounded = (max(-_MAX_CENTIPAWNS, min(score, _MAX_CENTIPAWNS)) for score in game.scores)
    chances = [1 / (1 + math.exp(-_LICHESS_SLOPE * score)) for score in bounded]
    for index, move in enumerate(game.moves):
        loss = (chances[index] - chances[index + 1]) * (-1 if index % 2 else 1)
        yield None if move == game.best[index] else mark_for(loss)


async def our_marks(game: LabelledGame, engine: Engine, nodes: int) -> list[Mark | None]:
    async def search(job: Job) -> SearchResult:
        return engine.search(job)

    plies = list(map(Ply, game.moves))
    record = Record(
        format=RECORD_FORMAT, game="chess", players=game.players, moves=plies, start=game.position
    )
    finished = finished_game(load_game("chess"), record, steps(record))
    judge = Judge(finished, Analyst(search, SearchLimits(nodes=nodes)))
    return [move.mark async for move in judge.review()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labels", type=Path, default=Path("build/review"), help="their cache")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--nodes", type=int, default=170_000, help="for each search")
    settings = parser.parse_args()
    announce("The review beside Stockfish")
    games = list(itertools.islice(labelled_games(settings.labels), settings.games))
    counts: Counter[tuple[Mark | None, Mark | None]] = Counter()
    engine, started = Engine(), time.process_time()
    for game in games:
        ours = asyncio.run(our_marks(game, engine, settings.nodes))
        counts.update(zip(stockfish_marks(game), ours, strict=True))
    seconds = (time.process_time() - started) / counts.total()
    print(f"{len(games)} games, {counts.total()} moves, {seconds:.3f} s of CPU time for each")
    print(f"{'Stockfish / ours':16}", *(f"{mark or 'fine':>10}" for mark in MARKS))
    for theirs in MARKS:
        print(f"{theirs or 'fine':16}", *(f"{counts[theirs, mark]:10}" for mark in MARKS))

    is_fair = seconds <= SECONDS_PER_MOVE and len(games) == GAMES
    found = counts["blunder", "mistake"] + counts["blunder", "blunder"]
    total = sum(counts["blunder", mark] for mark in MARKS)
    figure = f"{found} of {total} ({found / total:.1%})"
    verdict("its blunders that we mark", figure, "90%", is_fair and found >= 0.9 * total)
    wrong, total = counts[None, "blunder"], sum(counts[mark, "blunder"] for mark in MARKS)
    figure = f"{wrong} of {total} ({wrong / total:.1%})"
    verdict("our blunders that it finds fine", figure, "5%", is_fair and wrong <= 0.05 * total)


if __name__ == "__main__":
    main()
