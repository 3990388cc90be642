"""What every route shares: who is calling, how long it may take, and how a stream is served."""

import asyncio
import functools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from aiohttp import web

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.ndjson_stream import Feed
from plyhall_clients.lichess.player import Player
from plyhall_clients.lichess.players import Players

PATIENCE_SECONDS = 10.0
"""For the client to send its body and the server to answer. A stream may then last for ever."""
MAX_STREAMS = 100
"""For one token: enough for two on each of the tables that a server allows it."""
TABLE = "{table:[A-Za-z0-9]{1,64}}"

PLAYERS = web.AppKey("players", Players)
ROUTES = web.RouteTableDef()


@dataclass
class Call:
    request: web.Request
    players: Players
    player: Player
    token: str | None
    deadline: asyncio.Timeout
    feed: Feed | None = None

    @property
    def table(self) -> str:
        return self.request.match_info["table"]

    def new_feed(self) -> Feed:
        """Call it before anything is changed or opened, as it may refuse."""
        if len(self.player.feeds) >= MAX_STREAMS:
            raise ApiError(429, f"one token may have {MAX_STREAMS} streams open; close one")
        self.feed = Feed(self.request)
        self.player.feeds.add(self.feed)
        return self.feed

    async def serve(self, feed: Feed) -> web.StreamResponse:
        self.deadline.reschedule(None)
        return await feed.serve()


Answer: TypeAlias = Callable[[Call], Awaitable[object]]


def route(
    method: str, path: str, *, is_public: bool = False, in_an_outage: bool = False
) -> Callable[[Answer], Answer]:
    """The function returns a response, or something to send as JSON, or None for plain success.

    Unless it works `in_an_outage`, it is not begun until the server is there. Clients repeat what
    is unanswered, and every copy would otherwise be kept and then carried out.
    """

    def register(answer: Answer) -> Answer:
        ROUTES.route(method, path)(functools.partial(_handle, answer, is_public, in_an_outage))
        return answer

    return register


async def _handle(
    answer: Answer, is_public: bool, in_an_outage: bool, request: web.Request
) -> web.StreamResponse:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    token = (given.strip() or None) if scheme.lower() == "bearer" else None
    if token is None and not is_public:
        raise ApiError(401, "No such token")
    players = request.app[PLAYERS]
    async with asyncio.timeout(PATIENCE_SECONDS) as deadline, players.borrow(token) as player:
        if not in_an_outage:
            await player.outage_is_over.wait()
        call = Call(request, players, player, token, deadline)
        try:
            reply = await answer(call)
        finally:
            if call.feed:
                player.feeds.discard(call.feed)
    if isinstance(reply, web.StreamResponse):
        return reply
    return web.json_response({"ok": True} if reply is None else reply)
