"""The ways to a game: a challenge to a user, to the AI or to anyone, and a seek."""

from aiohttp import web

from plyhall_clients.lichess import mapping, serializers
from plyhall_clients.lichess.context import TABLE, Call, route
from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.forms import ChallengeForm, DeclineForm, SeekForm, read_form
from plyhall_clients.lichess.game import Game
from plyhall_clients.lichess.mapping import Json
from plyhall_clients.net.remote_table import Opener
from plyhall_protocol.client import replies, requests
from plyhall_protocol.text import is_name, name_key
from plyhall_protocol.types import Player


@route("GET", "/api/challenge")
async def listing(call: Call) -> Json:
    player = call.player
    await player.resume()
    own = [player.challenge(game) for game in player.games.values() if game.is_own_challenge]
    return {"in": player.invitations.challenges(), "out": own}


@route("POST", "/api/challenge/ai")
async def challenge_ai(call: Call) -> web.Response:
    form = await read_form(call.request, ChallengeForm)
    game = await _open(call, form.against(Player("ai", level=form.level)))
    return web.json_response(game.summary(), status=201)


@route("POST", "/api/challenge/open")
async def challenge_anyone(call: Call) -> Json:
    form = await read_form(call.request, ChallengeForm)
    return call.player.challenge(await _open(call, form.against(Player("open"))))


@route("POST", "/api/challenge/{name}")
async def challenge_user(call: Call) -> Json:
    form, name = await read_form(call.request, ChallengeForm), call.request.match_info["name"]
    if not is_name(name):
        raise ApiError(404, f"nobody here is named {name[:40]!r}")
    if name_key(name) == name_key(call.player.name):
        raise ApiError(400, "you cannot challenge yourself")
    return call.player.challenge(await _open(call, form.against(Player("user", name))))


@route("POST", f"/api/challenge/{TABLE}/accept")
async def accept(call: Call) -> None:
    await call.player.accept(call.table)


@route("POST", f"/api/challenge/{TABLE}/decline")
async def decline(call: Call) -> None:
    """The server carries no reason, so only a challenger behind this gateway hears it."""
    reason = (await read_form(call.request, DeclineForm)).reason.lower()
    record = await call.player.look_up(call.table)
    seat = call.player.own_seat(record.info)
    if seat is None or record.result or record.info.seats[seat].taken:
        raise ApiError(404, "there is no such challenge")
    challenger = call.players.named(record.info.seats[1 - seat].name or "?")
    if challenger and call.table in challenger.games and reason in serializers.DECLINE_REASONS:
        challenger.games[call.table].decline_reason = reason
    await call.player.connection.request(requests.Abort(table=call.table, seat=seat), replies.Done)


@route("POST", f"/api/challenge/{TABLE}/cancel")
async def cancel(call: Call) -> None:
    """As on Lichess, it also aborts a game that has only just begun."""
    record = await call.player.look_up(call.table)
    seat = call.player.own_seat(record.info)
    if seat is None or record.result or not record.info.seats[seat].taken:
        raise ApiError(404, "there is no such challenge")
    await call.player.connection.request(requests.Abort(table=call.table, seat=seat), replies.Done)


@route("POST", "/api/board/seek")
async def seek(call: Call) -> web.StreamResponse | Json:
    """In real time it stands only while the response is held open, which ends with the pairing."""
    request, feed = (await read_form(call.request, SeekForm)).seek(), call.new_feed()
    game = await _open(call, request)
    if not mapping.is_real_time(request.clock):
        return {"id": game.id}
    game.when_settled(feed.finish)
    try:
        return await call.serve(feed)
    finally:
        call.player.withdraw(game)


async def _open(call: Call, request: Opener) -> Game:
    await call.players.directory.refresh(call.player.connection)
    return await call.player.open(request)
