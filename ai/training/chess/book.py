"""Computes the opening book that chess plays from at a limited strength.

Run `python ai/training/chess/book.py`. It takes about four minutes, and can be interrupted and
run again, since it keeps each search in `--cache`.

The book grows from the start position, and the likeliest position is always searched next. A
move is likelier the less it loses. Moves that are too poor for the book to play are followed too,
because a person may play them.
"""

import argparse
import heapq
import json
import math
from pathlib import Path

from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.chess.book import BOOK_FILE, MAX_PLIES, position_key
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import Job, SearchLimits

POSITIONS = 600
MIN_NODES = 400_000
START_NODES = 12_000_000  # Any other position gets a share as great as its likelihood.
MAX_LOSS = 15  # Centipawns that a book move may be worse than the best.
TEMPERATURE = 12  # A move that loses this many centipawns is e times less likely.
FIRST_MOVE_LIKELIHOOD = 0.01  # At least, so that every first move has an answer.

Scores = dict[str, int]


class Searcher:
    """Scores the best moves of a position at full strength, and keeps them in a file."""

    def __init__(self, cache: Path) -> None:
        self._engine, self._cache = Engine(), cache
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.touch()
        self._known: dict[str, Scores] = dict(map(json.loads, cache.read_text().splitlines()))

    def scores(self, key: str, moves: tuple[str, ...], likelihood: float) -> Scores:
        if key not in self._known:
            limits = SearchLimits(nodes=max(MIN_NODES, int(START_NODES * likelihood)))
            lines = 20 if not moves else 6 if len(moves) < 3 else 4
            result = self._engine.search(Job("chess", moves=moves, limits=limits, multi_pv=lines))
            self._known[key] = {line.move: line.score for line in result.best_lines}
            with self._cache.open("a") as file:
                print(json.dumps([key, self._known[key]]), file=file)
        return self._known[key]


def grow(searcher: Searcher, size: int) -> dict[str, str]:
    """Each position's entry: its sound moves, each with its weight and its score."""
    game = load_game("chess")
    book: dict[str, str] = {}
    frontier: list[tuple[float, tuple[str, ...]]] = [(-1, ())]
    while frontier and len(book) < size:
        negated_likelihood, moves = heapq.heappop(frontier)
        key = position_key(game.position_text(state_after(game, None, moves)))
        if key in book:
            continue
        scores = searcher.scores(key, moves, -negated_likelihood)
        losses = {move: max(scores.values()) - score for move, score in scores.items()}
        weights = {move: math.exp(-loss / TEMPERATURE) for move, loss in losses.items()}
        book[key] = ", ".join(
            f"{move} {round(100 * weights[move])} {scores[move]}"
            for move in scores
            if losses[move] <= MAX_LOSS
        )
        for move, weight in weights.items() if len(moves) + 1 < MAX_PLIES else ():
            likelihood = -negated_likelihood * weight / sum(weights.values())
            likelihood = likelihood if moves else max(likelihood, FIRST_MOVE_LIKELIHOOD)
            heapq.heappush(frontier, (-likelihood, (*moves, move)))
    return book


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path("build/chess_book.jsonl"))
    parser.add_argument("--positions", type=int, default=POSITIONS)
    given = parser.parse_args()
    book = grow(Searcher(given.cache), given.positions)
    BOOK_FILE.write_text("".join(f"{key}: {entry}\n" for key, entry in book.items()))


if __name__ == "__main__":
    main()
