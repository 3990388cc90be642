"""Names, and the hashes of their tokens."""

import time
from typing import NamedTuple

import sqlalchemy as sa

from plyhall_protocol.text import name_key
from plyhall_server.store.engine.database import dialect_insert
from plyhall_server.store.schema import users

_SELECT = sa.select(users.c.name, users.c.token_hash, users.c.created)


class User(NamedTuple):
    name: str
    token_hash: str | None
    created: float


def by_name(connection: sa.Connection, name: str) -> User | None:
    row = connection.execute(_SELECT.where(users.c.key == name_key(name))).first()
    return User(*row) if row else None


def by_token(connection: sa.Connection, token_hash: str) -> User | None:
    row = connection.execute(_SELECT.where(users.c.token_hash == token_hash)).first()
    return User(*row) if row else None


def everyone(connection: sa.Connection) -> list[User]:
    return [User(*row) for row in connection.execute(_SELECT.order_by(users.c.key))]


def claim(connection: sa.Connection, name: str, token_hash: str) -> User | None:
    """Registers a free name and returns its holder, or `None` if another name has the token."""
    row = {"key": name_key(name), "name": name, "token_hash": token_hash, "created": time.time()}
    connection.execute(dialect_insert(connection, users).on_conflict_do_nothing(), row)
    return by_name(connection, name)


def issue(connection: sa.Connection, name: str, token_hash: str) -> User | None:
    """As `claim`, but a revoked name is given out again."""
    revoked = sa.and_(users.c.key == name_key(name), users.c.token_hash.is_(None))
    connection.execute(users.update().where(revoked).values(token_hash=token_hash))
    return claim(connection, name, token_hash)


def revoke(connection: sa.Connection, name: str) -> bool:
    change = users.update().where(users.c.key == name_key(name)).values(token_hash=None)
    return connection.execute(change).rowcount > 0
