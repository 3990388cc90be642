"""Copies a whole database into an empty one of either kind, and verifies the copy.

It works from `schema.metadata`, so a table that is added there is copied with no change here.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import msgspec
import psycopg
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from plyhall_server.store import schema
from plyhall_server.store.errors import cause_of

_Rows: TypeAlias = Sequence[sa.Row[*tuple[Any, ...]]]
Progress: TypeAlias = Callable[[str, str, int], None]
"""Takes the step (`copying` or `verifying`), the table's name, and its rows so far."""

_ROWS_PER_BATCH = 5000
_OF_RUNNING_SERVERS = schema.server_lock, schema.nodes, schema.claims
TABLES = [table for table in schema.metadata.sorted_tables if table not in _OF_RUNNING_SERVERS]
"""What is copied. Each comes after the tables that it refers to."""


class CopyFailed(Exception):
    """Nothing was copied. The message names the cause."""


@dataclass
class Checksum:
    """A count of rows, and the sum of their hashes, which does not depend on their order."""

    rows: int = 0
    total: int = 0

    def add(self, rows: _Rows) -> None:
        encode = msgspec.msgpack.encode
        self.rows += len(rows)
        self.total += sum(int.from_bytes(hashlib.sha256(encode([*r])).digest()) for r in rows)


def copy_database(source: sa.Engine, target: sa.Engine, on_progress: Progress) -> dict[str, int]:
    """Returns each table's number of rows. It commits only if all read back as they were read."""
    doing = "reading the databases"
    try:
        with source.connect() as reading, target.begin() as writing:
            _begin_snapshot(reading)
            _make_empty(writing)
            expected = {table: Checksum() for table in TABLES}
            for table, checksum in expected.items():
                doing = f"copying the table {table.name}"
                for rows in _batches(reading, table):
                    _insert(writing, table, rows)
                    checksum.add(rows)
                    on_progress("copying", table.name, checksum.rows)
            for table, checksum in expected.items():
                doing = f"verifying the table {table.name}"
                _verify(writing, table, checksum, on_progress)
            doing = "committing"
            if target.dialect.name == "postgresql":
                # Without statistics, the first listings would read whole tables.
                writing.exec_driver_sql(f"ANALYZE {', '.join(table.name for table in TABLES)}")
    except (DBAPIError, psycopg.Error) as error:
        cause = cause_of(error) if isinstance(error, DBAPIError) else str(error).partition("\n")[0]
        raise CopyFailed(f"{doing} failed: {cause}") from None
    return {table.name: checksum.rows for table, checksum in expected.items()}


def _begin_snapshot(connection: sa.Connection) -> None:
    """No server is running, but `plyhall token --db` may still write."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def _make_empty(connection: sa.Connection) -> None:
    connection.execute(schema.uptimes.delete())  # All that a server stores if nobody comes.
    for table in TABLES:
        if connection.execute(table.select().limit(1)).first():
            raise CopyFailed(
                f"TO is not empty, as it has {table.name}; check the order of FROM and TO, "
                "or create another database"
            )


def _batches(connection: sa.Connection, table: sa.Table) -> Iterator[_Rows]:
    query = table.select().execution_options(yield_per=_ROWS_PER_BATCH)
    with connection.execute(query) as result:
        yield from result.partitions()


def _insert(connection: sa.Connection, table: sa.Table, rows: _Rows) -> None:
    driver = connection.connection.driver_connection
    if not isinstance(driver, psycopg.Connection):
        connection.execute(table.insert(), [row._asdict() for row in rows])
        return
    quote = connection.dialect.identifier_preparer.quote
    columns = ", ".join(quote(column.name) for column in table.columns)
    with driver.cursor().copy(f"COPY {quote(table.name)} ({columns}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _verify(
    connection: sa.Connection, table: sa.Table, expected: Checksum, on_progress: Progress
) -> None:
    found = Checksum()
    for rows in _batches(connection, table):
        found.add(rows)
        on_progress("verifying", table.name, found.rows)
    if found != expected:
        raise CopyFailed(
            f"the table {table.name} did not read back as it was written: "
            f"{found.rows} rows of {expected.rows}, with another checksum"
        )
