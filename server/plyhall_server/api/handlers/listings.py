"""Who is here, what is being played, and what has been."""

import asyncio
import heapq
from itertools import islice

from plyhall_protocol.client import replies, requests
from plyhall_protocol.types import TableSummary
from plyhall_server.api.handlers.context import Caller, handles
from plyhall_server.live import archive
from plyhall_server.live.actor import TableActor
from plyhall_server.lobby import find_game, is_open_to_all
from plyhall_server.store.queries import ratings, tables
from plyhall_server.store.queries.game_filter import GameFilter
from plyhall_server.table import player_view
from plyhall_server.table.player_view import Viewpoint

_MAX_IN_THE_LOBBY = 200


@handles(requests.GetLobby)
async def get_lobby(caller: Caller, request: requests.GetLobby) -> replies.Lobby:
    """The caller's own tables come first, then those with a free seat, then the most watched."""
    hall = caller.hall
    own = hall.hosts_of(caller.peer.user)

    def is_listed(host: TableActor) -> bool:
        return host in own or host.is_on_show or is_open_to_all(host)

    def prominence(host: TableActor) -> tuple[bool, bool, int, float]:
        waiting = host.table.status == "waiting"
        return host in own, waiting, host.audience.spectator_count, host.table.setup.created

    listed = [host for host in hall.hosts.values() if is_listed(host)]
    names = (next(iter(peers)).name or "" for peers in hall.peers_by_user.values())
    return replies.Lobby(
        id=request.id,
        online=tuple(sorted(islice(names, _MAX_IN_THE_LOBBY), key=str.lower)),
        online_count=len(hall.peers_by_user),
        tables=tuple(map(_live_summary, heapq.nlargest(_MAX_IN_THE_LOBBY, listed, prominence))),
        table_count=len(listed),
        matches=caller.services.matches.running()[:_MAX_IN_THE_LOBBY],
    )


@handles(requests.GetGames)
async def get_games(caller: Caller, request: requests.GetGames) -> replies.Games:
    hosts, size = caller.hall.hosts, request.page_size
    outlines = await caller.hall.store.read(
        tables.page,
        viewer=caller.peer.user,
        player=request.player,
        game=_game_filter(request),
        offset=(request.page - 1) * size,
        count=size + 1,
    )
    games = tuple(
        _live_summary(hosts[each.table_id]) if each.table_id in hosts else archive.summary(each)
        for each in outlines[:size]
    )
    return replies.Games(id=request.id, games=games, more=len(outlines) > size)


@handles(requests.GetRatings)
async def get_ratings(caller: Caller, request: requests.GetRatings) -> replies.Ratings:
    size, offset = request.page_size, (request.page - 1) * request.page_size
    found = await caller.hall.store.read(ratings.page, _game_filter(request), offset, size + 1)
    return replies.Ratings(id=request.id, ratings=tuple(found[:size]), more=len(found) > size)


@handles(requests.GetRecords)
async def get_records(caller: Caller, request: requests.GetRecords) -> replies.Records:
    hall, user = caller.hall, caller.peer.user
    if request.table is not None:
        table = await archive.find_table(hall, request.table)
        viewpoint = Viewpoint(None, False, bool(user and table.seats_of(user)))
        return replies.Records(id=request.id, records=(player_view.record(table, viewpoint),))
    match = request.match and (await caller.services.matches.find(caller.peer, request.match)).id
    logs, following = await hall.store.read(
        tables.finished_logs,
        viewer=user,
        player=request.player,
        game=_game_filter(request),
        match=match,
        after=request.after,
    )
    records = []
    for log in logs:
        records.append(
            player_view.record(archive.replay_finished(log), Viewpoint(None, False, False))
        )
        await asyncio.sleep(0)  # An export must not hold up the games in progress.
    return replies.Records(id=request.id, records=tuple(records), next=following)


def _game_filter(request: requests.PagedRequest | requests.GetRecords) -> GameFilter | None:
    """`go` is every size, and `go:size=9` that size alone, though its spelling is also `go`."""
    if not request.game:
        return None
    return GameFilter(find_game(request.game)[0], any_options=":" not in request.game)


def _live_summary(host: TableActor) -> TableSummary:
    return player_view.summary(host.table, host.audience.spectator_count)
