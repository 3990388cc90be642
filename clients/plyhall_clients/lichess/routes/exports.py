"""Routes that export one game, or a user's games."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator

from aiohttp import web

from plyhall_clients.errors import UserError
from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.ndjson_stream import NDJSON, json_line
from plyhall_clients.lichess.routes.request_context import TABLE, RequestContext, route
from plyhall_clients.lichess.translation import exports, mapping
from plyhall_clients.lichess.translation.forms import ExportForm, UserGamesForm, read_form
from plyhall_clients.lichess.translation.mapping import Json
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import seat_of
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import is_name
from plyhall_protocol.types import TableSummary

GAMES_PER_SECOND = 30
"""Each game takes a request or two, and the server limits a connection's messages."""
STALLED_READER_SECONDS = 60
_PGN = "application/x-chess-pgn"


async def one_game(context: RequestContext) -> web.Response | Json:
    form, users = await read_form(context.request, ExportForm), context.sessions.users
    game = await context.session.look_up(context.table)
    if _wants_json(context):
        await users.refresh_seats(context.session.connection, game.info)
        return await asyncio.to_thread(exports.as_json, game, form, users)
    return web.Response(text=await asyncio.to_thread(exports.as_pgn, game, form), content_type=_PGN)


async def games_of_user(context: RequestContext) -> web.StreamResponse:
    """Streams the games on a new connection, so that the caller's own moves never wait for them."""
    form, name = await read_form(context.request, UserGamesForm), context.request.match_info["name"]
    if not is_name(name):
        raise ApiError(404, "Not found")
    stream = context.new_stream()
    content_type = NDJSON if _wants_json(context) else f"{_PGN}; charset=utf-8"
    response = web.StreamResponse(headers={"Content-Type": content_type})
    async with context.sessions.extra_connection(context.token) as connection:
        context.deadline.reschedule(None)
        with contextlib.suppress(ConnectionError):
            await response.prepare(context.request)
            try:
                async for table in _chosen_tables(connection, name, form):
                    game = await _exported(context, connection, table, form)
                    await asyncio.wait_for(response.write(game), STALLED_READER_SECONDS)
                    await asyncio.sleep(1 / GAMES_PER_SECOND)
            except (RequestError, UserError, TimeoutError):
                stream.abort()  # A clean end would pass the games so far off as all.
    return response


def _wants_json(context: RequestContext) -> bool:
    return "json" in context.request.headers.get("Accept", "")


async def _exported(
    context: RequestContext, connection: Connection, table: str, form: ExportForm
) -> bytes:
    (game,) = (await connection.request(requests.GetRecords(table=table), replies.Records)).records
    if not _wants_json(context):
        text = await asyncio.to_thread(exports.as_pgn, game, form)
        return f"{text}\n".encode()  # Clients divide the games at two empty lines.
    await context.sessions.users.refresh_seats(connection, game.info)
    return json_line(await asyncio.to_thread(exports.as_json, game, form, context.sessions.users))


async def _chosen_tables(
    connection: Connection, name: str, form: UserGamesForm
) -> AsyncIterator[str]:
    chosen: dict[str, None] = {}  # A game that begins meanwhile pushes others on to the next page.
    async for game in _newest_first(connection, name, form.since):
        if game.info.table not in chosen and _is_wanted(game, name, form):
            chosen[game.info.table] = None
            if form.sort == "dateDesc":
                yield game.info.table
                if len(chosen) == form.max:
                    return
    if form.sort == "dateAsc":
        for table in list(reversed(chosen))[: form.max]:
            yield table


async def _newest_first(
    connection: Connection, name: str, since: int
) -> AsyncIterator[TableSummary]:
    for number in itertools.count(1):
        query = requests.GetGames(
            player=name, game=mapping.CHESS, page=number, page_size=requests.MAX_PAGE_SIZE
        )
        page = await connection.request(query, replies.Games)
        for game in page.games:
            if mapping.milliseconds(game.info.created) < since:
                return
            yield game
        if not page.more:
            return
        await asyncio.sleep(1 / GAMES_PER_SECOND)


def _is_wanted(game: TableSummary, name: str, form: UserGamesForm) -> bool:
    info, seat = game.info, seat_of(name, game.info)
    if seat is None or not all(each.taken for each in info.seats):
        return False
    return (
        (form.finished if game.result else form.ongoing)
        and (form.until is None or mapping.milliseconds(info.created) <= form.until)
        and (form.vs is None or seat_of(form.vs, info) == 1 - seat)
        and form.rated in (None, info.rated)
        and form.color in (None, mapping.COLOURS[seat])
        and (form.perf_type is None or mapping.perf(info) in form.perf_type.split(","))
    )


ROUTES = [
    route("GET", f"/game/export/{TABLE}", one_game, is_public=True),
    route("GET", "/api/games/user/{name}", games_of_user, is_public=True),
]
