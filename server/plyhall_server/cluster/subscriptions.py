"""What an edge remembers of its clients' remote tables, so that it can ask for them again."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from plyhall_protocol.client import requests
from plyhall_protocol.client.codec import WireFormat
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.errors import ErrorCode
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.api.handlers.routes import handle
from plyhall_server.cluster.link import Link
from plyhall_server.live.subscribers import displacement


class Header(msgspec.Struct, gc=False):
    """The fields of an update or an error that an edge reads. It passes the frame on as it is."""

    type: str
    table: Any = None
    seat: Any = None
    sequence: Any = None
    status: Any = None
    code: Any = None


READ_HEADER = {
    WireFormat.MSGPACK: msgspec.msgpack.Decoder(Header).decode,
    WireFormat.JSON: msgspec.json.Decoder(Header).decode,
}


@dataclass(slots=True)
class Subscription:
    """A client's view of a table from one seat, or as a spectator."""

    request: requests.Join | requests.Watch
    sequence: int
    """That of the last event which the client was sent."""

    def renewal(self) -> requests.Join | requests.Watch:
        """Without an id, its answer reaches the client as an ordinary update."""
        return replace(self.request, id="", after=self.sequence)


@dataclass(slots=True)
class FollowedTable:
    """One client's subscriptions to a table on another server."""

    link: Link | None
    """To its owner, if that is known."""
    by_seat: dict[int | None, Subscription] = field(default_factory=dict)
    repair: asyncio.Task[None] | None = None
    """It runs from a loss of the link until the subscriptions have been renewed."""


class FollowedTables(dict[str, FollowedTable]):
    """One client's remote tables, by id."""

    def add(self, link: Link, request: requests.Join | requests.Watch, reply: Header) -> None:
        if isinstance(request, requests.Join):
            request = replace(request, seat=reply.seat)
        followed = self.setdefault(reply.table, FollowedTable(link))
        followed.by_seat[reply.seat] = Subscription(request, reply.sequence)
        self.note(reply)

    def note(self, sent: Header) -> None:
        """Follows a message that the client is sent."""
        followed = self.get(sent.table)
        if followed is None or sent.seat not in followed.by_seat:
            return
        if sent.status == "over" or sent.code == ErrorCode.DISPLACED:
            self.remove(sent.table, sent.seat)
        elif sent.type == "update":
            followed.by_seat[sent.seat].sequence = sent.sequence

    def remove(self, table_id: str, seat: int | None) -> None:
        if followed := self.get(table_id):
            followed.by_seat.pop(seat, None)
            if not followed.by_seat:
                del self[table_id]


async def resubscribe(
    context: RequestContext, request: requests.Move | requests.Request
) -> ServerMessage | None:
    """Runs a renewal on the owner. Unlike a client's own `join`, it takes no seat from anyone."""
    assert isinstance(request, requests.Join | requests.Watch)
    if isinstance(request, requests.Join) and (live := await context.find_live(request.table)):
        if context.own_seat(live.table, request.seat) is None:
            return None
        holder = live.connection_of(request.seat)
        if holder and holder.opened > context.client.opened:
            context.client.send(displacement(request.table, request.seat))
            return None
    return await handle(context, request)
