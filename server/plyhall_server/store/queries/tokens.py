"""The tokens of accounts: one for each device that is signed in, and API tokens."""

import time
from typing import Any, NamedTuple

import sqlalchemy as sa

from plyhall_protocol.client.conduct import Sanction
from plyhall_protocol.errors import ErrorCode
from plyhall_server.store import schema
from plyhall_server.store.errors import Refusal
from plyhall_server.store.queries import conduct, users
from plyhall_server.store.queries.users import User
from plyhall_server.store.schema import relations, sanctions, tokens

MAX_PER_KIND = 50

_SELECT_HOLDER = sa.select(
    tokens.c.api,
    # Nearly everyone has none of these, and so signs in with one query.
    sa.or_(
        sa.exists().where(sanctions.c.player == tokens.c.owner),
        sa.exists().where(relations.c.owner == tokens.c.owner),
        sa.exists().where(relations.c.other == tokens.c.owner),
    ),
    *users.COLUMNS,
).where(tokens.c.hash == sa.bindparam("hash"), schema.users.c.key == tokens.c.owner)


class Holder(NamedTuple):
    """A token's account, with all that limits what it may do."""

    user: User
    api: bool
    sanctions: dict[str, Sanction]
    blocked: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()


def holder(connection: sa.Connection, token_hash: str) -> Holder | None:
    row = connection.execute(_SELECT_HOLDER, {"hash": token_hash}).first()
    if row is None:
        return None
    api, is_limited, user = row[0], row[1], User(*row[2:])
    if not is_limited:
        return Holder(user, api, {})
    in_force = conduct.sanctions_of(connection, user.key)
    return Holder(user, api, in_force, *conduct.blocked_and_ignored(connection, user.key))


def of_user(connection: sa.Connection, user: str) -> list[sa.Row[Any]]:
    query = tokens.select().where(tokens.c.owner == user).order_by(tokens.c.created)
    return list(connection.execute(query))


def add(
    connection: sa.Connection,
    user: str,
    token_hash: str,
    label: str,
    *,
    api: bool = False,
    resets_password: bool = False,
) -> None:
    """Raises `Refusal` for one API token too many. One device too many signs another out."""
    if owner := users.token_owner(connection, token_hash):
        if owner != user:
            raise Refusal(ErrorCode.BAD_TOKEN, "that token is in use; send a new one, or none")
        return
    same_kind = [row.hash for row in of_user(connection, user) if row.api == api]
    if len(same_kind) >= MAX_PER_KIND:
        if api:
            raise Refusal(ErrorCode.LIMIT, f"you have {MAX_PER_KIND} API tokens; revoke one")
        remove(connection, same_kind[1])  # The first is often the only copy that a terminal has.
    row = {"hash": token_hash, "owner": user, "label": label, "created": time.time()}
    connection.execute(tokens.insert(), row | {"api": api, "resets_password": resets_password})


def add_after_password(connection: sa.Connection, user: User, token_hash: str, label: str) -> None:
    """Adds a device, unless the password has changed since it was checked against `user`."""
    current = users.by_name(connection, user.name)
    if current and current.password_hash == user.password_hash:
        add(connection, user.key, token_hash, label)


def remove(connection: sa.Connection, token_hash: str) -> None:
    connection.execute(tokens.delete().where(tokens.c.hash == token_hash))


def set_password(
    connection: sa.Connection, user: User, password_hash: str, token_hash: str
) -> None:
    """Replacing a password signs out every device but this one, as another may know the old."""
    if users.token_owner(connection, token_hash) != user.key:
        raise Refusal(ErrorCode.NOT_ALLOWED, "this device has been signed out")
    users.update(connection, user.key, password_hash=password_hash)
    own = tokens.c.owner == user.key
    connection.execute(tokens.update().where(own).values(resets_password=False))
    if user.password_hash:
        connection.execute(tokens.delete().where(own, ~tokens.c.api, tokens.c.hash != token_hash))
        users.drop_links(connection, user.key)
