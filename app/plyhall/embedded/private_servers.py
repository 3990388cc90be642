"""Finds the right private server: each version of a game file has its own embedded server."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Callable
from dataclasses import replace

from plyhall.embedded import discovery
from plyhall.embedded.connecting import ClientOptions, operator_connection
from plyhall.runtime import user_games
from plyhall.runtime.data_dir import Home
from plyhall_clients.errors import UserError
from plyhall_games import catalog
from plyhall_games.plugins.environment import export_to_children, read_game_file
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import RequestError

_POLL_SECONDS = 0.25


def for_game(game: str, options: ClientOptions) -> tuple[str, ClientOptions]:
    """Resolves a GAME argument to its spec on a server, and the options to reach that server."""
    if not user_games.is_path(game):
        user_games.register_saved(game.partition(":")[0].strip().lower())
        return game, options
    if options.server:
        raise UserError(
            "a game in a file cannot go with --server; "
            "that server's operator can offer it with serve --game FILE"
        )
    spec, file = user_games.load(game)
    home = Home(Home.find().user_games / file.name)
    user_games.save_copy(file, home.path).save(home.game_note)
    return spec, replace(options, home=home)


def for_games(games: list[str], options: ClientOptions) -> tuple[list[str], ClientOptions]:
    """As `for_game`, for a client that plays several on one server."""
    if sum(map(user_games.is_path, games)) > 1:
        raise UserError("each game in a file has a server of its own, so name only one")
    specs = []
    for game in games:
        spec, options = for_game(game, options)
        specs.append(spec)
    return specs, options


def for_filter(game: str | None, options: ClientOptions) -> tuple[str | None, ClientOptions]:
    """As `for_game`, for a command that only lists."""
    return for_game(game, options) if game and user_games.is_path(game) else (game, options)


def for_table(table: str, options: ClientOptions) -> ClientOptions:
    """The options that reach the private server which holds a table, if one does."""
    for home in () if options.server else user_games.private_homes(Home.find()):
        if _has_table(home, table) and (file := read_game_file(home.game_note)):
            catalog.register_file(file)
            export_to_children(file)  # For a `py:` opponent.
            return replace(options, home=home)
    return options


async def for_watching(
    options: ClientOptions, max_wait: float, on_waiting: Callable[[], None]
) -> ClientOptions:
    """The options that reach a local server with a live game. Waits up to `max_wait` for one."""
    if options.server or options.home:
        return options
    user_home, deadline = Home.find(), time.monotonic() + max_wait
    while True:
        private = [home for home in user_games.private_homes(user_home) if home.has_server()]
        for home in (*private, user_home):
            if await _has_live_game(home):
                return replace(options, home=home)
        if time.monotonic() >= deadline:
            return (
                replace(options, home=private[0])
                if private and not user_home.has_server()
                else options
            )
        on_waiting()
        await asyncio.sleep(_POLL_SECONDS)


def stop_all() -> bool:
    """Stops every private server. Returns whether any was running."""
    any_ran = False
    for home in user_games.private_homes(Home.find()):
        if record := discovery.running_server(home):
            discovery.stop_server(home, record)
            any_ran = True
    return any_ran


async def _has_live_game(home: Home) -> bool:
    if not home.has_server():
        return False
    with contextlib.suppress(UserError, RequestError):  # It may be stopping.
        async with operator_connection(may_start=False, home=home) as connection:
            lobby = await connection.request(requests.GetLobby(), replies.Lobby)
        return bool(lobby.matches) or any(table.status == "playing" for table in lobby.tables)
    return False


def _has_table(home: Home, table: str) -> bool:
    """Whether a home has a table. Its database is read, since its server may have exited."""
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(f"{home.database.as_uri()}?mode=ro", uri=True)) as store,
    ):
        return bool(store.execute("SELECT 1 FROM tables WHERE id = ?", (table,)).fetchone())
    return False
