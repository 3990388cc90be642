"""Rated games on short clocks between ordinary clients, which remember all that they are told."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field

from plyhall_clients.errors import CannotConnect
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import RequestError
from plyhall_protocol.types import Clock, PlayerRequest

TABLES = 9
NAMES = [f"player{number}" for number in range(6)]
"""Few, so that games which end together share players."""
CLOCK = Clock(base=4, increment=0.5)
"""Shorter than a lease, so a takeover that was charged to a player would lose the game."""
THINKING_SECONDS = 0.1, 0.9


@dataclass
class Witness:
    """What one client sent to one table, and what it was told."""

    table: RemoteTable
    sent: dict[int, str] = field(default_factory=dict)
    """Its moves, by turn."""


class Load:
    """Keeps games going. For each one, both players and a spectator connect to any server."""

    def __init__(self, urls: Sequence[str]) -> None:
        self.witnesses: list[Witness] = []
        self.errors: Counter[str] = Counter()
        self.last_move_at = 0.0
        self._urls = urls
        self._is_stopping = False
        self._tasks = [asyncio.create_task(self._keep_playing()) for _ in range(TABLES)]

    async def finish(self, seconds: float) -> int:
        """Plays out the games in progress, and returns how many never ended."""
        self._is_stopping = True
        done, stuck = await asyncio.wait(self._tasks, timeout=seconds)
        for task in done:
            task.result()
        for witness in self.witnesses:
            if not witness.table.is_over:
                print("never ended:", witness.table.connection.endpoint.url, witness.table.state)
        for task in stuck:
            task.print_stack()
            task.cancel()
        return len(stuck)

    @contextlib.asynccontextmanager
    async def _connected(self, name: str | None) -> AsyncIterator[Connection]:
        async def locate() -> Endpoint:
            return Endpoint(random.choice(self._urls), "")

        credentials = Credentials(name=name, token=name and name.ljust(40, "#"))
        async with contextlib.AsyncExitStack() as stack:
            while True:
                try:
                    connection = await stack.enter_async_context(Connection(locate, credentials))
                    break
                except CannotConnect:
                    await asyncio.sleep(0.2)
            yield connection

    async def _keep_playing(self) -> None:
        while not self._is_stopping:
            try:
                await self._play_a_game()
            except* RequestError as refusals:
                self.errors.update(str(each) for each in refusals.exceptions)

    async def _play_a_game(self) -> None:
        seats = PlayerRequest("me"), PlayerRequest("open")
        create = requests.Create(game="connect4", seats=seats, clock=CLOCK, rated=True)
        one, other = random.sample(NAMES, 2)
        async with (
            self._connected(one) as first,
            self._connected(other) as second,
            self._connected(None) as spectator,
            asyncio.TaskGroup() as group,
        ):
            table = await RemoteTable.open(first, create)
            group.create_task(self._follow(table))
            for connection, request in ((spectator, requests.Watch), (second, requests.Join)):
                joined = await RemoteTable.open(connection, request(table=table.id))
                group.create_task(self._follow(joined))

    async def _follow(self, table: RemoteTable) -> None:
        self.witnesses.append(witness := Witness(table))
        async for event in table:
            if isinstance(event, replies.Error):
                self.errors[event.code] += 1
            if table.is_over:
                break
            if isinstance(event, replies.Update) and event.events:
                self.last_move_at = time.monotonic()
            if table.is_my_turn:
                await asyncio.sleep(random.uniform(*THINKING_SECONDS))
                if table.is_my_turn:
                    witness.sent[table.state.turn] = move = random.choice(table.state.legal)
                    table.move(move)
