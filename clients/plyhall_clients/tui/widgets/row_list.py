"""A list of text rows under a line of tabs, as the lobby and a tournament show them."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from plyhall_clients.net.remote_table import OpenRequest
from plyhall_clients.tui.theme import MUTED
from plyhall_clients.tui.widgets.panels import button
from plyhall_protocol.text import printable


class Row(NamedTuple):
    """One line of a tab, and what choosing it opens."""

    text: str
    target: OpenRequest | int | str | None = None
    """A request that opens a table, a page number, or a tournament's name."""
    is_heading: bool = False
    key: str = ""
    """Keeps the highlight on this row when others come and go."""


class RowList(OptionList):
    """Rows, of which those with a key can be highlighted."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def fill(self, rows: list[Row]) -> None:
        if rows == self.rows:
            return
        index = self.highlighted
        key = self.rows[index].key if index is not None else None
        self.rows = rows
        self.set_options(
            Option(
                Text(printable(row.text), f"bold {MUTED}" if row.is_heading else "", no_wrap=True),
                disabled=not row.key,
            )
            for row in rows
        )
        usable = [index for index, row in enumerate(rows) if row.key]
        self.highlighted = next((i for i in usable if rows[i].key == key), next(iter(usable), None))


def tabs_line(names: Sequence[str], current: int) -> Text:
    """A click on a tab runs the screen's action `show_tab`."""
    return Text(" ").join(
        button(f" {name} ", f"show_tab({index})", "bold reverse" if index == current else MUTED)
        for index, name in enumerate(names)
    )
