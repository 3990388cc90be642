"""The `holes` surface, as in Chinese checkers."""

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, CharStyle
from plyhall_clients.tui.boards.painter import Painter
from plyhall_clients.tui.theme import lightened
from plyhall_protocol.types import Cell, Piece


class HolesPainter(Painter):
    """Paints marbles on a hexagonal board, which is dark so that six colours show on it."""

    MOVED_BACKGROUND = colours.SLATE_MOVED

    def paint_background(self) -> None:
        """Overlaps the cells' backgrounds, so that the board takes the shape of its holes."""
        for is_home in (False, True):
            for cell in self.grid.board.cells:
                if cell.dark == is_home:
                    x, y, width, height = self.grid.box(cell)
                    style = CharStyle(background=colours.SLATE_HOME if is_home else colours.SLATE)
                    self.canvas.fill(Box(x - 1, y, width + 2, height), style)

    def colour_of(self, piece: Piece) -> str:
        return lightened(super().colour_of(piece))

    def paint_empty_cell(self, cell: Cell, box: Box) -> None:
        if cell.name in self.marks.targets:
            self.canvas.tint(box, self.highlight(cell) or colours.CHOSEN)
            self.paint_dot(box, colours.TARGET, "*")
        elif cell.label:
            self.canvas.write_centred(*box.centre, cell.label, CharStyle(colours.MUTED))
        else:
            hole = ":" if cell.dark and not self.theme.colour else self.theme.glyph("·", ".")
            colour = colours.GREY if box.height > 1 else colours.PALE  # A small dot is brighter.
            self.paint_dot(box, colour, hole, is_faint=True)
