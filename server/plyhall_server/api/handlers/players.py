"""Requests for a player's profile, the sender's unfinished games, and a link's QR code."""

import asyncio
import contextlib

from plyhall_protocol.client import accounts
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.qr_code import qr_rows
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.live.live_table import LiveTable
from plyhall_server.store.queries import ratings, users
from plyhall_server.table import player_view
from plyhall_server.table.hidden_information import Viewer

_MAX_MY_GAMES = 200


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
    """Those that wait for the sender come first, and among them the one with least time left."""
    user, tables = name_key(context.client.require_name()), context.services.tables
    own = [live for live in tables.of_user(user) if not live.table.setup.match]
    own.sort(key=lambda live: (live.table.status != "playing", -live.table.setup.created))
    games = []
    for live in own[:_MAX_MY_GAMES]:
        with contextlib.suppress(RequestError):  # A game that cannot go on is not listed.
            async with context.share.reading():
                await live.load()  # Only the rules know whose turn it is.
            if live.table.id in tables and (seats := live.table.seats_of(user)):
                games.append(_my_game(live, seats[0]))
    games.sort(key=lambda game: (not game.my_turn, game.seconds_left is None, game.seconds_left))
    return accounts.MyGames(id=request.id, games=tuple(games))


async def get_qr_code(context: RequestContext, request: accounts.GetQrCode) -> accounts.QrCode:
    async with context.share.reading():
        rows = await asyncio.to_thread(context.share.timed(qr_rows), request.url)
    return accounts.QrCode(id=request.id, rows=rows)


def _my_game(live: LiveTable, seat: int) -> accounts.MyGame:
    table = live.table
    clocks = live.update(Viewer(None, False, True), table.sequence).clocks
    is_asked_to_resume = seat not in table.offers.get("resume", (seat,))
    return accounts.MyGame(
        player_view.summary(table, live.spectator_count),
        seat,
        my_turn=seat in table.movers or not table.seats[seat].taken or is_asked_to_resume,
        seconds_left=clocks[seat] if clocks else None,
    )
