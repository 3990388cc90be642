"""How many bytes each user has had stored: the tables and the matches that they created."""

import sqlalchemy as sa

from plyhall_server.store.schema import events, storage

# Roughly what rows and index entries add to the text of the events.
_BYTES_PER_TABLE = 1_000
_BYTES_PER_EVENT = 80

_SELECT_USED = sa.select(storage.c.bytes).where(storage.c.owner == sa.bindparam("owner"))
_SELECT_LOG_SIZE = sa.select(sa.func.sum(sa.func.length(events.c.body) + _BYTES_PER_EVENT)).where(
    events.c.table_id == sa.bindparam("table")
)
_ADD = sa.text(
    "INSERT INTO storage (owner, bytes) VALUES (:owner, :size) "
    "ON CONFLICT (owner) DO UPDATE SET bytes = storage.bytes + excluded.bytes"
)


def used(connection: sa.Connection, owner: str) -> int:
    return connection.scalar(_SELECT_USED, {"owner": owner}) or 0


def charge(connection: sa.Connection, owner: str, size: int) -> None:
    connection.execute(_ADD, {"owner": owner, "size": size})


def charge_table(connection: sa.Connection, owner: str, table_id: str) -> None:
    log_size = connection.scalar(_SELECT_LOG_SIZE, {"table": table_id}) or 0
    charge(connection, owner, _BYTES_PER_TABLE + log_size)
