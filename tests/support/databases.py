"""Fixtures that run a test on both kinds of database. A conftest.py imports them."""

import contextlib
import sqlite3
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from plyhall_server.store.engine.database import open_database
from plyhall_server.store.errors import DatabaseUnusable
from tests.support.servers import LocalServer
from tests.support.services import PostgreSQL

only_postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        server.new_database("club")
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/new/club.db"
    url = request.getfixturevalue("postgresql").url("club")
    change(url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
async def server_on_each_database(tmp_path, database):
    server = LocalServer(tmp_path)
    server.database = database
    yield server
    await server.close()


def is_sqlite(database):
    return database.startswith("sqlite")


def connect(database):
    """A connection that is not the server's."""
    if is_sqlite(database):
        return sqlite3.connect(database.removeprefix("sqlite:///"), isolation_level=None)
    return psycopg.connect(database, autocommit=True)


def plain_engine(database):
    """An engine that neither locks nor migrates."""
    if is_sqlite(database):
        Path(database.removeprefix("sqlite:///")).parent.mkdir(exist_ok=True)
    return sa.create_engine(database.replace("postgresql:", "postgresql+psycopg:"))


def change(database, statement):
    with contextlib.closing(connect(database)) as connection:
        assert connection.execute(statement).rowcount != 0


def complaint(location):
    with pytest.raises(DatabaseUnusable) as caught, open_database(str(location)):
        pass
    return str(caught.value)
