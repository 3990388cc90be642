"""Clients that are as cheap as can be, so that one core of them can keep a server busy."""

import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

RELAY = [sys.executable, "-m", "benchmarks.server.relay"]
encode, decode = msgspec.msgpack.encode, msgspec.msgpack.decode


async def open_socket(url: str) -> ClientConnection:
    return await connect(
        url, proxy=None, compression=None, ping_interval=None, max_queue=None, max_size=None
    )


async def log_in(url: str, name: str | None) -> ClientConnection:
    socket = await open_socket(url)
    await socket.send(encode({"type": "hello", "protocol": 1, "name": name}))
    welcome = decode(await socket.recv())
    assert welcome["type"] == "welcome", welcome
    return socket


def request(kind: str, **fields: object) -> bytes:
    return encode({"type": kind, "id": secrets.token_hex(8), **fields})


async def ask(socket: ClientConnection, kind: str, **fields: object) -> dict[str, Any]:
    await socket.send(request(kind, **fields))
    while "id" not in (reply := decode(await socket.recv())):
        pass
    assert reply["type"] != "error", reply
    return reply


async def for_each(
    work: Callable[[_Item], Awaitable[_Result]], items: Iterable[_Item], at_once: int = 100
) -> list[_Result]:
    places = asyncio.Semaphore(at_once)

    async def one(item: _Item) -> _Result:
        async with places:
            return await work(item)

    return await asyncio.gather(*map(one, items))


def abort_all(sockets: Iterable[ClientConnection]) -> None:
    for socket in sockets:
        socket.transport.abort()
