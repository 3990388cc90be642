"""Accounts: their names, passwords and roles."""

import time
from typing import NamedTuple

import sqlalchemy as sa

from plyhall_protocol.errors import ErrorCode
from plyhall_protocol.text import name_key
from plyhall_server.store.engine.database import dialect_insert
from plyhall_server.store.errors import Refusal
from plyhall_server.store.schema import links, tokens, users


class User(NamedTuple):
    """An account."""

    key: str
    name: str
    token_hash: str | None
    created: float
    display_name: str | None
    password_hash: str | None
    guest: bool
    organiser: bool

    @property
    def is_revoked(self) -> bool:
        return self.token_hash is None


class DisplayName(NamedTuple):
    """A display name, and the form in which it is compared with others."""

    text: str
    key: str
    """Its letters and digits, without case or Latin accents."""
    like_names: frozenset[str]
    """The keys of the account names that it could be taken for."""


COLUMNS = [users.c[field] for field in User._fields]
_BY_KEY = sa.select(*COLUMNS).where(users.c.key == sa.bindparam("key"))
_TOKEN_OWNER = sa.select(tokens.c.owner).where(tokens.c.hash == sa.bindparam("hash"))


def by_name(connection: sa.Connection, name: str) -> User | None:
    row = connection.execute(_BY_KEY, {"key": name_key(name)}).first()
    return User(*row) if row else None


def members(connection: sa.Connection) -> list[User]:
    """Everyone but the guests."""
    query = sa.select(*COLUMNS).where(~users.c.guest).order_by(users.c.key)
    return [User(*row) for row in connection.execute(query)]


def token_owner(connection: sa.Connection, token_hash: str) -> str | None:
    owner: str | None = connection.scalar(_TOKEN_OWNER, {"hash": token_hash})
    return owner


def claim(
    connection: sa.Connection, name: str, token_hash: str, label: str = "", *, guest: bool = False
) -> bool:
    """Opens an account, if the name and the token are free. Returns whether it has that token."""
    if owner := token_owner(connection, token_hash):
        return owner == name_key(name)
    is_free = insert(connection, name, token_hash, guest=guest)
    if is_free:
        _add_first_token(connection, name_key(name), token_hash, label)
    return is_free


def insert(
    connection: sa.Connection, name: str, token_hash: str | None, *, guest: bool = False
) -> bool:
    row = {"key": name_key(name), "name": name, "token_hash": token_hash, "guest": guest}
    statement = dialect_insert(connection, users).on_conflict_do_nothing().returning(users.c.key)
    return bool(connection.execute(statement, row | {"created": time.time()}).all())


def issue(connection: sa.Connection, name: str, token_hash: str) -> bool:
    """As `claim`, but a revoked name is given out again."""
    user = by_name(connection, name)
    if user and user.is_revoked and not token_owner(connection, token_hash):
        update(connection, user.key, token_hash=token_hash, guest=False)
        _add_first_token(connection, user.key, token_hash, "")
    return claim(connection, name, token_hash)


def revoke(connection: sa.Connection, user: str) -> None:
    """Ends every way of signing in. The name's next holder inherits only its games."""
    cleared = dict.fromkeys(("token_hash", "password_hash", "display_name", "display_key"))
    update(connection, user, organiser=False, **cleared)
    connection.execute(tokens.delete().where(tokens.c.owner == user))
    drop_links(connection, user)


def set_organiser(connection: sa.Connection, user: str, organiser: bool) -> None:
    update(connection, user, organiser=organiser)
    drop_links(connection, user)  # Another organiser may hold one, and so would gain this role too.


def set_display_name(connection: sa.Connection, user: str, display: DisplayName | None) -> None:
    check_display_name(connection, user, display)
    text, key = (display.text, display.key) if display else (None, None)
    update(connection, user, display_name=text, display_key=key)


def check_display_name(connection: sa.Connection, user: str, display: DisplayName | None) -> None:
    """Refuses one that could be taken for someone else's name or display name."""
    if display is None:
        return
    is_alike = sa.or_(users.c.display_key == display.key, users.c.key.in_(display.like_names))
    if connection.scalar(sa.select(sa.exists().where(is_alike, users.c.key != user))):
        raise Refusal(
            ErrorCode.NAME_TAKEN, f"someone here is called {display.text}; add an initial, say"
        )


def update(connection: sa.Connection, user: str, **values: object) -> None:
    connection.execute(users.update().where(users.c.key == user).values(values))


def drop_links(connection: sa.Connection, user: str) -> None:
    connection.execute(links.delete().where(links.c.owner == user))


def _add_first_token(connection: sa.Connection, user: str, token_hash: str, label: str) -> None:
    row = {"hash": token_hash, "owner": user, "label": label, "created": time.time()}
    connection.execute(tokens.insert(), row)
