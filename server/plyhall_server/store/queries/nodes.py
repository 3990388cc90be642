"""A cluster's nodes and their leases. Every time is read from the database's own clock."""

import os
import socket
from typing import NamedTuple

import sqlalchemy as sa

from plyhall_protocol.version import VERSION
from plyhall_server.store.engine.fence import session_name
from plyhall_server.store.schema import nodes

_NOW = sa.func.date_part("epoch", sa.func.clock_timestamp(), type_=sa.Double)
_other = nodes.alias()
_ANOTHER_HEARS = sa.exists().where(
    _other.c.id != nodes.c.id, _other.c.hears_broker, _other.c.lease_ends > _NOW
)
_HEARS = sa.bindparam("hears", type_=sa.Boolean)
_RENEW = (
    nodes.update()
    .where(nodes.c.id == sa.bindparam("node"))
    .values(
        hears_broker=_HEARS,
        lease_ends=sa.case(
            (_HEARS | ~_ANOTHER_HEARS, _NOW + sa.bindparam("seconds")), else_=nodes.c.lease_ends
        ),
    )
)
_MEMBERS = sa.select(
    *nodes.c["id", "name", "version", "secret", "joined"], nodes.c.lease_ends - _NOW
).order_by(nodes.c.id)
_END_SESSIONS = sa.text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE application_name = :name AND usename = current_user"
)


class Member(NamedTuple):
    """A node that has joined, and has neither left nor had its lease revoked."""

    id: str
    name: str
    version: str
    secret: str
    joined: float
    seconds_left: float


def own_name() -> str:
    """How an operator is shown this server."""
    return f"{socket.gethostname()}:{os.getpid()}"


def join(connection: sa.Connection, node: str, name: str, secret: str, seconds: float) -> None:
    row = {"id": node, "name": name, "version": VERSION, "secret": secret, "hears_broker": True}
    connection.execute(nodes.insert().values(**row, joined=_NOW, lease_ends=_NOW + seconds))


def renew(connection: sa.Connection, node: str, seconds: float, hears_broker: bool) -> None:
    """Extends a lease, unless the node is cut off from a broker that another can reach."""
    connection.execute(_RENEW, {"node": node, "seconds": seconds, "hears": hears_broker})


def members(connection: sa.Connection) -> list[Member]:
    return [Member._make(row) for row in connection.execute(_MEMBERS)]


def revoke_expired(connection: sa.Connection, by: str) -> set[str]:
    """Removes the nodes whose leases have ended, and with them their claims.

    One that is in the middle of a write has its session ended, and is left for the next call: to
    wait for it would hold up the caller's own renewal.
    """
    expired = sa.select(nodes.c.id).where(nodes.c.lease_ends < _NOW, nodes.c.id != by)
    removal = nodes.delete().where(nodes.c.id.in_(expired.with_for_update(skip_locked=True)))
    revoked = set(connection.scalars(removal.returning(nodes.c.id)))
    for node in connection.scalars(expired).all():
        connection.execute(_END_SESSIONS, {"name": session_name(node)})
    return revoked


def leave(connection: sa.Connection, node: str) -> None:
    connection.execute(nodes.delete().where(nodes.c.id == node))
