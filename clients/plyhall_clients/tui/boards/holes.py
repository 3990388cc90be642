"""Marbles in the holes of a hexagonal board."""

from plyhall_clients.tui import look as colours
from plyhall_clients.tui.boards.canvas import Box, Pen
from plyhall_clients.tui.boards.painter import Painter
from plyhall_protocol.parts import Cell


class Holes(Painter):
    def paint_ground(self) -> None:
        """Each cell's ground meets its neighbours', so the board takes the shape of its holes."""
        for is_home in (False, True):
            for cell in self.grid.board.cells:
                if cell.dark == is_home:
                    x, y, width, height = self.grid.box(cell)
                    ground = colours.DARK if is_home else colours.LIGHT
                    self.canvas.fill(Box(x - 1, y, width + 2, height), Pen(ground=ground))

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        if cell.name in self.marks.targets:
            self.canvas.tint(box, self.highlight(cell) or colours.CHOSEN)
            self.canvas.write(*box.centre, "*", Pen(colours.INK, emphasis="bold"))
        else:
            hole = ":" if cell.dark and not self.look.colour else self.look.sign("·", ".")
            self.canvas.write_centred(*box.centre, cell.label or hole, Pen(colours.CAPTION))
