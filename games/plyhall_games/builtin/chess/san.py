"""Reads and writes Standard Algebraic Notation (SAN) on a compiled position.

A draw by repetition or by the fifty-move rule is not consulted, as games in files go on past one.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.builtin.chess.make_move import apply_move
from cython.cimports.plyhall_games.builtin.chess.movegen import generate_moves, generate_moves_to
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES, MAX_PLY, NO_MOVE, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import bit

from plyhall_games.builtin.chess.fen import PIECE_LETTERS, SQUARE_NAMES
from plyhall_games.builtin.chess.san_patterns import MAX_MOVE_LENGTH, Pattern, patterns
from plyhall_games.core.errors import AmbiguousMove, IllegalMove, MalformedMove, quoted

_AMBIGUOUS = cython.declare(cython.int, -2)


def to_uci(position: ChessPosition, text: str) -> str:
    """The legal move that `text` names, in SAN or by its squares. Raises `InvalidMove`."""
    return position.move_text(_find(position, text))


def from_uci(position: ChessPosition, uci: str) -> str:
    """A legal move in SAN. Raises `InvalidMove`."""
    move: i32 = _find(position, uci)
    after: Board = position.board[0]
    apply_move(cython.address(after), move)
    text: str = _without_check(position.board, move)
    if not after.checkers:
        return text
    replies = cython.declare(cython.int[MAX_MOVES])
    return text + ("+" if generate_moves(cython.address(after), replies, chess.ALL_MOVES) else "#")


def play(position: ChessPosition, text: str) -> tuple[str, bool]:
    """Makes a move. Returns it in UCI, and whether a rule had drawn the game before it."""
    if position.board - position.boards >= MAX_PLY:
        raise OverflowError("too many moves on one position: go on from its snapshot")
    move: i32 = _find(position, text)
    played = position.move_text(move), position.outcome() != ONGOING
    position.make(move)
    return played


@cython.cfunc
def _find(position: ChessPosition, text: str) -> i32:
    readings = patterns(text) if len(text) <= MAX_MOVE_LENGTH else ()
    for pattern in readings:
        move: i32 = _match(position.board, pattern)
        if move == _AMBIGUOUS:
            raise AmbiguousMove(
                f"{quoted(text)} fits more than one move; add the piece's file or rank"
            )
        if move != NO_MOVE:
            return move
    if not readings:
        raise MalformedMove(f"{quoted(text)} is not a chess move; write one like e4, Nf3 or g1f3")
    hint = "; the king is in check" if position.board.checkers else ""
    for pattern in readings:
        with_queen = pattern._replace(promotion=chess.QUEEN)
        if not pattern.promotion and _match(position.board, with_queen) != NO_MOVE:
            hint = f"; name the new piece, as in {text}=Q"
    raise IllegalMove(f"{quoted(text)} is not a legal move{hint}")


@cython.cfunc
def _match(board: pointer[Board], pattern: Pattern) -> i32:
    """The one legal move that fits, or `NO_MOVE` or `_AMBIGUOUS`."""
    kind: i32
    file: i32
    rank: i32
    target: i32
    promotion: i32
    castling_file: i32
    kind, file, rank, target, promotion, castling_file = cython.cast(tuple, pattern)
    moves = cython.declare(cython.int[MAX_MOVES])
    count: i32 = generate_moves_to(board, moves, chess.ALL_MOVES, 0 if target < 0 else bit(target))
    found: i32 = NO_MOVE
    index: i32
    for index in range(count):
        move: i32 = moves[index]
        origin: i32 = chess.origin_of(move)
        if (file >= 0 and origin & 7 != file) or (rank >= 0 and origin >> 3 != rank):
            continue
        if promotion != (chess.move_type_of(move) if chess.is_promotion(move) else 0):
            continue
        if chess.move_type_of(move) == chess.CASTLING:
            if chess.target_of(move) & 7 == castling_file:
                return move
            if kind < 0 and _castles_by_way_of(board, move, target):
                return move
        elif chess.target_of(move) == target and (kind < 0 or board.kind_at[origin] == kind):
            if found != NO_MOVE:
                return _AMBIGUOUS
            found = move
    return found


@cython.cfunc
def _castles_by_way_of(board: pointer[Board], castling: i32, square: i32) -> cython.bint:
    """Whether the king's move to a square means this castling: it is its rook's, or its own target.

    A step to the next square is an ordinary move, even when it is not a legal one.
    """
    target: i32 = chess.target_of(castling)
    if square == chess.castling_rook_origin(board, target):
        return True
    return square == target and not -1 <= target - chess.origin_of(castling) <= 1


@cython.cfunc
def _without_check(board: pointer[Board], move: i32) -> str:
    origin: i32 = chess.origin_of(move)
    target: i32 = chess.target_of(move)
    if chess.move_type_of(move) == chess.CASTLING:
        return "O-O" if target & 7 == 6 else "O-O-O"
    text: str = SQUARE_NAMES[target]
    if board.kind_at[origin] != chess.PAWN:
        capture = "x" if board.kind_at[target] else ""
        return (
            f"{PIECE_LETTERS[board.kind_at[origin]]}{_disambiguation(board, move)}{capture}{text}"
        )
    if origin & 7 != target & 7:
        text = f"{SQUARE_NAMES[origin][0]}x{text}"
    return f"{text}={PIECE_LETTERS[chess.move_type_of(move)]}" if chess.is_promotion(move) else text


@cython.cfunc
def _disambiguation(board: pointer[Board], move: i32) -> str:
    """As much of the origin as tells a piece from others of its kind that can go there too."""
    origin: i32 = chess.origin_of(move)
    target: i32 = chess.target_of(move)
    has_rival: cython.bint = False
    shares_file: cython.bint = False
    shares_rank: cython.bint = False
    moves = cython.declare(cython.int[MAX_MOVES])
    index: i32
    for index in range(generate_moves_to(board, moves, chess.ALL_MOVES, bit(target))):
        other: i32 = chess.origin_of(moves[index])
        is_alike: cython.bint = other != origin and board.kind_at[other] == board.kind_at[origin]
        if is_alike and chess.target_of(moves[index]) == target:
            has_rival = True
            shares_file |= other & 7 == origin & 7
            shares_rank |= other >> 3 == origin >> 3
    if not has_rival:
        return ""
    name: str = SQUARE_NAMES[origin]
    return name[0] if not shares_file else name[1] if not shares_rank else name
