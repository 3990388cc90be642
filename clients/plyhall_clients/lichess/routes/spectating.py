"""Anyone's game: following it live, and its record."""

import asyncio
import contextlib

import chess
from aiohttp import web

from plyhall_clients.errors import UserError
from plyhall_clients.lichess import mapping, serializers
from plyhall_clients.lichess.context import TABLE, Call, route
from plyhall_clients.lichess.mapping import COLOURS, Json
from plyhall_clients.lichess.ndjson_stream import Feed
from plyhall_clients.lichess.user_cache import Directory
from plyhall_clients.net.records import fetch_records
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_games.record_formats import format_for_game
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Update
from plyhall_protocol.errors import RequestError
from plyhall_protocol.types import GameRecord, TableInfo


@route("GET", f"/game/export/{TABLE}", is_public=True)
async def export(call: Call) -> web.Response | Json:
    game = await call.player.look_up(call.table)
    if "json" in call.request.headers.get("Accept", ""):
        await call.players.directory.refresh(call.player.connection)
        return _as_json(game, await asyncio.to_thread(_in_san, game), call.players.directory)
    query = requests.GetRecords(table=call.table)
    (record,) = [each async for each in fetch_records(call.player.connection, query)]
    text = await asyncio.to_thread(format_for_game(mapping.CHESS).begin_file(), record)
    return web.Response(text=text, content_type="application/x-chess-pgn")


@route("GET", f"/api/stream/game/{TABLE}", is_public=True)
async def follow(call: Call) -> web.StreamResponse:
    """On a connection of its own, since leaving a table ends all of a connection's parts there."""
    feed = call.new_feed()
    await call.player.look_up(call.table)
    async with call.players.connection(call.token) as connection:
        table = await RemoteTable.open(connection, requests.Watch(table=call.table))
        relaying = asyncio.create_task(_relay(table, feed, call.players.directory))
        try:
            return await call.serve(feed)
        finally:
            relaying.cancel()


async def _relay(table: RemoteTable, feed: Feed, directory: Directory) -> None:
    """The game's description, each position from the present one on, and the description again."""

    def description() -> Json:
        overview = serializers.overview(table.info, table.state, table.history)
        return overview | {"players": _players(table.info, directory)}

    feed.send(description())
    last_turn = None
    with contextlib.suppress(RequestError, UserError):
        async for news in table:
            if isinstance(news, Update) and table.state.turn != last_turn:
                last_turn = table.state.turn
                feed.send(_position(table))
            if table.is_over and not table.has_unread_news:
                feed.send(description())
                feed.finish()
                return
    feed.cut()


def _position(table: RemoteTable) -> Json:
    clocks = dict(zip(("wc", "bc"), map(int, table.clocks() or ()), strict=False))
    last_move = {"lm": table.history[-1]} if table.history else {}
    return {"fen": table.state.position, **last_move, **clocks}


def _players(info: TableInfo, directory: Directory) -> Json:
    players = zip(COLOURS, map(directory.player, info.seats), strict=True)
    return {colour: {"user": player, "rating": player["rating"]} for colour, player in players}


def _in_san(game: GameRecord) -> str:
    board = chess.Board(game.info.start or mapping.START)
    return " ".join(board.san_and_push(chess.Move.from_uci(each.move)) for each in game.moves)


def _as_json(game: GameRecord, moves: str, directory: Directory) -> Json:
    info, clock = game.info, mapping.time_control(game.info.clock)
    shape = {
        "id": info.table,
        "rated": info.rated,
        "variant": mapping.variant(info)["key"],
        "speed": mapping.speed(info.clock),
        "perf": mapping.speed(info.clock),
        "createdAt": mapping.milliseconds(info.created),
        "players": _players(info, directory),
        "moves": moves,
        **mapping.outcome(game.result),
    }
    if clock["type"] == "clock":
        shape["clock"] = {"initial": clock["limit"], "increment": clock["increment"]}
    return shape | ({"initialFen": info.start} if info.start else {})
