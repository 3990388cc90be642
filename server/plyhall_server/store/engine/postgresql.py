"""Opens a PostgreSQL database, and keeps a second server out of it.

A server's tables live in its memory, so two servers must never write to one database. Each of a
server's connections holds an advisory lock, shared, and a new server needs that lock alone. But
locks are lost when the database restarts, so a server also writes a random signature to the
`tenant` table, and opens no further connection once another server has replaced it.

A cluster counts as one server here: its members share a signature, and `fence.py` keeps them apart.
"""

import contextlib
import secrets
from collections.abc import Iterator
from functools import partial
from typing import Any

import psycopg
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from plyhall_server.store.engine.migrate import check_schema, migrate
from plyhall_server.store.errors import DatabaseUnusable, SchemaBehind, cause_of
from plyhall_server.store.schema import nodes, server_lock

_LOCK = int.from_bytes(b"plyhall")
_CLUSTER = "cluster"
_LOCK_NOT_AVAILABLE = "55P03"
# A peer that has lost power sends nothing, and TCP by itself would wait two hours for it.
_CLIENT_DEFAULTS = {
    "application_name": "plyhall",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
_POOLER_PROBES = 5
# Without a lock timeout, a killed server's blocked session would keep the next server out.
_SESSION_SETTINGS = """
    SET lock_timeout = '5s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""


@contextlib.contextmanager
def open_postgresql(url: sa.URL, *, exclusive: bool, cluster: bool) -> Iterator[sa.Engine]:
    query = {**_CLIENT_DEFAULTS, **url.query, "client_encoding": "utf8"}
    host = url.host or url.query.get("host", "its socket")
    if "," in host:
        query.setdefault("target_session_attrs", "read-write")  # Passes over standbys.
    name = f"{url.database or url.username or ''} at {host}".strip()
    try:
        # "format" takes the writer's rows as tuples, as SQLite does.
        engine = sa.create_engine(
            url.set(query=query), paramstyle="format", pool_pre_ping=True, pool_size=0
        )
    except ArgumentError as error:
        raise DatabaseUnusable(f"cannot use the options in --db: {error}") from None
    sa.event.listen(engine, "connect", _configure)
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(engine.dispose)
        try:
            _check_sessions(engine, name)
            with engine.begin() as connection:
                _check_encoding(connection, name)
                if exclusive:
                    signature = (
                        _share_lock(connection, name) if cluster else _acquire_lock(connection)
                    )
                    sa.event.listen(engine, "connect", partial(_check_lock, signature))
                else:
                    check_schema(connection)
        except DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
                raise _in_use(name) from None
            raise DatabaseUnusable(f"cannot open the database {name}: {cause_of(error)}") from None
        yield engine


def _check_sessions(engine: sa.Engine, name: str) -> None:
    """Refuses a pooler that shares sessions. It sets nothing, as others would inherit that."""
    options = {"isolation_level": "AUTOCOMMIT", "connect_args": {"prepare_threshold": None}}
    probe = sa.create_engine(engine.url, poolclass=sa.NullPool, **options)
    session = sa.select(sa.func.pg_backend_pid())
    with probe.connect() as first:
        own, driver = first.scalar(session), first.connection.driver_connection
        if driver and driver.info.backend_pid == own:
            return  # A pooler makes up the process id that it gives a new connection.
        with probe.connect() as second:
            for _ in range(_POOLER_PROBES):
                if first.scalar(session) != own or second.scalar(session) == own:
                    raise DatabaseUnusable(
                        f"the database {name} is behind a pooler in transaction mode, where no "
                        "lock can keep a second server out; connect to PostgreSQL directly, or "
                        "set pool_mode = session"
                    )


def _configure(connection: psycopg.Connection[Any], _: object) -> None:
    connection.execute(_SESSION_SETTINGS)
    connection.commit()


def _check_encoding(connection: sa.Connection, name: str) -> None:
    """Requires UTF-8. In another encoding, a line of chat could be impossible to store."""
    encoding = connection.scalar(sa.text("SHOW server_encoding"))
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise DatabaseUnusable(f"the database {name} is in {encoding}; create one in UTF8")


def _acquire_lock(connection: sa.Connection) -> str:
    # The sessions of a server that was killed a moment ago may still be closing.
    connection.execute(sa.text("SET LOCAL lock_timeout = '1s'"))
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
    connection.execute(sa.text("SET LOCAL lock_timeout = 0"))
    connection.execute(sa.select(sa.func.pg_advisory_lock_shared(_LOCK)))
    return _take_over(connection, secrets.token_hex(16))


def _share_lock(connection: sa.Connection, name: str) -> str:
    """Joins the cluster that has the database, or else takes the database for a cluster."""
    connection.execute(sa.text("SET LOCAL lock_timeout = 0"))  # The first may be migrating it.
    is_alone = connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(_LOCK)))
    connection.execute(sa.select(sa.func.pg_advisory_lock_shared(_LOCK)))
    try:
        check_schema(connection)
    except SchemaBehind:
        if not is_alone:
            raise DatabaseUnusable(
                f"an older plyhall is using the database {name}, whose schema must be upgraded; "
                "stop every server, and then start them again"
            ) from None
    else:
        if connection.scalar(server_lock.select()) == _CLUSTER:
            return _CLUSTER
        if not is_alone:
            raise _in_use(name)
    return _take_over(connection, _CLUSTER)


def _take_over(connection: sa.Connection, signature: str) -> str:
    migrate(connection)
    connection.execute(nodes.delete())  # Any that are only cut off must not write again.
    connection.execute(server_lock.delete())
    connection.execute(server_lock.insert(), {"server": signature})
    return signature


def _in_use(name: str) -> DatabaseUnusable:
    return DatabaseUnusable(
        f"another server is using the database {name}; stop it or choose another --db"
    )


def _check_lock(signature: str, connection: psycopg.Connection[Any], _: object) -> None:
    """Locks a new connection. Any failure counts as an outage, so that no table is aborted."""
    try:
        connection.execute("SELECT pg_advisory_lock_shared(%s)", [_LOCK])
        signatures = connection.execute("SELECT server FROM tenant").fetchall()
        connection.commit()
    except psycopg.Error as error:
        connection.close()
        raise psycopg.OperationalError(str(error)) from None
    if signatures != [(signature,)]:
        connection.close()
        raise psycopg.OperationalError("another server has used it meanwhile; restart this one")
