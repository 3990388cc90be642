"""What the surfaces share. Every highlight is also a mark, so none depends on colour."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from plyhall_clients.tui import look as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, Pen, shape_of
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.look import Look, ink_on, side_colour
from plyhall_protocol.parts import Cell, Piece

LABEL = Pen(colours.MUTED)


@dataclass(frozen=True)
class Marks:
    """Cells, by name."""

    moved: frozenset[str] = frozenset()
    chosen: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()
    cursor: str | None = None


class Painter:
    """A surface says what lies under the cells, and may draw pieces in a way of its own."""

    MARK_INK = colours.INK
    TARGET_INK = colours.TARGET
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
        if self.has_pictures:
            self.canvas.stamp(box.x, box.y, _disc(box.width, box.height), body)
        elif box.width >= 3:
            self.canvas.write(x - 1, y, "   ", Pen(ground=body))
        pen = Pen(ink_on(body), body, "" if self.look.unicode else "bold")
        if box.width < 3 and self.has_pictures:
            pen = Pen(body, emphasis="bold")
        self.canvas.write(x, y, self.look.symbol(piece), pen)
        if cell.label and box.height > 1:
            self.canvas.write_centred(x, y + 1, cell.label, Pen(pen.ink))
        elif cell.label and cell.label != cell.name:
            self.canvas.write_centred(x, y, cell.label, pen)

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        if cell.name in self.marks.targets:
            self.canvas.write(*box.centre, self.look.sign("•", "*"), Pen(self.TARGET_INK))
        elif cell.label:
            self.canvas.write_centred(*box.centre, cell.label, Pen(self.MARK_INK))

    def paint_labels(self) -> None:
        grid = self.grid
        for row, label in enumerate(grid.board.rows):
            y = grid.box_at(0, row).centre[1]
            self.canvas.write(0, y, label.rjust(grid.area.x - 1), LABEL)
        for column, label in enumerate(grid.board.columns):
            x = grid.box_at(column, 0).centre[0]
            self.canvas.write_centred(x, grid.area.y + grid.area.height, label, LABEL)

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
            (x, y), pen = box.centre, Pen(self.MARK_INK, self.highlight(cell), "bold")
            reach = max(1, box.width // 2 if self.has_pictures or cell.label else 1)
            self.canvas.write(x + reach, y, pair[1], pen)
            if box.width != 2:
                self.canvas.write(x - reach, y, pair[0], pen)

    def colour_of(self, piece: Piece) -> str:
        return side_colour(self.roles, piece.seat)


@functools.cache
def _disc(width: int, height: int) -> tuple[str, ...]:
    """It stops short of the sides, to stand apart from its neighbours."""
    if width < 3:
        return ()
    across = 1 - 0.45 / width
    down = 1 if height < 4 else 1 - 0.5 / height
    return shape_of(width, height, lambda x, y: (x / across) ** 2 + (y / down) ** 2 <= 1)
