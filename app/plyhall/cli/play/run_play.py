"""Puts a person at a table or in the lobby, on a full screen or line by line."""

import asyncio
import contextlib
import functools
import importlib
import math
import sys
import time
from collections.abc import AsyncIterator

from plyhall.cli.common.options import is_interactive
from plyhall.cli.common.run_tui import show
from plyhall.cli.play.table_plan import TablePlan
from plyhall.embedded import private_servers
from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home
from plyhall_clients.bots.forfeit_log import ForfeitLog
from plyhall_clients.bots.local_opponents import LocalOpponents
from plyhall_clients.display.columns import aligned
from plyhall_clients.display.formatting import LOCAL_PLAYERS_ONLY
from plyhall_clients.net import featured_game
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import OpenRequest, RemoteTable
from plyhall_clients.players.engine_pool import EnginePool, local_player_factory
from plyhall_clients.players.log_files import log_file
from plyhall_clients.text_ui import watch as text_watch
from plyhall_clients.text_ui.keyboard import Keyboard
from plyhall_clients.text_ui.lobby import announce_invitation, print_lobby
from plyhall_clients.text_ui.play import play_and_go_on
from plyhall_clients.text_ui.printing import print_lines, print_notice
from plyhall_games.catalog import known_games
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError

_SCRIPT_WAIT_SECONDS = 10
_RESUMED = "This is the game that you left. For a new one, add --new or go to the lobby."


def list_games(options: ClientOptions) -> None:
    async def ask_server() -> list[list[str]]:
        async with options.connection(may_visit=True) as connection:
            return [[game.name, game.title] for game in connection.welcome.games]

    if options.server:
        rows = event_loop.run(ask_server())
    else:
        rows = [[facts.name, facts.title] for facts in known_games()]
    print_lines(*aligned(rows, left={0, 1}))
    print_notice("Play one with: plyhall play GAME")


def play(
    options: ClientOptions, plan: TablePlan, plain: bool, ascii_only: bool, may_resume: bool = False
) -> None:
    plain = plain or not is_interactive()
    games = [plan.opener.game] if isinstance(plan.opener, requests.Create) else []
    logs = Home.find().logs
    factories = {
        # A bot's output would corrupt a full screen, so it goes to a file.
        name: local_player_factory(spec, games, prints=None if plain else log_file(logs, name))
        for name, spec in plan.programs.items()
    }

    async def run() -> None:
        async with EnginePool(factories, len(factories)) as programs:
            if plain:
                await _play_as_text(options, plan, programs)
            else:
                await _play_full_screen(options, plan, programs, ascii_only, may_resume)

    event_loop.run(run())


def watch(options: ClientOptions, table_id: str | None, plain: bool, ascii_only: bool) -> None:
    if plain or not is_interactive():
        event_loop.run(_watch_as_text(options, table_id))
    else:
        event_loop.run(_watch_full_screen(options, table_id, ascii_only))


def lobby(options: ClientOptions, plain: bool, ascii_only: bool) -> None:
    async def run() -> None:
        if plain or not is_interactive():
            async with options.connection(may_visit=True) as connection:
                await print_lobby(connection)
        else:
            async with _connect_for_screen(options) as connection:
                from plyhall_clients.tui.screens.lobby import LobbyScreen

                await show(LobbyScreen, ascii_only, options, connection)

    event_loop.run(run())


async def _play_full_screen(
    options: ClientOptions, plan: TablePlan, engines: EnginePool, ascii_only: bool, may_resume: bool
) -> None:
    async with _connect_for_screen(options) as connection:
        from plyhall_clients.tui.application import screen_for

        request, advice = plan.resolve(connection)
        if may_resume and (left := await _unfinished_game(connection, request)):
            request, advice = left, _RESUMED
        table = await RemoteTable.open(connection, request)
        first_screen = functools.partial(screen_for, table=table, advice=advice)
        await show(first_screen, ascii_only, options, connection, engines)


async def _play_as_text(options: ClientOptions, plan: TablePlan, programs: EnginePool) -> None:
    async with options.connection() as connection:
        opponents = LocalOpponents(programs, ForfeitLog(lambda text: print(text, file=sys.stderr)))
        opener, advice = plan.resolve(connection)
        table = await RemoteTable.open(connection, opener)
        if advice:
            print_lines(advice)
        if table.state.status == "waiting":
            print_lines(f"Your opponent can sit down with: {table.join_command()}")
        if table.awaits_local_player:
            print_notice(LOCAL_PLAYERS_ONLY)
        connection.listen(announce_invitation)
        await play_and_go_on(table, Keyboard(), options.rejoin_hint, opponents.seated_at)


async def _watch_full_screen(
    options: ClientOptions, table_id: str | None, ascii_only: bool
) -> None:
    if not table_id:
        options = await private_servers.for_watching(options, 0, lambda: None)
    async with _connect_for_screen(options, may_visit=True) as connection:
        from plyhall_clients.tui.application import screen_for
        from plyhall_clients.tui.screens.base import BaseScreen, ScreenContext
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


async def _watch_as_text(options: ClientOptions, table_id: str | None) -> None:
    timeout = math.inf if sys.stdout.isatty() else _SCRIPT_WAIT_SECONDS
    deadline = time.monotonic() + timeout
    notify_once = functools.cache(lambda: print_notice("Waiting for a game to begin..."))
    if not table_id:
        options = await private_servers.for_watching(options, timeout, notify_once)
    async with options.connection(may_visit=True) as connection:
        if table_id:
            table = await RemoteTable.open(connection, requests.Watch(table=table_id, view=True))
        else:
            timeout = deadline - time.monotonic()
            table = await featured_game.featured_table(connection, timeout, notify_once)
        await text_watch.watch(table, follow_match=table_id is None)


@contextlib.asynccontextmanager
async def _connect_for_screen(
    options: ClientOptions, *, may_visit: bool = False
) -> AsyncIterator[Connection]:
    """Connects first, so an error prints plainly, while a thread does Textual's slow import."""
    importing = asyncio.to_thread(importlib.import_module, "plyhall_clients.tui.application")
    imported = asyncio.create_task(importing)
    async with options.connection(may_visit=may_visit) as connection:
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
