"""Builds the view of a rectangular board from its rows."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from plyhall_games.core.view import Cell, Piece, View

_EMPTY = ("", " ", ".", None)


def grid_view(
    rows: Iterable[Iterable[object]],
    *,
    pieces: Sequence[str] = ("X", "O"),
    notes: Iterable[str] = (),
    first_row_on_top: bool = False,
) -> View:
    """A board from its rows, the top one first. Each entry is a character; `.` is an empty cell.

    `pieces` has each seat's characters, which take its colour. Cells are named as in chess, with
    `a1` at the bottom left, and a move that is written as a cell's name can be clicked.
    With `first_row_on_top`, `a1` is at the top left, as in Othello or a spreadsheet.
    """
    grid = [list(row) for row in rows]
    width = max(map(len, grid), default=0)
    if width > len(ascii_lowercase):
        raise ValueError(f"a grid has up to {len(ascii_lowercase)} columns, not {width}")
    columns = tuple(ascii_lowercase[:width])
    labels = tuple(str(number) for number in range(1, len(grid) + 1))
    labels = labels if first_row_on_top else labels[::-1]

    def cell(column: int, row: int, entry: object) -> Cell:
        name, text = columns[column] + labels[row], "" if entry in _EMPTY else str(entry)
        label = text[:2] if len(text) > 1 else ""
        piece = _piece(text[0], pieces) if text else None
        return Cell(name, column, row, name, piece, dark=(column + row) % 2 == 1, label=label)

    cells = (cell(x, y, entry) for y, row in enumerate(grid) for x, entry in enumerate(row))
    lines = notes.splitlines() if isinstance(notes, str) else notes
    return View(columns=columns, rows=labels, cells=tuple(cells), notes=tuple(map(str, lines)))


def _piece(symbol: str, pieces: Sequence[str]) -> Piece:
    seat = next((seat for seat, own in enumerate(pieces) if symbol in own), 0)
    return Piece(seat, symbol if symbol.isascii() else ("XO" + ascii_lowercase)[seat], symbol)
