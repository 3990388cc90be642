"""Marbles in the holes of a hexagonal board."""

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Pen
from plyhall_clients.tui.boards.painter import Painter
from plyhall_clients.tui.theme import on_screen
from plyhall_protocol.types import Cell, Piece


class Holes(Painter):
    """The board is dark, so that six colours show even where a marble is one character."""

    MOVED_GROUND = colours.SLATE_MOVED

    def paint_ground(self) -> None:
        """Each cell's ground meets its neighbours', so the board takes the shape of its holes."""
        for is_home in (False, True):
            for cell in self.grid.board.cells:
                if cell.dark == is_home:
                    x, y, width, height = self.grid.box(cell)
                    ground = colours.SLATE_HOME if is_home else colours.SLATE
                    self.canvas.fill(Box(x - 1, y, width + 2, height), Pen(ground=ground))

    def colour_of(self, piece: Piece) -> str:
        return on_screen(super().colour_of(piece))

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        if cell.name in self.marks.targets:
            self.canvas.tint(box, self.highlight(cell) or colours.CHOSEN)
            self.paint_dot(box, colours.TARGET, "*")
        elif cell.label:
            self.canvas.write_centred(*box.centre, cell.label, Pen(colours.MUTED))
        else:
            hole = ":" if cell.dark and not self.look.colour else self.look.sign("·", ".")
            ink = colours.GREY if box.height > 1 else colours.PALE  # A mere dot needs more light.
            self.paint_dot(box, ink, hole, is_faint=True)
