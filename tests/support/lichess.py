"""A gateway in this process, and the real berserk pointed at it from other threads."""

import asyncio
import contextlib
import threading

import berserk
import pytest

from plyhall_clients.lichess.application import run_gateway
from plyhall_clients.net.endpoints import Endpoint, fixed_locator
from tests.support.servers import token_of

CLOCK = {"clock_limit": 300, "clock_increment": 2}
ENDED, BROKEN = "ended", "broken"


class Stream:
    """Read by a thread. Its last item is `ENDED`, or `BROKEN` if it did not close cleanly."""

    def __init__(self, items):
        self.received = []
        self._queue = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def put(item):
            with contextlib.suppress(RuntimeError):  # The test is over.
                loop.call_soon_threadsafe(self._queue.put_nowait, item)

        def read():
            try:
                for item in items:
                    put(item)
                put(ENDED)
            except Exception:
                put(BROKEN)

        threading.Thread(target=read, daemon=True).start()

    async def next(self):
        self.received.append(await asyncio.wait_for(self._queue.get(), 30))
        return self.received[-1]

    async def until(self, **fields):
        while True:
            item = await self.next()
            assert isinstance(item, dict), self.received
            if all(item.get(key) == value for key, value in fields.items()):
                return item


class Account:
    """`await account("bots.make_move", ...)` calls that method of berserk's."""

    def __init__(self, url, token):
        self.url = url
        self.session = berserk.TokenSession(token)
        self.session.trust_env = False
        self.client = berserk.Client(self.session, base_url=url)
        self.events = None

    def _method(self, name):
        group, method = name.split(".")
        return getattr(getattr(self.client, group), method)

    async def __call__(self, name, *arguments, **options):
        return await asyncio.to_thread(self._method(name), *arguments, **options)

    async def refused(self, name, *arguments, **options):
        with pytest.raises(berserk.exceptions.ResponseError) as caught:
            await self(name, *arguments, **options)
        return caught.value.status_code, caught.value.cause["error"]

    async def http(self, method, path, **options):
        return await asyncio.to_thread(self.session.request, method, self.url + path, **options)

    def stream(self, name, *arguments):
        return Stream(self._method(name)(*arguments))

    async def listen(self):
        """Returns once the gateway has the stream, which berserk's own method does not report."""
        response = await self.http("GET", "/api/stream/event", stream=True)
        self.events = Stream(berserk.formats.JSON.parse_stream(response))
        return self

    async def event(self, kind):
        event = await self.events.until(type=kind)
        return event.get("challenge") or event["game"]

    async def follow(self, game, api="bots"):
        stream = self.stream(f"{api}.stream_game_state", game)
        assert (await stream.next())["type"] == "gameFull"
        return stream


class Gateway:
    def __init__(self, server):
        self.server = server
        self.url = None
        self._port = 0
        self._running = contextlib.AsyncExitStack()
        self._sessions = []

    async def start(self):
        await self._running.aclose()
        endpoint = Endpoint(self.server.url, "test", self.server.running.operator_key)
        gateway = run_gateway(fixed_locator(endpoint), "127.0.0.1", self._port)
        self.url = await self._running.enter_async_context(gateway)
        self._port = int(self.url.rpartition(":")[2])

    async def close(self):
        await self._running.aclose()
        for session in self._sessions:
            session.close()

    def holder_of(self, token):
        account = Account(self.url, token)
        self._sessions.append(account.session)
        return account

    async def account(self, name):
        await (await self.server.operator()).do("add_token", name=name, token=token_of(name))
        return self.holder_of(token_of(name))

    async def bot(self, name):
        return await (await self.account(name)).listen()

    async def game(self, rated=False, **terms):
        """White, Black, and the game that they have just begun."""
        white, black = await self.bot("Alice"), await self.bot("Bob")
        made = await white("challenges.create", "bob", rated, color="white", **CLOCK | terms)
        await black("bots.accept_challenge", (await black.event("challenge"))["id"])
        assert (await white.event("gameStart"))["id"] == made["id"]
        return white, black, made["id"]


async def play(players, game, moves, api="bots"):
    for index, move in enumerate(moves.split()):
        await players[index % len(players)](f"{api}.make_move", game, move)
