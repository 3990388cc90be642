"""Sign-in links, which work once for one account, and sign-up links, which have no owner."""

import time

import sqlalchemy as sa

from plyhall_protocol.errors import ErrorCode
from plyhall_protocol.text import name_key
from plyhall_server.store.errors import Refusal
from plyhall_server.store.queries import tokens, users
from plyhall_server.store.schema import links

MAX_SIGN_UP_LINKS = 1_000

_IS_SIGN_UP = links.c.owner.is_(None)


def exists(connection: sa.Connection, link_hash: str) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(_is_current(link_hash)))))


def add(
    connection: sa.Connection,
    link_hash: str,
    expires: float,
    *,
    owner: str | None = None,
    uses: int = 1,
    resets_password: bool = False,
) -> None:
    """A sign-in link replaces its owner's earlier one of the same sort."""
    connection.execute(links.delete().where(links.c.expires < time.time()))
    if exists(connection, link_hash):
        return
    if owner:
        same_sort = links.c.owner == owner, links.c.resets_password == resets_password
        connection.execute(links.delete().where(*same_sort))
    elif connection.scalar(sa.select(sa.func.count()).where(_IS_SIGN_UP)) == MAX_SIGN_UP_LINKS:
        raise Refusal(ErrorCode.LIMIT, f"there are {MAX_SIGN_UP_LINKS} sign-up links already")
    row = {"hash": link_hash, "owner": owner, "expires": expires, "uses_left": uses}
    connection.execute(links.insert(), row | {"resets_password": resets_password})


def sign_in(connection: sa.Connection, link_hash: str, token_hash: str, label: str) -> bool:
    """Spends a sign-in link on a new token. The same token may present the link again."""
    is_link = sa.and_(_is_current(link_hash), ~_IS_SIGN_UP)
    unused = links.select().where(is_link, links.c.uses_left > 0).with_for_update()
    if link := connection.execute(unused).first():
        tokens.add(connection, link.owner, token_hash, label, resets_password=link.resets_password)
        connection.execute(links.update().where(is_link).values(uses_left=0, used_by=token_hash))
    return bool(connection.scalar(sa.select(links.c.used_by).where(is_link)) == token_hash)


def sign_up(
    connection: sa.Connection, link_hash: str, name: str, token_hash: str, label: str
) -> None:
    """Claims a name with a sign-up link, which is spent only if the name is won."""
    if users.token_owner(connection, token_hash) == name_key(name):
        return
    is_link = sa.and_(_is_current(link_hash), _IS_SIGN_UP, links.c.uses_left > 0)
    if not connection.execute(links.select().where(is_link).with_for_update()).first():
        raise spent_link()
    if users.claim(connection, name, token_hash, label):
        connection.execute(links.update().where(is_link).values(uses_left=links.c.uses_left - 1))


def revoke_sign_up(connection: sa.Connection) -> None:
    connection.execute(links.delete().where(_IS_SIGN_UP))


def spent_link() -> Refusal:
    return Refusal(ErrorCode.BAD_LINK, "that link is used up or has expired; ask for another")


def _is_current(link_hash: str) -> sa.ColumnElement[bool]:
    return sa.and_(links.c.hash == link_hash, links.c.expires >= time.time())
