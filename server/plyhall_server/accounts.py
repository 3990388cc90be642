"""Accounts and tokens. The first user of a name owns it. Only a token's hash is stored."""

import hashlib
import logging
import secrets
from typing import NamedTuple

from plyhall_protocol.client.requests import Hello
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import NAME_RULE, is_name, name_key
from plyhall_protocol.tokens import MIN_TOKEN_LENGTH, new_token
from plyhall_protocol.types import Account
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.rate_limit import RateLimiter
from plyhall_server.store.queries import users
from plyhall_server.store.store import Store

logger = logging.getLogger(__name__)

_RESERVED_NAMES = {"ai", "random", "chance"}
_BY_INVITATION = "this server is by invitation; ask its operator for a token and pass --token"


class Identity(NamedTuple):
    """Who a connection is."""

    name: str | None
    operator: bool
    secret: str = ""
    """Known to nobody else, so ids derived from it cannot be guessed."""
    new_token: str | None = None


class Accounts:
    """Authenticates connections, and issues and revokes tokens."""

    def __init__(
        self, store: Store, limits: ServerLimits, operator_key: str, *, closed: bool
    ) -> None:
        self._store = store
        self._operator_key_hash = _hash(operator_key)
        self._closed = closed
        self._new_names = RateLimiter(limits.new_names_per_hour, 3600)

    async def identify(self, hello: Hello, address: str) -> Identity:
        operator = secrets.compare_digest(_hash(hello.operator_key or ""), self._operator_key_hash)
        if hello.token is not None:
            secret = _hash(hello.token)
            if user := await self._store.look_up(users.by_token, secret):
                if hello.name is not None and name_key(hello.name) != name_key(user.name):
                    raise RequestError(ErrorCode.BAD_TOKEN, f"that token is {user.name}'s")
                return Identity(user.name, operator, secret)
            if hello.name is None:
                raise RequestError(ErrorCode.BAD_TOKEN, "this server does not know that token")
        if self._closed and not operator:
            raise RequestError(ErrorCode.NOT_ALLOWED, _BY_INVITATION)
        if hello.name is None:
            return Identity(None, operator)
        token = new_token() if hello.token is None else hello.token
        await self._claim(hello.name, token, None if operator else address)
        return Identity(hello.name, operator, _hash(token), None if hello.token else token)

    async def add(self, name: str, token: str) -> None:
        _check_name(name)
        _check_token(token)
        holder = await self._store.write(users.issue, name, _hash(token))
        if holder is None or holder.token_hash != _hash(token):
            raise RequestError(ErrorCode.NAME_TAKEN, f"{name} has a token already; revoke it first")
        logger.info("issued a token to %s", name)

    async def revoke(self, name: str) -> None:
        if not is_name(name) or not await self._store.write(users.revoke, name):
            raise RequestError(ErrorCode.NOT_FOUND, f"nobody here is named {name[:40]!r}")
        logger.info("revoked the token of %s", name)

    async def everyone(self) -> tuple[Account, ...]:
        found = await self._store.scan(users.everyone)
        return tuple(Account(user.name, user.created, user.token_hash is None) for user in found)

    async def _claim(self, name: str, token: str, limited_address: str | None) -> None:
        """Registers a name. `limited_address` is `None` for the operator, who has no limit."""
        _check_name(name)
        holder = await self._store.look_up(users.by_name, name)
        if holder is None:
            _check_token(token)
            if limited_address and not self._new_names[limited_address].try_spend():
                raise RequestError(
                    ErrorCode.LIMIT, "too many new names from your address; try again later"
                )
            holder = await self._store.write(users.claim, name, _hash(token))
        if holder is None or holder.token_hash != _hash(token):
            remedy = "choose another with --as, or give its --token"
            if limited_address is None:
                remedy += (
                    f"; for a new token: plyhall token revoke {name}; plyhall token add {name}"
                )
            raise RequestError(ErrorCode.NAME_TAKEN, f"the name {name} is taken; {remedy}")
        logger.info("%s claimed a name", name)


def _check_name(name: str) -> None:
    if not is_name(name):
        raise RequestError(
            ErrorCode.BAD_REQUEST, f"{name[:40]!r} cannot be a name, which is {NAME_RULE}"
        )
    if name_key(name) in _RESERVED_NAMES:
        raise RequestError(
            ErrorCode.NAME_TAKEN, f"the name {name} is the server's; choose another with --as"
        )


def _check_token(token: str) -> None:
    if len(token) < MIN_TOKEN_LENGTH:
        raise RequestError(
            ErrorCode.BAD_TOKEN, f"a new token needs {MIN_TOKEN_LENGTH} characters or more"
        )


def _hash(token: str) -> str:
    """A fast hash will do: tokens are long and random, unlike passwords."""
    return hashlib.sha256(token.encode()).hexdigest()
