"""Connect four's facts, notation and view."""

import functools
from collections.abc import Hashable

from plyhall_games.builtin.connect4.position import COLUMN_NAMES, Connect4Position
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import (
    IllegalMove,
    InvalidMove,
    InvalidPosition,
    MalformedMove,
    quoted,
)
from plyhall_games.core.game import Facts, state_after
from plyhall_games.core.registry import register
from plyhall_games.core.view import Cell, MoveView, Piece, View

_ROWS = 6
_PIECES = {0: Piece(0, "X", "●"), 1: Piece(1, "O", "○"), None: None}


@register
class Connect4(CompiledGame):
    facts = Facts(
        name="connect4",
        title="Connect four",
        seats=("Red", "Yellow"),
        rules="Take turns to drop a stone into a column. The first with four in a row, across, "
        "upright or diagonal, wins. A full board is a draw.",
        move_help="Name a column, from 1 to 7.",
        prominence=8,
    )

    def position(self, state: bytes) -> Connect4Position:
        return Connect4Position(state)

    def initial_state(self) -> bytes:
        return b""

    def end_reason(self, state: bytes) -> str:
        return "four in a row" if any(self.utility(state)) else "full board"

    def parse_move(self, state: bytes, text: str) -> str:
        column = text.strip()
        if column not in COLUMN_NAMES:
            raise MalformedMove(f"{quoted(column)} is not a column; choose from 1 to 7")
        legal = self.actions(state)
        if column not in legal:
            raise IllegalMove(f"column {column} is full" if legal else "the game is over")
        return column

    def position_text(self, state: bytes) -> str:
        return state.decode()

    def parse_position(self, text: str) -> bytes:
        try:
            return state_after(self, moves=text.strip())
        except InvalidMove as error:
            raise InvalidPosition(f"not a connect four position: {error}") from None

    def move_view(self, state: bytes, action: str) -> MoveView:
        column = COLUMN_NAMES.index(action)
        landing = _cell_name(column, self.position(state).height(column))
        return MoveView(label=action, steps=(action,), cells=(landing,))

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        position = self.position(observation)
        cells = tuple(
            _cell(column, row, position.owner(column, row), position.in_winning_line(column, row))
            for column in range(len(COLUMN_NAMES))
            for row in range(_ROWS)
        )
        return View(columns=COLUMN_NAMES, rows=("",) * _ROWS, cells=cells)


@functools.cache
def _cell(column: int, row: int, owner: int | None, wins: bool) -> Cell:
    name, step = _cell_name(column, row), COLUMN_NAMES[column]
    return Cell(name, column, _ROWS - 1 - row, step, _PIECES[owner], dark=True, alert=wins)


def _cell_name(column: int, row: int) -> str:
    return f"{'abcdefg'[column]}{row + 1}"
