"""Checks SAN against python-chess, on every legal move of random games and of the games in files.

python -m benchmarks.oracles.san [--games N] [FILE.pgn]...
"""

import argparse
import random
from pathlib import Path

import chess

from plyhall_games.builtin.chess import san
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import InvalidMove
from plyhall_games.record_formats import PlayedRecord, read_games


def check_position(board: chess.Board) -> int:
    """Writes and reads each legal move, and reads it again with its origin left out."""
    game = load_game("chess:variant=960" if board.chess960 else "chess")
    position = game.position(game.parse_position(board.fen()))
    for move in board.legal_moves:
        uci, text = board.uci(move), board.san(move)
        assert san.from_uci(position, uci) == text, (board.fen(), uci)
        assert san.to_uci(position, text) == san.to_uci(position, board.lan(move)) == uci
        short = board.piece_at(move.from_square).symbol().upper().strip("P") + uci[2:4]
        try:
            theirs = board.uci(board.parse_san(short))
        except ValueError:
            theirs = None
        try:
            ours = san.to_uci(position, short)
        except InvalidMove:
            ours = None
        assert ours == theirs, (board.fen(), short, ours, theirs)
    return board.legal_moves.count()


def check_random_games(games: int, seed: int) -> int:
    """Every other game is of Chess960. Returns how many moves were checked."""
    generator, checked = random.Random(seed), 0
    for number in range(games):
        board = (
            chess.Board.from_chess960_pos(generator.randrange(960)) if number % 2 else chess.Board()
        )
        while board.ply() < 200 and (moves := list(board.legal_moves)):
            checked += check_position(board)
            board.push(generator.choice(list(board.generate_castling_moves()) or moves))
    return checked


def check_file(path: Path) -> int:
    checked = 0
    for played in read_games(path):
        if isinstance(played, PlayedRecord):
            game = load_game(played.record.game)
            for step in played.steps:
                board = chess.Board(game.position_text(step.state), chess960=game.is_chess960)
                checked += check_position(board)
    return checked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    print(f"random games: {check_random_games(arguments.games, seed=0):,} moves agree")
    print(f"files: {sum(map(check_file, arguments.files)):,} moves agree")


if __name__ == "__main__":
    main()
