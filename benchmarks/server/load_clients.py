"""Clients that are as cheap as can be, so that one core of them can keep a server busy."""

import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

RELAY = [sys.executable, "-m", "benchmarks.server.relay"]
encode, decode = msgspec.msgpack.encode, msgspec.msgpack.decode
JSON = Subprotocol("plyhall.json")


async def open_socket(url: str, *, as_json: bool = False) -> ClientConnection:
    return await connect(
        url,
        subprotocols=[JSON] if as_json else None,
        proxy=None,
        compression=None,
        ping_interval=None,
        max_queue=None,
        max_size=None,
    )


async def log_in(url: str, name: str | None, *, as_json: bool = False) -> ClientConnection:
    socket, codec = (
        await open_socket(url, as_json=as_json),
        msgspec.json if as_json else msgspec.msgpack,
    )
    hello = {"type": "hello", "protocol": 1, "name": name, "token": name and name.ljust(40, "#")}
    await socket.send(codec.encode(hello), text=as_json)
    welcome = codec.decode(await socket.recv(decode=False))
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
