"""Opens a database of either kind, and hides how they differ."""

import contextlib
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import unquote, urlencode

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError

from plyhall_server.store.engine.sqlite import open_sqlite
from plyhall_server.store.errors import DatabaseUnusable, NoSchema, SchemaBehind

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

_Query = TypeVar("_Query", bound=sa.GenerativeSelect)

_USAGE = "--db must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
# A URL that lacks a slash or its scheme, or libpq's `host=... password=...`.
_NOT_A_PATH = re.compile(r"\s*([\w+.-]{2,}:|\w+\s*=)")
_HOST = re.compile(r"(?:\[([^]]+)\]|([^:/?@,]+))(?::(\d+))?")
_POSTGRESQL_URL = re.compile(r"(postgres[\w+]*://(?:.*@)?)([^/?@]+)([^?@]*)(?:\?([^@]*))?")


def open_database(
    location: str, *, exclusive: bool = True, cluster: bool = False
) -> contextlib.AbstractContextManager[sa.Engine]:
    """Opens a URL or a path. Exclusive access locks out other servers and migrates the schema.

    With `cluster`, the servers of one cluster share that access.
    """
    url = _url(location)
    if url.drivername == "sqlite":
        if cluster:
            raise DatabaseUnusable("a cluster needs PostgreSQL; add --db postgresql://...")
        return open_sqlite(url, exclusive=exclusive)
    from plyhall_server.store.engine.postgresql import open_postgresql

    return open_postgresql(url, exclusive=exclusive, cluster=cluster)


@contextlib.contextmanager
def open_shared(location: str) -> Iterator[sa.Engine]:
    """Opens a database that a server may be using, to change what no server keeps in memory."""
    with contextlib.ExitStack() as cleanup:
        try:
            engine = cleanup.enter_context(open_database(location, exclusive=False))
        except SchemaBehind:
            engine = cleanup.enter_context(open_database(location))
        yield engine


def open_existing(location: str) -> contextlib.AbstractContextManager[sa.Engine]:
    """Opens a database exclusively, but raises `DatabaseUnusable` sooner than create one."""
    url = _url(location)
    if url.drivername == "sqlite" and not Path(url.database or "").is_file():
        raise DatabaseUnusable(f"there is no file {url.database}")
    try:
        with open_database(location, exclusive=False):
            pass
    except NoSchema:
        raise
    except SchemaBehind:
        pass
    return open_database(location)


def digest(location: str) -> str:
    """A hash that identifies a database, however its location is spelt, without its password."""
    url = _url(location)
    port = url.port or url.query.get("port") or 5432
    place = url.drivername, url.host, port, url.database, url.query.get("host")
    return hashlib.sha256(repr(place).encode()).hexdigest()


def dialect_insert(
    connection: sa.Connection, table: sa.Table
) -> "sqlite.Insert | postgresql.Insert":
    """An INSERT that can take an ON CONFLICT clause. SQLAlchemy has a class for each database."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # A server on SQLite starts sooner without it.

    return postgresql.insert(table)


def paged(query: _Query, offset: int, count: int) -> _Query:
    """Adds OFFSET and LIMIT. By default SQLAlchemy would give them to PostgreSQL in 32 bits."""
    return query.offset(sa.literal(offset, sa.BigInteger)).limit(sa.literal(count, sa.BigInteger))


def _hosts_as_options(url: str) -> str:
    """Moves several hosts, or a socket's folder, into the options, where SQLAlchemy takes them."""
    if not (parts := _POSTGRESQL_URL.fullmatch(url)):
        return url
    start, hosts, path, options = parts.groups("")
    found = [_HOST.fullmatch(host) for host in hosts.split(",")]
    if not all(found) or not ("," in hosts or "%" in hosts):
        return url
    places = [(unquote(each[1] or each[2]), each[3] or "") for each in found if each]
    names, ports = zip(*places, strict=True)
    moved = {"host": ",".join(names)} | ({"port": ",".join(ports)} if any(ports) else {})
    return f"{start}{path or '/'}?{urlencode(moved)}&{options}"


def _url(location: str) -> sa.URL:
    """Parses a location. Errors never repeat it, since it may hold a password."""
    if "://" in location:
        try:
            url = sa.make_url(_hosts_as_options(location.strip()))
        except (ArgumentError, ValueError):
            raise DatabaseUnusable(_USAGE) from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            if "@" in f"{url.host}{url.database}":
                raise DatabaseUnusable("in --db, write each @ of the password as %40")
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise DatabaseUnusable(_USAGE)
        location = str(url.database)
    elif _NOT_A_PATH.match(location):
        raise DatabaseUnusable(_USAGE)
    return sa.URL.create("sqlite", database=str(Path(location).expanduser().resolve()))
