"""The pot odds, and the slider and usual sizes that choose a raise."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from plyhall_clients.display.bet_entry import BetEntry
from plyhall_clients.display.poker_text import pot_odds_text
from plyhall_clients.tui.theme import ACCENT, MUTED, Theme
from plyhall_clients.tui.widgets.panels import Panel, button

_MIN_TRACK, _MAX_TRACK = 8, 50


class BetSlider(Panel):
    """Two lines, which stay reserved between turns so that the table does not jump."""

    ALLOW_SELECT = False

    def __init__(self, theme: Theme, on_slide: Callable[[], None]) -> None:
        super().__init__()
        self._theme = theme
        self._on_slide = on_slide
        self._entry: BetEntry | None = None
        self._track = range(0)
        """The columns of the slider."""

    def show(self, entry: BetEntry | None) -> None:
        self._entry, self._track = entry, range(0)
        if entry is None:
            self.set_text("")
            return
        sizing = self._sizing(entry) if entry.least < entry.most else ""
        self.set_text(Text.assemble(pot_odds_text(entry.options), "\n", sizing, no_wrap=True))

    def on_resize(self) -> None:
        self.show(self._entry)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._slide(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._slide(event)

    def _slide(self, event: events.MouseEvent) -> None:
        offset = event.get_content_offset(self)
        if self._entry and offset and offset.y == 1 and offset.x in self._track:
            self._entry.slide_to((offset.x - self._track.start) / (len(self._track) - 1))
            self._on_slide()

    def _sizing(self, entry: BetEntry) -> Text:
        line = Text()
        for size in entry.options.sizes:
            style = f"bold reverse {ACCENT}" if size.amount == entry.amount else MUTED
            line.append(button(f" {size.label} ", f"choose_amount({size.amount})", style))
        line.append(" ")
        room = self.size.width - line.cell_len - len(f" {entry.most:,}")
        length = min(max(room, _MIN_TRACK), _MAX_TRACK)
        self._track, knob = (
            range(line.cell_len, line.cell_len + length),
            round(entry.position * (length - 1)),
        )
        filled, handle, empty = self._theme.glyph("━ ● ─", "= O -").split()
        line.append(filled * knob + handle, ACCENT)
        line.append(empty * (length - 1 - knob), MUTED)
        line.append(f" {entry.amount:,}", "bold")
        return line
