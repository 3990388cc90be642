"""Stores and loads tournaments' event logs. The events are text here; their owner decodes them."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from plyhall_server.store.engine.database import dialect_insert, paged
from plyhall_server.store.queries.game_filter import GameFilter, game_name
from plyhall_server.store.schema import tournament_events as events
from plyhall_server.store.schema import tournaments

_SELECT_LOG = (
    sa.select(events.c.sequence, events.c.format, events.c.body)
    .where(events.c.tournament_id == sa.bindparam("id"), events.c.sequence > sa.bindparam("after"))
    .order_by(events.c.sequence)
)
_UPDATE = tournaments.update().where(tournaments.c.id == sa.bindparam("tournament"))


class LogConflict(Exception):
    """The log has grown by events that this writer did not give it."""


def create(
    connection: sa.Connection, tournament_id: str, game: str, event_format: int, body: str
) -> None:
    """Stores a tournament with its first event, unless the id is taken."""
    row = {"id": tournament_id, "game": game, "game_name": game_name(game), "created": time.time()}
    row |= {"players": 0, "rounds": 0, "checkpoint": 1}
    insert = dialect_insert(connection, tournaments).on_conflict_do_nothing()
    if connection.execute(insert.returning(tournaments.c.id), row).all():
        append(connection, tournament_id, 0, event_format, [body], {})


def append(
    connection: sa.Connection,
    tournament_id: str,
    after: int,
    event_format: int,
    bodies: Sequence[str],
    columns: Mapping[str, object],
) -> None:
    """Adds events, and sets `columns` of the tournament's row. A retry changes nothing."""
    if found := connection.execute(_SELECT_LOG, {"id": tournament_id, "after": after}).all():
        if [row.body for row in found] != list(bodies):
            raise LogConflict(f"another server has written to tournament {tournament_id}")
        return
    shared = {"tournament_id": tournament_id, "format": event_format}
    rows = [{**shared, "sequence": n, "body": body} for n, body in enumerate(bodies, after + 1)]
    connection.execute(events.insert(), rows)
    if columns:
        connection.execute(_UPDATE, {"tournament": tournament_id, **columns})


def load(connection: sa.Connection, tournament_id: str) -> list[sa.Row[Any]]:
    """The first event, and those from the latest checkpoint on."""
    query = sa.select(tournaments.c.checkpoint).where(tournaments.c.id == tournament_id)
    if (checkpoint := connection.scalar(query)) is None:
        return []
    first = connection.execute(_SELECT_LOG.limit(1), {"id": tournament_id, "after": 0})
    rest = connection.execute(_SELECT_LOG, {"id": tournament_id, "after": max(checkpoint - 1, 1)})
    return [*first, *rest]


def exists(connection: sa.Connection, tournament_id: str) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(tournaments.c.id == tournament_id))))


def unfinished(connection: sa.Connection) -> list[str]:
    query = sa.select(tournaments.c.id).where(tournaments.c.ended.is_(None))
    return list(connection.scalars(query))


def page(
    connection: sa.Connection, game: GameFilter | None, offset: int, count: int
) -> list[sa.Row[Any]]:
    """Tournaments with their first events: the unfinished ones first, and then the newest."""
    is_first = sa.and_(events.c.tournament_id == tournaments.c.id, events.c.sequence == 1)
    query = sa.select(tournaments, events.c.sequence, events.c.format, events.c.body)
    query = query.join(events, is_first).order_by(
        tournaments.c.ended.is_not(None), tournaments.c.created.desc(), tournaments.c.id
    )
    if game:
        query = query.where(game.matches(tournaments))
    return list(connection.execute(paged(query, offset, count)))
