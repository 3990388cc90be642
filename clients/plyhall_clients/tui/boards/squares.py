"""A chequered board, and a frame with holes."""

import functools

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Pen, Picture
from plyhall_clients.tui.boards.painter import Painter
from plyhall_clients.tui.boards.shapes import disc
from plyhall_clients.tui.boards.sprites import sprite_for
from plyhall_protocol.types import Cell, Piece

_COUNTERS, _CROWNED = "●○⛀⛂", "◉◎⛁⛃"


class Squares(Painter):
    def paint_ground(self) -> None:
        """Without colour, shading tells the squares apart. It spares those that are played on."""
        has_idle_squares = not all(cell.step for cell in self.grid.board.cells)
        for cell in self.grid.board.cells:
            is_shaded = not self.look.colour and (not cell.step if has_idle_squares else cell.dark)
            blank = self.look.sign("░", ":") if is_shaded else " "
            self.canvas.fill(self.grid.box(cell), self.faint(None, self.ground(cell)), blank)

    def ground(self, cell: Cell) -> str:
        return self.highlight(cell) or (colours.DARK if cell.dark else colours.LIGHT)

    def highlight(self, cell: Cell) -> str | None:
        ground = super().highlight(cell)
        return colours.DARK_MOVED if cell.dark and ground == self.MOVED_GROUND else ground

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        if piece.symbol in _COUNTERS + _CROWNED:
            super().paint_piece(cell, piece, box)
            if piece.symbol in _CROWNED:
                self._crown(piece, box)
            return
        body = self.colour_of(piece)
        self.paint_figure(cell, box, self.look.symbol(piece), body, self._printed(body))
        if cell.label:
            corner = box.x + box.width - len(cell.label), box.y + box.height - 1
            self.canvas.write(*corner, cell.label, Pen(colours.INK))

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        """A label lies where it would on a piece, and leaves the middle to a target's dot."""
        x, y = box.centre
        if cell.label:
            below = (box.height > 1) + (box.height > 4)
            self.canvas.write_centred(x, y + below, cell.label, self.faint(colours.CAPTION))
        if cell.name in self.marks.targets and box.height > 2:
            super().paint_vacancy(cell, box)
        elif cell.name in self.marks.targets:
            self.canvas.write(x, y, self.look.sign("•", "*"), Pen(colours.TARGET))

    def paint_figure(self, cell: Cell, box: Box, symbol: str, body: str, pen: Pen) -> None:
        """As a picture in the colour `body` if there is room for one, or else with the pen."""
        x, y = box.centre
        if self.has_pictures and (picture := _picture(symbol, box.height, body, self.ground(cell))):
            self.canvas.paste(box, picture)
            return
        if box.width > 3:
            self.canvas.write(x - 1, y, "   ", Pen())
        self.canvas.write(x, y, symbol, pen)

    def _crown(self, piece: Piece, box: Box) -> None:
        (x, y), gold = box.centre, Pen(colours.INK, colours.GOLD, "bold")
        if self.has_pictures and box.height > 2:
            self.canvas.write(x - 1, y, "   ", gold)
        self.canvas.write(x, y, self.look.symbol(piece), gold)

    def _printed(self, body: str) -> Pen:
        """As in a book's diagram, a white piece is a hollow shape in dark ink."""
        if self.look.unicode:
            return (
                Pen(colours.INK)
                if body in (colours.PAPER, colours.INK)
                else Pen(body, None, "bold")
            )
        return Pen(body, "#875f5f" if body == colours.PAPER else None, "bold")


@functools.lru_cache(maxsize=256)
def _picture(symbol: str, rows: int, body: str, ground: str) -> Picture:
    """A sprite in half blocks, without the characters that would only show the ground."""
    sprite = sprite_for(symbol, rows) or {}
    paints = {"body": body, "edge": colours.INK, None: ground}
    picture = {}
    for x, y in {(x, y // 2) for x, y in sprite}:
        upper, lower = paints[sprite.get((x, 2 * y))], paints[sprite.get((x, 2 * y + 1))]
        picture[x, y] = (" ", Pen(ground=lower)) if upper == lower else ("▀", Pen(upper, lower))
    return picture


class Frame(Squares):
    """A board of dark cells alone."""

    MOVED_GROUND = colours.FRAME_MOVED

    def paint_ground(self) -> None:
        for cell in self.grid.board.cells:
            self.canvas.fill(self.grid.box(cell), Pen(ground=self.ground(cell)))

    def ground(self, cell: Cell) -> str:
        return self.highlight(cell) or colours.FRAME

    def highlight(self, cell: Cell) -> str | None:
        ground = Painter.highlight(self, cell)
        return colours.CHOSEN if ground == colours.ALERT else ground

    def paint_figure(self, cell: Cell, box: Box, symbol: str, body: str, pen: Pen) -> None:
        if not (self.has_pictures and box.height > 2 and symbol in "●○"):
            super().paint_figure(cell, box, symbol, body, pen)
            return
        self.canvas.stamp(box, disc(box.width, box.height, 0.85), body)
        if symbol == "○":
            self.paint_dot(box, colours.HOLE, symbol)

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        body = self.colour_of(piece)
        pen = Pen(body, emphasis="" if self.look.unicode else "bold")
        self.paint_figure(cell, box, self.look.symbol(piece), body, pen)

    def paint_vacancy(self, cell: Cell, box: Box) -> None:
        is_target = cell.name in self.marks.targets
        if self.has_pictures:
            hole = colours.CHOSEN if is_target else colours.HOLE
            self.paint_figure(cell, box, "●", hole, Pen(hole))
        elif is_target:
            self.canvas.write(*box.centre, self.look.sign("•", "*"), Pen(colours.PAPER))
        else:
            self.canvas.write(*box.centre, ".", Pen(colours.MUTED))
