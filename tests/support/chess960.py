"""Chess960 positions in which castling is possible, or only just not."""

import itertools
import random

import chess

SPEC = "chess:variant=960"


def castling_positions():
    """Every placement of king and rooks, for both sides, with a few other pieces strewn nearby."""
    rng = random.Random(960)
    for (left, king, right), extras in itertools.product(
        itertools.combinations(range(8), 3), range(4)
    ):
        board = chess.Board("8/4k3/4p3/8/8/8/8/8 w - - 0 1", chess960=True)
        for square in rng.sample(range(24), extras):
            board.set_piece_at(square, chess.Piece.from_symbol(rng.choice("NRrrbn")))
        for square, letter in ((left, "R"), (king, "K"), (right, "R")):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.castling_rights = chess.BB_SQUARES[left] | chess.BB_SQUARES[right]
        if board.is_valid():
            yield from (board, board.mirror())
