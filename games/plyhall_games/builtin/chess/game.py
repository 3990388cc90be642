"""Chess's facts, notation and view."""

import functools
from collections.abc import Hashable, Sequence

from plyhall_games.builtin.chess import san
from plyhall_games.builtin.chess.chess960 import start_fens
from plyhall_games.builtin.chess.fen import SQUARE_NAMES, START, format_fen, invalid_fen, parse_fen
from plyhall_games.builtin.chess.helpmate import can_mate
from plyhall_games.builtin.chess.position import ChessPosition
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import IllegalMove, quoted
from plyhall_games.core.game import Facts
from plyhall_games.core.registry import register
from plyhall_games.core.view import Cell, MoveView, Piece, View

# Without the text-style selector after it, many terminals draw the black pawn as a wide emoji.
_SYMBOLS = [*"♙♘♗♖♕♔", "♟\N{VARIATION SELECTOR-15}", *"♞♝♜♛♚"]
_PIECES = {
    letter: Piece(int(letter.islower()), letter, symbol)
    for letter, symbol in zip("PNBRQKpnbrqk", _SYMBOLS, strict=True)
}


@register
class Chess(CompiledGame):
    """Chess. Threefold repetition and the fifty-move rule draw at once, without a claim.

    With `variant=960` it is Chess960, in which castling is written as the king taking its rook.
    """

    facts = Facts(
        name="chess",
        prominence=9,
        title="Chess",
        seats=("White", "Black"),
        options={"variant": "standard"},
        variants=("variant=960",),
        rules="Attack the enemy king so that it cannot escape. Rooks slide straight, bishops "
        "diagonally and queens both ways; knights leap in an L; kings take one step; pawns step "
        "ahead and capture diagonally. Castling, en passant and promotion are as usual. Stalemate, "
        "a third repetition, fifty moves with no capture or pawn move, and too little material to "
        "mate each draw at once.",
        move_help="Write moves like e4, Nf3, O-O and e8=Q, or by their squares, like g1f3.",
    )

    def __init__(self, variant: str = "standard") -> None:
        if variant not in ("standard", "960"):
            raise ValueError(f"variant must be standard or 960, not {quoted(variant)}")
        self.is_chess960 = variant == "960"
        self._initial_state = self.parse_position(START)

    def position(self, state: bytes) -> ChessPosition:
        return ChessPosition(state)

    def position_to_read(self, state: bytes) -> ChessPosition:
        return _position_to_read(state)

    def initial_state(self) -> bytes:
        return self._initial_state

    def start_positions(self) -> Sequence[str]:
        return start_fens() if self.is_chess960 else ()

    def end_reason(self, state: bytes) -> str:
        return self.position(state).end_reason()

    def forfeit(self, state: bytes, seat: int, reason: str) -> Sequence[float]:
        """A draw if the other side cannot mate, whatever the reason (FIDE 5.1.2, 6.9, 7.5.5)."""
        if not can_mate(self.position(state), 1 - seat):
            return (0, 0)
        return super().forfeit(state, seat, reason)

    def parse_move(self, state: bytes, text: str) -> str:
        position = self.position(state)
        if position.result() is not None:
            raise IllegalMove("the game is over")
        return san.to_uci(position, text.strip())

    def move_view(self, state: bytes, action: str) -> MoveView:
        return _move_view(action, san.from_uci(_position_to_read(state), action), self.is_chess960)

    def position_text(self, state: bytes) -> str:
        return format_fen(_position_to_read(state).setup())

    def parse_position(self, text: str) -> bytes:
        position = ChessPosition(parse_fen(text, chess960=self.is_chess960))
        if position.can_capture_king():
            raise invalid_fen("the side that is not to move is in check")
        return position.snapshot()

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        position = self.position(observation)
        checked_king = "Kk"[position.seat_to_move()] if position.is_check() else None
        squares = position.setup().squares
        cells = list(map(_cell, range(64), squares))
        if checked_king:
            king = squares.index(checked_king)
            cells[king] = _cell(king, checked_king, alert=True)
        return View(
            columns=tuple("abcdefgh"), rows=tuple("87654321"), cells=tuple(cells), flips=True
        )


@functools.lru_cache(maxsize=1)
def _position_to_read(state: bytes) -> ChessPosition:
    """Shared by the several calls about one state, so it must not be changed."""
    return ChessPosition(state)


@functools.lru_cache(maxsize=16_384)
def _move_view(action: str, label: str, is_chess960: bool) -> MoveView:
    squares = (action[:2], action[2:4])
    other_steps: tuple[tuple[str, ...], ...] = ()
    if is_chess960 and label.startswith("O-O"):
        target = ("c" if label.startswith("O-O-O") else "g") + action[1]
        # A step to the next square is an ordinary move, even when it is not a legal one.
        if target != squares[1] and abs(ord(target[0]) - ord(action[0])) > 1:
            other_steps = ((squares[0], target),)
    return MoveView(
        label=label, steps=(*squares, *action[4:]), cells=squares, other_steps=other_steps
    )


@functools.cache
def _cell(square: int, letter: str, alert: bool = False) -> Cell:
    name, column, row = SQUARE_NAMES[square], square % 8, square // 8
    is_dark = (column + row) % 2 == 0
    return Cell(name, column, 7 - row, name, _PIECES.get(letter), dark=is_dark, alert=alert)
