"""Puts a person at a table or in the lobby, on a full screen or line by line."""

import contextlib
import functools
import math
import sys
import time
from typing import NamedTuple

from plyhall.cli.play import full_screen
from plyhall.cli.play.table_plan import TablePlan
from plyhall.embedded import private_servers
from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home
from plyhall_clients.bots.forfeit_log import ForfeitLog, log_file
from plyhall_clients.bots.local_opponents import LocalOpponents
from plyhall_clients.display.columns import aligned
from plyhall_clients.net import featured_game
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.players.engine_pool import EnginePool, local_player_factory
from plyhall_clients.text_ui import watch as text_watch
from plyhall_clients.text_ui.keyboard import Keyboard
from plyhall_clients.text_ui.lobby import announce_invitation, print_lobby
from plyhall_clients.text_ui.play import TextGame
from plyhall_clients.text_ui.printing import print_lines, print_notice
from plyhall_games.catalog import known_games
from plyhall_protocol.client import requests

_SCRIPT_WAIT_SECONDS = 10


class DisplayMode(NamedTuple):
    """How a game is shown: line by line or on a full screen, and in which characters."""

    plain: bool
    ascii_only: bool


def list_games(options: ClientOptions) -> None:
    async def ask_server() -> list[list[str]]:
        async with options.connection(may_be_guest=True) as connection:
            return [[game.name, game.title] for game in connection.welcome.games]

    if options.server:
        rows = event_loop.run(ask_server())
    else:
        rows = [[facts.name, facts.title] for facts in known_games()]
    print_lines(*aligned(rows, left={0, 1}))
    print_notice("Play one with: plyhall play GAME")


def play(
    options: ClientOptions, plan: TablePlan, mode: DisplayMode, *, may_resume: bool = False
) -> None:
    games = [plan.opener.game] if isinstance(plan.opener, requests.Create) else []
    logs = Home.find().logs
    factories = {
        # A bot's output would corrupt a full screen, so it goes to a file.
        name: local_player_factory(spec, games, prints=None if mode.plain else log_file(logs, name))
        for name, spec in plan.programs.items()
    }

    async def run() -> None:
        async with EnginePool(factories, len(factories)) as programs:
            if mode.plain:
                await _play_as_text(options, plan, programs)
            else:
                await full_screen.play(options, plan, programs, mode.ascii_only, may_resume)

    event_loop.run(run())


def watch(options: ClientOptions, table_id: str | None, mode: DisplayMode) -> None:
    if mode.plain:
        event_loop.run(_watch_as_text(options, table_id))
    else:
        event_loop.run(_watch_full_screen(options, table_id, mode.ascii_only))


def lobby(options: ClientOptions, mode: DisplayMode) -> None:
    event_loop.run(
        _print_lobby(options) if mode.plain else full_screen.lobby(options, mode.ascii_only)
    )


async def _play_as_text(options: ClientOptions, plan: TablePlan, programs: EnginePool) -> None:
    async with options.connection() as connection:
        opponents = LocalOpponents(programs, ForfeitLog(lambda text: print(text, file=sys.stderr)))
        opener, advice = plan.resolve(connection.welcome.games)
        table = await RemoteTable.open(connection, opener)
        if advice:
            print_lines(advice)
        if table.state.status == "waiting":
            print_lines(f"Your opponent can sit down with: {table.join_command()}")
        connection.listen(announce_invitation)
        keyboard = Keyboard()
        try:
            while True:
                async with opponents.seated_at(table):
                    if not await TextGame(table, keyboard).play():
                        break
                table.close()
                table = await RemoteTable.open(
                    connection, requests.Rematch(table=table.id, view=True)
                )
        finally:
            if not table.is_over:
                with contextlib.suppress(BrokenPipeError):
                    print_lines(options.rejoin_hint(table.id))


async def _watch_full_screen(
    options: ClientOptions, table_id: str | None, ascii_only: bool
) -> None:
    if not table_id:
        options = await private_servers.for_watching(options, 0, lambda: None)
    await full_screen.watch(options, table_id, ascii_only)


async def _watch_as_text(options: ClientOptions, table_id: str | None) -> None:
    timeout = math.inf if sys.stdout.isatty() else _SCRIPT_WAIT_SECONDS
    deadline = time.monotonic() + timeout
    notify_once = functools.cache(lambda: print_notice("Waiting for a game to begin..."))
    if not table_id:
        options = await private_servers.for_watching(options, timeout, notify_once)
    async with options.connection(may_be_guest=True) as connection:
        if table_id:
            table = await RemoteTable.open(connection, requests.Watch(table=table_id, view=True))
        else:
            timeout = deadline - time.monotonic()
            table = await featured_game.featured_table(connection, timeout, notify_once)
        await text_watch.watch(table, follow_match=table_id is None)


async def _print_lobby(options: ClientOptions) -> None:
    async with options.connection(may_be_guest=True) as connection:
        await print_lobby(connection)
