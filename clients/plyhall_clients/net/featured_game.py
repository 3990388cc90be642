"""Chooses the game that a spectator watches, like Lichess TV."""

import asyncio
import math
import time
from collections.abc import Callable

from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError

_POLL_SECONDS = 0.25


async def featured_table(
    connection: Connection, max_wait: float = math.inf, on_waiting: Callable[[], None] | None = None
) -> RemoteTable:
    """Watches the featured game. Raises `RequestError` if none begins within `max_wait` seconds."""
    deadline = time.monotonic() + max_wait
    while True:
        try:
            return await RemoteTable.open(connection, requests.Watch(view=True))
        except RequestError as error:
            if error.code != ErrorCode.NOT_FOUND or time.monotonic() >= deadline:
                raise
        if on_waiting:
            on_waiting()
            on_waiting = None
        await asyncio.sleep(_POLL_SECONDS)


async def next_in_match(connection: Connection, match: str) -> RemoteTable | None:
    """Another of a match's games, or `None` once the match has stopped."""
    while True:
        try:
            return await RemoteTable.open(connection, requests.Watch(match=match, view=True))
        except RequestError as error:
            if error.code != ErrorCode.NOT_FOUND:
                raise
        if match not in (await connection.request(requests.GetLobby(), replies.Lobby)).matches:
            return None
        await asyncio.sleep(_POLL_SECONDS)
