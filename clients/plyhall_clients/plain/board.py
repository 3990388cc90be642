"""A board as lines of ASCII."""

from plyhall_protocol.parts import Board
from plyhall_protocol.text import printable


def board_lines(board: Board, *, flipped: bool = False) -> list[str]:
    letters = {(c.column, c.row): c.piece.letter if c.piece else "." for c in board.cells}
    order = -1 if flipped and board.flips else 1
    columns = list(enumerate(board.columns))[::order]
    margin = max(map(len, board.rows), default=0)
    width = max(map(len, ("x", *board.columns)))

    def line(label: str, entries: list[str]) -> str:
        return " ".join([label.rjust(margin), *(entry.rjust(width) for entry in entries)]).rstrip()

    lines = [
        line(label, [letters.get((column, row), " ") for column, _ in columns])
        for row, label in list(enumerate(board.rows))[::order]
    ]
    if any(board.columns):
        lines.append(line("", [label for _, label in columns]))
    return [printable(each) for each in (*lines, *board.notes)]
