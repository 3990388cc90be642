"""Chooses what a spectator watches."""

import asyncio
import time
from collections.abc import Callable

from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError

_SECONDS_BETWEEN_LOOKS = 0.25


async def liveliest_table(
    connection: Connection, patience: float, on_waiting: Callable[[], None]
) -> RemoteTable:
    """Waits up to `patience` seconds for a game to begin, and then raises `RequestError`."""
    deadline, told = time.monotonic() + patience, False
    while True:
        try:
            return await RemoteTable.open(connection, requests.Watch(view=True))
        except RequestError as refusal:
            if refusal.code != ErrorCode.NOT_FOUND or time.monotonic() >= deadline:
                raise
        if not told:
            told = True
            on_waiting()
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)


async def next_in_match(connection: Connection, match: str) -> RemoteTable | None:
    """Another of a match's games, or `None` once the match has stopped."""
    while True:
        try:
            return await RemoteTable.open(connection, requests.Watch(match=match, view=True))
        except RequestError as refusal:
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
        if match not in (await connection.request(requests.GetLobby(), replies.Lobby)).matches:
            return None
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
