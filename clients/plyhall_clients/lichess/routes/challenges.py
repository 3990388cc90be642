"""Routes that start a game: a challenge to a user, to the AI or to anyone, and a seek."""

from aiohttp import web

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.routes.request_context import TABLE, RequestContext, route
from plyhall_clients.lichess.translation import mapping, serializers
from plyhall_clients.lichess.translation.forms import (
    ChallengeForm,
    DeclineForm,
    SeekForm,
    read_form,
)
from plyhall_clients.lichess.translation.mapping import Json
from plyhall_protocol.client import replies, requests
from plyhall_protocol.text import is_name, name_key
from plyhall_protocol.types import PlayerRequest


async def listing(context: RequestContext) -> Json:
    session = context.session
    await session.resume()
    own = [session.challenge(game) for game in session.games.values() if game.is_own_challenge]
    return {"in": session.invitations.challenges(), "out": own}


async def challenge_ai(context: RequestContext) -> web.Response:
    form = await read_form(context.request, ChallengeForm)
    game = await context.session.open(form.against(PlayerRequest("ai", level=form.level)))
    return web.json_response(game.summary(), status=201)


async def challenge_anyone(context: RequestContext) -> Json:
    form = await read_form(context.request, ChallengeForm)
    game = await context.session.open(form.against(PlayerRequest("open")))
    return serializers.open_challenge(context.session.challenge(game))


async def challenge_user(context: RequestContext) -> web.StreamResponse | Json:
    form, name = await read_form(context.request, ChallengeForm), context.request.match_info["name"]
    if not is_name(name):
        raise ApiError(404, f"nobody here is named {name[:40]!r}")
    if name_key(name) == name_key(context.session.name):
        raise ApiError(400, "you cannot challenge yourself")
    request = form.against(PlayerRequest("user", name))
    if form.keep_alive:
        return await _keep_alive(context, request)
    return context.session.challenge(await context.session.open(request))


async def _keep_alive(context: RequestContext, request: requests.Create) -> web.StreamResponse:
    """Streams a challenge and then its outcome. It lasts for as long as the response is open."""
    stream = context.new_stream()

    def report() -> None:
        if game.update.status == "waiting":  # The seat was lost.
            stream.abort()
            return
        is_declined = game.update.result is not None and game.update.result.reason == "declined"
        outcome = "accepted" if game.has_begun else "declined" if is_declined else "canceled"
        stream.send({"done": outcome})
        stream.finish()

    async with context.session.hold_open(request) as game:
        stream.send(context.session.challenge(game))
        game.when_settled(report)
        return await context.serve(stream)


async def accept(context: RequestContext) -> None:
    await context.session.accept(context.table)


async def decline(context: RequestContext) -> None:
    """Declines a challenge. Only a challenger on this gateway gets the reason."""
    reason = (await read_form(context.request, DeclineForm)).reason.lower()
    record = await context.session.look_up(context.table)
    seat = context.session.own_seat(record.info)
    if seat is None or record.result or record.info.seats[seat].taken:
        raise ApiError(404, "there is no such challenge")
    challenger = context.sessions.named(record.info.seats[1 - seat].full_name or "?")
    if challenger and context.table in challenger.games and reason in serializers.DECLINE_REASONS:
        challenger.games[context.table].decline_reason = reason
    await context.session.connection.request(
        requests.Abort(table=context.table, seat=seat), replies.Done
    )


async def cancel(context: RequestContext) -> None:
    """Cancels a challenge. As on Lichess, it also aborts a game that has only just begun."""
    record = await context.session.look_up(context.table)
    seat = context.session.own_seat(record.info)
    if seat is None or record.result or not record.info.seats[seat].taken:
        raise ApiError(404, "there is no such challenge")
    await context.session.connection.request(
        requests.Abort(table=context.table, seat=seat), replies.Done
    )


async def seek(context: RequestContext) -> web.StreamResponse | Json:
    """Seeks a game. A real-time seek lasts while its response is open, which ends on pairing."""
    request, stream = (await read_form(context.request, SeekForm)).seek(), context.new_stream()
    if not mapping.is_real_time(request.clock):
        return {"id": (await context.session.open(request)).id}
    async with context.session.hold_open(request) as game:
        game.when_settled(stream.finish)
        return await context.serve(stream)


ROUTES = [
    route("GET", "/api/challenge", listing),
    route("POST", "/api/challenge/ai", challenge_ai),
    route("POST", "/api/challenge/open", challenge_anyone),
    route("POST", "/api/challenge/{name}", challenge_user),
    route("POST", f"/api/challenge/{TABLE}/accept", accept),
    route("POST", f"/api/challenge/{TABLE}/decline", decline),
    route("POST", f"/api/challenge/{TABLE}/cancel", cancel),
    route("POST", "/api/board/seek", seek),
]
