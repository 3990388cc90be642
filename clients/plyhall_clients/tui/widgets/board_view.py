"""The board widget."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from plyhall_clients.display.poker_text import table_lines
from plyhall_clients.tui.boards import poker
from plyhall_clients.tui.boards.drawing import draw
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.boards.painter import Marks
from plyhall_clients.tui.theme import MUTED, Theme, lightened, seat_colour
from plyhall_clients.tui.widgets.panels import Panel
from plyhall_clients.tui.win_probability import WinProbability
from plyhall_protocol.poker import PokerTable
from plyhall_protocol.text import printable
from plyhall_protocol.types import Board, Cell

_BAR_COLUMNS = 3
_COLUMNS_BESIDE_CARDS = 33
_MAX_RULES_WIDTH = 60

_Lines = list[list[Segment]]


class _Scene(NamedTuple):
    board: Board = Board()
    marks: Marks = Marks()
    roles: Sequence[str] = ()
    probability: WinProbability | None = None


class BoardView(Widget):
    """Draws the board as large as fits, with the evaluation bar and the game's notes."""

    ALLOW_SELECT = False

    @dataclass
    class Picked(Message):
        """A cell was clicked."""

        cell: Cell

    def __init__(self, theme: Theme, *, flipped: bool) -> None:
        super().__init__()
        self.flipped = flipped
        self.side_notes = Panel(id="notes", classes="optional")
        """For the screen to place. It shows the notes that the board leaves no room for."""
        self.rules = ""
        """The game's rules, which are shown if it has no board."""
        self.grid = Grid(Board())
        self._theme = theme
        self._scene = _Scene()
        self._players = poker.Players()
        self._strips: list[Strip] = []
        self._background = Style()
        self.origin = 0, 0
        self._notes_size = 0, 0
        """The largest size of the notes so far. It stays reserved, so the board does not jump."""

    def show(
        self,
        board: Board,
        marks: Marks,
        roles: Sequence[str],
        probability: WinProbability | None = None,
    ) -> None:
        scene = _Scene(board, marks, roles, probability)
        if scene != self._scene:
            self._scene = scene
            self._redraw()

    def show_players(self, players: poker.Players) -> None:
        """Sets the names and clocks, which only a poker table draws."""
        if players != self._players:
            self._players = players
            self._redraw()

    def flip(self) -> None:
        self.flipped = not self.flipped
        self._redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._background = self.rich_style  # It is too slow to compute for every line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        index = y - self.origin[1]
        strip = self._strips[index] if 0 <= index < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width).apply_style(self._background)

    def on_resize(self) -> None:
        self._notes_size = 0, 0
        self._redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self.grid.cell_at(event.x - self.origin[0], event.y - self.origin[1]):
            self.post_message(self.Picked(cell))

    def _redraw(self) -> None:
        if not self.size:
            return  # It is not laid out yet; `on_resize` will follow.
        board, width, height = self._scene.board, self.size.width - _BAR_COLUMNS, self.size.height
        if board.surface == "cards" or not board.cells:
            self.side_notes.set_text("")
        if board.poker:
            width = self.size.width
            lines, size = self._poker_table(board.poker, width, height)
        elif board.surface == "cards" and width > _COLUMNS_BESIDE_CARDS:
            lines, size = self._notes_beside_board(width, height)
        elif board.cells:
            lines, size = self._notes_below_board(width, height)
        else:
            lines, size = self._notes_alone(width, height)
        self.origin = max(0, (width - size[0]) // 2), max(0, (height - size[1]) // 2)
        self._strips = [Strip([_plain(" " * self.origin[0]), *line]) for line in lines]
        self.refresh()

    def _poker_table(
        self, table: PokerTable, width: int, height: int
    ) -> tuple[_Lines, tuple[int, int]]:
        self.grid, players = Grid(Board()), self._players
        if width < poker.MIN_WIDTH or height < poker.MIN_HEIGHT:
            text = table_lines(table, players.names, players.sitting_out)
            lines = [[_plain(part)] for line in text for part in self._wrapped(line, width)]
            return lines, (width, len(lines))
        painter = poker.PokerPainter(table.hand, players, (width - 2, height), self._theme)
        return painter.paint().lines(), (painter.width, painter.height)

    def _notes_below_board(self, width: int, height: int) -> tuple[_Lines, tuple[int, int]]:
        lines, grid = self._board_lines(width, height), self.grid
        notes = self._notes(width - grid.area.x - max(0, width - grid.width) // 2)
        if grid.height + (kept := self._notes_size[1]) > height:
            self.side_notes.set_text(Text("\n".join(map(printable, self._scene.board.notes))))
            return lines, (grid.width, grid.height)
        self.side_notes.set_text("")
        lines += [[_plain(" " * grid.area.x + note)] for note in notes]
        return lines, (grid.width, grid.height + kept)

    def _notes_beside_board(self, width: int, height: int) -> tuple[_Lines, tuple[int, int]]:
        """Puts the notes beside the cards, since they say more than the few cards do."""
        lines, grid = self._board_lines(width - _COLUMNS_BESIDE_CARDS, height), self.grid
        left = grid.width + (_BAR_COLUMNS if self._scene.probability else 0) + 2
        notes = self._notes(min(width - left, _MAX_RULES_WIDTH))
        top = max(0, (grid.height - self._notes_size[1]) // 2)
        lines += [[] for _ in range(top + len(notes) - len(lines))]
        for line, note in zip(lines[top:], notes, strict=False):
            line.append(_plain(" " * (left - Segment.get_line_length(line)) + note))
        size = min(width - 2, left + _MAX_RULES_WIDTH), max(grid.height, self._notes_size[1])
        return lines, size

    def _notes_alone(self, width: int, height: int) -> tuple[_Lines, tuple[int, int]]:
        self.grid, notes = Grid(self._scene.board), self._notes(width - 4)
        if not notes:
            return [], (0, 0)
        across, down = self._notes_size[0], min(self._notes_size[1], max(height - 2, 1))
        notes = [*notes[: down - 1], "..."] if len(notes) > down else notes
        framed = _framed(notes + [""] * (down - len(notes)), across, self._theme)
        rules = self._wrapped(self.rules, min(width - 2, _MAX_RULES_WIDTH)) if self.rules else []
        rules = ["", *rules] if rules and len(framed) + len(rules) < height else []
        whole = max([across + 4, *map(cell_len, rules)])
        lines = [[_plain(" " * ((whole - across - 4) // 2) + line)] for line in framed]
        self._add_bar(lines, 0, len(lines))
        muted = Style(color=MUTED) if self._theme.colour else Style()
        lines += [[Segment(line, muted)] for line in rules]
        return lines, (whole, len(lines))

    def _board_lines(self, width: int, height: int) -> _Lines:
        board, marks, roles, _ = self._scene
        self.grid = grid = Grid.fitted(board, self.flipped, width, height)
        lines = draw(grid, marks, roles, self._theme)
        self._add_bar(lines, grid.area.y, grid.area.height)
        return lines

    def _notes(self, width: int) -> list[str]:
        lines = [line for note in self._scene.board.notes for line in self._wrapped(note, width)]
        across, down = self._notes_size
        self._notes_size = max([across, *map(cell_len, lines)]), max(down, len(lines))
        return lines

    def _wrapped(self, text: str, width: int) -> list[str]:
        lines = Text(printable(text)).wrap(self.app.console, max(width, 10))
        return [line.plain.rstrip() for line in lines]

    def _add_bar(self, lines: _Lines, top: int, rows: int) -> None:
        """Adds the evaluation bar, filled from its seat's end. Black's share is left unfilled."""
        roles, theme = self._scene.roles, self._theme
        if self._scene.probability is None:
            return
        (seat, expected_score), is_upright = self._scene.probability, not self.grid.flipped
        if len(roles) == 2:
            filler = int(roles[0].lower() == "black")
            expected_score = expected_score if seat == filler else 1 - expected_score
            seat, is_upright = filler, is_upright != bool(filler)
        filled = round(expected_score * rows)
        paint = Style(color=lightened(seat_colour(roles, seat))) if theme.colour else Style()
        bar = [Segment(theme.glyph("░░", ".."), Style(dim=True))] * (rows - filled)
        bar += [Segment(theme.glyph("██", "##"), paint)] * filled
        for line, part in zip(lines[top:], bar if is_upright else bar[::-1], strict=False):
            line += [_plain(" "), part]


def _framed(lines: Sequence[str], width: int, theme: Theme) -> list[str]:
    top, side, bottom = theme.glyph("╭─╮ │ ╰─╯", "+-+ | +-+").split()
    edges = [edge[0] + edge[1] * (width + 2) + edge[2] for edge in (top, bottom)]
    return [edges[0], *(f"{side} {set_cell_size(line, width)} {side}" for line in lines), edges[1]]


def _plain(text: str) -> Segment:
    return Segment(text, Style())
