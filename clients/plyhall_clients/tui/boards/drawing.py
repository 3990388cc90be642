"""Chooses the painter for a board."""

from collections.abc import Sequence

from rich.segment import Segment

from plyhall_clients.tui.boards.cards import CardsPainter
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.boards.holes import HolesPainter
from plyhall_clients.tui.boards.lines import LinesPainter
from plyhall_clients.tui.boards.painter import Marks, Painter
from plyhall_clients.tui.boards.points import PointsPainter
from plyhall_clients.tui.boards.squares import FramePainter, SquaresPainter
from plyhall_clients.tui.theme import Theme

_PAINTERS: dict[str, type[Painter]] = {
    "lines": LinesPainter,
    "holes": HolesPainter,
    "points": PointsPainter,
    "cards": CardsPainter,
}


def draw(grid: Grid, marks: Marks, roles: Sequence[str], theme: Theme) -> list[list[Segment]]:
    """Draws a board with its surface's painter. An unknown surface is drawn as squares."""
    is_frame = all(cell.dark for cell in grid.board.cells)
    painter = _PAINTERS.get(grid.board.surface, FramePainter if is_frame else SquaresPainter)
    return painter(grid, marks, roles, theme).paint().lines()
