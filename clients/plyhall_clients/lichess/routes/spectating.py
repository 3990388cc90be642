"""Routes for following anyone's game live, and for exporting it."""

import asyncio
import contextlib

import chess
from aiohttp import web

from plyhall_clients.errors import UserError
from plyhall_clients.lichess.ndjson_stream import NdjsonStream
from plyhall_clients.lichess.routes.request_context import TABLE, RequestContext, route
from plyhall_clients.lichess.translation import mapping, serializers
from plyhall_clients.lichess.translation.mapping import COLOURS, Json
from plyhall_clients.lichess.translation.user_cache import UserCache
from plyhall_clients.net.records import fetch_records
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_games.record_formats import format_for_game
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Update
from plyhall_protocol.errors import RequestError
from plyhall_protocol.types import GameRecord, TableInfo


async def export(context: RequestContext) -> web.Response | Json:
    game = await context.session.look_up(context.table)
    if "json" in context.request.headers.get("Accept", ""):
        await context.sessions.users.refresh_seats(context.session.connection, game.info)
        return _as_json(game, await asyncio.to_thread(_in_san, game), context.sessions.users)
    query = requests.GetRecords(table=context.table)
    (record,) = [each async for each in fetch_records(context.session.connection, query)]
    text = await asyncio.to_thread(format_for_game(mapping.CHESS).begin_file(), record)
    return web.Response(text=text, content_type="application/x-chess-pgn")


async def follow(context: RequestContext) -> web.StreamResponse:
    """Streams a game on a new connection, as leaving a table would vacate the user's seat too."""
    stream = context.new_stream()
    game = await context.session.look_up(context.table)
    await context.sessions.users.refresh_seats(context.session.connection, game.info)
    async with context.sessions.connection(context.token) as connection:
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
        return overview | {"players": _players(table.info, users)}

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
    clocks = dict(zip(("wc", "bc"), map(int, table.clocks() or ()), strict=False))
    last_move = {"lm": table.history[-1]} if table.history else {}
    return {"fen": table.state.position, **last_move, **clocks}


def _players(info: TableInfo, users: UserCache) -> Json:
    players = zip(COLOURS, (users.player(seat, info.game) for seat in info.seats), strict=True)
    return {colour: {"user": player, "rating": player["rating"]} for colour, player in players}


def _in_san(game: GameRecord) -> str:
    board = chess.Board(game.info.start or mapping.START, chess960=mapping.is_chess960(game.info))
    return " ".join(board.san_and_push(chess.Move.from_uci(each.move)) for each in game.moves)


def _as_json(game: GameRecord, moves: str, users: UserCache) -> Json:
    info, clock = game.info, mapping.time_control(game.info.clock)
    fields = {
        "id": info.table,
        "rated": info.rated,
        "variant": mapping.variant(info)["key"],
        "speed": mapping.speed(info.clock),
        "perf": mapping.perf(info),
        "createdAt": mapping.milliseconds(info.created),
        "players": _players(info, users),
        "moves": moves,
        **mapping.outcome(game.result),
    }
    if clock["type"] == "clock":
        fields["clock"] = {"initial": clock["limit"], "increment": clock["increment"]}
    return fields | ({"initialFen": info.start} if info.start else {})


ROUTES = [
    route("GET", f"/game/export/{TABLE}", export, is_public=True),
    route("GET", f"/api/stream/game/{TABLE}", follow, is_public=True),
]
