"""The route for following anyone's game live."""

import asyncio
import contextlib

from aiohttp import web

from plyhall_clients.errors import UserError
from plyhall_clients.lichess.ndjson_stream import NdjsonStream
from plyhall_clients.lichess.routes.request_context import TABLE, RequestContext, route
from plyhall_clients.lichess.translation import serializers
from plyhall_clients.lichess.translation.mapping import NO_CLOCK_SECONDS, Json
from plyhall_clients.lichess.translation.user_cache import UserCache
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Update
from plyhall_protocol.errors import RequestError


async def follow(context: RequestContext) -> web.StreamResponse:
    """Streams a game on a new connection, as leaving a table would vacate the user's seat too."""
    stream = context.new_stream()
    game = await context.session.look_up(context.table)
    await context.sessions.users.refresh_seats(context.session.connection, game.info)
    async with context.sessions.extra_connection(context.token) as connection:
        table = await RemoteTable.open(connection, requests.Watch(table=context.table))
        relaying = asyncio.create_task(_relay(table, stream, context.sessions.users))
        try:
            return await context.serve(stream)
        finally:
            relaying.cancel()


async def _relay(table: RemoteTable, stream: NdjsonStream, users: UserCache) -> None:
    """Sends the game's description, each position from the present on, and the description."""

    def description() -> Json:
        overview = serializers.overview(table.info, table.state, table.history)
        return overview | {"players": serializers.players(table.info, users)}

    stream.send(description())
    last_turn = None
    with contextlib.suppress(RequestError, UserError):
        async for event in table:
            if isinstance(event, Update) and table.state.turn != last_turn:
                last_turn = table.state.turn
                stream.send(_position(table))
            if table.is_over and not table.has_unread_events:
                stream.send(description())
                stream.finish()
                return
    stream.abort()


def _position(table: RemoteTable) -> Json:
    white, black = table.clocks() or (NO_CLOCK_SECONDS, NO_CLOCK_SECONDS)
    last_move = {"lm": table.history[-1]} if table.history else {}
    return {"fen": table.state.position, **last_move, "wc": int(white), "bc": int(black)}


ROUTES = [
    route("GET", f"/api/stream/game/{TABLE}", follow, is_public=True),
]
