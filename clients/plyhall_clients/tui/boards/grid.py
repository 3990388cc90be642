"""Where each cell of a board lies on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from rich.cells import cell_len

from plyhall_clients.tui.boards.canvas import Box
from plyhall_protocol.types import Board, Cell


class Scale(NamedTuple):
    """A cell's size in characters, and the distance from one column to the next."""

    height: int
    width: int
    stride: int


_SQUARES = (*(Scale(n, 2 * n + 1, 2 * n + 1) for n in range(7, 0, -1)), Scale(1, 2, 2))
_SCALES = {
    "lines": (*_SQUARES[2:-2], Scale(1, 1, 2)),
    "holes": (Scale(3, 7, 4), Scale(2, 5, 3), Scale(1, 3, 2), Scale(1, 1, 1)),
    "cards": (Scale(7, 11, 12), Scale(5, 7, 8), Scale(3, 6, 7), Scale(1, 4, 5)),
}


@dataclass(frozen=True)
class Grid:
    """A board laid out at one scale and orientation."""

    board: Board
    flipped: bool = False
    scale: Scale = _SQUARES[-1]

    @classmethod
    def fitted(cls, board: Board, flipped: bool, width: int, height: int) -> Self:
        """The largest grid that fits. If none does, the widest of the shortest that fit across."""
        scales = _SCALES.get(board.surface, _SQUARES)
        grids = [cls(board, flipped and board.flips, scale) for scale in scales]
        narrow = [grid for grid in grids if grid.width <= width] or grids[-1:]
        lowest = next(grid for grid in narrow if grid.scale.height == narrow[-1].scale.height)
        return next((grid for grid in narrow if grid.height <= height), lowest)

    @cached_property
    def columns(self) -> int:
        return max([len(self.board.columns), *(cell.column + 1 for cell in self.board.cells)])

    @cached_property
    def rows(self) -> int:
        return max([len(self.board.rows), *(cell.row + 1 for cell in self.board.cells)])

    @cached_property
    def area(self) -> Box:
        """The box that the cells cover, without the labels around them."""
        margin = max(map(cell_len, self.board.rows)) + 1 if any(self.board.rows) else 0
        margin += self.board.surface == "holes"  # Its background extends past its cells.
        height, width, stride = self.scale
        across = (self.columns - 1) * stride + width if self.columns else 0
        return Box(margin, int(self.board.surface == "points"), across, self.rows * height)

    @property
    def width(self) -> int:
        """The whole width. Cells of one character need an extra column for their marks."""
        return self.area.x + self.area.width + (self.scale.width == 1)

    @property
    def height(self) -> int:
        return self.area.y + self.area.height + any(self.board.columns)

    def box_at(self, column: int, row: int) -> Box:
        if self.flipped:
            column, row = self.columns - 1 - column, self.rows - 1 - row
        height, width, stride = self.scale
        return Box(self.area.x + column * stride, self.area.y + row * height, width, height)

    def box(self, cell: Cell) -> Box:
        return self.box_at(cell.column, cell.row)

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell at a point. A gap between two cells belongs to the one on its left."""

        def contains(box: Box) -> bool:
            return 0 <= x - box.x <= box.width and 0 <= y - box.y < box.height

        hit = [cell for cell in self.board.cells if contains(self.box(cell))]
        return max(hit, key=lambda cell: self.box(cell).x, default=None)

    def neighbour(self, start: Cell, right: int, down: int, cells: Sequence[Cell]) -> Cell | None:
        """The nearest of `cells` in a direction, which on a sparse board may lie a little aside."""
        turn = -1 if self.flipped else 1

        def offsets(cell: Cell) -> tuple[int, int]:
            across, along = turn * (cell.column - start.column), turn * (cell.row - start.row)
            return abs(across * down + along * right), across * right + along * down

        def distance(cell: Cell) -> tuple[int, int]:
            aside, ahead = offsets(cell)
            if right:
                return aside, ahead
            # Ties go left and right on alternate rows, so that the cursor does not drift.
            return 2 * ahead + aside, cell.column * (1 if start.row % 2 else -1)

        return min((cell for cell in cells if offsets(cell)[1] > 0), key=distance, default=None)
