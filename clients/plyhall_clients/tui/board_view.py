"""The board as a widget, with the evaluation bar beside it and the game's notes below."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from plyhall_clients.tui.boards.drawing import draw
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.boards.painter import Marks
from plyhall_clients.tui.look import Look
from plyhall_protocol.parts import Board, Cell
from plyhall_protocol.text import printable

_BAR_COLUMNS = 3
_ROWS_KEPT_FOR_NOTES = 6


class _Scene(NamedTuple):
    board: Board = Board()
    marks: Marks = Marks()
    roles: Sequence[str] = ()
    standing: float | None = None


class BoardView(Widget):
    ALLOW_SELECT = False

    class Picked(Message):
        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, look: Look, show_elsewhere: Callable[[Sequence[str]], None]) -> None:
        """`show_elsewhere` is given the notes that the board leaves no room for."""
        super().__init__()
        self.flipped = False
        self.grid = Grid(Board())
        self._look = look
        self._show_elsewhere = show_elsewhere
        self._scene = _Scene()
        self._strips: list[Strip] = []
        self._origin = 0, 0
        self._most_notes = 0
        """Room is kept for as many as there have been, so that the board stays still."""

    def show(
        self, board: Board, marks: Marks, roles: Sequence[str], standing: float | None = None
    ) -> None:
        """`standing` is the solid share of the evaluation bar, if there is to be one."""
        scene = _Scene(board, marks, roles, standing)
        if scene != self._scene:
            self._scene = scene
            self._redraw()

    def flip(self) -> None:
        self.flipped = not self.flipped
        self._redraw()

    def offset_of(self, cell: Cell) -> tuple[int, int]:
        """A point inside a cell, in this widget."""
        x, y = self.grid.box(cell).centre
        return self._origin[0] + x, self._origin[1] + y

    def render_line(self, y: int) -> Strip:
        index, background = y - self._origin[1], self.rich_style
        strip = self._strips[index] if 0 <= index < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width).apply_style(background)

    def on_resize(self) -> None:
        self._most_notes = 0
        self._redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self.grid.cell_at(event.x - self._origin[0], event.y - self._origin[1]):
            self.post_message(self.Picked(cell))

    def _redraw(self) -> None:
        board, marks, roles, standing = self._scene
        width, height = self.size.width - _BAR_COLUMNS, self.size.height
        notes = _wrapped(board.notes, max(width - 1, 10))
        self._most_notes = max(self._most_notes, len(notes))
        # Where there is little on the table, the notes tell the game, and the cards give way.
        notes_lead = board.surface == "cards" or not board.cells
        below = max(self._most_notes, _ROWS_KEPT_FOR_NOTES) + 1 if notes_lead else 0
        self.grid = grid = Grid.fitted(board, self.flipped, width, height - below)
        if not notes_lead:
            below = self._most_notes if grid.height + self._most_notes <= height else 0
        self._show_elsewhere(() if below else board.notes)

        self._origin = (
            max(0, (width - grid.width) // 2),
            max(0, (height - grid.height - below) // 2),
        )
        lines = draw(grid, marks, roles, self._look)
        if standing is not None:
            for line, bar in zip(lines[grid.area.y :], self._bar(standing), strict=False):
                line += [Segment(" ", Style()), bar]
        self._strips = [_indented(self._origin[0], line) for line in lines]
        if below:
            left = (width - max(map(cell_len, notes), default=0)) // 2
            left = 1 if notes_lead and width < 60 else min(left, self._origin[0] + grid.area.x)
            notes = [""] * notes_lead + notes
            self._strips += [_indented(left, [Segment(note, Style())]) for note in notes]
        self.refresh()

    def _bar(self, standing: float) -> list[Segment]:
        """The solid part rises from the first seat's end of the board."""
        rows = self.grid.area.height
        filled, sign = round(standing * rows), self._look.sign
        bar = [Segment(sign("░░", ".."), Style(dim=True))] * (rows - filled)
        bar += [Segment(sign("██", "##"), Style())] * filled
        return bar[::-1] if self.grid.flipped else bar


def _wrapped(notes: Sequence[str], width: int) -> list[str]:
    return [line for note in notes for line in textwrap.wrap(printable(note), width) or [""]]


def _indented(columns: int, segments: Sequence[Segment]) -> Strip:
    return Strip([Segment(" " * columns, Style()), *segments])
