"""Moves all that a guest has to the name that they register, and deletes abandoned guests."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from plyhall_protocol.errors import ErrorCode
from plyhall_protocol.text import name_key
from plyhall_server.store import schema
from plyhall_server.store.errors import Refusal
from plyhall_server.store.queries import users
from plyhall_server.store.queries.outlines import is_kind
from plyhall_server.store.queries.tables import decode_rows
from plyhall_server.store.schema import (
    events,
    links,
    relations,
    reports,
    sanctions,
    seats,
    storage,
    tables,
    tokens,
)
from plyhall_server.table.events import encode_event
from plyhall_server.table.renaming import Renaming

MAX_GAMES_KEPT = 500
"""The newest. Every other commit waits for this one, so its size needs a bound."""

_COLUMNS_OF_KEYS = (
    tokens.c.owner,
    relations.c.owner,
    relations.c.other,
    sanctions.c.player,
    storage.c.owner,
)
_UPDATE_EVENT = events.update().where(
    events.c.table_id == sa.bindparam("table"), events.c.sequence == sa.bindparam("number")
)


def register(
    connection: sa.Connection, renaming: Renaming, token_hash: str, live: Collection[str]
) -> None:
    """Raises `Refusal`. `live` has the guest's unfinished tables, invitations included."""
    key, owner = name_key(renaming.name), users.token_owner(connection, token_hash)
    if owner == key:
        return
    guest = users.by_name(connection, renaming.user)
    if guest is None or guest.token_hash is None or owner != guest.key:
        raise Refusal(ErrorCode.NOT_ALLOWED, "this guest has signed out or registered")
    if not users.insert(connection, renaming.name, None):
        raise Refusal(ErrorCode.NAME_TAKEN, f"the name {renaming.name} is taken; choose another")
    users.update(connection, guest.key, token_hash=None)
    users.update(connection, key, token_hash=guest.token_hash)
    users.drop_links(connection, guest.key)
    for column in _COLUMNS_OF_KEYS:
        connection.execute(column.table.update().where(column == guest.key).values({column: key}))
    about = reports.update().where(~reports.c.closed, reports.c.name == guest.name)
    connection.execute(about.values(name=renaming.name))
    played = sa.select(seats.c.table_id).where(seats.c.player == guest.key)
    newest = connection.scalars(played.order_by(seats.c.created.desc()).limit(MAX_GAMES_KEPT))
    _rename_at_tables(connection, renaming, {*newest, *live})


def abandoned(connection: sa.Connection, made_before: float, count: int) -> list[str]:
    return list(connection.scalars(_abandoned(made_before).limit(count)))


def delete_abandoned(
    connection: sa.Connection, made_before: float, found: Sequence[str]
) -> list[str]:
    """Deletes those of the `found` guests who are abandoned still, and returns them."""
    keys = list(connection.scalars(_abandoned(made_before).where(schema.users.c.key.in_(found))))
    for column in (*_COLUMNS_OF_KEYS, links.c.owner, schema.users.c.key):
        connection.execute(column.table.delete().where(column.in_(keys)))
    return keys


def _abandoned(made_before: float) -> sa.Select[str]:
    """The guests who have no sanction, and no game but aborted ones."""
    user = schema.users.c
    has_game = sa.exists().where(
        seats.c.player == user.key, tables.c.id == seats.c.table_id, tables.c.aborted.is_not(True)
    )
    has_sanction = sa.exists().where(sanctions.c.player == user.key)
    return sa.select(user.key).where(
        user.guest, user.created < made_before, ~has_game, ~has_sanction
    )


def _rename_at_tables(connection: sa.Connection, renaming: Renaming, ids: set[str]) -> None:
    old, new = renaming.user, name_key(renaming.name)
    own = seats.update().where(seats.c.table_id.in_(ids), seats.c.owner == old)
    connection.execute(own.where(sa.func.lower(seats.c.name) == old).values(name=renaming.name))
    connection.execute(own.where(seats.c.player == old).values(player=new))
    connection.execute(own.values(owner=new))
    seating = events.select().where(events.c.table_id.in_(ids), is_kind("opened") | is_kind("sat"))
    changes = [
        {
            "table": row.table_id,
            "number": row.sequence,
            "body": encode_event(renaming.of_event(*decode_rows(row.table_id, [row]))),
        }
        for row in connection.execute(seating).all()
    ]
    if changes:
        connection.execute(_UPDATE_EVENT, changes)
