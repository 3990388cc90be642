"""The operator's list of names: giving them out, and taking them back."""

import logging

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import is_name
from plyhall_protocol.types import Account
from plyhall_server.accounts.names import check_name
from plyhall_server.accounts.tokens import checked_hash
from plyhall_server.store.queries import users
from plyhall_server.store.store import Store

logger = logging.getLogger(__name__)


class NameList:
    """Issues and revokes names. It needs only a database, so it also works without a server."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, name: str, token: str) -> None:
        check_name(name)
        if not await self._store.write(users.issue, name, checked_hash(token)):
            raise RequestError(ErrorCode.NAME_TAKEN, f"{name} has a token already; revoke it first")
        logger.info("issued a token to %s", name)

    async def revoke(self, name: str) -> None:
        await self._store.write(users.revoke, (await find_user(self._store, name)).key)
        logger.info("revoked the token of %s", name)

    async def everyone(self) -> tuple[Account, ...]:
        return tuple(
            Account(user.name, user.created, user.is_revoked, user.display_name, user.organiser)
            for user in await self._store.scan(users.members)
        )


async def find_user(store: Store, name: str) -> users.User:
    user = await store.look_up(users.by_name, name) if is_name(name) else None
    if user is None:
        raise RequestError(ErrorCode.NOT_FOUND, f"nobody here is named {name[:40]!r}")
    return user
