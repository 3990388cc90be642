"""The line on which moves, commands and chat are typed."""

from collections.abc import Callable

from textual import events
from textual.suggester import Suggester
from textual.widgets import Input

_SHORTCUTS = {
    "left": "arrow(-1, 0)",
    "right": "arrow(1, 0)",
    "up": "arrow(0, -1)",
    "down": "arrow(0, 1)",
    "home": "go_to(0)",
    "end": "go_to(1000000)",
    "enter": "pick",
    "space": "pick",
    "question_mark": "help",
}


class _Completer(Suggester):
    def __init__(self, completions: Callable[[str], list[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._completions = completions

    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(self._completions(value)), None)


class CommandLine(Input):
    """A text input with completion. While it is empty, navigation keys go to the screen."""

    def __init__(
        self, completions: Callable[[str], list[str]], on_line: Callable[[str], None]
    ) -> None:
        super().__init__(suggester=_Completer(completions), compact=True, select_on_focus=False)
        self.cursor_blink = False  # A blink would redraw an idle screen twice a second.
        self._completions = completions
        self._on_line = on_line
        self._cycle: list[str] = []

    def complete(self) -> None:
        """Fills in a completion. Repeated calls cycle through all of them."""
        if self.value not in self._cycle:
            self._cycle = self._completions(self.value)
        else:
            self._cycle = self._cycle[1:] + self._cycle[:1]
        if self._cycle:
            self.fill(self._cycle[0])

    def fill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    async def on_key(self, event: events.Key) -> None:
        """Handles keys in order. Bindings would overtake characters that were typed quickly."""
        if event.is_printable:
            self._cycle = []
        if event.key == "enter" and self.value:
            line, self.value = self.value, ""
            self._on_line(line.strip())
        elif event.key == "tab":
            self.complete()
        elif event.key in _SHORTCUTS and not self.value:
            await self.run_action(f"screen.{_SHORTCUTS[event.key]}")
        else:
            return
        event.prevent_default()
        event.stop()
