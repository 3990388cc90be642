"""Drives the full-screen client with Textual's pilot."""

import asyncio
import contextlib

from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.tui.application import Application, screen_for
from plyhall_clients.tui.screens.base import ScreenContext
from plyhall_clients.tui.screens.lobby import LobbyScreen
from plyhall_clients.tui.theme import Theme
from plyhall_clients.tui.widgets.board_view import BoardView
from tests.support.servers import library_connection


class Person:
    """A user at the full-screen client."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.press = app, pilot, pilot.press

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def sees(self, *phrases):
        try:
            async with asyncio.timeout(90):
                while not all(phrase in " ".join(self.text.split()) for phrase in phrases):
                    await self.pilot.pause()
        except TimeoutError:
            raise AssertionError(f"{phrases} not in:\n{self.text}") from None

    async def types(self, line):
        await self.press(*line, "enter")

    async def clicks(self, *cell_names):
        view = self.app.screen.query_one(BoardView)
        for name in cell_names:
            cell = next(cell for cell in view.grid.board.cells if cell.name == name)
            x, y = view.grid.box(cell).centre
            await self.pilot.click(view, (view.origin[0] + x, view.origin[1] + y))


@contextlib.asynccontextmanager
async def running_app(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Person(app, pilot)


@contextlib.asynccontextmanager
async def person(server, name, request=None, *, theme=None, follows=False, **options):
    """A user in the lobby, or at the table that `request` opens."""
    async with library_connection(server.url, name) as connection:
        table = request and await RemoteTable.open(connection, request)

        def first_screen(context):
            return screen_for(context, table, follows=follows) if table else LobbyScreen(context)

        app = Application(ScreenContext(theme or Theme(), connection), first_screen)
        async with running_app(app, **options) as one:
            yield one
