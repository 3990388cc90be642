"""Opens a database for one server alone, and brings its schema up to date."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from plyhall_server.store import schema


class DatabaseUnusable(Exception):
    """The message names the cause and the remedy."""


@contextlib.contextmanager
def open_database(location: str) -> Iterator[sa.Engine]:
    """`location` is a `sqlite:///` URL or a file's path."""
    path = _sqlite_path(location)
    with contextlib.ExitStack() as cleanup:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            cleanup.enter_context(FileLock(f"{path}.lock", timeout=0))
            engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)))
            cleanup.callback(engine.dispose)
            sa.event.listen(engine, "connect", _configure_sqlite)
            _migrate(engine)
        except Timeout:
            raise DatabaseUnusable(
                f"another server is using the database {path}; stop it or choose another --db"
            ) from None
        except (OSError, DBAPIError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise DatabaseUnusable(f"cannot open the database {path}: {cause}") from None
        yield engine


def insert_if_new(table: sa.Table) -> sqlite.Insert:
    """A commit whose fate is unknown is tried again, so every insert must bear repeating."""
    return sqlite.insert(table).on_conflict_do_nothing()


def _sqlite_path(location: str) -> Path:
    if "://" in location:
        try:
            url = sa.make_url(location)
        except (ArgumentError, ValueError):
            url = sa.URL.create("unknown")
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise DatabaseUnusable("--db must be a SQLite file, as in sqlite:///games.db")
        location = str(url.database)
    return Path(location).expanduser().resolve()


def _configure_sqlite(connection: Any, _: object) -> None:
    # FULL, because an acknowledged move must survive a power cut too.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Each move rewrites its table's page of the index; a longer log copies each back less often.
    connection.execute("PRAGMA wal_autocheckpoint = 8000")


def _migrate(engine: sa.Engine) -> None:
    with engine.begin() as connection:
        revision = None
        if sa.inspect(connection).has_table("alembic_version"):
            revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if revision == schema.REVISION:
            return
        if revision is not None and revision > schema.REVISION:
            raise DatabaseUnusable(
                f"a newer plyhall wrote this database (schema {revision}); upgrade plyhall"
            )
        # Alembic is slow to import, and most starts have nothing to migrate.
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        folder = str(Path(__file__).with_name("migrations"))
        settings.set_main_option("script_location", folder.replace("%", "%%"))
        # The driver opens no transaction for DDL, and a half-made schema could never be mended.
        connection.exec_driver_sql("BEGIN")
        command.upgrade(settings, "head")
