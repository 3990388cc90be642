"""A cluster on loopback, kept busy with rated chess by clients that are as cheap as can be."""

import asyncio
import contextlib
import gc
import itertools
import os
import random
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import broadcast

from benchmarks.common import Listening, listening, serve_command
from benchmarks.server import load_clients as load
from benchmarks.server.move_cost import NEW_TABLE
from tests.support.services import Mosquitto, PostgreSQL

Placement = Callable[[int, int], tuple[int, int, int]]
"""Given a table's number and the count of servers: its owner, and White's and Black's servers."""

_TABLES_PER_USER = 20
_WARM_UP_SECONDS = 1.5
_databases = itertools.count()


class Backing(NamedTuple):
    """What the servers share. Commits are durable."""

    postgresql: PostgreSQL
    broker: Mosquitto


class _Update(msgspec.Struct):
    table: str
    turn: int
    legal: list[str] = []


_decode = msgspec.msgpack.Decoder(_Update).decode


class Game:
    """Two sockets. On each tick, whichever has the move makes a random one."""

    def __init__(self, sockets: list[ClientConnection], latencies: list[float]) -> None:
        self.sockets = sockets
        self._latencies = latencies
        self._next: tuple[ClientConnection, _Update] | None = None
        self._sent: tuple[ClientConnection, float] | None = None
        self._turn_played = 0

    async def keep_ticking(self, period: float) -> None:
        due = time.monotonic() + random.uniform(0, period)
        while True:
            await asyncio.sleep(due - time.monotonic())
            due += period
            if self._next and not self._sent:
                (socket, update), self._next = self._next, None
                self._sent, self._turn_played = (socket, time.perf_counter()), update.turn
                move = {"table": update.table, "turn": update.turn}
                move |= {"type": "move", "move": random.choice(update.legal)}
                broadcast((socket,), load.encode(move))

    async def listen(self, socket: ClientConnection) -> None:
        async for frame in socket:
            self.on_update(socket, _decode(frame))

    def on_update(self, socket: ClientConnection, update: _Update) -> None:
        if update.turn > self._turn_played:
            if self._sent and self._sent[0] is socket:
                self._latencies.append(time.perf_counter() - self._sent[1])
                self._sent = None
            if update.legal:
                self._next = socket, update


@contextlib.contextmanager
def backing() -> Iterator[Backing]:
    with (
        tempfile.TemporaryDirectory() as folder,
        PostgreSQL(durable=True) as postgresql,
        Mosquitto(Path(folder)) as broker,
    ):
        yield Backing(postgresql, broker)


@contextlib.contextmanager
def running_servers(shared: Backing, count: int) -> Iterator[list[Listening]]:
    """On a new database."""
    database, broker = shared.postgresql.new_database(f"club{next(_databases)}"), shared.broker
    command = [*serve_command(), "--cluster", "--db", database, "--broker", broker.url("server")]
    with contextlib.ExitStack() as stack:
        homes = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(count)]
        environments = (os.environ | {"PLYHALL_HOME": home} for home in homes)
        yield [stack.enter_context(listening(command, each)) for each in environments]


@contextlib.asynccontextmanager
async def playing(
    servers: list[Listening], tables: int, place: Placement, moves_per_second: int
) -> AsyncIterator[list[float]]:
    """Yields the list to which each move's wait for its acknowledgement is added."""
    latencies: list[float] = []

    async def seat(number: int) -> Game:
        owner, *edges = (servers[index].url for index in place(number, len(servers)))
        names = [f"{side}{number // _TABLES_PER_USER}" for side in "wb"]
        creator = await load.log_in(owner, names[0])
        table = (await load.ask(creator, "create", **NEW_TABLE))["table"]
        creator.transport.abort()
        game = Game(
            [await load.log_in(*each) for each in zip(edges, names, strict=True)], latencies
        )
        for socket in reversed(game.sockets):
            game.on_update(
                socket, msgspec.convert(await load.ask(socket, "join", table=table), _Update)
            )
        return game

    games = await load.for_each(seat, range(tables))
    gc.disable()  # This process's pauses would be taken for the servers'.
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each.keep_ticking(tables / moves_per_second)) for each in games]
        tasks += [group.create_task(g.listen(socket)) for g in games for socket in g.sockets]
        await asyncio.sleep(_WARM_UP_SECONDS)
        latencies.clear()
        yield latencies
        for task in tasks:
            task.cancel()
    load.abort_all(socket for game in games for socket in game.sockets)
    gc.enable()
