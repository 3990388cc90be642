"""A bot that is online in this process."""

import asyncio
import contextlib

from plyhall_clients.bots.online import stay_online
from tests.support.servers import library_connection


class Said(list):
    """What a bot has shown its owner."""

    def __init__(self):
        self._more = asyncio.Event()

    def append(self, text):
        super().append(text)
        self._more.set()

    async def until(self, words):
        async with asyncio.timeout(30):
            while not (found := [text for text in self if words in text]):
                self._more.clear()
                await self._more.wait()
        return found[0]


@contextlib.asynccontextmanager
async def online(server, name, factory, games=("connect4",), **options):
    said = Said()

    async def run():
        async with library_connection(server.url, name, **options) as connection:
            await stay_online(connection, games, factory, said.append)

    task = asyncio.create_task(run())
    await said.until("is online")
    yield said
    task.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await task
