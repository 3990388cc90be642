"""Playing cards, in a row for each holder."""

from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, Pen
from plyhall_clients.tui.boards.painter import Painter
from plyhall_protocol.types import Cell

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_RED_SUITS = "hd"


class Cards(Painter):
    def paint(self) -> Canvas:
        self.canvas.fill(self.grid.area, Pen(ground=colours.BAIZE))
        for cell in self.grid.board.cells:
            self._paint_card(cell, self.grid.box(cell))
        self.paint_labels()
        for cell in self.grid.board.cells:
            self.paint_mark(cell, self.grid.box(cell))
        return self.canvas

    def _paint_card(self, cell: Cell, box: Box) -> None:
        paper = colours.FRAME if cell.dark else colours.PAPER
        face, ink = cell.label, colours.PAPER if cell.dark else colours.INK
        if len(face) > 1 and face[-1] in _SUITS:
            ink = colours.RED_SUIT if face[-1] in _RED_SUITS else ink
            face = face[:-1] + self.look.sign(_SUITS[face[-1]], face[-1])
        if box.height == 1:
            self.canvas.write(box.x, box.y, f"[{face:2}]", Pen(ink, paper))
            return
        top, sides, bottom = self._outline()
        for y, edge in enumerate([top, *[sides] * (box.height - 2), bottom]):
            line = edge[0] + edge[1] * (box.width - 2) + edge[2]
            self.canvas.write(
                box.x, box.y + y, line, Pen(paper if self.has_pictures else colours.PAPER)
            )
        inside = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2)
        back = self.look.sign("░", "/") if cell.dark else " "
        self.canvas.fill(inside, Pen(colours.FRAME_MOVED, paper), back)
        self.canvas.write_centred(*box.centre, face, pen := Pen(ink, emphasis="bold"))
        if inside.height > 3 and not cell.dark:
            self.canvas.write(inside.x, inside.y, face, pen)
            right, bottom_row = inside.x + inside.width, inside.y + inside.height - 1
            self.canvas.write(right - len(face), bottom_row, face, pen)

    def _outline(self) -> tuple[str, str, str]:
        if self.has_pictures:
            return "▗▄▖", "▐ ▌", "▝▀▘"
        return ("┌─┐", "│ │", "└─┘") if self.look.unicode else ("+-+", "| |", "+-+")
