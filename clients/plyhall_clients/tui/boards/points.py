"""The `points` surface, as in backgammon."""

from plyhall_clients.display.stacks import CUBE, dice_of, is_point, stacks_of
from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, CharStyle
from plyhall_clients.tui.boards.painter import Painter, label_style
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


class PointsPainter(Painter):
    """Paints checkers stacked on two facing rows of points, with the dice between them."""

    MOVED_BACKGROUND = colours.DARK_MOVED

    def paint(self) -> Canvas:
        canvas = super().paint()
        for die in dice_of(self.grid.board):
            self._paint_die(die.label, self.grid.box(die))
        for cube in (cell for cell in self.grid.board.cells if cell.name == CUBE):
            self._paint_cube(cube, self.grid.box(cube))
        return canvas

    def paint_background(self) -> None:
        grid, canvas = self.grid, self.canvas
        canvas.fill(grid.area, CharStyle(background=colours.FELT))
        for stack in stacks_of(grid.board):
            base, tip = grid.box(stack[0]), grid.box(stack[-1])
            box = Box(base.x, min(base.y, tip.y), base.width, abs(base.y - tip.y) + base.height)
            colour = colours.DARK_POINT if stack[0].dark else colours.LIGHT_POINT
            if not is_point(grid.board, stack):
                self._paint_rail(Box(box.x, grid.area.y, box.width, grid.area.height))
            elif self.has_pictures:
                shape = triangle(box.width, box.height, points_down=base.y < tip.y)
                canvas.stamp(box, shape, colour)
            else:
                letter = ":" if stack[0].dark else "."
                for y in range(box.y, box.y + box.height):
                    canvas.write(base.centre[0], y, letter, self.faint(colours.GRAIN))

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        """Paints a checker. One that has just moved gets a dot, since it hides its highlight."""
        if self.has_pictures and box.height > 1:
            plain = colours.FELT if is_point(self.grid.board, [cell]) else colours.RAIL
            self.canvas.fill(box, CharStyle(background=self.highlight(cell) or plain))
        super().paint_piece(cell, piece, box)
        if self.theme.colour and not cell.label:
            if cell.name in self.marks.moved:
                self.paint_dot(box, colours.ALERT, self.theme.symbol(piece))
            elif box.height == 1 and self.has_pictures:
                self.canvas.write(*box.centre, self.theme.symbol(piece), CharStyle(colours.GREY))

    def paint_empty_cell(self, cell: Cell, box: Box) -> None:
        background = self.highlight(cell)
        if background or cell.name in self.marks.targets:
            self.canvas.fill(box, CharStyle(background=background or colours.LIGHT_MOVED))
        super().paint_empty_cell(cell, box)

    def paint_labels(self) -> None:
        """Labels each point at its own edge, and the bar and the tray half way along."""
        grid = self.grid
        for stack in stacks_of(grid.board):
            base, (x, y) = stack[0], grid.box(stack[0]).centre
            has_cursor = base.name == self.marks.cursor
            if is_point(grid.board, stack):
                edge = 0 if y < grid.height / 2 else grid.height - 1
                self.canvas.write_centred(x, edge, base.step, label_style(has_cursor))
            elif len(base.step) <= grid.scale.width:
                style = label_style(has_cursor) if has_cursor else CharStyle(colours.DARK)
                self.canvas.write_centred(x, grid.area.centre[1], base.step, style)

    def _paint_rail(self, box: Box) -> None:
        self.canvas.fill(box, CharStyle(background=colours.RAIL))
        if not self.theme.colour:
            edge = self.theme.glyph("│", "|")
            for x in {box.x, box.x + box.width - 1}:
                self.canvas.fill(Box(x, box.y, 1, box.height), CharStyle(), edge)

    def _paint_cube(self, cube: Cell, box: Box) -> None:
        """Paints the cube in its owner's colour, over whatever was painted for its cell."""
        body = colours.ALERT if cube.alert else colours.GREY
        body = self.colour_of(cube.piece) if cube.piece else body
        self.canvas.fill(box, CharStyle(background=body))
        face = cube.label if self.theme.colour or box.width < 4 else f"[{cube.label}]"
        self.canvas.write_centred(
            *box.centre, face, CharStyle(colours.foreground_on(body), body, "bold")
        )

    def _paint_die(self, face: str, box: Box) -> None:
        (x, y), style = box.centre, CharStyle(colours.BLACK, colours.ACCENT, "bold")
        if self.has_pictures and box.height >= 3 and face in _FACES:
            for down, pips in enumerate(_FACES[face], start=-1):
                self.canvas.write_centred(x, y + down, pips, style)
        elif self.has_pictures and len(face) == 1:
            self.canvas.write_centred(x, y, "▐ ▌", CharStyle(colours.ACCENT))
            self.canvas.write(x, y, face, style)
        else:
            self.canvas.write_centred(x, y, f"{{{face}}}", style)
