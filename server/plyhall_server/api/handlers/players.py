"""Requests for a player's profile, the sender's unfinished games, and a link's QR code."""

import asyncio

from plyhall_protocol.client import accounts
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.qr_code import qr_rows
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.store.queries import ratings, users


async def get_profile(context: RequestContext, request: accounts.GetProfile) -> accounts.Profile:
    user = await context.services.store.look_up(users.by_name, request.name)
    rated = tuple(await context.scan(ratings.histories, request.name))
    if user is None:
        if not rated:
            raise RequestError(ErrorCode.NOT_FOUND, f"nobody here is named {request.name[:40]!r}")
        return accounts.Profile(id=request.id, name=name_key(request.name), ratings=rated)
    return accounts.Profile(
        id=request.id,
        name=user.name,
        display_name=user.display_name,
        created=user.created,
        guest=user.guest,
        organiser=user.organiser,
        online=user.key in context.services.presence.clients_by_user,
        ratings=rated,
    )


async def get_my_games(context: RequestContext, request: accounts.GetMyGames) -> accounts.MyGames:
    user = name_key(context.client.require_name())
    games = await context.services.directory.games_of(user, context.share)
    return accounts.MyGames(id=request.id, games=tuple(games))


async def get_qr_code(context: RequestContext, request: accounts.GetQrCode) -> accounts.QrCode:
    async with context.share.reading():
        rows = await asyncio.to_thread(context.share.timed(qr_rows), request.url)
    return accounts.QrCode(id=request.id, rows=rows)
