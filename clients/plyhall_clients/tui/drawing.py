"""Draws a board at any size. Every highlight is also a mark, so none depends on colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from plyhall_clients.tui import look as colours
from plyhall_clients.tui.look import Look, side_colour
from plyhall_clients.tui.sprites import Sprite, sprite_for
from plyhall_protocol.parts import Board, Cell
from plyhall_protocol.text import printable

_TALLEST_SQUARE = 7
_LABEL = Style(color=colours.MUTED)
_Dots = list[list[tuple[str, Style]]]


@dataclass(frozen=True)
class Marks:
    """Cells, by name."""

    moved: frozenset[str] = frozenset()
    chosen: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()
    cursor: str | None = None


@dataclass(frozen=True)
class Grid:
    """Where each cell lies, for a board that is as large as fits."""

    board: Board
    flipped: bool
    rows_a_square: int
    columns_a_square: int

    @classmethod
    def fitted(cls, board: Board, flipped: bool, width: int, height: int) -> "Grid":
        flipped = flipped and board.flips
        for rows in range(_TALLEST_SQUARE, 0, -1):
            grid = cls(board, flipped, rows, 2 * rows + 1)
            if grid.width <= width and grid.height <= height:
                return grid
        return grid if grid.width <= width else cls(board, flipped, 1, 2)

    @property
    def margin(self) -> int:
        return max(map(cell_len, self.board.rows)) + 1 if any(self.board.rows) else 0

    @property
    def width(self) -> int:
        return self.margin + len(self.board.columns) * self.columns_a_square

    @property
    def height(self) -> int:
        return len(self.board.rows) * self.rows_a_square + 1 + len(self.board.notes)

    def place(self, cell: Cell) -> tuple[int, int]:
        """Its column and row on the screen."""
        if self.flipped:
            return len(self.board.columns) - 1 - cell.column, len(self.board.rows) - 1 - cell.row
        return cell.column, cell.row

    def cell_at(self, x: int, y: int) -> Cell | None:
        place = (x - self.margin) // self.columns_a_square, y // self.rows_a_square
        return next((cell for cell in self.board.cells if self.place(cell) == place), None)

    def neighbour(self, start: Cell, right: int, down: int) -> Cell:
        """The nearest cell in a direction, which on a sparse board may lie a little aside."""
        x, y = self.place(start)

        def offsets(cell: Cell) -> tuple[int, int]:
            across, along = self.place(cell)[0] - x, self.place(cell)[1] - y
            return abs(across * down + along * right), across * right + along * down

        ahead = [cell for cell in self.board.cells if offsets(cell)[1] > 0]
        return min(ahead, key=lambda cell: 2 * offsets(cell)[0] + offsets(cell)[1], default=start)


def draw(grid: Grid, marks: Marks, roles: Sequence[str], look: Look) -> Iterator[list[Segment]]:
    board, order = grid.board, -1 if grid.flipped else 1
    is_frame = all(cell.dark for cell in board.cells)
    painter = _Painter(grid, marks, roles, look, is_frame)
    squares = {grid.place(cell): painter.square(cell) for cell in board.cells}
    gap = [(" " * grid.columns_a_square, Style())]
    for row, label in enumerate(board.rows[::order]):
        for line in range(grid.rows_a_square):
            shown = printable(label) if line == (grid.rows_a_square - 1) // 2 else ""
            segments = [Segment(f"{shown} ".rjust(grid.margin)[: grid.margin], _LABEL)]
            for column in range(len(board.columns)):
                dots = squares[column, row][line] if (column, row) in squares else gap
                segments += [Segment(*dot) for dot in dots]
            yield list(Segment.simplify(segments))
    labels = (printable(label).center(grid.columns_a_square) for label in board.columns[::order])
    yield [Segment(" " * grid.margin + "".join(labels), _LABEL)]
    for note in board.notes:
        yield [Segment(printable(note), Style())]


@dataclass
class _Painter:
    grid: Grid
    marks: Marks
    roles: Sequence[str]
    look: Look
    is_frame: bool
    """A board of dark cells alone is drawn as a frame with holes."""

    def square(self, cell: Cell) -> _Dots:
        rows, columns, look = self.grid.rows_a_square, self.grid.columns_a_square, self.look
        ground = self._ground(cell)
        shaded = cell.dark and not (look.colour or self.is_frame)
        blank = look.sign("░", ":") if shaded else " "
        dots = [[(blank, self._style(colours.INK, ground))] * columns for _ in range(rows)]
        middle, centre = (rows - 1) // 2, (columns - 1) // 2
        symbol, ink = self._content(cell)
        is_picture = look.unicode and look.colour and (cell.piece or self.is_frame)
        sprite = sprite_for(symbol, rows) if is_picture else None
        if sprite:
            self._stamp(dots, sprite, ink, ground)
        elif symbol:
            if shaded and columns > 3:
                dots[middle][centre - 1] = dots[middle][centre + 1] = (" ", Style())
            dots[middle][centre] = symbol, self._printed(cell, ink, ground)
        self._mark(dots, cell, ground, (middle, 0 if sprite else max(centre - 1, 0)))
        return dots

    def _content(self, cell: Cell) -> tuple[str, str]:
        look, piece = self.look, cell.piece
        if piece:
            role = self.roles[piece.seat] if 0 <= piece.seat < len(self.roles) else ""
            fits = look.unicode and cell_len(piece.symbol) == 1
            return printable(piece.symbol if fits else piece.letter[:1]), side_colour(
                role, piece.seat
            )
        if self.is_frame and look.unicode and look.colour:
            return "●", colours.CHOSEN if cell.name in self.marks.targets else colours.HOLE
        if cell.name in self.marks.targets:
            return look.sign("•", "*"), colours.PAPER if self.is_frame else colours.TARGET
        return "." if self.is_frame else "", colours.MUTED

    def _printed(self, cell: Cell, ink: str, ground: str) -> Style:
        """As in a book's diagram, a white piece is a hollow shape in dark ink."""
        if ink == colours.PAPER and cell.piece and not self.is_frame:
            if self.look.unicode:
                return self._style(colours.INK, ground)
            return self._style(colours.PAPER, "#875f5f") + Style(bold=True)
        return self._style(ink, ground) + Style(bold=not self.look.unicode or None)

    def _ground(self, cell: Cell) -> str:
        marks, moved = self.marks, cell.name in self.marks.moved
        if cell.name == marks.cursor:
            return colours.CURSOR
        if cell.name in marks.chosen or (cell.piece and cell.name in marks.targets):
            return colours.CHOSEN
        if cell.alert:
            return colours.CHOSEN if self.is_frame else colours.ALERT
        if self.is_frame:
            return colours.FRAME_MOVED if moved else colours.FRAME
        if cell.dark:
            return colours.DARK_MOVED if moved else colours.DARK
        return colours.LIGHT_MOVED if moved else colours.LIGHT

    def _stamp(self, dots: _Dots, sprite: Sprite, ink: str, ground: str) -> None:
        paints = {"body": ink, "edge": colours.INK, None: ground}
        for y, line in enumerate(dots):
            for x in range(len(line)):
                upper, lower = (paints[sprite.get((x, 2 * y + half))] for half in (0, 1))
                line[x] = " " if upper == lower else "▀", self._style(upper, lower)

    def _mark(self, dots: _Dots, cell: Cell, ground: str, left: tuple[int, int]) -> None:
        marks, plainly = self.marks, not self.look.colour
        pairs = {
            "[]": cell.name == marks.cursor,
            "()": cell.name in marks.chosen,
            "><": cell.name in marks.targets and cell.piece is not None,
            "!!": cell.alert and plainly,
            "''": cell.name in marks.moved and plainly,
        }
        if pair := next((pair for pair, applies in pairs.items() if applies), None):
            (line, column), style = left, self._style(colours.INK, ground) + Style(bold=True)
            dots[line][-1 - column] = pair[1], style
            if len(dots[line]) > 2:
                dots[line][column] = pair[0], style

    def _style(self, ink: str, ground: str) -> Style:
        return Style(color=ink, bgcolor=ground) if self.look.colour else Style()
