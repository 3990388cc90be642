"""Keeps one session for each token in use, and closes it soon after its last request."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.sessions.invitations import site_of
from plyhall_clients.lichess.sessions.user_session import UserSession
from plyhall_clients.lichess.translation.user_cache import UserCache
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, Locator
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key

LINGER_SECONDS = 30.0
"""How long an idle session stays: enough for a stream to reconnect, or a challenge to expire."""
MAX_EXTRA_CONNECTIONS = 200
"""For spectators and exports, which must leave most of the gateway's address's limit to bots."""
_MAX_TOKEN_CHARACTERS = 1024
# Every connection comes from one address, so wrong tokens must not use up that address's limit.
_MAX_HANDSHAKES = 16


@dataclass
class _Entry:
    """A token's session, or the error that prevented it, and how it is being used."""

    ready: asyncio.Future[UserSession | Exception]
    requests: int = 0
    last_used: float = 0


class SessionPool:
    """The open sessions, by token."""

    def __init__(self, locate: Locator, capacity: int) -> None:
        self.users = UserCache()
        self._site: str | None = None
        self._locate = locate
        self._capacity = capacity
        self._entries: dict[str | None, _Entry] = {}
        self._by_name: dict[str, UserSession] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._handshakes = asyncio.Semaphore(_MAX_HANDSHAKES)
        self._extra_connections = asyncio.Semaphore(MAX_EXTRA_CONNECTIONS)

    async def check_server(self) -> None:
        """Connects once, so that a wrong address fails at start-up and not for each bot."""
        try:
            async with self._connection(None) as connection:
                self._site = site_of(connection)
        except RequestError as error:
            # A closed server refuses guests, which still shows that it is there.
            if error.code != ErrorCode.NOT_ALLOWED:
                raise

    def named(self, name: str) -> UserSession | None:
        return self._by_name.get(name_key(name))

    async def site(self) -> str:
        """The address of the server's page. A closed server tells it only to those with a token."""
        return self._site or (await self._locate()).url.replace("ws", "http", 1)

    @contextlib.asynccontextmanager
    async def extra_connection(self, token: str | None) -> AsyncIterator[Connection]:
        """A connection beside the token's session, for one request."""
        if self._extra_connections.locked():
            raise ApiError(
                429, f"the gateway streams {MAX_EXTRA_CONNECTIONS} games and exports at once"
            )
        async with self._extra_connections, self._connection(token) as connection:
            yield connection

    @contextlib.asynccontextmanager
    async def acquire(self, token: str | None) -> AsyncIterator[UserSession]:
        """Gives a token's session for one request, or a guest's if there is no token."""
        if token and (len(token) > _MAX_TOKEN_CHARACTERS or not token.isprintable()):
            raise ApiError(401, "No such token")
        entry = self._entry(token)
        entry.requests += 1
        try:
            if not entry.ready.done():
                await asyncio.shield(entry.ready)
            session = entry.ready.result()
            if isinstance(session, Exception):
                raise _as_api_error(session)
            yield session
        finally:
            entry.requests -= 1
            entry.last_used = time.monotonic()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _entry(self, token: str | None) -> _Entry:
        entry = self._entries.get(token)
        if entry is None or _has_failed(entry):
            entry = self._entries[token] = _Entry(asyncio.get_running_loop().create_future())
            task = asyncio.create_task(self._run_session(token, entry))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return entry

    async def _run_session(self, token: str | None, entry: _Entry) -> None:
        async with contextlib.AsyncExitStack() as resources:
            try:
                async with self._handshakes:
                    if not entry.requests:  # Its requests gave up while it was queued.
                        return
                    connection = await resources.enter_async_context(self._connection(token))
                session = UserSession(connection, self.users)
                self._site = session.invitations.site
                resources.push_async_callback(session.close)
                self._by_name[name_key(session.name)] = session
                entry.ready.set_result(session)
                await _until_idle(entry)
                if self.named(session.name) is session:
                    del self._by_name[name_key(session.name)]
            except Exception as error:
                entry.ready.set_result(error)
            finally:
                if self._entries.get(token) is entry:
                    del self._entries[token]

    def _connection(self, token: str | None) -> Connection:
        """A new connection. It has no name or token folder, so it never creates an account."""
        return Connection(self._public_endpoint, Credentials(token=token), capacity=self._capacity)

    async def _public_endpoint(self) -> Endpoint:
        """The server's endpoint without the operator's key, which bots must not get."""
        return (await self._locate())._replace(operator_key=None)


async def _until_idle(entry: _Entry) -> None:
    wait = LINGER_SECONDS
    while wait > 0:
        await asyncio.sleep(wait)
        wait = LINGER_SECONDS - (0 if entry.requests else time.monotonic() - entry.last_used)


def _has_failed(entry: _Entry) -> bool:
    session = entry.ready.result() if entry.ready.done() else None
    return isinstance(session, UserSession) and session.connection.failure is not None


def _as_api_error(error: Exception) -> Exception:
    if isinstance(error, RequestError) and error.code in (
        ErrorCode.BAD_TOKEN,
        ErrorCode.NOT_ALLOWED,
    ):
        return ApiError(401, "No such token")
    return ApiError(503, str(error)) if isinstance(error, RequestError) else error
