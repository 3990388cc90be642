"""Playing. The Bot API and the Board API differ only in a word of each path."""

from aiohttp import web

from plyhall_clients.lichess.context import TABLE, Call, route
from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.forms import ChatForm, read_form
from plyhall_clients.lichess.mapping import Json
from plyhall_protocol.client import requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable

_GAMES = "/api/{api:bot|board}/game"
_GAME = f"{_GAMES}/{TABLE}"
_MAX_CHAT_CHARACTERS = 300
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


@route("GET", f"{_GAMES}/stream/{TABLE}", in_an_outage=True)
async def stream(call: Call) -> web.StreamResponse:
    game = await call.player.game(call.table)
    feed = call.new_feed()
    game.attach(feed)
    try:
        return await call.serve(feed)
    finally:
        game.feeds.discard(feed)


@route("POST", f"{_GAME}/move/{{move}}", in_an_outage=True)
async def move(call: Call) -> None:
    game = await call.player.game(call.table)
    offering_draw = _ANSWERS.get(call.request.query.get("offeringDraw", "").lower(), False)
    await game.move(call.request.match_info["move"], offering_draw=offering_draw)


@route("POST", f"{_GAME}/{{kind:draw|takeback}}/{{answer}}")
async def negotiate(call: Call) -> None:
    path = call.request.match_info
    if (agrees := _ANSWERS.get(path["answer"].lower())) is None:
        raise ApiError(400, "answer yes or no")
    game = await call.player.game(call.table)
    await game.negotiate("draw" if path["kind"] == "draw" else "takeback", agrees=agrees)


@route("POST", f"{_GAME}/abort")
async def abort(call: Call) -> None:
    await (await call.player.game(call.table)).table.act(requests.Abort)


@route("POST", f"{_GAME}/resign")
async def resign(call: Call) -> None:
    await (await call.player.game(call.table)).table.act(requests.Resign)


@route("POST", f"{_GAME}/chat")
async def say(call: Call) -> None:
    """A line that the server has no room for is dropped: an error would cost lichess-bot a move."""
    text = printable(" ".join((await read_form(call.request, ChatForm)).text.split()))
    if not 0 < len(text) <= _MAX_CHAT_CHARACTERS:
        raise ApiError(400, f"a line has 1 to {_MAX_CHAT_CHARACTERS} characters, not {len(text)}")
    try:
        await (await call.player.game(call.table)).table.act(requests.Say, text=text)
    except RequestError as refusal:
        if refusal.code not in (ErrorCode.LIMIT, ErrorCode.GAME_OVER):
            raise


@route("GET", f"{_GAME}/chat")
async def chat(call: Call) -> list[Json]:
    return (await call.player.game(call.table)).chat


@route("POST", f"{_GAME}/claim-victory{{slash:/?}}")
async def claim_victory(call: Call) -> None:
    await call.player.game(call.table)
    raise ApiError(400, "there is nothing to claim: the server ends a deserted game by itself")


@route("POST", f"{_GAME}/berserk")
async def berserk(call: Call) -> None:
    await call.player.game(call.table)
    raise ApiError(400, "there are no arena tournaments here")
