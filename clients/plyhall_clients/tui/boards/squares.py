"""The `squares` surface, as in chess and connect four."""

import functools

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, CharStyle, Picture
from plyhall_clients.tui.boards.painter import Painter
from plyhall_clients.tui.boards.shapes import disc
from plyhall_clients.tui.boards.sprites import sprite_for
from plyhall_protocol.types import Cell, Piece

_COUNTERS, _CROWNED = "●○⛀⛂", "◉◎⛁⛃"


class SquaresPainter(Painter):
    """Paints a chequered board."""

    def paint_background(self) -> None:
        """Paints the squares. Without colour, it shades the dark or the unused ones."""
        has_idle_squares = not all(cell.step for cell in self.grid.board.cells)
        for cell in self.grid.board.cells:
            is_shaded = not self.theme.colour and (not cell.step if has_idle_squares else cell.dark)
            blank = self.theme.glyph("░", ":") if is_shaded else " "
            self.canvas.fill(self.grid.box(cell), self.faint(None, self.background(cell)), blank)

    def background(self, cell: Cell) -> str:
        return self.highlight(cell) or (colours.DARK if cell.dark else colours.LIGHT)

    def highlight(self, cell: Cell) -> str | None:
        colour = super().highlight(cell)
        return colours.DARK_MOVED if cell.dark and colour == self.MOVED_BACKGROUND else colour

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        if piece.symbol in _COUNTERS + _CROWNED:
            super().paint_piece(cell, piece, box)
            if piece.symbol in _CROWNED:
                self._crown(piece, box)
            return
        body = self.colour_of(piece)
        self.paint_figure(cell, box, self.theme.symbol(piece), body, self._symbol_style(body))
        if cell.label:
            corner = box.x + box.width - len(cell.label), box.y + box.height - 1
            self.canvas.write(*corner, cell.label, CharStyle(colours.BLACK))

    def paint_empty_cell(self, cell: Cell, box: Box) -> None:
        """Paints an empty square. Its label sits low, leaving the middle for a target's dot."""
        x, y = box.centre
        if cell.label:
            below = (box.height > 1) + (box.height > 4)
            self.canvas.write_centred(x, y + below, cell.label, self.faint(colours.CAPTION))
        if cell.name in self.marks.targets and box.height > 2:
            super().paint_empty_cell(cell, box)
        elif cell.name in self.marks.targets:
            self.canvas.write(x, y, self.theme.glyph("•", "*"), CharStyle(colours.TARGET))

    def paint_figure(self, cell: Cell, box: Box, symbol: str, body: str, style: CharStyle) -> None:
        """Paints a symbol as a sprite in the colour `body` if it fits, or else as text."""
        (x, y), background = box.centre, self.background(cell)
        if self.has_pictures and (picture := _picture(symbol, box.height, body, background)):
            self.canvas.paste(box, picture)
            return
        if box.width > 3:
            self.canvas.write(x - 1, y, "   ", CharStyle())
        self.canvas.write(x, y, symbol, style)

    def _crown(self, piece: Piece, box: Box) -> None:
        (x, y), gold = box.centre, CharStyle(colours.BLACK, colours.GOLD, "bold")
        if self.has_pictures and box.height > 2:
            self.canvas.write(x - 1, y, "   ", gold)
        self.canvas.write(x, y, self.theme.symbol(piece), gold)

    def _symbol_style(self, body: str) -> CharStyle:
        """The style of a piece's symbol. As in printed diagrams, White's is hollow and dark."""
        if not self.theme.unicode:
            return CharStyle(body, "#875f5f" if body == colours.WHITE else None, "bold")
        if body in (colours.WHITE, colours.BLACK):
            return CharStyle(colours.BLACK)
        return CharStyle(body, None, "bold")


@functools.lru_cache(maxsize=256)
def _picture(symbol: str, rows: int, body: str, background: str) -> Picture:
    """A sprite in half blocks, without the characters that would only show the background."""
    sprite = sprite_for(symbol, rows) or {}
    paints = {"body": body, "edge": colours.BLACK, None: background}
    picture = {}
    for x, y in {(x, y // 2) for x, y in sprite}:
        upper, lower = paints[sprite.get((x, 2 * y))], paints[sprite.get((x, 2 * y + 1))]
        picture[x, y] = (
            ("▀", CharStyle(upper, lower)) if upper != lower else (" ", CharStyle(None, lower))
        )
    return picture


class FramePainter(SquaresPainter):
    """Paints a board whose cells are all dark as a frame with holes, as in connect four."""

    MOVED_BACKGROUND = colours.FRAME_MOVED

    def paint_background(self) -> None:
        for cell in self.grid.board.cells:
            self.canvas.fill(self.grid.box(cell), CharStyle(background=self.background(cell)))

    def background(self, cell: Cell) -> str:
        return self.highlight(cell) or colours.FRAME

    def highlight(self, cell: Cell) -> str | None:
        background = Painter.highlight(self, cell)
        return colours.CHOSEN if background == colours.ALERT else background

    def paint_figure(self, cell: Cell, box: Box, symbol: str, body: str, style: CharStyle) -> None:
        if not (self.has_pictures and box.height > 2 and symbol in "●○"):
            super().paint_figure(cell, box, symbol, body, style)
            return
        self.canvas.stamp(box, disc(box.width, box.height, 0.85), body)
        if symbol == "○":
            self.paint_dot(box, colours.HOLE, symbol)

    def paint_piece(self, cell: Cell, piece: Piece, box: Box) -> None:
        body = self.colour_of(piece)
        style = CharStyle(body, emphasis="" if self.theme.unicode else "bold")
        self.paint_figure(cell, box, self.theme.symbol(piece), body, style)

    def paint_empty_cell(self, cell: Cell, box: Box) -> None:
        is_target = cell.name in self.marks.targets
        if self.has_pictures:
            hole = colours.CHOSEN if is_target else colours.HOLE
            self.paint_figure(cell, box, "●", hole, CharStyle(hole))
        elif is_target:
            self.canvas.write(*box.centre, self.theme.glyph("•", "*"), CharStyle(colours.WHITE))
        else:
            self.canvas.write(*box.centre, ".", CharStyle(colours.MUTED))
