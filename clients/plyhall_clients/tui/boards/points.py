"""Checkers stacked on the points of two facing rows."""

import functools

from plyhall_clients.stacks import is_point, stacks_of
from plyhall_clients.tui import look as colours
from plyhall_clients.tui.boards.canvas import Box, Pen, shape_of
from plyhall_clients.tui.boards.painter import LABEL, Painter
from plyhall_protocol.parts import Cell


class Points(Painter):
    MOVED_GROUND = colours.DARK_MOVED

    def paint_ground(self) -> None:
        grid, canvas = self.grid, self.canvas
        canvas.fill(grid.area, Pen(ground=colours.FELT))
        for stack in stacks_of(grid.board):
            base, tip = grid.box(stack[0]), grid.box(stack[-1])
            box = Box(base.x, min(base.y, tip.y), base.width, abs(base.y - tip.y) + base.height)
            ink = colours.DARK_POINT if stack[0].dark else colours.LIGHT_POINT
            if not is_point(grid.board, stack):
                rail = Box(box.x, grid.area.y, box.width, grid.area.height)
                canvas.fill(rail, Pen(ground=colours.RAIL), self._rail_letter())
            elif self.has_pictures:
                canvas.stamp(box.x, box.y, _triangle(box.width, box.height, base.y < tip.y), ink)
            else:
                letter = ":" if stack[0].dark else "."
                for y in range(box.y, box.y + box.height):
                    canvas.write(base.centre[0], y, letter, Pen(ink))

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        if cell.name in self.marks.targets:
            self.canvas.fill(box, Pen(ground=self.highlight(cell) or colours.CHOSEN))
        elif ground := self.highlight(cell):
            self.canvas.fill(box, Pen(ground=ground))
        super().paint_vacancy(cell, box)

    def paint_labels(self) -> None:
        """Each point's step stands at its own edge."""
        grid = self.grid
        for stack in stacks_of(grid.board):
            x, y = grid.box(stack[0]).centre
            edge = 0 if y < grid.height / 2 else grid.height - 1
            if len(stack[0].step) <= grid.scale.width:
                self.canvas.write_centred(x, edge, stack[0].step, LABEL)

    def _rail_letter(self) -> str:
        return " " if self.look.colour else self.look.sign("░", "|")


@functools.cache
def _triangle(width: int, height: int, hangs: bool) -> tuple[str, ...]:
    return shape_of(width, height, lambda x, y: abs(x) <= 0.56 - 0.44 * (y if hangs else -y))
