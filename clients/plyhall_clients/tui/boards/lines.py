"""Stones on the crossings of a grid."""

from msgspec.structs import replace

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Pen
from plyhall_clients.tui.boards.painter import Painter
from plyhall_clients.tui.theme import side_colour
from plyhall_protocol.types import Cell, Piece

# By row and then by column: the first, one between, and the last.
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_LINE = Pen(colours.GRAIN)
_UNDERLINE = Pen(colours.GRAIN, emphasis="underline")


class Lines(Painter):
    MOVED_GROUND = colours.WOOD_MOVED

    def paint_ground(self) -> None:
        grid = self.grid
        area = grid.area
        if grid.scale.width == 1:
            area = Box(area.x - 1, area.y, area.width + 2, area.height)
        self.canvas.fill(area, Pen(ground=colours.WOOD))
        if self.has_pictures:
            self._rule()
        for cell in grid.board.cells:
            self.canvas.write(*grid.box(cell).centre, *self._point(cell))

    def highlight(self, cell: Cell) -> str | None:
        """A large stone would hide its ground, so it bears a dot instead."""
        ground = super().highlight(cell)
        is_large = self.has_pictures and self.grid.scale.height > 1
        return None if is_large and ground == self.MOVED_GROUND else ground

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        if self.has_pictures and box.height == 1 and piece.symbol == "○":
            piece = replace(piece, symbol="◉")  # A thin white ring is lost on wood.
        super().paint_piece(cell, piece, box)
        if self.has_pictures and box.height > 1 and (cell.alert or cell.name in self.marks.moved):
            self.paint_dot(box, colours.ALERT, "")

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        """A label that is a seat's initial marks that seat's territory."""
        initials = [role[:1].lower() for role in self.roles]
        if cell.label in initials:
            ink = side_colour(self.roles, initials.index(cell.label))
            self.paint_dot(box, ink, cell.label, is_faint=True)
        else:
            super().paint_vacancy(cell, box)

    def _point(self, cell: Cell) -> tuple[str, Pen]:
        """Without colours there are only dots, as lines would be as loud as the stones."""
        if not self.has_pictures:
            return "+" if cell.dark else self.look.sign("·", "."), self.faint(colours.GRAIN)
        if self.grid.scale.height % 2:
            return "╋" * cell.dark, _LINE
        return "╽" * cell.dark, _UNDERLINE

    def _rule(self) -> None:
        """In a cell of even height the middle lies between two rows, where an underline runs."""
        grid = self.grid
        corners = grid.box_at(0, 0).centre, grid.box_at(grid.columns - 1, grid.rows - 1).centre
        (left, top), (right, bottom) = sorted(corners)
        for x, y in Box(left, top, right - left + 1, bottom - top + 1).places():
            is_on_row = (y - top) % grid.scale.height == 0
            is_on_column = (x - left) % grid.scale.stride == 0
            letter, pen = "│" if is_on_column else " ", _LINE
            if is_on_row and grid.scale.height % 2 == 0:
                letter, pen = " " if y == top else letter, _UNDERLINE
            elif is_on_row:
                crossing = _CROSSINGS[(y > top) + (y == bottom)][(x > left) + (x == right)]
                letter = crossing if is_on_column else "─"
            self.canvas.write(x, y, letter, pen)
