"""What makes a write safe when several servers share a database: a lease check, and locks.

Each write's transaction first locks its node's row. A takeover must delete that row, so it waits
for the transaction, and no later one finds the row. The new owner thus reads a log that the old
one can never add to, however long the old one was frozen or cut off.
"""

import zlib
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPIConnection

_INSERT_EVENTS = """
    WITH lease AS ({check}), inserted AS (
        INSERT INTO events (table_id, sequence, format, stored, body)
        SELECT e ->> 0, (e -> 1)::int, (e -> 2)::int, (e -> 3)::float8, e ->> 4
        FROM lease, jsonb_array_elements(%s::jsonb) AS e ON CONFLICT DO NOTHING
    )
    SELECT FROM lease
"""
# Every transaction takes its locks at once and in order, so they cannot deadlock.
_LOCK = "SELECT pg_advisory_xact_lock(%s, number) FROM unnest(%s::int[]) AS number"
_LOCK_CLASS = int.from_bytes(b"ply")
_LOCK_COUNT = 1024
"""Subjects share this many locks, as PostgreSQL has room for only a few thousand."""
_ANYTHING = ("",)


def session_name(node: str) -> str:
    """What a node's write connection is called in `pg_stat_activity`."""
    return f"plyhall {node}"


class NoLease(Exception):
    """The node's lease has ended. If it is renewed before it is revoked, a retry succeeds."""


@dataclass(frozen=True)
class ScopedChange:
    """A change that may run beside any other that shares none of its subjects, such as players.

    Changes without a scope run one at a time in the whole cluster, as they do on a single server.
    """

    run: Callable[[sa.Connection], Any]
    subjects: Collection[str] = ()

    def __call__(self, connection: sa.Connection) -> Any:
        return self.run(connection)


@dataclass(frozen=True)
class Fence:
    """Guards the writes of one node."""

    CHECK: ClassVar = """
        SELECT FROM nodes WHERE id = %s AND lease_ends > date_part('epoch', clock_timestamp())
        FOR KEY SHARE
    """

    node: str
    max_idle_seconds: float
    """A frozen server keeps its locks for this long, and then PostgreSQL rolls it back."""

    def configure(self, connection: sa.Connection) -> None:
        milliseconds = round(1000 * self.max_idle_seconds)
        connection.exec_driver_sql(f"SET idle_in_transaction_session_timeout = {milliseconds}")
        connection.exec_driver_sql(f"SET application_name = '{session_name(self.node)}'")
        connection.commit()

    def check(self, driver: DBAPIConnection) -> None:
        """Begins a transaction, and holds the lease until it ends. Raises `NoLease`."""
        self._execute(driver, self.CHECK)

    def commit_events(self, driver: DBAPIConnection, events: list[tuple[object, ...]]) -> None:
        """Checks, inserts and commits in one round trip instead of four. Raises `NoLease`."""
        driver.autocommit = True
        rows = msgspec.json.encode(events).decode()
        self._execute(driver, _INSERT_EVENTS.format(check=self.CHECK), rows)
        driver.autocommit = False  # After an error, the connection is discarded.

    def lock(self, connection: sa.Connection, changes: Iterable[object]) -> None:
        """Waits for other servers' changes to the same subjects, so that no update is lost."""
        numbers = {
            zlib.crc32(subject.encode()) % _LOCK_COUNT
            for change in changes
            for subject in (change.subjects if isinstance(change, ScopedChange) else _ANYTHING)
        }
        if numbers:
            connection.exec_driver_sql(_LOCK, (_LOCK_CLASS, sorted(numbers)))

    def _execute(self, driver: DBAPIConnection, statement: str, *values: object) -> None:
        cursor = driver.cursor()
        cursor.execute(statement, (self.node, *values))
        if not cursor.rowcount:
            raise NoLease("this server's lease has ended")
