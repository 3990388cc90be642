"""The Textual application, which switches screens and passes them the connection's events."""

import contextlib
from collections.abc import Callable
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.theme import Theme as TextualTheme

from plyhall_clients.display import formatting
from plyhall_clients.errors import CannotConnect
from plyhall_clients.net.connection import ConnectionEvent, ConnectionState, Failure
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.review.studies import Studies
from plyhall_clients.tui.screens.base import (
    BaseScreen,
    GoBack,
    OpenReview,
    OpenTable,
    OpenTournament,
    ScreenContext,
)
from plyhall_clients.tui.screens.lobby import LobbyScreen
from plyhall_clients.tui.screens.play import PlayScreen
from plyhall_clients.tui.screens.poker import PokerPlayScreen, PokerScreen
from plyhall_clients.tui.screens.poker_review import PokerReviewScreen
from plyhall_clients.tui.screens.review import ReviewScreen
from plyhall_clients.tui.screens.table import TableScreen
from plyhall_clients.tui.screens.tournament import TournamentScreen
from plyhall_clients.tui.theme import ACCENT
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.tournaments import TournamentNotice
from plyhall_protocol.errors import RequestError
from plyhall_protocol.types import TableInfo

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
    if table.state.board and table.state.board.poker:
        if table.seat is None:
            return PokerScreen(context, table, follows=follows)
        return PokerPlayScreen(context, table, advice)
    if table.seat is None:
        return TableScreen(context, table, follows=follows)
    return PlayScreen(context, table, advice)


def review_screen(
    context: ScreenContext, studies: Studies, *, flipped: bool = False
) -> ReviewScreen:
    kind = PokerReviewScreen if studies.current.outline.is_poker else ReviewScreen
    return kind(context, studies, flipped=flipped)


class Application(App[None]):
    """The full-screen client. It shows one screen, with perhaps a review or a dialog on top."""

    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(
        self, context: ScreenContext, first_screen: Callable[[ScreenContext], BaseScreen]
    ) -> None:
        super().__init__(ansi_color=not context.theme.colour)
        self.context = context
        self.failure: Exception | None = None
        self.table: RemoteTable | None = None
        """The table on the screen."""
        self._first_screen = first_screen
        # The theme is set before the style sheets load, since a later change reloads them.
        self.register_theme(_THEME)
        self.set_reactive(App.theme, _THEME.name if context.theme.colour else "ansi-dark")
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(not context.theme.unicode, "-ascii", update=False)
        self.set_class(not context.theme.colour, "-no-colour", update=False)

    def on_mount(self) -> None:
        screen = self._first_screen(self.context)
        self.table = screen.table if isinstance(screen, TableScreen) else None
        self.push_screen(screen)
        if self.context.connection:
            self.context.connection.listen(self._queue_event)

    async def on_open_table(self, message: OpenTable) -> None:
        self.table = message.table
        if self.context.connection is None:  # Play goes on from the review of a file.
            self.context.connection = self.table.connection
            self.table.connection.listen(self._queue_event)
        await self._change_screen(screen_for(self.context, self.table, follows=message.follows))

    async def on_open_review(self, message: OpenReview) -> None:
        screen = review_screen(self.context, message.studies, flipped=message.flipped)
        if isinstance(self.screen, ReviewScreen):
            await self.switch_screen(screen)
        else:
            await self.push_screen(screen)

    async def on_go_back(self, _: GoBack) -> None:
        if isinstance(self.screen, ReviewScreen) and len(self.screen_stack) == 2:
            self.exit()  # No table is under it.
        elif isinstance(self.screen, ReviewScreen):
            self.pop_screen()
        else:
            name, self.table = self.table and self.table.info.tournament, None
            await self._change_screen(
                TournamentScreen(self.context, name) if name else LobbyScreen(self.context)
            )

    async def on_open_tournament(self, message: OpenTournament) -> None:
        await self._change_screen(TournamentScreen(self.context, message.name))

    async def _take_seat(self, info: TableInfo) -> None:
        """Takes a tournament's player to their board, which waits only a minute."""
        assert self.context.connection is not None
        join = requests.Join(table=info.table, view=True)
        with contextlib.suppress(RequestError, CannotConnect):
            self.post_message(OpenTable(await RemoteTable.open(self.context.connection, join)))

    def _is_playing_a_person(self) -> bool:
        table = self.table
        if table is None or table.seat is None or table.is_over or table.info.tournament:
            return False
        return sum(seat.kind == "user" for seat in table.info.seats) > 1 and table.state.ticking

    async def _change_screen(self, screen: BaseScreen) -> None:
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self.switch_screen(screen)

    def _queue_event(self, event: ConnectionEvent) -> None:
        """Moves an event from the connection's task to Textual's."""
        self.call_later(self._handle_event, event)

    def _handle_event(self, event: ConnectionEvent) -> None:
        screen = next(
            each for each in reversed(self.screen_stack) if not isinstance(each, ModalScreen)
        )
        if isinstance(event, Failure):
            self.failure = event.error
            self.exit()
        if not isinstance(screen, BaseScreen):
            return
        match event:
            case replies.Notice(kind="paused" | "resumed") | ConnectionState():
                is_paused = isinstance(event, replies.Notice) and event.kind == "paused"
                self.context.is_paused = is_paused
                screen.redraw()
            case TournamentNotice() | replies.Notice(kind="resume offered"):
                self.bell()
                screen.status_line.set_text(event.message, f"bold {ACCENT}")
            case replies.Invitation(info=info) if info.tournament:
                self.bell()
                if self._is_playing_a_person():
                    text = f"Your game in {info.tournament} waits in the lobby."
                    screen.status_line.set_text(text, f"bold {ACCENT}")
                elif not (self.table and self.table.id == info.table):
                    self.run_worker(self._take_seat(info))
            case replies.Invitation(info=info, local=False):
                if self.table and event.rematch_of == self.table.id:
                    text = "You are offered a rematch: ^N accepts."
                else:
                    text = f"A challenge waits in the lobby: {formatting.players_text(info)}."
                screen.status_line.set_text(text, f"bold {ACCENT}")
                if isinstance(screen, LobbyScreen):
                    screen.refresh_rows()
