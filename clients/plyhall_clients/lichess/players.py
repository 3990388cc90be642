"""Keeps one connection for each token in use, and none for long after its last request."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.player import Player
from plyhall_clients.lichess.user_cache import Directory
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, Locator
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key

LINGER_SECONDS = 30.0
"""Long enough for a dropped stream to come back, and for a challenge to expire."""
_MAX_TOKEN_CHARACTERS = 1024
# Every connection comes from one address, so wrong tokens must not use up what that is allowed.
_MAX_DIALLING = 16


@dataclass
class _Line:
    ready: asyncio.Future[Player | Exception]
    borrowers: int = 0
    last_returned: float = 0


class Players:
    def __init__(self, locate: Locator, capacity: int) -> None:
        self.directory = Directory()
        self._locate = locate
        self._capacity = capacity
        self._lines: dict[str | None, _Line] = {}
        self._by_name: dict[str, Player] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._dialling = asyncio.Semaphore(_MAX_DIALLING)

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name))

    def connection(self, token: str | None) -> Connection:
        """With no name to claim and no folder, it can make no account and saves no token."""
        return Connection(self._as_a_stranger, Credentials(token=token), capacity=self._capacity)

    @contextlib.asynccontextmanager
    async def borrow(self, token: str | None) -> AsyncIterator[Player]:
        """Without a token, it lends a guest."""
        if token and (len(token) > _MAX_TOKEN_CHARACTERS or not token.isprintable()):
            raise ApiError(401, "No such token")
        line = self._line(token)
        line.borrowers += 1
        try:
            if not line.ready.done():
                await asyncio.shield(line.ready)
            player = line.ready.result()
            if isinstance(player, Exception):
                raise _for_the_caller(player)
            yield player
        finally:
            line.borrowers -= 1
            line.last_returned = time.monotonic()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _line(self, token: str | None) -> _Line:
        line = self._lines.get(token)
        if line is None or _has_failed(line):
            line = self._lines[token] = _Line(asyncio.get_running_loop().create_future())
            task = asyncio.create_task(self._keep(token, line))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return line

    async def _keep(self, token: str | None, line: _Line) -> None:
        async with contextlib.AsyncExitStack() as resources:
            try:
                async with self._dialling:
                    if not line.borrowers:  # They gave up, and must not keep others waiting.
                        return
                    connection = await resources.enter_async_context(self.connection(token))
                player = Player(connection, self.directory)
                resources.push_async_callback(player.close)
                self._by_name[name_key(player.name)] = player
                line.ready.set_result(player)
                await _until_idle(line)
                if self.named(player.name) is player:
                    del self._by_name[name_key(player.name)]
            except Exception as error:
                line.ready.set_result(error)
            finally:
                if self._lines.get(token) is line:
                    del self._lines[token]

    async def _as_a_stranger(self) -> Endpoint:
        """On the server's own machine the locator has the operator's key, which is not for bots."""
        return (await self._locate())._replace(operator_key=None)


async def _until_idle(line: _Line) -> None:
    wait = LINGER_SECONDS
    while wait > 0:
        await asyncio.sleep(wait)
        wait = LINGER_SECONDS - (0 if line.borrowers else time.monotonic() - line.last_returned)


def _has_failed(line: _Line) -> bool:
    player = line.ready.result() if line.ready.done() else None
    return isinstance(player, Player) and player.connection.failure is not None


def _for_the_caller(error: Exception) -> Exception:
    if isinstance(error, RequestError) and error.code in (
        ErrorCode.BAD_TOKEN,
        ErrorCode.NOT_ALLOWED,
    ):
        return ApiError(401, "No such token")
    return ApiError(503, str(error)) if isinstance(error, RequestError) else error
