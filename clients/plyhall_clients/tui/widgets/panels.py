"""The small widgets that the screens share. Other people's words reach them only as `Text`."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual.widgets import Static

from plyhall_clients.display import formatting
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.tui.seat_colours import Sides
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING, Look
from plyhall_protocol.text import printable

_LOW_SECONDS = 10
_WIDTH_FOR_ROLES = 34


class Panel(Static):
    """Redraws only when its text has changed, which keeps an idle screen idle."""

    _text: Text | None = None

    def on_mount(self) -> None:
        self.auto_links = False  # What can be clicked keeps its own style.

    def say(self, text: Text | str, style: str = "") -> None:
        text = Text(printable(text), style) if isinstance(text, str) else text
        if text != self._text:
            is_same_size = self._text is not None and _outline(text) == _outline(self._text)
            self._text = text
            self.display = bool(text) or not self.has_class("optional")
            self.update(text, layout=not is_same_size)


def _outline(text: Text) -> list[int]:
    return [len(line) for line in text.plain.split("\n")]


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with a part at each end. The left gives way."""
    left.truncate(max(0, width - right.cell_len - 1), overflow="crop", pad=True)
    return Text.assemble(left, " ", right, no_wrap=True)


def button(label: str, action: str, style: str = "") -> Text:
    return Text(
        printable(label), Style.parse(style or "none") + Style(meta={"@click": f"screen.{action}"})
    )


def key_line(keys: Sequence[tuple[str, str, str]]) -> Text:
    """Each is a key, what it does, and the action that a click on it runs."""
    parts = (
        Text.assemble(button(key, action, f"bold {ACCENT}"), button(f" {label}", action, MUTED))
        for key, label, action in keys
    )
    return Text("  ", no_wrap=True).join(parts)


def players_text(table: RemoteTable, sides: Sides, flipped: bool, width: int, look: Look) -> Text:
    clocks, lines = table.clocks(), []
    for seat in sides.order(flipped):
        is_moving = table.state.to_move == seat
        pointer = look.sign("▶ ", "> ") if is_moving else "  "
        name = Text(pointer + formatting.player_name(table.info, seat), "bold" if is_moving else "")
        role = sides.role(seat, MUTED)
        if clocks and len(clocks) > 2 and width < _WIDTH_FOR_ROLES:
            role = sides.badge(seat)
        if seat in table.leavers:
            name.stylize(MUTED)
            role = Text.assemble(role, (" left".rjust(8 if clocks else 0), MUTED))
        elif clocks:
            hurry = WARNING if clocks[seat] < _LOW_SECONDS else ""
            reading = f" {formatting.time_text(clocks[seat]):>5} "
            role = Text.assemble(role, " ", (reading, f"bold {hurry} {'reverse' * is_moving}"))
        lines.append(spread(name, role, width))
    return Text("\n").join(lines)


class Notes(Panel):
    """A game's lines of text, when the board leaves no room for them."""

    def __init__(self) -> None:
        super().__init__(classes="optional")

    def show(self, notes: Sequence[str]) -> None:
        self.say(Text("\n".join(map(printable, notes))))


class Talk(Panel):
    """The latest lines of chat and news, as many as fit."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Text] = []

    def add(self, line: str, style: str = "") -> None:
        self._lines = [*self._lines[-50:], Text(printable(line), style)]
        self.on_resize()

    def on_resize(self) -> None:
        width = max(self.size.width, 10)
        wrapped = [part for line in self._lines for part in line.wrap(self.app.console, width)]
        self.say(Text("\n").join(wrapped[-max(self.size.height, 1) :]))
