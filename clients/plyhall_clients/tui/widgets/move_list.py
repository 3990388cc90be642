"""The move list, numbered by round, for any number of seats and with or without chance."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from plyhall_clients.display.move_numbers import is_roll_before_play
from plyhall_clients.tui.seat_colours import SeatColours
from plyhall_clients.tui.theme import MUTED, WARNING
from plyhall_clients.tui.widgets.panels import Panel, button
from plyhall_protocol.client.replies import Moved

_NUMBER_WIDTH = 5
_INDENT = _NUMBER_WIDTH + 2
_PREFERRED_TURN_WIDTH = 12


class _Turn(NamedTuple):
    """A seat's move, after the moves of chance that led up to it."""

    seat: int
    plies: Sequence[int]


class _Row(NamedTuple):
    number: int | None
    """Only a round's first row has one."""
    turns: list[_Turn]


class MoveList(Panel):
    """Shows the moves around the chosen one. A click goes to a move."""

    def __init__(self) -> None:
        super().__init__()
        self._seat_colours: SeatColours | None = None
        self._moves: Sequence[Moved] = ()
        self._plies_shown = 0
        self._annotations: Mapping[int, str] = {}

    def show(
        self,
        moves: Sequence[Moved],
        seat_colours: SeatColours,
        plies_shown: int,
        annotations: Mapping[int, str] | None = None,
    ) -> None:
        self._moves = list(moves)
        self._seat_colours, self._plies_shown = seat_colours, plies_shown
        self._annotations = annotations or {}
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        """Gives each seat a column if they all fit, and otherwise marks each turn with a badge."""
        if self._seat_colours is None:
            return
        seats, turns = len(self._seat_colours.roles), list(_turns(self._moves))
        room, height = max(self.size.width - _NUMBER_WIDTH, 1), max(self.size.height, 1)
        turns = [_Turn(seat, list(filter(self._is_listed, plies))) for seat, plies in turns]
        width = max((sum(cell_len(self._label(i)) + 1 for i in t.plies) for t in turns), default=1)
        has_columns = seats <= 2 and width * seats <= room + 1
        width = max(width, min(_PREFERRED_TURN_WIDTH, room // seats)) if has_columns else width + 2
        rows = list(_rows(turns, seats, max(1, (room + 1) // width)))
        ends = (row.turns[-1].plies[-1] + 1 for row in rows)
        current = next((n for n, end in enumerate(ends) if end >= self._plies_shown), 0)
        first = max(0, min(current - height // 2, len(rows) - height))
        lines: list[Text] = []
        last_needed = 0
        for index, row in enumerate(rows[first : first + height], start=first):
            line = Text.assemble((f"{row.number:3}." if row.number else "", MUTED), no_wrap=True)
            for place, turn in enumerate(row.turns):
                column = max(turn.seat, place) if has_columns else place
                line.append(" " * (_NUMBER_WIDTH + width * column - line.cell_len))
                if not has_columns:
                    line.append(self._seat_colours.badge(turn.seat) if turn.seat >= 0 else " ")
                    line.append(" ")
                line.append(Text(" ").join(map(self._button, turn.plies)))
            lines += self._wrapped(line)
            if index == current:
                last_needed = len(lines)
        first = max(0, last_needed - height)
        self.set_text(Text("\n").join(lines[first : first + height]))

    def _wrapped(self, line: Text) -> list[Text]:
        """Wraps a row that is too long for one line."""
        if line.cell_len <= self.size.width or self.size.width < 2 * _INDENT:
            return [line]
        first, *rest = line[_INDENT:].wrap(
            self.app.console, self.size.width - _INDENT, no_wrap=False
        )
        return [line[:_INDENT] + first, *(Text(" " * _INDENT) + each for each in rest)]

    def _is_listed(self, index: int) -> bool:
        """The dice imply a choice to roll them, so it is listed only if it is marked or chosen."""
        is_notable = index in self._annotations or index == self._plies_shown - 1
        return is_notable or not is_roll_before_play(self._moves, index)

    def _label(self, index: int) -> str:
        move = self._moves[index]
        return (move.label or move.move) + self._annotations.get(index, "")

    def _button(self, index: int) -> Text:
        is_chance = self._moves[index].seat < 0
        colour = WARNING if index in self._annotations else MUTED if is_chance else ""
        style = f"reverse {colour}" if index == self._plies_shown - 1 else colour
        return button(self._label(index), f"go_to({index + 1})", style)


def _turns(moves: Sequence[Moved]) -> Iterator[_Turn]:
    start = 0
    for end, move in enumerate(moves, start=1):
        if (move.seat >= 0 and not is_roll_before_play(moves, end - 1)) or end == len(moves):
            yield _Turn(move.seat, range(start, end))
            start = end


def _rows(turns: Sequence[_Turn], seats: int, turns_per_row: int) -> Iterator[_Row]:
    """Groups turns into rounds. One begins after the last seat, or when a seat is out of order."""
    rounds: list[list[_Turn]] = []
    for turn in turns:
        before = rounds[-1][-1].seat if rounds else seats - 1
        if before == seats - 1 or 0 <= turn.seat <= before:
            rounds.append([])
        rounds[-1].append(turn)
    for number, turns_of_round in enumerate(rounds, start=1):
        for first in range(0, len(turns_of_round), turns_per_row):
            yield _Row(None if first else number, turns_of_round[first : first + turns_per_row])
