"""Routes for playing. The Bot API and the Board API differ only in one word of each path."""

from aiohttp import web

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.routes.request_context import TABLE, RequestContext, route
from plyhall_clients.lichess.translation.forms import ChatForm, read_form
from plyhall_clients.lichess.translation.mapping import Json
from plyhall_protocol.client import requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable

_GAMES = "/api/{api:bot|board}/game"
_GAME = f"{_GAMES}/{TABLE}"
_MAX_CHAT_CHARACTERS = 300
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


async def stream_game(context: RequestContext) -> web.StreamResponse:
    game = await context.session.game(context.table)
    stream = context.new_stream()
    game.attach(stream)
    try:
        return await context.serve(stream)
    finally:
        game.streams.discard(stream)


async def move(context: RequestContext) -> None:
    game = await context.session.game(context.table)
    offering_draw = _ANSWERS.get(context.request.query.get("offeringDraw", "").lower(), False)
    await game.move(context.request.match_info["move"], offering_draw=offering_draw)


async def negotiate(context: RequestContext) -> None:
    path = context.request.match_info
    if (agrees := _ANSWERS.get(path["answer"].lower())) is None:
        raise ApiError(400, "answer yes or no")
    game = await context.session.game(context.table)
    await game.negotiate("draw" if path["kind"] == "draw" else "takeback", agrees=agrees)


async def abort(context: RequestContext) -> None:
    await (await context.session.game(context.table)).table.act(requests.Abort)


async def resign(context: RequestContext) -> None:
    await (await context.session.game(context.table)).table.act(requests.Resign)


async def say(context: RequestContext) -> None:
    """Posts a chat line. One over the limit is dropped: an error would cost lichess-bot a move."""
    text = printable(" ".join((await read_form(context.request, ChatForm)).text.split()))
    if not 0 < len(text) <= _MAX_CHAT_CHARACTERS:
        raise ApiError(400, f"a line has 1 to {_MAX_CHAT_CHARACTERS} characters, not {len(text)}")
    try:
        await (await context.session.game(context.table)).table.act(requests.Say, text=text)
    except RequestError as error:
        if error.code not in (ErrorCode.LIMIT, ErrorCode.GAME_OVER):
            raise


async def chat(context: RequestContext) -> list[Json]:
    return (await context.session.game(context.table)).chat


async def claim(context: RequestContext) -> None:
    await context.session.game(context.table)
    raise ApiError(400, "there is nothing to claim: the server ends a deserted game by itself")


async def berserk(context: RequestContext) -> None:
    await context.session.game(context.table)
    raise ApiError(400, "there are no arena tournaments here")


ROUTES = [
    route("GET", f"{_GAMES}/stream/{TABLE}", stream_game, during_outage=True),
    route("POST", f"{_GAME}/move/{{move}}", move, during_outage=True),
    route("POST", f"{_GAME}/{{kind:draw|takeback}}/{{answer}}", negotiate),
    route("POST", f"{_GAME}/abort", abort),
    route("POST", f"{_GAME}/resign", resign),
    route("POST", f"{_GAME}/chat", say),
    route("GET", f"{_GAME}/chat", chat),
    route("POST", f"{_GAME}/claim-{{what:victory|draw}}{{slash:/?}}", claim),
    route("POST", f"{_GAME}/berserk", berserk),
]
