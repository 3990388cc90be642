"""Coming to a table, as a player or a spectator, and leaving it."""

from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Done, Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import Caller, handles
from plyhall_server.live.actor import TableActor
from plyhall_server.live.archive import open_finished
from plyhall_server.table.commands import Sit
from plyhall_server.table.player_view import Viewpoint
from plyhall_server.table.state import Table


@handles(requests.Create)
async def create(caller: Caller, request: requests.Create) -> Update:
    table_id = await caller.services.lobby.create(caller.peer, caller.secret, request)
    return await join(caller, requests.Join(id=request.id, table=table_id, view=request.view))


@handles(requests.Seek)
async def seek(caller: Caller, request: requests.Seek) -> Update:
    lobby = caller.services.lobby
    async with lobby.pairing:
        table_id = await lobby.seek(caller.peer, caller.secret, request, caller.stamp(request))
        return await join(caller, requests.Join(id=request.id, table=table_id, view=request.view))


@handles(requests.Rematch)
async def rematch(caller: Caller, request: requests.Rematch) -> Update:
    if request.table in caller.hall.hosts:
        raise RequestError(ErrorCode.NOT_ALLOWED, "this game is not over yet")
    finished = await open_finished(caller.hall.store, request.table)
    table_id = await caller.services.lobby.rematch(caller.peer, finished.table)
    return await join(caller, requests.Join(id=request.id, table=table_id, view=request.view))


@handles(requests.Join)
async def join(caller: Caller, request: requests.Join) -> Update:
    peer, name = caller.peer, caller.peer.require_name()
    host = caller.hall.hosts.get(request.table)
    if host is None:
        finished = await open_finished(caller.hall.store, request.table)
        seat = own_seat(caller, finished.table, request.seat)
        return finished.update(Viewpoint(seat, request.view, True), request.after, request.id)

    seat = own_seat(caller, host.table, request.seat)
    if seat is None or not host.table.seats[seat].taken:
        if not host.table.setup.match:
            caller.hall.check_room(peer)
        await host.ask(Sit(name, request.seat, request=caller.stamp(request)))
        seat = own_seat(caller, host.table, request.seat)
    if seat is None:
        raise RequestError(ErrorCode.NOT_ALLOWED, "you have given up your seat at this table")
    if host.table.clocks and not peer.lag:
        peer.measure_lag()
    return host.admit(peer, Viewpoint(seat, request.view, True), request.after, request.id)


@handles(requests.Watch)
async def watch(caller: Caller, request: requests.Watch) -> Update:
    peer, hall = caller.peer, caller.hall
    table_id = (
        _liveliest(caller, request.match).table.id if request.table is None else request.table
    )
    host = hall.hosts.get(table_id)
    if host is None:
        finished = await open_finished(hall.store, table_id)
        return finished.update(Viewpoint(None, request.view, False), request.after, request.id)
    most = hall.limits.watches_per_connection
    if len(peer.hosts) >= most and host not in peer.hosts and not peer.operator:
        raise RequestError(
            ErrorCode.LIMIT, f"one connection may follow {most} tables; leave one first"
        )
    # A match's runner only lends its name to the programs that it starts.
    is_player = any(
        peer.user and seat.owner == peer.user and not seat.local for seat in host.table.seats
    )
    return host.admit(peer, Viewpoint(None, request.view, is_player), request.after, request.id)


@handles(requests.Leave)
async def leave(caller: Caller, request: requests.Leave) -> Done:
    if host := caller.hall.hosts.get(request.table):
        host.release(caller.peer, request.seat)
    return Done(id=request.id)


def own_seat(caller: Caller, table: Table, wanted: int | None) -> int | None:
    """The caller's seat, taken or kept for them, if they have one."""
    seats = table.seats_of(caller.peer.user) if caller.peer.user else []
    return next((seat for seat in seats if wanted in (None, seat)), None)


def _is_in_match(table: Table, reference: str) -> bool:
    match = table.setup.match
    name = name_key(match.name) if match else ""
    return match is not None and name_key(reference) in (name, name.partition("/")[2])


def _liveliest(caller: Caller, match: str | None) -> TableActor:
    """A game whose players are there, then the most watched, then the newest."""

    def liveliness(host: TableActor) -> tuple[bool, int, float]:
        return host.vigil.all_present, host.audience.spectator_count, host.table.setup.created

    public = [host for host in caller.hall.hosts.values() if host.is_on_show]
    if match is not None:
        public = [host for host in public if _is_in_match(host.table, match)]
    if not public:
        raise RequestError(ErrorCode.NOT_FOUND, "no game is being played now")
    return max(public, key=liveliness)
