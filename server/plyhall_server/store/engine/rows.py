"""The rows that play adds all the time, inserted in batches."""

from collections.abc import Iterable
from enum import IntEnum
from typing import TypeAlias

import sqlalchemy as sa

from plyhall_server.store import schema
from plyhall_server.store.engine.database import dialect_insert


class Kind(IntEnum):
    """In the order of writing, since seats and events refer to their table."""

    TABLE = 0
    SEAT = 1
    OCCUPANT = 2
    """Of a seat that is stored already."""
    EVENT = 3


Row: TypeAlias = tuple[Kind, tuple[object, ...]]
"""Its values fill the first columns of its SQL table, in the schema's order."""

_SQL_TABLES = {
    Kind.TABLE: schema.tables,
    Kind.SEAT: schema.seats,
    Kind.OCCUPANT: schema.seats,
    Kind.EVENT: schema.events,
}


class RowInserter:
    """Inserts rows idempotently, since a commit whose outcome is unknown is tried again."""

    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._inserts = {kind: _insert(connection, kind) for kind in Kind}

    def insert(self, rows: Iterable[Row]) -> None:
        by_kind: dict[Kind, list[tuple[object, ...]]] = {}
        for kind, values in rows:
            by_kind.setdefault(kind, []).append(values)
        for kind, batch in sorted(by_kind.items()):
            columns = _SQL_TABLES[kind].columns.keys()
            parameters = [dict(zip(columns, values, strict=False)) for values in batch]
            self._connection.execute(self._inserts[kind], parameters)


def _insert(connection: sa.Connection, kind: Kind) -> sa.Insert:
    insert = dialect_insert(connection, _SQL_TABLES[kind])
    if kind is Kind.OCCUPANT:
        occupant = {"name": insert.excluded.name, "owner": insert.excluded.owner}
        return insert.on_conflict_do_update(index_elements=["table_id", "seat"], set_=occupant)
    return insert.on_conflict_do_nothing()
