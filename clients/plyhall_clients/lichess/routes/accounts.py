"""Tokens, one's own account, and other users."""

import asyncio

from aiohttp import web

from plyhall_clients.lichess import context
from plyhall_clients.lichess.context import PLAYERS, ROUTES, Call, route
from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.forms import ListForm, read_form
from plyhall_clients.lichess.mapping import Json
from plyhall_clients.lichess.ndjson_stream import NDJSON, json_line
from plyhall_clients.lichess.players import Players
from plyhall_protocol.client import replies, requests
from plyhall_protocol.text import is_name, name_key

_SCOPES = "bot:play,board:play,challenge:read,challenge:write"
_MAX_IN_A_LIST = 100


@ROUTES.post("/api/token/test")
async def check_tokens(request: web.Request) -> web.Response:
    async with asyncio.timeout(context.PATIENCE_SECONDS):
        tokens = _listed((await request.read()).decode(errors="replace"))
        return web.json_response(
            {token: await _describe(request.app[PLAYERS], token) for token in tokens}
        )


@route("GET", "/api/account")
async def account(call: Call) -> Json:
    await call.players.directory.refresh(call.player.connection, max_age=0)
    return call.players.directory.profile(call.player.name) | {"title": "BOT"}


@route("POST", "/api/bot/account/upgrade")
async def upgrade(_: Call) -> None:
    """Every account may play as a bot already."""


@route("GET", "/api/account/playing", in_an_outage=True)
async def playing(call: Call) -> Json:
    most = (await read_form(call.request, ListForm)).nb
    await call.player.resume()
    games = [game.summary() for game in call.player.playing()]
    return {"nowPlaying": sorted(games, key=lambda game: not game["isMyTurn"])[:most]}


@route("GET", "/api/stream/event", in_an_outage=True)
async def events(call: Call) -> web.StreamResponse:
    await call.player.resume()
    feed = call.new_feed()
    call.player.attach(feed)
    try:
        return await call.serve(feed)
    finally:
        call.player.detach(feed)


@route("GET", "/api/users/status", is_public=True)
async def statuses(call: Call) -> list[Json]:
    names = _listed((await read_form(call.request, ListForm)).ids)
    online = await _online(call, names)
    return [
        {"id": key, "name": online.get(key, name), "online": key in online}
        for name, key in ((name, name_key(name)) for name in names if is_name(name))
    ]


@route("GET", "/api/user/{name}", is_public=True)
async def user(call: Call) -> Json:
    """The server lists no accounts, so a user is known by being online or having played."""
    asked, directory = call.request.match_info["name"], call.players.directory
    await directory.refresh(call.player.connection)
    name = directory.rated_name(asked) or (await _online(call, [asked])).get(name_key(asked))
    if name is None and is_name(asked):
        query = requests.GetGames(player=asked, page_size=1)
        name = asked if (await call.player.connection.request(query, replies.Games)).games else None
    if name is None:
        raise ApiError(404, "Not found")
    return directory.profile(name)


@route("GET", "/api/bot/online", is_public=True)
async def online_bots(call: Call) -> web.Response:
    """lichess-bot passes over a bot with no games, so that on a new server none would begin."""
    most, directory = (await read_form(call.request, ListForm)).nb, call.players.directory
    await directory.refresh(call.player.connection)
    names = sorted(directory.listeners.values())[:most]
    bots = [directory.profile(name, least_games=1) for name in names]
    return web.Response(body=b"".join(map(json_line, bots)), content_type=NDJSON)


async def _describe(players: Players, token: str) -> Json | None:
    try:
        async with players.borrow(token) as player:
            return {"userId": name_key(player.name), "scopes": _SCOPES, "expires": None}
    except ApiError as error:
        if error.status != 401:
            raise
        return None


async def _online(call: Call, names: list[str]) -> dict[str, str]:
    """Names by their keys. A crowded lobby lists only some, so those here are added."""
    lobby = await call.player.connection.request(requests.GetLobby(), replies.Lobby)
    here = [player.name for name in names if (player := call.players.named(name))]
    return {name_key(name): name for name in (*lobby.online, *here)}


def _listed(text: str) -> list[str]:
    items = [item.strip() for item in text.split(",") if item.strip()]
    if len(items) > _MAX_IN_A_LIST:
        raise ApiError(400, f"ask about {_MAX_IN_A_LIST} at most, not {len(items)}")
    return items
