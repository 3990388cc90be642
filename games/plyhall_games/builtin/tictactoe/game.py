"""Tic-tac-toe's facts and view."""

from collections.abc import Hashable

from plyhall_games.builtin.tictactoe.position import CELL_NAMES, LINES, TicTacToePosition
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.game import Facts
from plyhall_games.core.registry import register
from plyhall_games.core.view import Cell, MoveView, Piece, View

_PIECES = (Piece(0, "X", "X"), Piece(1, "O", "O"))


@register
class TicTacToe(CompiledGame):
    facts = Facts(
        name="tictactoe",
        prominence=3,
        title="Tic-tac-toe",
        seats=("X", "O"),
        rules="Take turns to mark a cell. The first with three in a row wins. A full board is a "
        "draw.",
        move_help="Name a cell, such as b2.",
    )

    def position(self, state: bytes) -> TicTacToePosition:
        return TicTacToePosition(state)

    def initial_state(self) -> bytes:
        return TicTacToePosition(b"").snapshot()

    def end_reason(self, state: bytes) -> str:
        return "three in a row" if any(self.utility(state)) else "full board"

    def move_view(self, state: bytes, action: str) -> MoveView:
        return MoveView(label=action, steps=(action,), cells=(action,))

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        position = self.position(observation)
        marks = [position.marks_of(seat) for seat in (0, 1)]
        made_lines = [line for line in LINES for own in marks if own & line == line]
        cells = tuple(
            Cell(
                name=name,
                column=index % 3,
                row=2 - index // 3,
                step=name,
                piece=next((piece for piece in _PIECES if marks[piece.seat] >> index & 1), None),
                dark=index % 2 == 1,
                alert=any(line >> index & 1 for line in made_lines),
            )
            for index, name in enumerate(CELL_NAMES)
        )
        return View(columns=tuple("abc"), rows=tuple("321"), cells=cells)
