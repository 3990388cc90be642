"""The `cards` surface."""

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, CharStyle
from plyhall_clients.tui.boards.painter import Painter
from plyhall_clients.tui.theme import Theme
from plyhall_protocol.types import Cell

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_RED_SUITS = "hd"


class CardsPainter(Painter):
    """Paints playing cards, in a row for each holder."""

    def paint(self) -> Canvas:
        self.canvas.fill(self.grid.area, CharStyle(background=colours.BAIZE))
        for cell in self.grid.board.cells:
            self._paint_card(cell, self.grid.box(cell))
        self.paint_labels()
        for cell in self.grid.board.cells:
            self.paint_mark(cell, self.grid.box(cell))
        return self.canvas

    def _paint_card(self, cell: Cell, box: Box) -> None:
        paper = colours.FRAME if cell.dark else colours.WHITE
        face, ink = card_face(cell.label, self.theme)
        foreground = colours.WHITE if cell.dark else ink
        if box.height == 1:
            self.canvas.write(box.x, box.y, f"[{face:2}]", CharStyle(foreground, paper))
            return
        top, sides, bottom = card_outline(self.theme)
        outline_style = CharStyle(paper if self.has_pictures else colours.WHITE)
        for y, edge in enumerate([top, *[sides] * (box.height - 2), bottom]):
            line = edge[0] + edge[1] * (box.width - 2) + edge[2]
            self.canvas.write(box.x, box.y + y, line, outline_style)
        inside = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2)
        back = self.theme.glyph("░", "/") if cell.dark else " "
        self.canvas.fill(inside, CharStyle(colours.FRAME_MOVED, paper), back)
        style = CharStyle(foreground, emphasis="bold")
        self.canvas.write_centred(*box.centre, face, style)
        if inside.height > 3 and not cell.dark:
            self.canvas.write(inside.x, inside.y, face, style)
            right, bottom_row = inside.x + inside.width, inside.y + inside.height - 1
            self.canvas.write(right - len(face), bottom_row, face, style)


def card_face(label: str, theme: Theme) -> tuple[str, str]:
    """A card such as `As` with its suit's symbol, and the colour in which to write it."""
    if len(label) < 2 or (suit := label[-1]) not in _SUITS:
        return label, colours.BLACK
    ink = colours.RED_SUIT if suit in _RED_SUITS else colours.BLACK
    return label[:-1] + theme.glyph(_SUITS[suit], suit), ink


def card_outline(theme: Theme) -> tuple[str, str, str]:
    """The characters of a card's top, sides and bottom."""
    if theme.unicode and theme.colour:
        return "▗▄▖", "▐ ▌", "▝▀▘"
    return ("┌─┐", "│ │", "└─┘") if theme.unicode else ("+-+", "| |", "+-+")
