"""Weak-engine chess games, with Stockfish's score of each position at depth 18.

`python -m benchmarks.review.labels FOLDER` writes a file for each game, and skips those that
exist, so a run can be stopped and resumed.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import msgspec

from benchmarks.common import program, reference_data
from plyhall_ai.engine.engine import Engine
from plyhall_protocol.jobs.job import Job, SearchLimits

GAMES = 50
JUDGE_DEPTH = 18
MATE_SCORE = 100_000
BOOK_PLIES = 8
MAX_PLIES = 120
RESIGN_SCORE = 900
"""A player resigns, as at a club, when it is this far behind after two of its moves running."""


class LabelledGame(msgspec.Struct):
    """A game from the end of its opening, with the judge's opinion of each position."""

    players: list[str]
    position: str
    moves: list[str]
    scores: list[int] = []
    """For White, in centipawns, before each move and after the last."""
    best: list[str | None] = []


def labelled_games(folder: Path) -> Iterator[LabelledGame]:
    folder.mkdir(parents=True, exist_ok=True)
    with chess.engine.SimpleEngine.popen_uci(program("stockfish")) as stockfish:
        stockfish.configure({"Threads": 1, "Hash": 64})
        for number, opening in enumerate(_openings()):
            path = folder / f"{number:02}.json"
            if not path.exists():
                game = _play(stockfish, opening, number)
                _label(stockfish, game)
                path.write_bytes(msgspec.json.encode(game))
            yield msgspec.json.decode(path.read_bytes(), type=LabelledGame)


def _openings() -> list[chess.Board]:
    with reference_data("chess/book/8moves_v3_1000.pgn").open() as book:
        lines = list(iter(lambda: chess.pgn.read_game(book), None))
    return [list(line.mainline())[BOOK_PLIES - 1].board() for line in lines[:: len(lines) // GAMES]]


def _play(stockfish: chess.engine.SimpleEngine, opening: chess.Board, number: int) -> LabelledGame:
    """Stockfish at a club player's `UCI_Elo` meets itself, or in every third game our level 3."""
    elo = random.Random(number).randrange(1400, 2001, 100)
    weakened = {"UCI_LimitStrength": True, "UCI_Elo": elo}
    players = [f"stockfish {elo}"] * 2
    if number % 3 == 2:
        players[number % 2] = "ai:level=3"
    board, ours, behind = chess.Board(opening.fen()), Engine(), [0, 0]
    game = LabelledGame(players, opening.fen(), [])
    while not board.is_game_over(claim_draw=True) and BOOK_PLIES + len(game.moves) < MAX_PLIES:
        seat = int(board.turn == chess.BLACK)
        if players[seat].startswith("ai"):
            limits = SearchLimits(nodes=20_000)
            job = Job("chess", game.position, tuple(game.moves), limits, level=3, seed=number)
            move = chess.Move.from_uci(ours.search(job).move)
        else:
            move = stockfish.play(board, chess.engine.Limit(depth=7), options=weakened).move
        board.push(move)
        game.moves.append(move.uci())
        score = stockfish.analyse(board, chess.engine.Limit(depth=6))["score"]
        is_lost = score.relative.score(mate_score=MATE_SCORE) >= RESIGN_SCORE
        behind[seat] = behind[seat] + 1 if is_lost else 0
        if behind[seat] == 2:
            break
    return game


def _label(stockfish: chess.engine.SimpleEngine, game: LabelledGame) -> None:
    """Goes from the last position to the first with one hash table, as Lichess's analysis does."""
    board = chess.Board(game.position)
    for move in game.moves:
        board.push_uci(move)
    while True:
        found = stockfish.analyse(board, chess.engine.Limit(depth=JUDGE_DEPTH), game=id(game))
        game.scores.insert(0, found["score"].white().score(mate_score=MATE_SCORE))
        game.best.insert(0, found["pv"][0].uci() if found.get("pv") else None)
        if not board.move_stack:
            return
        board.pop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for number, game in enumerate(labelled_games(parser.parse_args().folder), 1):
        print(number, *game.players, f"{len(game.moves)} plies", sep=", ", flush=True)


if __name__ == "__main__":
    main()
