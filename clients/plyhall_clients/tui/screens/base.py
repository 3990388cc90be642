"""What every screen has: a title bar with the connection's state, and a way to run requests."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, cast

from rich.text import Text
from textual.screen import Screen
from textual.worker import WorkType

from plyhall_clients.errors import CannotConnect, UserError
from plyhall_clients.tui.theme import WARNING
from plyhall_clients.tui.widgets.panels import Panel, spread
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import printable

if TYPE_CHECKING:
    from plyhall_clients.tui.application import Application


class BaseScreen(Screen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.title_bar = Panel(id="title")
        self.status_line = Panel(id="status")
        self.keys_line = Panel(id="keys")
        self.heading = "plyhall"

    @property
    def application(self) -> Application:
        return cast("Application", self.app)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.redraw)

    def redraw(self) -> None:
        heading, link = Text(printable(self.heading), "bold"), self.application.link_text()
        self.title_bar.say(spread(heading, link, self.size.width - 2))

    def complain(self, problem: str) -> None:
        self.status_line.say(problem[:1].upper() + problem[1:], f"bold {WARNING}")

    def attempt(self, work: Callable[[], Awaitable[object]], group: str = "") -> None:
        """Runs in the background, and shows a refusal. New work in a group cancels the old."""

        async def guarded() -> None:
            try:
                await work()
            except CannotConnect:
                pass  # The application hears of it too, and ends.
            except (RequestError, UserError) as error:
                self.complain(str(error))

        # As a function, which unlike a coroutine may be cancelled before it has begun.
        job: WorkType[None] = guarded
        self.run_worker(job, group=group or "default", exclusive=bool(group))

    def action_back(self) -> None:
        self.application.go_back()
