"""The small widgets that the screens share. Other people's words reach them only as `Text`."""

from collections.abc import Mapping, Sequence

from rich.style import Style
from rich.text import Text
from textual.widgets import Static

from plyhall_clients import phrases
from plyhall_clients.remote_table import RemoteTable
from plyhall_clients.tui.look import ACCENT, MUTED, WARNING, Look
from plyhall_protocol.text import printable

_LOW_SECONDS = 10


class Panel(Static):
    """Redraws only when its text has changed, which keeps an idle screen idle."""

    _text: Text | None = None

    def on_mount(self) -> None:
        self.auto_links = False  # What can be clicked keeps its own style.

    def say(self, text: Text | str, style: str = "") -> None:
        text = Text(printable(text), style) if isinstance(text, str) else text
        if text != self._text:
            is_same_size = self._text is not None and len(text) == len(self._text)
            self._text = text
            self.display = bool(text) or not self.has_class("optional")
            self.update(text, layout=not is_same_size)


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


def players_text(table: RemoteTable, order: Sequence[int], width: int, look: Look) -> Text:
    clocks, lines = table.clocks(), []
    for seat in order:
        is_moving = table.state.to_move == seat
        pointer = look.sign("▶ ", "> ") if is_moving else "  "
        name = Text(pointer + phrases.player_name(table.info, seat), "bold" if is_moving else "")
        role = Text(printable(table.info.seats[seat].role), MUTED)
        if clocks:
            hurry = WARNING if clocks[seat] < _LOW_SECONDS else ""
            reading = f" {phrases.time_text(clocks[seat]):>5} "
            role = Text.assemble(role, " ", (reading, f"bold {hurry} {'reverse' * is_moving}"))
        lines.append(spread(name, role, width))
    return Text("\n").join(lines)


class MoveList(Panel):
    """Shows the moves around the chosen one. A click goes to a move."""

    _moves: tuple[Sequence[tuple[int, str]], int, int, Mapping[int, str]] = (), 2, 0, {}

    def show(
        self,
        moves: Sequence[tuple[int, str]],
        seats: int,
        plies_shown: int,
        signs: Mapping[int, str] | None = None,
    ) -> None:
        """`moves` gives each one's seat and label."""
        self._moves = moves, seats, plies_shown, signs or {}
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        moves, seats, plies_shown, signs = self._moves
        height, width = max(self.size.height, 1), min(12, max(4, (self.size.width - 5) // seats))
        rows: list[list[tuple[int, int]]] = []
        for index, (seat, _) in enumerate(moves):
            # Chance's move shares a row with what follows it; a seat that comes again begins one.
            if not rows or any(earlier >= max(seat, 0) for earlier, _ in rows[-1]):
                rows.append([])
            rows[-1].append((seat, index))
        current = next((n for n, row in enumerate(rows) if row[-1][1] >= plies_shown - 1), 0)
        first = max(0, min(current - height // 2, len(rows) - height))
        lines = []
        for number, row in enumerate(rows[first : first + height], start=first + 1):
            line = Text.assemble((f"{number:3}. ", MUTED), no_wrap=True)
            for seat, index in row:
                line.append(" " * (5 + width * seat - line.cell_len))
                style = ("reverse " if index == plies_shown - 1 else "") + WARNING * (
                    index in signs
                )
                line.append(
                    button(moves[index][1] + signs.get(index, ""), f"go_to({index + 1})", style)
                )
                line.append(" ")
            lines.append(line)
        self.say(Text("\n").join(lines))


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
