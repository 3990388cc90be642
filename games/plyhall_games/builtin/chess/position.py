"""A chess position with its history, and the rules that end a game.

Making a move copies the board, so unmaking one is a step back in the stack.
"""

from __future__ import annotations

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess import make_move
from cython.cimports.plyhall_games.builtin.chess.attacks import attackers, piece_attacks
from cython.cimports.plyhall_games.builtin.chess.board import FIFTY_MOVES, Board
from cython.cimports.plyhall_games.builtin.chess.mating_material import lacks_mating_material
from cython.cimports.plyhall_games.builtin.chess.movegen import generate_moves
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, MAX_MOVES, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import bit, hash64
from cython.cimports.plyhall_games.core.position import Position

from plyhall_games.builtin.chess.fen import PIECE_LETTERS, SQUARE_NAMES, Setup

_LETTERS = cython.declare(bytes, PIECE_LETTERS.encode())
# Each text is built once: the server lists the legal moves of every turn.
_move_texts = cython.declare(list, [None] * (1 << 15))


class ChessPosition(Position):
    def __init__(self, source: bytes | Setup) -> None:
        self.board: Any = self.boards
        self.key_count = 0
        if isinstance(source, bytes):
            _restore(self, source)
        else:
            _arrange(self.board, source)

    def snapshot(self) -> bytes:
        recent: i32 = min(self.board.repeatable, FIFTY_MOVES)
        board: bytes = cython.cast(cython.p_char, self.board)[: cython.sizeof(Board)]
        keys: bytes = cython.cast(cython.p_char, self.keys + self.key_count - recent)[: 8 * recent]
        return board + keys

    def generate(self, moves: cython.p_int) -> i32:
        return generate_moves(self.board, moves, chess.ALL_MOVES)

    def push(self) -> cython.void:
        self.keys[self.key_count] = self.board.key
        self.key_count += 1
        self.board[1] = self.board[0]
        self.board += 1

    def make(self, move: i32) -> i32:
        self.push()
        make_move.apply_move(self.board, move)
        return 0

    def make_null_move(self) -> cython.void:
        self.push()
        make_move.apply_null_move(self.board)

    def unmake(self) -> i32:
        self.key_count -= 1
        self.board -= 1
        return 0

    def plies_made(self) -> int:
        return self.board - self.boards

    def key(self) -> u64:
        """The Zobrist key, mixed with the fifty-move counter once that affects the score."""
        if self.board.halfmoves < 16:
            return self.board.key
        return self.board.key ^ hash64(self.board.halfmoves // 8)

    def key_after(self, move: i32) -> u64:
        return make_move.key_after(self.board, move)

    def side_to_move(self) -> i32:
        return self.board.side

    def outcome(self) -> i32:
        if self.board.halfmoves >= FIFTY_MOVES:
            # Mate on the hundredth half-move is still mate.
            return DRAWN if self.has_moves() else self.outcome_without_moves()
        if self.is_dead() or self.earlier_occurrences(FIFTY_MOVES) >= 2:
            return DRAWN
        return ONGOING

    def outcome_without_moves(self) -> i32:
        return LOST if self.board.checkers else DRAWN

    def repeats_within(self, plies: i32) -> cython.bint:
        return self.earlier_occurrences(plies) > 0

    def earlier_occurrences(self, plies: i32) -> i32:
        count: i32 = 0
        ago: i32
        for ago in range(4, min(plies, self.board.repeatable, self.key_count) + 1, 2):
            count += self.keys[self.key_count - ago] == self.board.key
        return count

    def has_moves(self) -> cython.bint:
        board: pointer[Board] = self.board
        occupied: u64 = chess.occupancy(board)
        # Nearly always, some pawn that the king cannot see, and so is not pinned, can advance.
        in_sight: u64 = piece_attacks(chess.QUEEN, chess.king_square(board, board.side), occupied)
        pawns: u64 = chess.pieces(board, board.side, chess.PAWN) & ~in_sight
        if not board.checkers and chess.forward(pawns, board.side) & ~occupied:
            return True
        moves = cython.declare(cython.int[MAX_MOVES])
        return generate_moves(board, moves, chess.ALL_MOVES) > 0

    def is_dead(self) -> cython.bint:
        return lacks_mating_material(self.board, chess.WHITE) and lacks_mating_material(
            self.board, chess.BLACK
        )

    def move_text(self, move: i32) -> str:
        if chess.move_type_of(move) == chess.CASTLING and self.board.is_chess960:
            # The king's own squares could spell an ordinary move, so it "takes" its rook.
            rook: i32 = chess.castling_rook_origin(self.board, chess.target_of(move))
            move = chess.new_move(chess.origin_of(move), rook, chess.ORDINARY)
        if _move_texts[move] is None:
            text = SQUARE_NAMES[chess.origin_of(move)] + SQUARE_NAMES[chess.target_of(move)]
            if chess.is_promotion(move):
                text += PIECE_LETTERS[chess.move_type_of(move)].lower()
            _move_texts[move] = text
        return _move_texts[move]

    def is_check(self) -> bool:
        return self.board.checkers != 0

    def can_capture_king(self) -> bool:
        """Whether the side that is not to move is in check, which no game can reach."""
        board: pointer[Board] = self.board
        king: i32 = chess.king_square(board, board.side ^ 1)
        return attackers(board, king, chess.occupancy(board)) & board.of_side[board.side] != 0

    def end_reason(self) -> str:
        if not self.has_moves():
            return "checkmate" if self.board.checkers else "stalemate"
        if self.is_dead():
            return "insufficient material"
        return "fifty moves" if self.board.halfmoves >= FIFTY_MOVES else "threefold repetition"

    def setup(self) -> Setup:
        board: pointer[Board] = self.board
        letters = cython.declare(cython.uchar[64])
        square: i32
        for square in range(64):
            black: cython.bint = board.of_side[chess.BLACK] & bit(square) != 0
            letters[square] = _LETTERS[board.kind_at[square] + 7 * black]
        squares: str = cython.cast(cython.p_char, letters)[:64].decode("ascii")
        rooks = {}
        right: i32
        for right in range(4):
            if board.castling >> right & 1:
                rooks[right] = board.castling_rooks[right]
        return Setup(
            squares,
            board.side,
            rooks,
            board.en_passant,
            board.halfmoves,
            board.fullmove,
            board.is_chess960 != 0,
        )


@cython.cfunc
def _restore(position: ChessPosition, snapshot: bytes) -> None:
    key_bytes: i32 = len(snapshot) - cython.sizeof(Board)
    if not 0 <= key_bytes <= 8 * FIFTY_MOVES:
        raise ValueError("not a snapshot of chess")
    data: cython.p_char = snapshot
    memcpy(position.board, data, cython.sizeof(Board))
    memcpy(position.keys, data + cython.sizeof(Board), key_bytes)
    position.key_count = key_bytes // 8


@cython.cfunc
def _arrange(board: pointer[Board], setup: Setup) -> None:
    for square, letter in enumerate(setup.squares):
        side, kind = divmod(PIECE_LETTERS.index(letter), 7)
        if kind:
            make_move.toggle_piece(board, side, kind, square)
    rights: i32 = 0
    for right, rook in setup.castling_rooks.items():
        board.castling_rooks[right] = rook
        rights |= 1 << right
    board.is_chess960 = setup.is_chess960
    make_move.set_turn(board, setup.side, rights, setup.en_passant)
    board.halfmoves = setup.halfmoves
    board.fullmove = setup.fullmove
