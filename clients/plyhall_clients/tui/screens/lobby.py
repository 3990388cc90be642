"""The lobby screen."""

import asyncio
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from plyhall_clients.display import formatting
from plyhall_clients.display.ai_strength import EVEN_GAME, strength_text
from plyhall_clients.net import featured_game
from plyhall_clients.net.remote_table import OpenRequest, RemoteTable
from plyhall_clients.tui.game_setup import GameSetup
from plyhall_clients.tui.screens.base import BaseScreen, OpenTable, OpenTournament, ScreenContext
from plyhall_clients.tui.screens.dialogs import Menu, help_page, numbered
from plyhall_clients.tui.screens.game_options import open_options
from plyhall_clients.tui.screens.lobby_tabs import LobbyTabs
from plyhall_clients.tui.theme import ACCENT
from plyhall_clients.tui.widgets.panels import Panel, button, key_line
from plyhall_clients.tui.widgets.row_list import Row, RowList, tabs_line
from plyhall_protocol.client import replies, requests
from plyhall_protocol.types import FULL_STRENGTH, PlayerRequest

_POLL_SECONDS = 2
_KEY_HELP = (
    ("Enter", "play, join, challenge or watch what is highlighted"),
    ("g, o", "choose the game, and its options, such as the number of players"),
    ("s, c, r", "change your seat, the clock, rated or casual"),
    ("a", "choose an even game, or a level of the AI by its estimated rating"),
    ("1 to 8", "the AI's level: a beginner beats 1, and 8 is full strength"),
    ("+, -", "raise or lower the AI's rating"),
    ("Left, Right", "change the tab"),
    ("x", "decline a challenge, or call off a game"),
    ("q", "leave plyhall"),
)


