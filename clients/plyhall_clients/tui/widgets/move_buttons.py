"""Buttons for the moves that are on no cell, such as a pass or a bet."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from plyhall_clients.tui.theme import ACCENT, BLACK, CURSOR, Theme
from plyhall_clients.tui.widgets.panels import Panel, button

_MORE = "more..."
_PADDING = 3


class MoveButtons(Panel):
    """A row of as many buttons as fit, and then one that opens a menu of all the moves."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(classes="optional")
        self.cursor: int | None = None
        self._theme = theme
        self._labels: Sequence[str] = ()

    @property
    def full_width(self) -> int:
        """The columns that all the buttons need."""
        return sum(cell_len(label) + _PADDING for label in self._labels) - 1

    @property
    def shown(self) -> Sequence[str]:
        labels, room = self._labels, self.size.width or self.app.size.width // 2
        if self.full_width <= room:
            return labels
        fitting = []
        room -= len(_MORE) + _PADDING
        for label in labels:
            if (room := room - cell_len(label) - _PADDING) < 0:
                break
            fitting.append(label)
        return [*fitting, _MORE]

    def is_for_more(self, index: int) -> bool:
        shown = self.shown
        return shown is not self._labels and index >= len(shown) - 1

    def show(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        self.set_text(Text(" ").join(self._button(*each) for each in enumerate(self.shown)))

    def _button(self, index: int, label: str) -> Text:
        has_cursor = index == self.cursor
        background = CURSOR if has_cursor else ACCENT
        style = f"{BLACK} on {background}" if self._theme.colour else "reverse"
        face = f"[{label}]" if has_cursor else f" {label} "
        return button(face, f"press({index})", f"bold {style}")
