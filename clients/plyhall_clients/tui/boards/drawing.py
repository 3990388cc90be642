"""Chooses the painter for a board."""

from collections.abc import Sequence

from rich.segment import Segment

from plyhall_clients.tui.boards.cards import Cards
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.boards.holes import Holes
from plyhall_clients.tui.boards.lines import Lines
from plyhall_clients.tui.boards.painter import Marks, Painter
from plyhall_clients.tui.boards.points import Points
from plyhall_clients.tui.boards.squares import Frame, Squares
from plyhall_clients.tui.theme import Look

_PAINTERS: dict[str, type[Painter]] = {
    "lines": Lines,
    "holes": Holes,
    "points": Points,
    "cards": Cards,
}


def draw(grid: Grid, marks: Marks, roles: Sequence[str], look: Look) -> list[list[Segment]]:
    """A surface that this version does not know is drawn as squares."""
    is_frame = all(cell.dark for cell in grid.board.cells)
    painter = _PAINTERS.get(grid.board.surface, Frame if is_frame else Squares)
    return painter(grid, marks, roles, look).paint().lines()
