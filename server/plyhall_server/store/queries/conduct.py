"""Mutes and blocks, reports, and sanctions."""

import time

import sqlalchemy as sa
from msgspec.structs import asdict

from plyhall_protocol.client.conduct import Report, Sanction
from plyhall_protocol.errors import ErrorCode
from plyhall_protocol.text import name_key
from plyhall_server.store.engine.database import dialect_insert, paged
from plyhall_server.store.errors import Refusal
from plyhall_server.store.schema import relations, reports, sanctions, users

MAX_RELATIONS = 1_000

_SELECT_SANCTIONS = sa.select(
    users.c.name, *sanctions.c["kind", "created", "by", "reason", "until"]
).where(users.c.key == sanctions.c.player)


def set_relation(connection: sa.Connection, owner: str, other: str, kind: str | None) -> None:
    own = relations.c.owner == owner
    connection.execute(relations.delete().where(own, relations.c.other == other))
    if kind is None:
        return
    if connection.scalar(sa.select(sa.func.count()).where(own)) == MAX_RELATIONS:
        raise Refusal(ErrorCode.LIMIT, f"you may mute or block {MAX_RELATIONS} players")
    connection.execute(relations.insert(), {"owner": owner, "other": other, "kind": kind})


def related_names(connection: sa.Connection, owner: str, kind: str) -> tuple[str, ...]:
    chosen = relations.c.owner == owner, relations.c.kind == kind, users.c.key == relations.c.other
    return tuple(connection.scalars(sa.select(users.c.name).where(*chosen).order_by(users.c.key)))


def related_to(connection: sa.Connection, user: str) -> tuple[str, ...]:
    """Those whom a user has muted or blocked, and those who have done so to the user."""
    own = sa.select(relations.c.other).where(relations.c.owner == user)
    theirs = sa.select(relations.c.owner).where(relations.c.other == user)
    return tuple(connection.scalars(own.union(theirs)))


def blocked_and_ignored(
    connection: sa.Connection, user: str
) -> tuple[frozenset[str], frozenset[str]]:
    """Those with a block to or from a user, and those whose chat the user is not sent."""
    own = sa.select(relations.c.other, relations.c.kind).where(relations.c.owner == user)
    theirs = sa.select(relations.c.owner, relations.c.kind).where(
        relations.c.other == user, relations.c.kind == "block"
    )
    rows = connection.execute(own.union_all(theirs)).all()
    blocked = frozenset(other for other, kind in rows if kind == "block")
    return blocked, frozenset(other for other, _ in rows)


def add_report(connection: sa.Connection, report: Report) -> None:
    connection.execute(dialect_insert(connection, reports).on_conflict_do_nothing(), asdict(report))


def close_report(connection: sa.Connection, report: str, by: str) -> bool:
    change = reports.update().where(reports.c.report == report)
    closer = sa.func.coalesce(reports.c.closed_by, by)
    return connection.execute(change.values(closed=True, closed_by=closer)).rowcount > 0


def report_page(connection: sa.Connection, closed: bool, offset: int, count: int) -> list[Report]:
    query = sa.select(*reports.c[Report.__struct_fields__]).where(reports.c.closed == closed)
    newest = query.order_by(reports.c.created.desc())
    return [Report(*row) for row in connection.execute(paged(newest, offset, count))]


def impose(connection: sa.Connection, sanction: Sanction) -> None:
    row, player = asdict(sanction), name_key(sanction.name)
    del row["name"]
    lift(connection, player, sanction.kind)
    connection.execute(sanctions.insert(), row | {"player": player})


def lift(connection: sa.Connection, user: str, kind: str) -> None:
    chosen = sanctions.c.player == user, sanctions.c.kind == kind
    connection.execute(sanctions.delete().where(*chosen))


def sanctions_of(connection: sa.Connection, user: str) -> dict[str, Sanction]:
    """The sanctions in force, by kind."""
    query = _SELECT_SANCTIONS.where(sanctions.c.player == user, _is_in_force())
    return {row.kind: Sanction(*row) for row in connection.execute(query)}


def sanction_page(connection: sa.Connection, offset: int, count: int) -> list[Sanction]:
    query = _SELECT_SANCTIONS.where(_is_in_force()).order_by(sanctions.c.created.desc())
    return [Sanction(*row) for row in connection.execute(paged(query, offset, count))]


def _is_in_force() -> sa.ColumnElement[bool]:
    return sa.or_(sanctions.c.until.is_(None), sanctions.c.until > time.time())
