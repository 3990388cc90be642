"""The `lines` surface, as in Go."""

from msgspec.structs import replace

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, CharStyle
from plyhall_clients.tui.boards.painter import Painter
from plyhall_clients.tui.theme import seat_colour
from plyhall_protocol.types import Cell, Piece

# By row and then by column: the first, one between, and the last.
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_LINE = CharStyle(colours.GRAIN)
_UNDERLINE = CharStyle(colours.GRAIN, emphasis="underline")


class LinesPainter(Painter):
    """Paints stones on the intersections of a grid."""

    MOVED_BACKGROUND = colours.WOOD_MOVED

    def paint_background(self) -> None:
        grid = self.grid
        area = grid.area
        if grid.scale.width == 1:
            area = Box(area.x - 1, area.y, area.width + 2, area.height)
        self.canvas.fill(area, CharStyle(background=colours.WOOD))
        if self.has_pictures:
            self._paint_grid()
        for cell in grid.board.cells:
            self.canvas.write(*grid.box(cell).centre, *self._point(cell))

    def highlight(self, cell: Cell) -> str | None:
        """A cell's highlight. A large stone would hide the last move's, and gets a dot instead."""
        background = super().highlight(cell)
        is_large = self.has_pictures and self.grid.scale.height > 1
        return None if is_large and background == self.MOVED_BACKGROUND else background

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        if self.has_pictures and box.height == 1 and piece.symbol == "○":
            piece = replace(piece, symbol="◉")  # A thin white ring is hard to see on wood.
        super().paint_piece(cell, piece, box)
        if self.has_pictures and box.height > 1 and (cell.alert or cell.name in self.marks.moved):
            self.paint_dot(box, colours.ALERT, "")

    def paint_empty_cell(self, cell: Cell, box: Box) -> None:
        """Paints an empty point. A label that is a seat's initial marks that seat's territory."""
        initials = [role[:1].lower() for role in self.roles]
        if cell.label in initials:
            foreground = seat_colour(self.roles, initials.index(cell.label))
            self.paint_dot(box, foreground, cell.label, is_faint=True)
        else:
            super().paint_empty_cell(cell, box)

    def _point(self, cell: Cell) -> tuple[str, CharStyle]:
        """An intersection's character. Without colour it is a dot, as lines would hide stones."""
        if not self.has_pictures:
            return "+" if cell.dark else self.theme.glyph("·", "."), self.faint(colours.GRAIN)
        if self.grid.scale.height % 2:
            return "╋" if cell.dark else "", _LINE
        return "╽" if cell.dark else "", _UNDERLINE

    def _paint_grid(self) -> None:
        """Draws the grid. Underlines serve for cells of even height, which have no middle row."""
        grid = self.grid
        corners = grid.box_at(0, 0).centre, grid.box_at(grid.columns - 1, grid.rows - 1).centre
        (left, top), (right, bottom) = sorted(corners)
        for x, y in Box(left, top, right - left + 1, bottom - top + 1).places():
            is_on_row = (y - top) % grid.scale.height == 0
            is_on_column = (x - left) % grid.scale.stride == 0
            letter, style = "│" if is_on_column else " ", _LINE
            if is_on_row and grid.scale.height % 2 == 0:
                letter, style = " " if y == top else letter, _UNDERLINE
            elif is_on_row:
                crossing = _CROSSINGS[(y > top) + (y == bottom)][(x > left) + (x == right)]
                letter = crossing if is_on_column else "─"
            self.canvas.write(x, y, letter, style)