class LobbyScreen(BaseScreen):
    """The setup for a new game, above a tabbed list of tables, people, ratings and matches."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "change_tab(-1)", priority=True),
        Binding("right,tab", "change_tab(1)", priority=True),
        Binding("g", "choose_game", priority=True),
        Binding("o", "choose_options"),
        *(Binding(name[0], f"cycle('{name}')") for name in ("seat", "clock", "rated")),
        *(Binding(str(level), f"set_level({level})") for level in range(1, FULL_STRENGTH + 1)),
        Binding("a", "choose_strength"),
        Binding("plus,equals_sign", "step_elo(1)"),
        Binding("minus", "step_elo(-1)"),
        Binding("x", "abort"),
        Binding("question_mark", "help"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, context: ScreenContext, *, awaits_a_game: bool = False) -> None:
        """With `awaits_a_game`, it goes to watch the first game that is played."""
        super().__init__(context)
        connection = context.connection
        assert connection is not None
        self._connection = connection
        self._awaits_a_game = awaits_a_game
        self._setup = GameSetup.load(context.setup_file, connection.welcome.games)
        self._contents = LobbyTabs(connection, self._setup)
        self._tab, self._page = 0, 1
        self._setup_panel, self._tabs = Panel(id="setup"), Panel(id="tabs")
        self._list = RowList()

    @property
    def rows(self) -> list[Row]:
        return self._list.rows

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._setup_panel, self._tabs, self._list)
        yield from (self.status_line, self.keys_line)

    def on_mount(self) -> None:
        keys = [("Enter", "choose", "choose"), ("Left/Right", "tabs", "change_tab(1)")]
        self.keys_line.set_text(key_line([*keys, ("q", "quit", "quit"), ("?", "help", "help")]))
        self._list.fill(self._contents.new_game_rows())
        self._list.focus()
        if self._awaits_a_game:
            self.run_in_background(self._await_a_game, "opening")

    def on_screen_resume(self) -> None:
        self.refresh_rows()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "polling")

    def refresh_rows(self) -> None:
        self.run_in_background(self._poll, "polling")

    def redraw(self) -> None:
        super().redraw()
        setup, games = self._setup, self._connection.welcome.games
        game = setup.info(games)
        what = [("g", "choose_game", game.title)]
        if game.settings:
            # Rows that set nothing would push the others off a narrow screen.
            rows = [row for row in game.settings if setup.chosen(row)] or game.settings
            named = (f"{row.label}: {dict(row.choices)[setup.chosen(row)]}" for row in rows)
            what.append(("o", "choose_options", ", ".join(named)))
        elif game.variants:
            variant = formatting.options_text(setup.variant or game.variants[0])
            what.append(("o", "choose_options", variant))
        strength_keys = "a + -" if game.level_ratings else "a"
        how = [
            (strength_keys, "choose_strength", strength_text(game, setup.ai(games))),
            ("s", "cycle('seat')", f"{setup.seat} seat"),
            ("c", "cycle('clock')", formatting.clock_text(setup.clock)),
            ("r", "cycle('rated')", "rated" if setup.rated else "casual"),
        ]
        self._setup_panel.set_text(Text("\n").join(map(_settings_line, (what, how))))
        self._tabs.set_text(tabs_line(LobbyTabs.TABS, self._tab))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        row = self.rows[event.option_index]
        # The last key press may have changed the setup since the list was filled.
        fresh = [] if self._tab else self._contents.new_game_rows()
        target = next((each for each in fresh if each.key == row.key), row).target
        if isinstance(target, int):
            self._page = target
            self.refresh_rows()
        elif isinstance(target, str):
            self.post_message(OpenTournament(target))
        elif target:
            self.run_in_background(partial(self._open, target), "opening")

    def action_choose(self) -> None:
        self._list.action_select()

    def action_quit(self) -> None:
        self.app.exit()

    def action_change_tab(self, change: int) -> None:
        self.action_show_tab((self._tab + change) % len(LobbyTabs.TABS))

    def action_show_tab(self, tab: int) -> None:
        self._tab, self._page = tab, 1
        self._list.fill([] if tab else self._contents.new_game_rows())
        self._apply_change()

    def action_choose_game(self) -> None:
        games = self._connection.welcome.games

        def chosen(index: int | None) -> None:
            if index is not None:
                self._setup.choose_game(games[index])
                self._apply_change()

        entries = numbered([game.title for game in games])
        current = games.index(self._setup.info(games))
        self.app.push_screen(Menu("Which game?", entries, current), chosen)

    def action_choose_options(self) -> None:
        game = self._setup.info(self._connection.welcome.games)
        if game.settings:
            open_options(self, self._setup, game, self._apply_change)
        else:
            self.action_cycle("variant")

    def action_cycle(self, name: str) -> None:
        self._setup.cycle(name, self._connection.welcome.games)
        self._apply_change()

    def action_set_level(self, level: int) -> None:
        self._setup.set_ai(PlayerRequest("ai", level=level))
        self._apply_change()

    def action_step_elo(self, direction: int) -> None:
        self._setup.step_elo(direction, self._connection.welcome.games)
        self._apply_change()

    def action_choose_strength(self) -> None:
        games = self._connection.welcome.games
        game, present = self._setup.info(games), self._setup.ai(games)
        choices = [EVEN_GAME] if game.level_ratings else []
        choices += [PlayerRequest("ai", level=level) for level in range(1, FULL_STRENGTH + 1)]

        def chosen(index: int | None) -> None:
            if index is not None:
                self._setup.set_ai(choices[index])
                self._apply_change()

        entries = [("e" if ai.even else str(ai.level), strength_text(game, ai)) for ai in choices]
        current = choices.index(present) if present in choices else 0
        self.app.push_screen(Menu("How strong an opponent?", entries, current), chosen)

    def action_abort(self) -> None:
        index = self._list.highlighted
        if index is not None and isinstance(target := self.rows[index].target, requests.Join):
            self.confirm("Decline or call off this game?", partial(self._abort, target.table))

    def action_help(self) -> None:
        self.app.push_screen(help_page(("The lobby", _KEY_HELP)))

    def _apply_change(self) -> None:
        self._setup.save(self.context.setup_file)
        self.status_line.set_text("")
        self.redraw()
        self.refresh_rows()

    async def _poll(self) -> None:
        while True:
            self._list.fill(await self._contents.rows(self._tab, self._page))
            await asyncio.sleep(_POLL_SECONDS)

    async def _open(self, request: OpenRequest) -> None:
        follows = isinstance(request, requests.Watch) and request.match is not None
        self.post_message(OpenTable(await RemoteTable.open(self._connection, request), follows))

    async def _abort(self, table: str) -> None:
        await self._connection.request(requests.Abort(table=table), replies.Done)
        self.refresh_rows()

    async def _await_a_game(self) -> None:
        waiting = "No game is being played. The first to begin will be shown."
        self.status_line.set_text(waiting, ACCENT)
        table = await featured_game.featured_table(self._connection)
        self.post_message(OpenTable(table, follows=True))


def _settings_line(settings: list[tuple[str, str, str]]) -> Text:
    """A line of settings, each given as a key, its action and its current value."""
    return Text("   ").join(
        Text.assemble((f"{key} ", f"bold {ACCENT}"), button(value, action, "bold"))
        for key, action, value in settings
    )
