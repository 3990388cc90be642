"""The keyboard cursor for choosing a move."""

import math

from plyhall_clients.display.move_entry import MoveEntry
from plyhall_clients.tui.widgets.board_view import BoardView
from plyhall_clients.tui.widgets.move_buttons import MoveButtons
from plyhall_protocol.types import Cell


class Cursor:
    """A cursor on a cell, on one of the buttons below the board, or hidden."""

    def __init__(self, board_view: BoardView, buttons: MoveButtons) -> None:
        self._board_view = board_view
        self._buttons = buttons
        self._cell: Cell | None = None

    def cell(self, entry: MoveEntry) -> Cell | None:
        """The cell under the cursor, looked up afresh because its step may change each turn."""
        if self._cell is None or self._buttons.cursor is not None:
            return None
        return next((cell for cell in entry.board.cells if cell.name == self._cell.name), None)

    def hide(self) -> None:
        self._cell = self._buttons.cursor = None

    def begin_turn(self, entry: MoveEntry) -> None:
        """Selects the button of a forced move or of a roll, so that Enter plays it."""
        moves = [each.move for each in entry.off_board_moves]
        is_routine = len(moves) == len(entry.choices) == 1 or moves == ["roll", "double"]
        self._buttons.cursor = 0 if is_routine else None

    def move(self, entry: MoveEntry, right: int, down: int) -> None:
        buttons, count = self._buttons, len(self._buttons.shown)
        is_all_buttons = count and len(entry.off_board_moves) == len(entry.choices)
        if buttons.cursor is not None and (right or is_all_buttons) and count:
            buttons.cursor = (buttons.cursor + right + down) % count
        elif is_all_buttons:
            buttons.cursor = 0
        elif buttons.cursor is not None:
            if down < 0:
                buttons.cursor, self._cell = None, self._cell or self._first_cell(entry)
        elif self._cell is None:
            self._cell = self._first_cell(entry)
        elif cell := self._board_view.grid.neighbour(self._cell, right, down, entry.cursor_cells()):
            self._cell = cell
        elif down > 0 and count:
            buttons.cursor = 0

    def _first_cell(self, entry: MoveEntry) -> Cell | None:
        grid, steps, cells = self._board_view.grid, entry.next_steps, entry.cursor_cells()
        useful = [cell for cell in cells if cell.step in steps] or cells
        middle = grid.columns // 2, grid.rows // 2
        return min(useful, key=lambda c: math.dist((c.column, c.row), middle), default=None)
