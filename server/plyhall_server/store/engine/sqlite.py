"""Opens a SQLite database, and keeps a second server out of it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError

from plyhall_server.store.engine.migrate import check_schema, migrate
from plyhall_server.store.errors import DatabaseUnusable, cause_of


@contextlib.contextmanager
def open_sqlite(url: sa.URL, *, exclusive: bool) -> Iterator[sa.Engine]:
    path = Path(url.database or "")
    with contextlib.ExitStack() as cleanup:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if exclusive:
                cleanup.enter_context(FileLock(f"{path}.lock", timeout=0))
            engine = sa.create_engine(url, pool_size=0)  # One for each thread.
            cleanup.callback(engine.dispose)
            sa.event.listen(engine, "connect", _configure)
            with engine.begin() as connection:
                # The driver opens no transaction for DDL, and a half-made schema is unusable.
                connection.exec_driver_sql("BEGIN")
                (migrate if exclusive else check_schema)(connection)
        except Timeout:
            raise DatabaseUnusable(
                f"another server is using the database {path}; stop it or choose another --db"
            ) from None
        except (OSError, DBAPIError) as error:
            cause = cause_of(error) if isinstance(error, DBAPIError) else error.strerror
            raise DatabaseUnusable(f"cannot open the database {path}: {cause}") from None
        yield engine


def _configure(connection: Any, _: object) -> None:
    # FULL, because an acknowledged move must survive a power cut too.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # On macOS, a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync = ON")
    # Each move rewrites its table's page of the index; a longer log copies each back less often.
    connection.execute("PRAGMA wal_autocheckpoint = 8000")
