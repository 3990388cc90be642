"""Small text widgets. They take `Text`, never markup, so users' words cannot inject styles."""

from collections.abc import Callable, Sequence

from rich.style import Style
from rich.text import Text
from textual.widgets import Static

from plyhall_clients.display import formatting
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.tui.seat_colours import SeatColours
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING, Theme
from plyhall_protocol.text import printable
from plyhall_protocol.time_controls import Reading
from plyhall_protocol.types import Clock

_LOW_SECONDS = 10
_MIN_WIDTH_FOR_ROLES = 34
_MIN_WIDTH_FOR_NOTES = 44


class Panel(Static):
    """A text widget that redraws only when its text changes, so an idle screen uses no CPU."""

    _text: Text | None = None

    def on_mount(self) -> None:
        self.auto_links = False  # Clickable text keeps its own style.

    def set_text(self, text: Text | str, style: str = "") -> None:
        text = Text(printable(text), style) if isinstance(text, str) else text
        if text != self._text:
            old, self._text = self._text, text
            is_same_size = old is not None and _line_lengths(text) == _line_lengths(old)
            self.display = bool(text) or not self.has_class("optional")
            self.update(text, layout=not is_same_size)


class FittedPanel(Panel):
    """A panel whose text is made for its size, which changes as its neighbours grow."""

    def __init__(self, redraw: Callable[[], None], *, id: str) -> None:
        super().__init__(id=id)
        self._redraw = redraw

    def on_resize(self) -> None:
        self._redraw()


def _line_lengths(text: Text) -> list[int]:
    return [len(line) for line in text.plain.split("\n")]


def justified(left: Text, right: Text, width: int) -> Text:
    """A line with one text at each end. The left one is cropped if they do not fit."""
    left.truncate(max(0, width - right.cell_len - 1), overflow="crop", pad=True)
    return Text.assemble(left, " ", right, no_wrap=True)


def button(label: str, action: str, style: str = "") -> Text:
    on_click = Style(meta={"@click": f"screen.{action}"})
    return Text(printable(label), Style.parse(style or "none") + on_click)


def key_line(keys: Sequence[tuple[str, str, str]]) -> Text:
    """A line of key hints, each given as a key, a label, and the action that a click runs."""
    parts = (
        Text.assemble(button(key, action, f"bold {ACCENT}"), button(f" {label}", action, MUTED))
        for key, label, action in keys
    )
    return Text("  ", no_wrap=True).join(parts)


def players_text(
    table: RemoteTable, seat_colours: SeatColours, flipped: bool, width: int, theme: Theme
) -> Text:
    clocks, lines = table.readings(), []
    for seat in seat_colours.order(flipped):
        is_moving = seat in table.state.movers
        pointer = theme.glyph("▶ ", "> ") if is_moving else "  "
        name = Text(pointer + formatting.player_name(table.info, seat), "bold" if is_moving else "")
        role = seat_colours.role(seat, MUTED)
        note = formatting.reading_note(*clocks[seat]) if clocks else ""
        is_note_below = len(clocks) == 2 and width < _MIN_WIDTH_FOR_NOTES
        if len(clocks) > 2 and width < _MIN_WIDTH_FOR_ROLES + len(note):
            role = seat_colours.badge(seat)
        if seat in table.leavers:
            name.stylize(MUTED)
            role = Text.assemble(role, (" left".rjust(8 if clocks else 0), MUTED))
        elif clocks:
            colour = WARNING if _is_low(*clocks[seat]) else ""
            reading = f" {formatting.time_text(clocks[seat][1].seconds):>5} "
            style = f"bold {colour} {'reverse' if is_moving else ''}"
            beside = f" {note}" if note and not is_note_below else ""
            role = Text.assemble(role, (beside, MUTED), " ", (reading, style))
        occupant = table.info.seats[seat]
        if occupant.display_name and name.cell_len + role.cell_len >= width:
            # Cropping would cut off the name, and leave only the display name.
            name.plain = printable(f"{pointer}{occupant.name}")
        lines.append(justified(name, role, width))
        if note and is_note_below:
            lines.append(Text(f"{note} ".rjust(width), MUTED))
    return Text("\n").join(lines)


def _is_low(clock: Clock, shown: Reading) -> bool:
    """The end of the main time is no danger if overtime follows."""
    if clock.period:
        return shown.is_overtime and shown.seconds < min(_LOW_SECONDS, clock.period / 3)
    return shown.seconds < _LOW_SECONDS


class ChatPanel(Panel):
    """The latest lines of chat, and the notices that still hold, as many as fit."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[tuple[Text, str | None]] = []

    def add(self, line: str, style: str = "", topic: str | None = None) -> None:
        self._lines = [*self._lines[-50:], (Text(printable(line), style), topic)]
        self.on_resize()

    def add_notice(self, line: str, topic: str) -> None:
        """Adds a line that `remove_notices` takes away again."""
        self.add(line, MUTED, topic)

    def remove_notices(self, *topics: str) -> None:
        if any(topic in topics for _, topic in self._lines):
            self._lines = [(line, topic) for line, topic in self._lines if topic not in topics]
            self.on_resize()

    def on_resize(self) -> None:
        width = max(self.size.width, 10)
        wrapped = [part for line, _ in self._lines for part in line.wrap(self.app.console, width)]
        self.set_text(Text("\n").join(wrapped[-max(self.size.height, 1) :]))
