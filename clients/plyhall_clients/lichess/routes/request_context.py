"""What every route shares: authentication, the request's deadline, and streaming."""

import asyncio
import functools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from aiohttp import web

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.ndjson_stream import NdjsonStream
from plyhall_clients.lichess.sessions.session_pool import SessionPool
from plyhall_clients.lichess.sessions.user_session import UserSession

REQUEST_TIMEOUT_SECONDS = 10.0
"""The time for the client to send its body and the server to answer. Streams have no limit."""
MAX_STREAMS = 100
"""The limit for one token, which is two for each table that a server allows it."""
TABLE = "{table:[A-Za-z0-9]{1,64}}"

SESSIONS = web.AppKey("sessions", SessionPool)


@dataclass
class RequestContext:
    """One HTTP request, with the session of the token that made it."""

    request: web.Request
    sessions: SessionPool
    session: UserSession
    token: str | None
    deadline: asyncio.Timeout
    stream: NdjsonStream | None = None

    @property
    def table(self) -> str:
        return self.request.match_info["table"]

    def new_stream(self) -> NdjsonStream:
        """Opens a stream. Call it before changing anything, as it may refuse."""
        if len(self.session.streams) >= MAX_STREAMS:
            raise ApiError(429, f"one token may have {MAX_STREAMS} streams open; close one")
        self.stream = NdjsonStream(self.request)
        self.session.streams.add(self.stream)
        return self.stream

    async def serve(self, stream: NdjsonStream) -> web.StreamResponse:
        self.deadline.reschedule(None)
        return await stream.serve()


Handler: TypeAlias = Callable[[RequestContext], Awaitable[object]]


def route(
    method: str,
    path: str,
    handler: Handler,
    *,
    is_public: bool = False,
    during_outage: bool = False,
) -> web.RouteDef:
    """A route whose handler returns a response, a value to send as JSON, or None for success.

    While the server is unreachable, a handler waits unless it works `during_outage`. Clients repeat
    unanswered requests, and every copy would otherwise be queued and then carried out.
    """
    return web.route(method, path, functools.partial(_handle, handler, is_public, during_outage))


async def _handle(
    handler: Handler, is_public: bool, during_outage: bool, request: web.Request
) -> web.StreamResponse:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    token = (given.strip() or None) if scheme.lower() == "bearer" else None
    if token is None and not is_public:
        raise ApiError(401, "No such token")
    sessions = request.app[SESSIONS]
    async with (
        asyncio.timeout(REQUEST_TIMEOUT_SECONDS) as deadline,
        sessions.acquire(token) as session,
    ):
        if not during_outage:
            await session.is_connected.wait()
        context = RequestContext(request, sessions, session, token, deadline)
        try:
            reply = await handler(context)
        finally:
            if context.stream:
                session.streams.discard(context.stream)
    if isinstance(reply, web.StreamResponse):
        return reply
    return web.json_response({"ok": True} if reply is None else reply)
