"""Requests to create, join, watch or leave a table."""

from msgspec.structs import replace

from plyhall_games.core.spec import name_in
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Done, Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.api.handlers.context import Redirect, RequestContext
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.limits import ServerLimits
from plyhall_server.lobby.table_setup import check_may_sit
from plyhall_server.table.commands import TakeSeat
from plyhall_server.table.hidden_information import Viewer


async def create(context: RequestContext, request: requests.Create) -> Update:
    table_id = await context.services.lobby.create(context.client, context.secret, request)
    return await _join_found(context, request, table_id)


async def seek(context: RequestContext, request: requests.Seek) -> Update:
    context.client.require_name()
    lobby, peers = context.services.lobby, context.services.peers
    async with lobby.seek_lock(request.game), peers.lock(f"seek {name_in(request.game).lower()}"):
        table_id = await lobby.seek(
            context.client, context.secret, request, context.idempotency_key(request)
        )
        return await _join_found(context, request, table_id)


async def rematch(context: RequestContext, request: requests.Rematch) -> Update:
    if await context.services.tables.is_in_play(request.table):
        raise RequestError(ErrorCode.NOT_ALLOWED, "this game is not over yet")
    finished = await context.open_finished(request.table)
    table_id = await context.services.lobby.rematch(context.client, finished.table)
    return await _join_found(context, request, table_id)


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
            await context.services.table_quota.check(client)
        check_may_sit(client, live.table.setup, live.table.seats)
        key = context.idempotency_key(request)
        await live.execute(TakeSeat(name, request.seat, client.display_name, request=key))
        seat = context.own_seat(live.table, request.seat)
    if seat is None:
        raise RequestError(ErrorCode.NOT_ALLOWED, "you have given up your seat at this table")
    if live.table.clocks and not client.lag:
        client.measure_lag()
    # A bot names the seat to which it was invited, and asks for no boards.
    is_older_bot = request.seat is not None and not (request.view or request.marks)
    viewer = Viewer(seat, request.view, True, request.observation, request.turns_only, is_older_bot)
    await live.prepare(viewer, request.after, context.share)
    if context.own_seat(live.table, seat) is None:
        raise RequestError(ErrorCode.NOT_ALLOWED, "you have given up your seat at this table")
    return live.subscribe(client, viewer, request.after, request.id)


async def watch(context: RequestContext, request: requests.Watch) -> Update:
    client, services = context.client, context.services
    if (table_id := request.table) is None:
        followed = [*client.table_ids, *client.remote_table_ids]
        if (featured := await services.directory.featured(request.match, followed)) is None:
            raise RequestError(ErrorCode.NOT_FOUND, "no game is being played now")
        raise Redirect(replace(request, table=featured))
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
    check_watch_limit(client, table_id, services.limits)
    return live.subscribe(client, viewer, request.after, request.id)


async def leave(context: RequestContext, request: requests.Leave) -> Done:
    if live := context.services.tables.get(request.table):
        live.unsubscribe(context.client, request.seat)
    return Done(id=request.id)


def check_watch_limit(client: ClientConnection, table_id: str, limits: ServerLimits) -> None:
    here, elsewhere, limit = (
        client.table_ids,
        client.remote_table_ids,
        limits.watches_per_connection,
    )
    is_new = table_id not in here and table_id not in elsewhere
    if len(here) + len(elsewhere) >= limit and is_new and not client.operator:
        raise RequestError(
            ErrorCode.LIMIT, f"one connection may follow {limit} tables; leave one first"
        )


async def _join_found(
    context: RequestContext, request: requests.Create | requests.Seek | requests.Rematch, table: str
) -> Update:
    joining = requests.Join(id=request.id, table=table, view=request.view)
    if table not in context.services.tables:
        raise Redirect(joining)
    return await join(context, joining)
