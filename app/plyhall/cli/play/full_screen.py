"""Starts the full-screen client. It connects first, so that an error prints as a plain line."""

from __future__ import annotations

import asyncio
import contextlib
import importlib
from collections.abc import AsyncIterator
from functools import partial
from typing import TYPE_CHECKING

from plyhall.cli.common.run_tui import show
from plyhall.cli.play.table_plan import TablePlan
from plyhall.embedded.connecting import ClientOptions
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import OpenRequest, RemoteTable
from plyhall_clients.players.engine_pool import EnginePool
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError

if TYPE_CHECKING:
    from plyhall_clients.tui.screens.base import BaseScreen, ScreenContext

_RESUMED = "This is the game that you left. For a new one, add --new or go to the lobby."


async def lobby(options: ClientOptions, ascii_only: bool) -> None:
    async with _connected(options) as connection:
        from plyhall_clients.tui.screens.lobby import LobbyScreen

        await show(LobbyScreen, ascii_only, options, connection)


async def play(
    options: ClientOptions, plan: TablePlan, engines: EnginePool, ascii_only: bool, may_resume: bool
) -> None:
    async with _connected(options) as connection:
        from plyhall_clients.tui.application import screen_for

        request, advice = plan.resolve(connection.welcome.games)
        if may_resume and (left := await _unfinished_game(connection, request)):
            request, advice = left, _RESUMED
        table = await RemoteTable.open(connection, request)
        first_screen = partial(screen_for, table=table, advice=advice)
        await show(first_screen, ascii_only, options, connection, engines)


async def watch(options: ClientOptions, table_id: str | None, ascii_only: bool) -> None:
    async with _connected(options, may_be_guest=True) as connection:
        from plyhall_clients.tui.application import screen_for
        from plyhall_clients.tui.screens.lobby import LobbyScreen

        table = None
        try:
            table = await RemoteTable.open(connection, requests.Watch(table=table_id, view=True))
        except RequestError as error:
            if table_id or error.code != ErrorCode.NOT_FOUND:
                raise

        def first_screen(context: ScreenContext) -> BaseScreen:
            if table is None:
                return LobbyScreen(context, awaits_a_game=True)
            return screen_for(context, table, follows=table_id is None)

        await show(first_screen, ascii_only, options, connection)


@contextlib.asynccontextmanager
async def _connected(
    options: ClientOptions, *, may_be_guest: bool = False
) -> AsyncIterator[Connection]:
    """Connects while a thread imports Textual, since both are slow."""
    importing = asyncio.to_thread(importlib.import_module, "plyhall_clients.tui.application")
    imported = asyncio.create_task(importing)
    async with options.connection(may_be_guest=may_be_guest) as connection:
        await imported
        yield connection


async def _unfinished_game(connection: Connection, wanted: OpenRequest) -> requests.Join | None:
    """The newest game of this kind between this user and the AI."""
    for table in (await connection.request(requests.GetLobby(), replies.Lobby)).tables:
        info = table.info
        people = [seat.name for seat in info.seats if seat.kind != "ai"]
        is_same_game = isinstance(wanted, requests.Create) and info.game == wanted.game.lower()
        if is_same_game and people == [connection.welcome.name] and not info.match:
            return requests.Join(table=info.table, view=True)
    return None
