"""Draws a board as lines of ASCII."""

from collections.abc import Sequence

from plyhall_clients.display.poker_text import table_lines
from plyhall_clients.display.stacks import CUBE, is_point, pieces_in, stacks_of
from plyhall_protocol.text import printable
from plyhall_protocol.types import Board, Cell


def board_lines(board: Board, *, flipped: bool = False) -> list[str]:
    if board.poker:
        return list(map(printable, table_lines(board.poker)))
    order = -1 if flipped and board.flips else 1
    draw = _cards if board.surface == "cards" else _grid
    return [printable(line) for line in (*draw(board, order), *board.notes)]


def pieces_text(board: Board, seat: int) -> str:
    """Lists where a seat's pieces are, for users of a screen reader."""
    if board.surface == "points":
        stacks = [(stack[0].step, pieces_in(stack)) for stack in stacks_of(board)]
        own = [f"{len(each)} on {step}" for step, each in stacks if each and each[0].seat == seat]
    else:
        alert = " (dead)" if board.surface == "lines" else " (marked)"
        cells = [cell for cell in board.cells if cell.piece and cell.piece.seat == seat]
        own = [f"{c.piece and c.piece.letter} {c.name}{alert if c.alert else ''}" for c in cells]
    return ", ".join(own) or "none"


def _cards(board: Board, order: int) -> list[str]:
    def face(cell: Cell) -> str:
        return "a hidden card" if cell.dark else cell.label

    return [
        f"{holder}: {', '.join(face(c) for c in board.cells if c.row == row) or 'no card'}"
        for row, holder in list(enumerate(board.rows))[::order]
    ]


def _grid(board: Board, order: int) -> list[str]:
    is_numbered = _is_numbered(board)
    texts = {(cell.column, cell.row): _cell_text(cell, board, is_numbered) for cell in board.cells}
    columns = range(max([len(board.columns), *(column + 1 for column, _ in texts)]))[::order]
    rows = range(max([len(board.rows), *(row + 1 for _, row in texts)]))[::order]
    above, below = _column_labels(board, order)
    width = max(map(len, ("x", *texts.values(), *above.values(), *below.values())))
    margin = max(map(len, board.rows), default=0)
    gap = "" if board.surface == "holes" else " "  # There, a column is half a cell wide.

    def line(label: str, entries: Sequence[str]) -> str:
        return f"{label:>{margin}} {gap.join(entry.rjust(width) for entry in entries)}"

    row_labels = dict(enumerate(board.rows))
    lines = [line(row_labels.get(r, ""), [texts.get((c, r), "") for c in columns]) for r in rows]
    if is_numbered:
        names = {(cell.column, cell.row): cell.step for cell in board.cells}
        keys = [" ".join(names.get((c, r), "").rjust(2) for c in columns) for r in rows]
        lines = [f"{picture}     {key}" for picture, key in zip(lines, keys, strict=True)]
    top, bottom = (
        [line("", [labels.get(column, "") for column in columns])] if any(labels.values()) else []
        for labels in (above, below)
    )
    return [each.rstrip() for each in (*top, *lines, *bottom)]


def _is_numbered(board: Board) -> bool:
    """Whether the cells are labelled with their names, which a key beside the board then shows."""
    return any(cell.label == cell.name for cell in board.cells)


def _cell_text(cell: Cell, board: Board, is_numbered: bool) -> str:
    label = "" if cell.label == cell.name else cell.label
    if board.surface == "points" and cell.name == CUBE:
        return ""  # The notes describe it, and in a grid of text it would pass for a die.
    if cell.piece:
        return label + cell.piece.letter + ("!" if cell.alert and board.surface == "lines" else "")
    if board.surface == "points" and label:
        return f"{{{label}}}"
    if board.surface == "points" and not is_point(board, [cell]):
        return "|"
    if is_numbered and not cell.step:
        return ""
    return label or ("+" if cell.dark and board.surface == "lines" else ".")


def _column_labels(board: Board, order: int) -> tuple[dict[int, str], dict[int, str]]:
    """The labels above the board and those below it, by column."""
    if board.surface != "points":
        return {}, dict(enumerate(board.columns))
    bases = [stack[0] for stack in stacks_of(board) if len(stack[0].step) <= 3]
    above = {cell.column: cell.step for cell in bases if cell.row == 0}
    below = {cell.column: cell.step for cell in bases if cell.row > 0}
    return (above, below) if order > 0 else (below, above)
