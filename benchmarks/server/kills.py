"""Kills the server 100 times under load, and looks for each acknowledged move in its store."""

import asyncio
import contextlib
import random
from collections import Counter

from benchmarks.common import announce, fresh_home, listening, serve_command, verdict
from plyhall.runtime import event_loop
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, fixed_locator
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.types import Clock, PlayerRequest

KILLS, TABLES, MOVES_BETWEEN_KILLS = 100, 40, (200, 1000)


class Load:
    def __init__(self) -> None:
        self.seen: list[RemoteTable] = []
        self.errors: Counter[str] = Counter()
        self.moves: asyncio.Queue[None] = asyncio.Queue()

    async def keep_playing(self, white: Connection, black: Connection) -> None:
        seats = (PlayerRequest("me"), PlayerRequest("open"))
        create = requests.Create(game="chess", seats=seats, clock=Clock(60, 1))
        while True:
            first = await RemoteTable.open(white, create)
            second = await RemoteTable.open(black, requests.Join(table=first.id))
            await asyncio.gather(self._play(first), self._play(second))

    async def _play(self, table: RemoteTable) -> None:
        self.seen.append(table)
        async for message in table:
            if isinstance(message, replies.Error):
                self.errors[message.code] += 1
            if table.is_over:
                self.errors["lost on time"] += table.state.result.reason == "time"
                break
            if table.is_my_turn:
                table.move(random.choice(table.state.legal))
                self.moves.put_nowait(None)
        table.close()


async def run(environment: dict[str, str]) -> None:
    load = Load()
    async with contextlib.AsyncExitStack() as stack:
        server = stack.enter_context(listening(serve_command(), environment))
        locate, command = (
            fixed_locator(Endpoint(server.url, "")),
            serve_command(int(server.url.split(":")[-1])),
        )
        white, black = [
            await stack.enter_async_context(Connection(locate, Credentials(name=name)))
            for name in ("white", "black")
        ]
        players = [asyncio.create_task(load.keep_playing(white, black)) for _ in range(TABLES)]
        for _ in range(KILLS):
            for _ in range(load.moves.qsize() + random.randint(*MOVES_BETWEEN_KILLS)):
                await asyncio.wait_for(load.moves.get(), 60)
            await asyncio.sleep(random.uniform(0, 0.02))
            server.process.kill()
            server.process.wait()
            server = stack.enter_context(listening(command, environment))
        assert not any(player.done() for player in players)
        for player in players:
            player.cancel()

        acknowledged = lost = doubled = 0
        for table in load.seen:
            stored = (await white.request(requests.Watch(table=table.id), replies.Update)).events
            own = [move for move in table.moves if move.seat == table.seat]
            acknowledged += len(own)
            lost += len(set(own) - set(stored))
            doubled += len(stored) - len({move.turn for move in stored})
    figure = (
        f"{lost} lost and {doubled} doubled of {acknowledged} moves; errors: {dict(+load.errors)}"
    )
    verdict(f"{KILLS} kills", figure, "none lost or doubled", not lost and not doubled)


def main() -> None:
    announce("Crashes")
    with fresh_home() as environment:
        event_loop.run(run(environment))


if __name__ == "__main__":
    main()
