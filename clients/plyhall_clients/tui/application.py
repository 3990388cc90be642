"""The Textual application: its look, its connection, and the way from screen to screen."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.theme import Theme

from plyhall_clients.bots.local_opponents import LocalOpponents
from plyhall_clients.display import formatting
from plyhall_clients.net.connection import Connection, Failure, Link, News
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.players.engine_pool import EnginePool
from plyhall_clients.tui.screens.base import BaseScreen
from plyhall_clients.tui.screens.lobby import LobbyScreen
from plyhall_clients.tui.screens.play import SeatScreen
from plyhall_clients.tui.screens.replay import ReplayScreen
from plyhall_clients.tui.screens.table import TableScreen
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING, Look
from plyhall_protocol.client import replies
from plyhall_protocol.text import printable

_THEME = Theme(
    name="plyhall",
    primary=ACCENT,
    foreground="#dadada",
    background="#1c1c1c",
    surface="#1c1c1c",
    panel="#303030",
)


class Application(App[None]):
    """It holds one screen at a time, with perhaps a review or a dialog over it."""

    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(
        self,
        look: Look,
        first_screen: Callable[["Application"], BaseScreen],
        connection: Connection | None = None,
        *,
        programs: EnginePool | None = None,
        memory: Path | None = None,
    ) -> None:
        """`memory` is the file in which the lobby keeps its settings."""
        super().__init__(ansi_color=not look.colour)
        self.look, self.connection, self.memory = look, connection, memory
        self.failure: Exception | None = None
        self.table: RemoteTable | None = None
        """The one on the screen."""
        self.companions = LocalOpponents(programs or EnginePool({}, 0), lambda _: None)
        self._first_screen = first_screen
        self._is_paused = False
        self._wear(look)

    def on_mount(self) -> None:
        self.push_screen(self._first_screen(self))
        if self.connection:
            self.connection.listen(self._overhear)

    def screen_for(
        self, table: RemoteTable, *, follows: bool = False, advice: str | None = None
    ) -> BaseScreen:
        self.table = table
        if table.seat is None:
            return TableScreen(table, self.look, follows=follows)
        return SeatScreen(table, self.look, advice)

    def show_table(self, table: RemoteTable, *, follows: bool = False) -> None:
        self.call_later(self._change_screen, lambda: self.screen_for(table, follows=follows))

    def go_back(self) -> None:
        connection = self.connection
        if connection is None:
            self.exit()
        elif isinstance(self.screen, ReplayScreen):
            self.pop_screen()
        else:
            self.table = None
            self.call_later(self._change_screen, lambda: LobbyScreen(connection))

    def rules_of(self, spec: str) -> str:
        games = self.connection.welcome.games if self.connection else ()
        return next((game.rules for game in games if game.name == spec.partition(":")[0]), "")

    def link_text(self) -> Text:
        if self.connection is None:
            return Text()
        if not self.connection.is_up:
            return Text("connection lost, reconnecting...", f"bold reverse {WARNING}")
        if self._is_paused:
            return Text("paused: the server cannot save", f"bold reverse {WARNING}")
        name = printable(self.connection.welcome.name or "guest")
        return Text(f"{name} {self.look.sign('●', '-')} connected", MUTED)

    def _wear(self, look: Look) -> None:
        """Before any style sheet is read, since a change of theme has them all read again."""
        self.register_theme(_THEME)
        self.set_reactive(App.theme, _THEME.name if look.colour else "ansi-dark")
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(not look.unicode, "-ascii", update=False)
        self.set_class(not look.colour, "-no-colour", update=False)

    async def _change_screen(self, make: Callable[[], BaseScreen]) -> None:
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self.switch_screen(make())

    def _overhear(self, news: News) -> None:
        self.call_later(self._hear, news)  # Out of the connection's task, and into ours.

    def _hear(self, news: News) -> None:
        screen = next(
            each for each in reversed(self.screen_stack) if not isinstance(each, ModalScreen)
        )
        if isinstance(news, Failure):
            self.failure = news.error
            self.exit()
        if not isinstance(screen, BaseScreen):
            return
        match news:
            case replies.Notice(kind="paused" | "resumed") | Link():
                self._is_paused = isinstance(news, replies.Notice) and news.kind == "paused"
                screen.redraw()
            case replies.Invitation(info=info, local=False):
                if self.table and news.rematch_of == self.table.id:
                    words = "You are offered a rematch: ^N accepts."
                else:
                    words = f"A challenge waits in the lobby: {formatting.players_text(info)}."
                screen.status_line.say(words, f"bold {ACCENT}")
                if isinstance(screen, LobbyScreen):
                    screen.look_again()
