"""The lobby's menus for a game's options."""

from collections.abc import Callable

from plyhall_clients.tui.game_setup import GameSetup
from plyhall_clients.tui.screens.base import BaseScreen
from plyhall_clients.tui.screens.dialogs import Menu, numbered
from plyhall_protocol.types import GameInfo


def open_options(
    screen: BaseScreen, setup: GameSetup, game: GameInfo, on_change: Callable[[], None]
) -> None:
    """Opens a menu of the settings, to which each setting's own menu returns."""
    rows = game.settings

    def show_rows(first: int) -> None:
        labels = [f"{row.label}: {dict(row.choices)[setup.chosen(row)]}" for row in rows]
        menu = Menu(f"{game.title}: options", [*numbered(labels), ("o", "Done")], first)
        screen.app.push_screen(menu, show_choices)

    def show_choices(index: int | None) -> None:
        if index is None or index == len(rows):
            return
        row = rows[index]
        options, labels = zip(*row.choices, strict=True)

        def chosen(choice: int | None) -> None:
            if choice is not None:
                setup.settings[row.label] = options[choice]
                setup.choose_game(game)
                on_change()
            show_rows(index)

        # A key that is a digit would be mistaken for a label that is a number.
        entries = [(label if len(label) == 1 else "", label) for label in labels]
        screen.app.push_screen(Menu(row.label, entries, options.index(setup.chosen(row))), chosen)

    show_rows(0)
