"""The base class of the screens, their context, and the messages that they post."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

from rich.text import Text
from textual.message import Message
from textual.screen import Screen
from textual.worker import WorkType

from plyhall_clients.errors import CannotConnect, UserError
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.players.engine_pool import EnginePool
from plyhall_clients.review.studies import Studies
from plyhall_clients.tui.screens.dialogs import Confirm
from plyhall_clients.tui.theme import MUTED, WARNING, Theme
from plyhall_clients.tui.widgets.panels import Panel, justified
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import printable


@dataclass
class ScreenContext:
    """What the application gives every screen. Replaying a file needs no connection."""

    theme: Theme
    connection: Connection | None = None
    engines: EnginePool = field(default_factory=lambda: EnginePool({}, 0))
    """The user's own programs, which play the local seats."""
    setup_file: Path | None = None
    """Where the lobby keeps its game setup."""
    is_paused: bool = False
    """Whether the server has paused because it cannot save."""


@dataclass
class OpenTable(Message):
    """Asks the application to show a table in place of the current screen."""

    table: RemoteTable
    follows: bool = False


@dataclass
class OpenReview(Message):
    """Asks the application to review a game: over its table, or in place of another review."""

    studies: Studies
    flipped: bool


@dataclass
class OpenTournament(Message):
    """Asks the application to show a tournament in place of the current screen."""

    name: str


class GoBack(Message):
    """Asks the application to leave the current screen."""


class BaseScreen(Screen[None]):
    """A screen with a title bar, a status line and a line of keys."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__()
        self.context = context
        self.title_bar = Panel(id="title")
        self.status_line = Panel(id="status")
        self.keys_line = Panel(id="keys")
        self.heading = "plyhall"

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_screen_suspend(self) -> None:
        # Textual cancels a screen's work only after removing the widgets that the work draws on.
        if self not in self.app.screen_stack:
            self.workers.cancel_node(self)

    def redraw(self) -> None:
        heading = Text(printable(self.heading), "bold")
        self.title_bar.set_text(justified(heading, self._connection_text(), self.size.width - 2))

    def show_error(self, problem: str) -> None:
        self.status_line.set_text(problem[:1].upper() + problem[1:], f"bold {WARNING}")

    def run_in_background(self, work: Callable[[], Awaitable[object]], group: str = "") -> None:
        """Runs `work` in the background and shows its error. It cancels older work in `group`."""

        async def guarded() -> None:
            try:
                await work()
            except CannotConnect:
                pass  # The application is notified too, and exits.
            except (RequestError, UserError) as error:
                self.show_error(str(error))

        # A function, unlike a coroutine, can be cancelled before it starts without a warning.
        job: WorkType[None] = guarded
        self.run_worker(job, group=group or "default", exclusive=bool(group))

    def confirm(self, question: str, work: Callable[[], Awaitable[None]]) -> None:
        self.app.push_screen(
            Confirm(question), lambda agreed: self.run_in_background(work) if agreed else None
        )

    def action_back(self) -> None:
        self.post_message(GoBack())

    def _connection_text(self) -> Text:
        connection = self.context.connection
        if connection is None:
            return Text()
        if not connection.is_up:
            return Text("connection lost, reconnecting...", f"bold reverse {WARNING}")
        if self.context.is_paused:
            return Text("paused: the server cannot save", f"bold reverse {WARNING}")
        name = printable(connection.welcome.name or "guest")
        return Text(f"{name} {self.context.theme.glyph('●', '-')} connected", MUTED)
