"""Checkers' facts, notation and view."""

import functools
from collections.abc import Hashable

from plyhall_games.builtin.checkers.fen import SIDES, START, format_fen, parse_fen
from plyhall_games.builtin.checkers.notation import moves_named, squares_of
from plyhall_games.builtin.checkers.position import CheckersPosition
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import AmbiguousMove, quoted
from plyhall_games.core.game import Facts
from plyhall_games.core.registry import register
from plyhall_games.core.view import Cell, MoveView, Piece, View

_MEN = (Piece(0, "b", "●"), Piece(1, "w", "○"))
_KINGS = (Piece(0, "B", "◉"), Piece(1, "W", "◎"))
_INITIAL_STATE = CheckersPosition(parse_fen(START)).snapshot()


@register
class Checkers(CompiledGame):
    """English checkers. Repetition and the forty-move rule draw at once, without a claim."""

    facts = Facts(
        name="checkers",
        title="English checkers",
        seats=SIDES,
        prominence=7,
        score_scale=160,
        rules="Men step diagonally forward, and capture by jumping. If you can jump you must, and "
        "you must go on jumping while you can. A man that reaches the far row stops and is "
        "crowned; a king also moves backward. Whoever cannot move loses. A third repetition "
        "draws, as do forty moves each with no capture and no man's move.",
        move_help="Write moves by their squares, like 11-15, and jumps like 22x15x6 or 22x6.",
    )

    def position(self, state: bytes) -> CheckersPosition:
        return CheckersPosition(state)

    def initial_state(self) -> bytes:
        return _INITIAL_STATE

    def end_reason(self, state: bytes) -> str:
        return self.position(state).end_reason()

    def parse_move(self, state: bytes, text: str) -> str:
        moves = moves_named(text, self.actions(state))
        if len(moves) > 1:
            raise AmbiguousMove(f"{quoted(text.strip())} could be {' or '.join(moves)}")
        return moves[0]

    def move_view(self, state: bytes, action: str) -> MoveView:
        squares = squares_of(action)
        return MoveView(label=action, steps=squares, cells=squares)

    def position_text(self, state: bytes) -> str:
        """The FEN. Only a starting position keeps its count of plies, which few programs read."""
        position = self.position(state)
        setup = position.setup()
        return format_fen(setup._replace(quiet_plies=0) if position.has_history() else setup)

    def parse_position(self, text: str) -> bytes:
        return CheckersPosition(parse_fen(text)).snapshot()

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        setup = self.position(observation).setup()
        pieces = {
            number: (_KINGS if number in setup.kings else _MEN)[side]
            for side, numbers in enumerate(setup.pieces)
            for number in numbers
        }
        cells = tuple(_cell(place, pieces.get(place // 2 + 1)) for place in range(64))
        return View(columns=("",) * 8, rows=("",) * 8, cells=cells, flips=True)


@functools.cache
def _cell(place: int, piece: Piece | None) -> Cell:
    """One of the 64 squares, counted from Black's right-hand corner. Dark ones are numbered."""
    row, column = 7 - place // 8, 7 - place % 8
    if (row + column) % 2 == 0:
        return Cell(name=f"{'abcdefgh'[column]}{8 - row}", column=column, row=row, step="")
    name = str(place // 2 + 1)
    return Cell(name=name, column=column, row=row, step=name, piece=piece, dark=True, label=name)
