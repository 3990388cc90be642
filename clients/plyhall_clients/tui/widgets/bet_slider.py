"""The pot odds, and the slider and usual sizes that choose a raise."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from plyhall_clients.display.bet_entry import BetEntry
from plyhall_clients.display.poker_text import pot_odds_text
from plyhall_clients.tui.theme import ACCENT, MUTED, Theme
from plyhall_clients.tui.widgets.move_buttons import MoveButtons
from plyhall_clients.tui.widgets.panels import Panel, button

_MIN_TRACK, _MAX_TRACK = 8, 50


class BetSlider(Panel):
    """Two lines, which stay reserved between turns so that the table does not jump."""

    ALLOW_SELECT = False

    def __init__(
        self,
        theme: Theme,
        entry: Callable[[], BetEntry | None],
        buttons: MoveButtons,
        on_change: Callable[[], None],
    ) -> None:
        """`entry` gives the bet that is being entered, if the user may act."""
        super().__init__()
        self._theme = theme
        self._entry = entry
        self._buttons = buttons
        self._on_change = on_change
        self._track = range(0)
        """The columns of the slider."""

    @property
    def can_raise(self) -> bool:
        return bool((entry := self._entry()) and entry.options.sizes)

    def step(self, direction: int) -> None:
        self._adjust(lambda entry: entry.step(direction))

    def next_size(self) -> None:
        self._adjust(BetEntry.next_size)

    def choose(self, amount: int) -> None:
        self._adjust(lambda entry: entry.set_amount(amount))

    def follow_text(self, text: str) -> None:
        """Goes to an amount as it is typed."""
        if (entry := self._entry()) and (amount := entry.amount_in(text)):
            entry.set_amount(amount)
            self._on_change()

    def redraw(self) -> None:
        entry, self._track = self._entry(), range(0)
        if entry is None:
            self.set_text("")
            return
        sizing = self._sizing(entry) if entry.least < entry.most else ""
        self.set_text(Text.assemble(pot_odds_text(entry.options), "\n", sizing, no_wrap=True))

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._slide(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._slide(event)

    def _slide(self, event: events.MouseEvent) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y == 1 and offset.x in self._track:
            position = (offset.x - self._track.start) / (len(self._track) - 1)
            self._adjust(lambda entry: entry.slide_to(position))

    def _adjust(self, change: Callable[[BetEntry], None]) -> None:
        """Changes the amount and puts the cursor on the raise, so that Enter makes it."""
        if (entry := self._entry()) and entry.options.sizes:
            change(entry)
            self._buttons.cursor = len(entry.choices) - 1
            self._on_change()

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
