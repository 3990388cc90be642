"""Modal dialogs: a question, a menu, and a page of help."""

import string
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from plyhall_clients.display.columns import aligned
from plyhall_clients.tui.widgets.panels import Panel, key_line
from plyhall_protocol.text import printable


class Confirm(ModalScreen[bool]):
    """A yes-or-no question. Only `y` agrees, since Enter may have been meant for a move."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,Y", "dismiss(True)"),
        Binding("n,N,escape,enter", "dismiss(False)"),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(printable(self._question) + "\n", "bold"))
            yield Panel(key_line([("y", "yes", "dismiss(True)"), ("n", "no", "dismiss(False)")]))


class Menu(ModalScreen[int | None]):
    """A menu that returns the chosen index. Each entry is a shortcut key and a label."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)")]

    def __init__(self, heading: str, entries: Sequence[tuple[str, str]], first: int = 0) -> None:
        """`first` is the index that starts highlighted."""
        super().__init__()
        self._first = first
        self._heading = heading
        self._entries = entries

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(printable(self._heading), "bold"))
            lines = [f"{key:1}  {label}" for key, label in self._entries]
            yield OptionList(*(Text(printable(line)) for line in lines))

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._first

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss(event.option_index)

    def on_key(self, event: events.Key) -> None:
        keys = [key.lower() for key, _ in self._entries]
        if event.character and keys.count(typed := event.character.lower()) == 1:
            event.stop()  # Otherwise the screen below would act on it too.
            self.dismiss(keys.index(typed))


def numbered(labels: Sequence[str]) -> list[tuple[str, str]]:
    """A menu's entries, with digits and then letters for keys."""
    keys = [*string.digits[1:], *string.ascii_lowercase, *[""] * len(labels)]
    return list(zip(keys, labels, strict=False))


class Page(ModalScreen[None]):
    """A scrolling page of text."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,q,enter", "dismiss")]

    def __init__(self, text: Text) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog page"):
            with VerticalScroll():
                yield Static(self._text)
            yield Panel(key_line([("Esc", "close", "dismiss"), ("Up/Down", "scroll", "refresh")]))


def help_page(*sections: tuple[str, str | Sequence[tuple[str, str]]]) -> Page:
    """A page of sections, each a heading with either a paragraph or a list of keys."""
    parts = []
    for heading, body in sections:
        lines = [body] if isinstance(body, str) else aligned(body, left={0, 1})
        below = [f"\n{printable(line)}" for line in lines]
        parts.append(Text.assemble((printable(heading), "bold"), *below))
    return Page(Text("\n\n").join(parts))
