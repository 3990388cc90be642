"""What the surfaces share. Every highlight is also a mark, so none depends on colour."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, Pen
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.boards.shapes import disc
from plyhall_clients.tui.theme import Look, ink_on, side_colour
from plyhall_protocol.client.replies import Moved
from plyhall_protocol.types import Cell, Piece

_LABEL, _CURSOR_LABEL = Pen(colours.MUTED), Pen(colours.CURSOR, emphasis="bold reverse")
_PLAIN_COUNTERS = "●○"


@dataclass(frozen=True)
class Marks:
    """Cells, by name."""

    moved: frozenset[str] = frozenset()
    chosen: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()
    cursor: str | None = None


def moved_cells(moves: Sequence[Moved]) -> frozenset[str]:
    """Those of the last move. A roll of the dice leaves the move before it on show.

    A move that names no cells may be written as one, as in a game drawn by `grid_view`.
    """
    last = next((move for move in reversed(moves) if move.seat >= 0 or move.cells), None)
    return frozenset(last.cells or [last.move] if last else ())


class Painter:
    """A surface says what lies under the cells, and may draw pieces in a way of its own."""

    MOVED_GROUND = colours.LIGHT_MOVED

    def __init__(self, grid: Grid, marks: Marks, roles: Sequence[str], look: Look) -> None:
        self.grid, self.marks, self.roles, self.look = grid, marks, roles, look
        self.canvas = Canvas(grid.width, grid.height, colour=look.colour)
        self.has_pictures = look.unicode and look.colour

    def paint(self) -> Canvas:
        boxes = [(cell, self.grid.box(cell)) for cell in self.grid.board.cells]
        self.paint_ground()
        for cell, box in boxes:
            if ground := self.highlight(cell):
                self.canvas.tint(box, ground)
            if cell.piece:
                self.paint_piece(cell, cell.piece, box)
            else:
                self.paint_vacancy(cell, box)
        self.paint_labels()
        for cell, box in sorted(boxes, key=lambda each: each[0].name == self.marks.cursor):
            self.paint_mark(cell, box)
        return self.canvas

    def paint_ground(self) -> None:
        raise NotImplementedError

    def highlight(self, cell: Cell) -> str | None:
        marks = self.marks
        if cell.name == marks.cursor:
            return colours.CURSOR
        if cell.name in marks.chosen or (cell.piece and cell.name in marks.targets):
            return colours.CHOSEN
        if cell.alert:
            return colours.ALERT
        return self.MOVED_GROUND if cell.name in marks.moved else None

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        """As a counter in its side's colour, which bears its symbol."""
        body, (x, y) = self.colour_of(piece), box.centre
        is_round = self.has_pictures and box.height > 1
        pen = Pen(ink_on(body), body, "" if self.look.unicode else "bold")
        if is_round:
            self.canvas.stamp(box, disc(box.width, box.height, 1 if box.height < 3 else 0.92), body)
            if piece.symbol in _PLAIN_COUNTERS and body in (colours.INK, colours.PAPER):
                pen = Pen(body, body)  # Black and white need no sign, until the colours are lost.
        elif box.width >= 3 and self.has_pictures:
            self.canvas.write(x - 1, y, "▐ ▌", Pen(body))
        elif box.width >= 3:
            self.canvas.write(x - 1, y, "   ", Pen(ground=body))
        elif self.has_pictures:
            pen = Pen(body, emphasis="bold")
        self.canvas.write(x, y, self.look.symbol(piece), pen)
        if cell.label == cell.name:
            if box.height > 1:
                ink = colours.GREY if is_round else colours.CAPTION
                self.canvas.write_centred(x, y + 1, cell.label, self.faint(ink))
        elif cell.label:
            self.canvas.write_centred(x, y, cell.label, Pen(ink_on(body), body, "bold"))

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        if cell.name in self.marks.targets:
            self.paint_dot(box, colours.TARGET, self.look.sign("•", "*"))
        elif cell.label:
            self.canvas.write_centred(*box.centre, cell.label, Pen(colours.INK))

    def paint_dot(self, box: Box, ink: str, letter: str, *, is_faint: bool = False) -> None:
        """A cell of even height has no middle row to print the letter in."""
        if self.has_pictures and box.height > 1:
            self.canvas.stamp(box, disc(box.width, box.height, 0.3), ink)
        else:
            self.canvas.write(
                *box.centre, letter, self.faint(ink) if is_faint else Pen(ink, None, "bold")
            )

    def paint_labels(self) -> None:
        grid = self.grid
        cursor = next((cell for cell in grid.board.cells if cell.name == self.marks.cursor), None)
        widest = max(map(cell_len, grid.board.rows), default=0)
        for row, label in enumerate(grid.board.rows):
            x, y = widest - cell_len(label), grid.box_at(0, row).centre[1]
            self.canvas.write(x, y, label, label_pen(bool(cursor and cursor.row == row)))
        for column, label in enumerate(grid.board.columns):
            x, y = grid.box_at(column, 0).centre[0], grid.area.y + grid.area.height
            self.canvas.write_centred(
                x, y, label, label_pen(bool(cursor and cursor.column == column))
            )

    def paint_mark(self, cell: Cell, box: Box) -> None:
        marks, plainly = self.marks, not self.look.colour
        pairs = {
            "[]": cell.name == marks.cursor,
            "()": cell.name in marks.chosen,
            "><": cell.name in marks.targets and cell.piece is not None,
            "!!": cell.alert and plainly,
            "''": cell.name in marks.moved and plainly,
        }
        if pair := next((pair for pair, applies in pairs.items() if applies), None):
            (x, y), pen = box.centre, Pen(colours.INK, self.highlight(cell), "bold")
            reach = max(1, box.width // 2 if self.has_pictures or cell.label else 1)
            self.canvas.write(x + reach, y, pair[1], pen)
            if box.width != 2:
                self.canvas.write(x - reach, y, pair[0], pen)

    def faint(self, ink: str | None, ground: str | None = None) -> Pen:
        """For what must not be taken for a piece, even without colours."""
        return Pen(ink, ground, "" if self.look.colour else "dim")

    def colour_of(self, piece: Piece) -> str:
        return side_colour(self.roles, piece.seat)


def label_pen(has_cursor: bool) -> Pen:
    return _CURSOR_LABEL if has_cursor else _LABEL
