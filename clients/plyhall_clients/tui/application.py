"""The Textual application: its look, its connection, and the way from screen to screen."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.theme import Theme as TextualTheme

from plyhall_clients.display import formatting
from plyhall_clients.net.connection import Failure, Link, News
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.tui.screens.base import BaseScreen, OpenTable, ScreenContext
from plyhall_clients.tui.screens.lobby import LobbyScreen
from plyhall_clients.tui.screens.play import SeatScreen
from plyhall_clients.tui.screens.replay import ReplayScreen
from plyhall_clients.tui.screens.table import TableScreen
from plyhall_clients.tui.theme import ACCENT, Look
from plyhall_protocol.client import replies

_THEME = TextualTheme(
    name="plyhall",
    primary=ACCENT,
    foreground="#dadada",
    background="#1c1c1c",
    surface="#1c1c1c",
    panel="#303030",
)


def screen_for(
    context: ScreenContext, table: RemoteTable, *, follows: bool = False, advice: str | None = None
) -> TableScreen:
    """The player's screen if the table has a seat for this client, and else the spectator's."""
    if table.seat is None:
        return TableScreen(context, table, follows=follows)
    return SeatScreen(context, table, advice)


class Application(App[None]):
    """It holds one screen at a time, with perhaps a review or a dialog over it."""

    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(
        self, context: ScreenContext, first_screen: Callable[[ScreenContext], BaseScreen]
    ) -> None:
        super().__init__(ansi_color=not context.look.colour)
        self.context = context
        self.failure: Exception | None = None
        self.table: RemoteTable | None = None
        """The table on the screen."""
        self._first_screen = first_screen
        self._wear(context.look)

    def on_mount(self) -> None:
        screen = self._first_screen(self.context)
        self.table = screen.table if isinstance(screen, TableScreen) else None
        self.push_screen(screen)
        if self.context.connection:
            self.context.connection.listen(self._queue_event)

    async def on_open_table(self, message: OpenTable) -> None:
        self.table = message.table
        await self._change_screen(screen_for(self.context, self.table, follows=message.follows))

    async def on_go_back(self) -> None:
        if self.context.connection is None:
            self.exit()
        elif isinstance(self.screen, ReplayScreen):
            self.pop_screen()
        else:
            self.table = None
            await self._change_screen(LobbyScreen(self.context))

    def _wear(self, look: Look) -> None:
        """Before any style sheet is read, since a change of theme has them all read again."""
        self.register_theme(_THEME)
        self.set_reactive(App.theme, _THEME.name if look.colour else "ansi-dark")
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(not look.unicode, "-ascii", update=False)
        self.set_class(not look.colour, "-no-colour", update=False)

    async def _change_screen(self, screen: BaseScreen) -> None:
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self.switch_screen(screen)

    def _queue_event(self, news: News) -> None:
        self.call_later(self._hear, news)  # This moves it from the connection's task to Textual's.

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
                self.context.is_paused = isinstance(news, replies.Notice) and news.kind == "paused"
                screen.redraw()
            case replies.Invitation(info=info, local=False):
                if self.table and news.rematch_of == self.table.id:
                    words = "You are offered a rematch: ^N accepts."
                else:
                    words = f"A challenge waits in the lobby: {formatting.players_text(info)}."
                screen.status_line.say(words, f"bold {ACCENT}")
                if isinstance(screen, LobbyScreen):
                    screen.look_again()
