"""The base class of the painters. Every highlight also has a character, for use without colour."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, CharStyle
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.boards.shapes import disc
from plyhall_clients.tui.theme import Theme, foreground_on, seat_colour
from plyhall_protocol.client.replies import Moved
from plyhall_protocol.types import Cell, Piece

_LABEL, _CURSOR_LABEL = CharStyle(colours.MUTED), CharStyle(colours.CURSOR, emphasis="bold reverse")
_PLAIN_COUNTERS = "●○"


@dataclass(frozen=True)
class Marks:
    """The names of the cells to highlight."""

    moved: frozenset[str] = frozenset()
    chosen: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()
    cursor: str | None = None


def moved_cells(moves: Sequence[Moved]) -> frozenset[str]:
    """The cells of the last move, skipping dice rolls so that the move before stays marked.

    A move that lists no cells may itself be a cell's name, as in a game drawn by `grid_view`.
    """
    last = next((move for move in reversed(moves) if move.seat >= 0 or move.cells), None)
    return frozenset(last.cells or [last.move] if last else ())


class Painter:
    """Paints a board. A subclass paints the background, and may override how pieces look."""

    MOVED_BACKGROUND = colours.LIGHT_MOVED

    def __init__(self, grid: Grid, marks: Marks, roles: Sequence[str], theme: Theme) -> None:
        self.grid, self.marks, self.roles, self.theme = grid, marks, roles, theme
        self.canvas = Canvas(grid.width, grid.height, colour=theme.colour)
        self.has_pictures = theme.unicode and theme.colour

    def paint(self) -> Canvas:
        boxes = [(cell, self.grid.box(cell)) for cell in self.grid.board.cells]
        self.paint_background()
        for cell, box in boxes:
            if background := self.highlight(cell):
                self.canvas.tint(box, background)
            if cell.piece:
                self.paint_piece(cell, cell.piece, box)
            else:
                self.paint_empty_cell(cell, box)
        self.paint_labels()
        for cell, box in sorted(boxes, key=lambda each: each[0].name == self.marks.cursor):
            self.paint_mark(cell, box)
        return self.canvas

    def paint_background(self) -> None:
        raise NotImplementedError

    def highlight(self, cell: Cell) -> str | None:
        marks = self.marks
        if cell.name == marks.cursor:
            return colours.CURSOR
        if cell.name in marks.chosen or (cell.piece and cell.name in marks.targets):
            return colours.CHOSEN
        if cell.alert:
            return colours.ALERT
        return self.MOVED_BACKGROUND if cell.name in marks.moved else None

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        """Paints a piece as a counter in its seat's colour, with its symbol on it."""
        body, (x, y) = self.colour_of(piece), box.centre
        is_round = self.has_pictures and box.height > 1
        style = CharStyle(foreground_on(body), body, "" if self.theme.unicode else "bold")
        if is_round:
            self.canvas.stamp(box, disc(box.width, box.height, 1 if box.height < 3 else 0.92), body)
            if piece.symbol in _PLAIN_COUNTERS and body in (colours.BLACK, colours.WHITE):
                style = CharStyle(body, body)  # The symbol is invisible, but survives copying.
        elif box.width >= 3 and self.has_pictures:
            self.canvas.write(x - 1, y, "▐ ▌", CharStyle(body))
        elif box.width >= 3:
            self.canvas.write(x - 1, y, "   ", CharStyle(background=body))
        elif self.has_pictures:
            style = CharStyle(body, emphasis="bold")
        self.canvas.write(x, y, self.theme.symbol(piece), style)
        if cell.label == cell.name:
            if box.height > 1:
                foreground = colours.GREY if is_round else colours.CAPTION
                self.canvas.write_centred(x, y + 1, cell.label, self.faint(foreground))
        elif cell.label:
            style = CharStyle(foreground_on(body), body, "bold")
            self.canvas.write_centred(x, y, cell.label, style)

    def paint_empty_cell(self, cell: Cell, box: Box) -> None:
        if cell.name in self.marks.targets:
            self.paint_dot(box, colours.TARGET, self.theme.glyph("•", "*"))
        elif cell.label:
            self.canvas.write_centred(*box.centre, cell.label, CharStyle(colours.BLACK))

    def paint_dot(self, box: Box, foreground: str, letter: str, *, is_faint: bool = False) -> None:
        """Paints a small disc, or `letter` where there is no room or no colour for one."""
        if self.has_pictures and box.height > 1:
            self.canvas.stamp(box, disc(box.width, box.height, 0.3), foreground)
        else:
            style = self.faint(foreground) if is_faint else CharStyle(foreground, None, "bold")
            self.canvas.write(*box.centre, letter, style)

    def paint_labels(self) -> None:
        grid = self.grid
        cursor = next((cell for cell in grid.board.cells if cell.name == self.marks.cursor), None)
        cursor_column, cursor_row = (cursor.column, cursor.row) if cursor else (None, None)
        widest = max(map(cell_len, grid.board.rows), default=0)
        for row, label in enumerate(grid.board.rows):
            x, y = widest - cell_len(label), grid.box_at(0, row).centre[1]
            self.canvas.write(x, y, label, label_style(row == cursor_row))
        for column, label in enumerate(grid.board.columns):
            x, y = grid.box_at(column, 0).centre[0], grid.area.y + grid.area.height
            self.canvas.write_centred(x, y, label, label_style(column == cursor_column))

    def paint_mark(self, cell: Cell, box: Box) -> None:
        marks, has_no_colour = self.marks, not self.theme.colour
        pairs = {
            "[]": cell.name == marks.cursor,
            "()": cell.name in marks.chosen,
            "><": cell.name in marks.targets and cell.piece is not None,
            "!!": cell.alert and has_no_colour,
            "''": cell.name in marks.moved and has_no_colour,
        }
        if pair := next((pair for pair, applies in pairs.items() if applies), None):
            (x, y), style = box.centre, CharStyle(colours.BLACK, self.highlight(cell), "bold")
            reach = max(1, box.width // 2 if self.has_pictures or cell.label else 1)
            self.canvas.write(x + reach, y, pair[1], style)
            if box.width != 2:
                self.canvas.write(x - reach, y, pair[0], style)

    def faint(self, foreground: str | None, background: str | None = None) -> CharStyle:
        """A style for what must not be mistaken for a piece, even without colour."""
        return CharStyle(foreground, background, "" if self.theme.colour else "dim")

    def colour_of(self, piece: Piece) -> str:
        return seat_colour(self.roles, piece.seat)


def label_style(has_cursor: bool) -> CharStyle:
    return _CURSOR_LABEL if has_cursor else _LABEL
