"""Requests for lists: the lobby, games, ratings and records."""

import asyncio
from functools import partial
from itertools import islice

from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import GameRecord
from plyhall_server.api.handlers import tournament_exports
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.live import archive
from plyhall_server.live.directory import MAX_LISTED
from plyhall_server.matches.checks import entrant_named
from plyhall_server.store.queries import ratings, tables
from plyhall_server.store.queries.game_filter import GameFilter
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.setup import find_game
from plyhall_server.table.state import Table


async def get_lobby(context: RequestContext, request: requests.GetLobby) -> replies.Lobby:
    """The caller's own tables come first, then those with a free seat, then the most watched."""
    services = context.services
    summaries, count = await services.directory.lobby(context.client.user, context.share)
    matches = await services.matches.running()
    users = islice(services.presence.clients_by_user.values(), MAX_LISTED)
    online = {(client := next(iter(each))).name or "": client.display_name for each in users}
    return replies.Lobby(
        id=request.id,
        online=tuple(sorted(online, key=str.lower)),
        display_names={name: shown for name, shown in online.items() if shown} or None,
        online_count=len(services.presence.clients_by_user),
        tables=tuple(summaries),
        table_count=count,
        matches=matches[:MAX_LISTED],
    )


async def get_games(context: RequestContext, request: requests.GetGames) -> replies.Games:
    directory, size = context.services.directory, request.page_size
    user, game = context.client.user, _game_filter(request)
    query = partial(
        tables.page, viewer=user, player=request.player, game=game, finished=request.finished
    )
    headers = await context.read_page(query, request)
    shown = headers[:size]
    live = await directory.summaries([each.table_id for each in shown if not each.ending])
    games = tuple(live.get(each.table_id) or archive.summary(each) for each in shown)
    return replies.Games(id=request.id, games=games, more=len(headers) > size)


async def get_ratings(context: RequestContext, request: requests.GetRatings) -> replies.Ratings:
    if request.players:
        if not request.game:
            raise RequestError(
                ErrorCode.BAD_REQUEST, "say which game these players' ratings are at"
            )
        spec = find_game(request.game)[0]
        named = await context.services.store.read(ratings.of_players, spec, request.players)
        return replies.Ratings(id=request.id, ratings=tuple(named), more=False)
    size = request.page_size
    found = await context.read_page(partial(ratings.page, game=_game_filter(request)), request)
    return replies.Ratings(id=request.id, ratings=tuple(found[:size]), more=len(found) > size)


async def get_records(context: RequestContext, request: requests.GetRecords) -> replies.Records:
    services, user, share = context.services, context.client.user, context.share
    if request.table is not None:
        record = await table_record(context, await context.find_table(request.table))
        return replies.Records(id=request.id, records=(record,))
    if request.tournament is not None:
        return await tournament_exports.get_records(context, request)
    match = await services.matches.find(context.client, request.match) if request.match else None
    player, entrant = request.player, None
    if match and request.entrant:
        if not (found := entrant_named(match, request.entrant)):
            message = f"match {match.name} has no player {request.entrant[:80]!r}"
            raise RequestError(ErrorCode.NOT_FOUND, message)
        entrant = found.name
    elif match and player and (found := entrant_named(match, player)) and found.kind != "user":
        player, entrant = None, found.name
    records, spectator = [], Viewer(None, False, False)
    async with share.reading():
        logs, following = await services.store.scan(
            share.timed(tables.finished_logs),
            viewer=user,
            player=player,
            game=_game_filter(request),
            match=match.id if match else None,
            entrant=entrant,
            after=request.after,
        )
        for log in logs:
            table = await archive.rebuild_finished(log, share)
            records.append(await archive.record(table, spectator, share))
            await asyncio.sleep(0)  # Short games fit a slice each, but a page of them does not.
    return replies.Records(id=request.id, records=tuple(records), next=following)


async def table_record(context: RequestContext, table: Table) -> GameRecord:
    user = context.client.user
    seats = table.seats_of(user) if user else []
    # A live record may be on a projector, and one user's several seats must not pool their cards.
    own_seat = seats[0] if len(seats) == 1 and table.status == "over" else None
    viewer = Viewer(own_seat, False, bool(seats))
    return await archive.record(table, viewer, context.share)


def _game_filter(request: requests.PagedRequest | requests.GetRecords) -> GameFilter | None:
    """`go` selects every size, and `go:size=9` only that size, which is also stored as `go`."""
    if not request.game:
        return None
    return GameFilter(find_game(request.game)[0], any_options=":" not in request.game)
