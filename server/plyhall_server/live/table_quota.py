"""Limits how many tables one user may sit at."""

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.live.registry import TableRegistry


def check_table_quota(tables: TableRegistry, client: ClientConnection, limit: int) -> None:
    """Refuses one more table to a user who has `limit` already. Invitations do not count."""
    assert client.user is not None
    own, opening = tables.of_user(client.user), tables.opening_count(client.user)
    if client.operator or len(own) + opening < limit:
        return
    seated = sum(
        any(seat.taken and seat.owner == client.user for seat in live.table.seats) for live in own
    )
    if seated + opening >= limit:
        raise RequestError(ErrorCode.LIMIT, f"you have {limit} tables already; finish or abort one")
