"""Checkers stacked on the points of two facing rows, with the dice between them."""

from plyhall_clients.display.stacks import dice_of, is_point, stacks_of
from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, Pen
from plyhall_clients.tui.boards.painter import Painter, label_pen
from plyhall_clients.tui.boards.shapes import triangle
from plyhall_protocol.types import Cell, Piece

_FACES = {
    "1": ("     ", "  ●  ", "     "),
    "2": ("    ●", "     ", "●    "),
    "3": ("    ●", "  ●  ", "●    "),
    "4": ("●   ●", "     ", "●   ●"),
    "5": ("●   ●", "  ●  ", "●   ●"),
    "6": ("●   ●", "●   ●", "●   ●"),
}


class Points(Painter):
    MOVED_GROUND = colours.DARK_MOVED

    def paint(self) -> Canvas:
        canvas = super().paint()
        for die in dice_of(self.grid.board):
            self._paint_die(die.label, self.grid.box(die))
        return canvas

    def paint_ground(self) -> None:
        grid, canvas = self.grid, self.canvas
        canvas.fill(grid.area, Pen(ground=colours.FELT))
        for stack in stacks_of(grid.board):
            base, tip = grid.box(stack[0]), grid.box(stack[-1])
            box = Box(base.x, min(base.y, tip.y), base.width, abs(base.y - tip.y) + base.height)
            ink = colours.DARK_POINT if stack[0].dark else colours.LIGHT_POINT
            if not is_point(grid.board, stack):
                self._paint_rail(Box(box.x, grid.area.y, box.width, grid.area.height))
            elif self.has_pictures:
                canvas.stamp(box, triangle(box.width, box.height, hangs=base.y < tip.y), ink)
            else:
                letter = ":" if stack[0].dark else "."
                for y in range(box.y, box.y + box.height):
                    canvas.write(base.centre[0], y, letter, self.faint(colours.GRAIN))

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        """A checker hides most of its ground, so it shows by itself that it has just moved."""
        if self.has_pictures and box.height > 1:
            self.canvas.fill(box, Pen(ground=self.highlight(cell) or self._ground_at(cell)))
        super().paint_piece(cell, piece, box)
        if self.look.colour and not cell.label:
            if cell.name in self.marks.moved:
                self.paint_dot(box, colours.ALERT, self.look.symbol(piece))
            elif box.height == 1 and self.has_pictures:
                self.canvas.write(*box.centre, self.look.symbol(piece), Pen(colours.GREY))

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        ground = self.highlight(cell)
        if ground or cell.name in self.marks.targets:
            self.canvas.fill(box, Pen(ground=ground or colours.LIGHT_MOVED))
        super().paint_vacancy(cell, box)

    def paint_labels(self) -> None:
        """A point's step stands at its own edge, and a rail's half way along it."""
        grid = self.grid
        for stack in stacks_of(grid.board):
            base, (x, y) = stack[0], grid.box(stack[0]).centre
            has_cursor = base.name == self.marks.cursor
            if is_point(grid.board, stack):
                edge = 0 if y < grid.height / 2 else grid.height - 1
                self.canvas.write_centred(x, edge, base.step, label_pen(has_cursor))
            elif len(base.step) <= grid.scale.width:
                pen = label_pen(has_cursor) if has_cursor else Pen(colours.DARK)
                self.canvas.write_centred(x, grid.area.centre[1], base.step, pen)

    def _ground_at(self, cell: Cell) -> str:
        return colours.FELT if is_point(self.grid.board, [cell]) else colours.RAIL

    def _paint_rail(self, box: Box) -> None:
        self.canvas.fill(box, Pen(ground=colours.RAIL))
        if not self.look.colour:
            for x in {box.x, box.x + box.width - 1}:
                self.canvas.fill(Box(x, box.y, 1, box.height), Pen(), self.look.sign("│", "|"))

    def _paint_die(self, face: str, box: Box) -> None:
        (x, y), pen = box.centre, Pen(colours.INK, colours.ACCENT, "bold")
        if self.has_pictures and box.height >= 3 and face in _FACES:
            for down, pips in enumerate(_FACES[face], start=-1):
                self.canvas.write_centred(x, y + down, pips, pen)
        elif self.has_pictures and len(face) == 1:
            self.canvas.write_centred(x, y, "▐ ▌", Pen(colours.ACCENT))
            self.canvas.write(x, y, face, pen)
        else:
            self.canvas.write_centred(x, y, f"{{{face}}}", pen)
