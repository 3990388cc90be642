"""The `position` command.

A GUI sends what our rules refuse: sloppy FEN, null moves, and play past a draw that nobody
claimed. In each case python-chess gives a clean FEN, and the history starts again from that.
"""

import contextlib
import re
from typing import NamedTuple

import chess

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError

NULL_MOVE = "0000"
MAX_HALFMOVE_CLOCK = 99
"""A clock beyond this counts as this: only a capture, a pawn move or mate avoids the draw."""

_CHESS, _CHESS960 = "chess", "chess:variant=960"


class Root(NamedTuple):
    """The position to search, as a job needs it."""

    spec: str
    start: str
    moves: tuple[str, ...] = ()
    state: bytes | None = None
    """None if it cannot be searched: the game is over, or no game could reach it."""

    def fen(self) -> str:
        return (self.state and load_game(self.spec).position_text(self.state)) or self.start

    def board(self) -> chess.Board:
        board = chess.Board(self.start, chess960=self.spec == _CHESS960)
        for move in self.moves:
            board.push(chess.Move.from_uci(move))
        return board


def parse_position(words: list[str], *, chess960: bool) -> Root:
    """Reads the arguments of `position`. Raises `ValueError`."""
    split = words.index("moves") if "moves" in words else len(words)
    if words[:1] not in (["startpos"], ["fen"]):
        raise ValueError("position needs startpos or fen")
    spec = _CHESS960 if chess960 else _CHESS
    game = load_game(spec)
    root = _root_at(spec, " ".join(words[1:split]) if words[0] == "fen" else chess.STARTING_FEN)
    for text in words[split + 1 :]:
        if root.state is None or text == NULL_MOVE:
            root = _root_at(spec, _fen_after(root.board(), text))
            continue
        move = game.parse_move(root.state, text)
        root = Root(spec, root.start, (*root.moves, move), game.successor(root.state, move))
        if game.is_end(root.state):
            root = _root_at(spec, root.fen())
    return root


def _root_at(spec: str, fen: str) -> Root:
    game, refusal = load_game(spec), None
    try:
        if not game.is_end(state := game.parse_position(fen)):
            return Root(spec, fen, (), state)
    except GameError as error:
        refusal = error
    try:
        fen = _repaired(fen, chess960=spec == _CHESS960)
    except ValueError as error:
        raise refusal or error from None
    with contextlib.suppress(GameError):
        if not game.is_end(state := game.parse_position(fen)):
            return Root(spec, fen, (), state)
    return Root(spec, fen)


def _repaired(fen: str, *, chess960: bool) -> str:
    """The FEN without impossible castling rights, en passant square or counters."""
    placement, turn, castling, en_passant, clock, number, *_ = *fen.split(), *[""] * 6
    board = chess.Board(f"{placement} {turn.lower() or 'w'} - - 0 1", chess960=chess960)
    if board.status() & (chess.STATUS_MISSING_KING | chess.STATUS_TOO_MANY_KINGS):
        raise ValueError("each side needs one king")
    rights = chess.BB_EMPTY
    for right in re.findall("[KQA-Hkqa-h]", castling):
        board.set_castling_fen(right)
        rights |= board.clean_castling_rights()
    board.castling_rights = rights
    if en_passant.lower() in chess.SQUARE_NAMES:
        board.ep_square = chess.parse_square(en_passant.lower())
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    board.halfmove_clock = min(_counter(clock), MAX_HALFMOVE_CLOCK)
    board.fullmove_number = min(max(_counter(number), 1), 99_999)
    return board.fen()


def _counter(field: str) -> int:
    return int(field[:12]) if field.isdecimal() else 0


def _fen_after(board: chess.Board, text: str) -> str:
    with contextlib.suppress(ValueError):
        if text != NULL_MOVE or not board.is_check():
            board.push_uci(text)
            return board.fen()
    raise ValueError(f"{text[:40]} is not a legal move")
