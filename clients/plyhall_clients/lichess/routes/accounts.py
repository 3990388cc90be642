"""Routes for tokens, the caller's account, and other users."""

import asyncio

from aiohttp import web

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.ndjson_stream import NDJSON, json_line
from plyhall_clients.lichess.routes import request_context
from plyhall_clients.lichess.routes.request_context import SESSIONS, RequestContext, route
from plyhall_clients.lichess.sessions.session_pool import SessionPool
from plyhall_clients.lichess.translation import serializers
from plyhall_clients.lichess.translation.forms import ListForm, read_form
from plyhall_clients.lichess.translation.mapping import Json
from plyhall_protocol.client import replies, requests
from plyhall_protocol.text import is_name, name_key

_SCOPES = "bot:play,board:play,challenge:read,challenge:write"
_MAX_LIST_ITEMS = 100


async def check_tokens(request: web.Request) -> web.Response:
    async with asyncio.timeout(request_context.REQUEST_TIMEOUT_SECONDS):
        tokens = _listed((await request.read()).decode(errors="replace"))
        return web.json_response(
            {token: await _describe(request.app[SESSIONS], token) for token in tokens}
        )


async def account(context: RequestContext) -> Json:
    session = context.session
    await session.users.refresh(session.connection, [session.name], max_age=0)
    return _profile(context, session.name) | {"title": "BOT"}


async def upgrade(_: RequestContext) -> None:
    """Every account may play as a bot already."""


async def playing(context: RequestContext) -> Json:
    limit = (await read_form(context.request, ListForm)).nb
    await context.session.resume()
    games = [serializers.now_playing(game.summary()) for game in context.session.playing()]
    games.sort(key=lambda game: not game["isMyTurn"])
    return {"nowPlaying": games[:limit], "nbMyTurn": sum(game["isMyTurn"] for game in games)}


async def events(context: RequestContext) -> web.StreamResponse:
    # A cluster's lobby lacks the tables of a server that it cannot reach, so look each time.
    await context.session.resume(again=True)
    stream = context.new_stream()
    context.session.attach(stream)
    try:
        return await context.serve(stream)
    finally:
        context.session.detach(stream)


async def statuses(context: RequestContext) -> list[Json]:
    names = _listed((await read_form(context.request, ListForm)).ids)
    online = await _online(context, names)
    return [
        {"id": key, "name": online.get(key, name), "online": key in online}
        for name, key in ((name, name_key(name)) for name in names if is_name(name))
    ]


async def user(context: RequestContext) -> Json:
    """A user's profile. The server lists no accounts, so the user must be online or have played."""
    asked, users = context.request.match_info["name"], context.sessions.users
    await users.refresh(context.session.connection, [asked] if is_name(asked) else [])
    name = users.rated_name(asked) or (await _online(context, [asked])).get(name_key(asked))
    if name is None and is_name(asked):
        query = requests.GetGames(player=asked, page_size=1)
        if (await context.session.connection.request(query, replies.Games)).games:
            name = asked
    if name is None:
        raise ApiError(404, "Not found")
    return _profile(context, name)


async def online_bots(context: RequestContext) -> web.Response:
    """The bots online. Each shows at least one game, as lichess-bot skips a bot with none."""
    limit, users = (await read_form(context.request, ListForm)).nb, context.sessions.users
    names = sorted(users.online_bots.values())[:limit]
    await users.refresh(context.session.connection, names)
    bots = [users.profile(name, min_games=1) for name in names]
    return web.Response(body=b"".join(map(json_line, bots)), content_type=NDJSON)


def _profile(context: RequestContext, name: str) -> Json:
    url = serializers.user_url(context.session.invitations.site, name)
    return context.sessions.users.profile(name) | {"url": url}


async def _describe(sessions: SessionPool, token: str) -> Json | None:
    try:
        async with sessions.acquire(token) as session:
            return {"userId": name_key(session.name), "scopes": _SCOPES, "expires": None}
    except ApiError as error:
        if error.status != 401:
            raise
        return None


async def _online(context: RequestContext, names: list[str]) -> dict[str, str]:
    """The names online, by name key. The gateway's are added, as a full lobby lists only some."""
    lobby = await context.session.connection.request(requests.GetLobby(), replies.Lobby)
    here = [session.name for name in names if (session := context.sessions.named(name))]
    return {name_key(name): name for name in (*lobby.online, *here)}


def _listed(text: str) -> list[str]:
    items = [item.strip() for item in text.split(",") if item.strip()]
    if len(items) > _MAX_LIST_ITEMS:
        raise ApiError(400, f"ask about {_MAX_LIST_ITEMS} at most, not {len(items)}")
    return items


ROUTES = [
    web.post("/api/token/test", check_tokens),
    route("GET", "/api/account", account),
    route("POST", "/api/bot/account/upgrade", upgrade),
    route("GET", "/api/account/playing", playing, during_outage=True),
    route("GET", "/api/stream/event", events, during_outage=True),
    route("GET", "/api/users/status", statuses, is_public=True),
    route("GET", "/api/user/{name}", user, is_public=True),
    route("GET", "/api/bot/online", online_bots, is_public=True),
]
