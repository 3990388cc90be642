"""The board as a widget, with the evaluation bar beside it."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from plyhall_clients.tui.drawing import Grid, Marks, draw
from plyhall_clients.tui.look import Look
from plyhall_protocol.parts import Board, Cell

_BAR_COLUMNS = 3


class BoardView(Widget):
    ALLOW_SELECT = False

    class Picked(Message):
        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.flipped = False
        self.grid = Grid(Board(), False, 1, 3)
        self._look = look
        self._scene: tuple[Board, Marks, Sequence[str], float | None] = Board(), Marks(), (), None
        self._strips: list[Strip] = []
        self._origin = 0, 0

    def show(
        self, board: Board, marks: Marks, roles: Sequence[str], standing: float | None = None
    ) -> None:
        """`standing` is the first seat's share of the evaluation bar, if there is to be one."""
        scene = board, marks, roles, standing
        if scene != self._scene:
            self._scene = scene
            self._redraw()

    def flip(self) -> None:
        self.flipped = not self.flipped
        self._redraw()

    def offset_of(self, cell: Cell) -> tuple[int, int]:
        """A point inside a cell, in this widget."""
        (column, row), grid = self.grid.place(cell), self.grid
        x, y = grid.margin + column * grid.columns_a_square, row * grid.rows_a_square
        return self._origin[0] + x, self._origin[1] + y

    def render_line(self, y: int) -> Strip:
        index, background = y - self._origin[1], self.rich_style
        strip = self._strips[index] if 0 <= index < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width).apply_style(background)

    def on_resize(self) -> None:
        self._redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self.grid.cell_at(event.x - self._origin[0], event.y - self._origin[1]):
            self.post_message(self.Picked(cell))

    def _redraw(self) -> None:
        board, marks, roles, standing = self._scene
        width, height = self.size.width - _BAR_COLUMNS, self.size.height
        self.grid = grid = Grid.fitted(board, self.flipped, width, height)
        drawn_width = max([grid.width, *map(len, board.notes)])
        self._origin = max(0, (width - drawn_width) // 2), max(0, (height - grid.height) // 2)
        lines = list(draw(grid, marks, roles, self._look))
        if standing is not None:
            for line, bar in zip(lines, self._bar(standing), strict=False):
                line.append(Segment(" ", Style()))
                line.append(bar)
        indent = Segment(" " * self._origin[0], Style())
        self._strips = [Strip([indent, *line]) for line in lines]
        self.refresh()

    def _bar(self, standing: float) -> list[Segment]:
        """The first seat's part is solid, and rises from that seat's end of the board."""
        rows = len(self.grid.board.rows) * self.grid.rows_a_square
        filled, sign = round(standing * rows), self._look.sign
        bar = [Segment(sign("░░", ".."), Style(dim=True))] * (rows - filled)
        bar += [Segment(sign("██", "##"), Style())] * filled
        return bar[::-1] if self.grid.flipped else bar
