"""Requests to create, join, watch or leave a table."""

from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Done, Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.live.live_table import LiveTable
from plyhall_server.live.table_quota import check_table_quota
from plyhall_server.lobby.table_setup import check_may_sit
from plyhall_server.table.commands import TakeSeat
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table

_STALLED_SECONDS = 15


async def create(context: RequestContext, request: requests.Create) -> Update:
    table_id = await context.services.lobby.create(context.client, context.secret, request)
    return await join(context, requests.Join(id=request.id, table=table_id, view=request.view))


async def seek(context: RequestContext, request: requests.Seek) -> Update:
    lobby = context.services.lobby
    async with lobby.seek_lock(request.game):
        table_id = await lobby.seek(
            context.client, context.secret, request, context.idempotency_key(request)
        )
        return await join(context, requests.Join(id=request.id, table=table_id, view=request.view))


async def rematch(context: RequestContext, request: requests.Rematch) -> Update:
    if request.table in context.services.tables:
        raise RequestError(ErrorCode.NOT_ALLOWED, "this game is not over yet")
    finished = await context.open_finished(request.table)
    table_id = await context.services.lobby.rematch(context.client, finished.table)
    return await join(context, requests.Join(id=request.id, table=table_id, view=request.view))


async def join(context: RequestContext, request: requests.Join) -> Update:
    client, name = context.client, context.client.require_name()
    live = await context.find_live(request.table)
    if live is None:
        finished = await context.open_finished(request.table)
        seat = context.own_seat(finished.table, request.seat)
        viewer = Viewer(seat, request.view, True)
        return await context.finished_update(finished, viewer, request.after, request.id)

    seat = context.own_seat(live.table, request.seat)
    if seat is None or not live.table.seats[seat].taken:
        if not live.table.setup.is_scheduled:
            check_table_quota(
                context.services.tables, client, context.services.limits.tables_per_user
            )
        check_may_sit(client, live.table.setup, live.table.seats)
        key = context.idempotency_key(request)
        await live.execute(TakeSeat(name, request.seat, client.display_name, request=key))
        seat = context.own_seat(live.table, request.seat)
    if seat is None:
        raise RequestError(ErrorCode.NOT_ALLOWED, "you have given up your seat at this table")
    if live.table.clocks and not client.lag:
        client.measure_lag()
    viewer = Viewer(seat, request.view, True, request.observation, request.turns_only)
    await live.prepare(viewer, request.after, context.share)
    if context.own_seat(live.table, seat) is None:
        raise RequestError(ErrorCode.NOT_ALLOWED, "you have given up your seat at this table")
    return live.subscribe(client, viewer, request.after, request.id)


async def watch(context: RequestContext, request: requests.Watch) -> Update:
    client, services = context.client, context.services
    table_id = (
        _featured_table(context, request.match).table.id if request.table is None else request.table
    )
    live = await context.find_live(table_id)
    if live is None:
        finished = await context.open_finished(table_id)
        viewer = Viewer(None, request.view, False)
        return await context.finished_update(finished, viewer, request.after, request.id)
    # A match's runner owns the seats of the programs that it starts, but is not a player.
    is_player = any(
        client.user and seat.owner == client.user and not seat.local for seat in live.table.seats
    )
    viewer = Viewer(None, request.view, is_player)
    await live.prepare(viewer, request.after, context.share)
    limit = services.limits.watches_per_connection
    if len(client.table_ids) >= limit and table_id not in client.table_ids and not client.operator:
        raise RequestError(
            ErrorCode.LIMIT, f"one connection may follow {limit} tables; leave one first"
        )
    return live.subscribe(client, viewer, request.after, request.id)


async def leave(context: RequestContext, request: requests.Leave) -> Done:
    if live := context.services.tables.get(request.table):
        live.unsubscribe(context.client, request.seat)
    return Done(id=request.id)


def _is_in_match(table: Table, reference: str) -> bool:
    match = table.setup.match
    name = name_key(match.name) if match else ""
    return match is not None and name_key(reference) in (name, name.partition("/")[2])


def _featured_table(context: RequestContext, match: str | None) -> LiveTable:
    """The best game to watch: moving, with its players present, the most watched, the newest."""

    def interest(live: LiveTable) -> tuple[float, bool, int, float]:
        stalled_for = max(live.seconds_since_move - _STALLED_SECONDS, 0)
        others_watching = live.spectator_count - (live.table.id in context.client.table_ids)
        return -stalled_for, live.all_present, others_watching, live.table.setup.created

    public = [live for live in context.services.tables.values() if live.is_listed]
    if match is not None:
        public = [live for live in public if _is_in_match(live.table, match)]
    if not public:
        raise RequestError(ErrorCode.NOT_FOUND, "no game is being played now")
    return max(public, key=interest)
