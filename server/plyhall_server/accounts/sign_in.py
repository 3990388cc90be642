"""Decides who a `hello` is from. The first user of a name owns it."""

import logging
import secrets
import time

from plyhall_protocol.client.requests import Hello, Login
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import is_name, name_key, printable
from plyhall_protocol.tokens import new_token
from plyhall_protocol.types import DAY
from plyhall_server.accounts.names import check_name
from plyhall_server.accounts.passwords import Passwords
from plyhall_server.accounts.signed_in import SignedIn
from plyhall_server.accounts.tokens import checked_hash, hashed
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.ids import derive_id
from plyhall_server.common.rate_limit import RateLimiter
from plyhall_server.store.queries import guests, links, tokens, users
from plyhall_server.store.store import Store

logger = logging.getLogger(__name__)

_BY_INVITATION = "this server is by invitation; ask its operator for a token and pass --token"
_GUEST_ID_LENGTHS = 6, 12
_UNUSED_GUEST_SECONDS = 30 * DAY
_PRUNING_PERIOD_SECONDS = 3600
_MAX_PRUNED_AT_ONCE = 200


class SignIn:
    """Authenticates connections by token, password or link, and opens accounts."""

    def __init__(
        self,
        store: Store,
        signed_in: SignedIn,
        passwords: Passwords,
        new_names: RateLimiter,
        operator_key: str,
        *,
        closed: bool,
        allow_watching: bool,
    ) -> None:
        self.closed = closed
        self._store = store
        self._signed_in = signed_in
        self._passwords = passwords
        self._operator_key_hash = hashed(operator_key)
        self._allow_watching = allow_watching
        self._next_pruning = 0.0
        self._new_names = new_names

    async def identify(self, hello: Hello, client: ClientConnection) -> str | None:
        """Sets who the client is. Returns its token, if the server had to make one."""
        key_hash = hashed(hello.operator_key or "")
        client.operator = secrets.compare_digest(key_hash, self._operator_key_hash)
        token = new_token() if hello.token is None else hello.token
        if hello.login:
            await self._by_password(hello.login, client, checked_hash(token), _label(hello))
        elif hello.link is not None and hello.name is None:
            await self._by_link(hello.link, checked_hash(token), _label(hello))
        elif hello.token is not None and await self._signed_in.admit(client, hashed(token)):
            if hello.name is not None and name_key(hello.name) != client.user:
                raise RequestError(ErrorCode.BAD_TOKEN, f"that token is {client.name}'s")
            return None
        elif hello.name is not None:
            await self._claim(hello.name, hello, client, token)
        elif hello.guest:
            await self._add_guest(client, checked_hash(token), _label(hello))
        elif hello.token is None:
            if not self._allow_watching:
                self._require_open(client)
            return None
        if not await self._signed_in.admit(client, hashed(token)):
            raise RequestError(ErrorCode.BAD_TOKEN, "this server does not know that token")
        return token if hello.token is None else None

    def ration_new_name(self, client: ClientConnection) -> None:
        if not client.operator and not self._new_names[client.address].try_spend():
            raise RequestError(
                ErrorCode.LIMIT, "too many new names from your address; try again later"
            )

    async def _by_password(
        self, login: Login, client: ClientConnection, token_hash: str, label: str
    ) -> None:
        user = await self._store.look_up(users.by_name, login.name) if is_name(login.name) else None
        stored = user.password_hash if user else None
        await self._passwords.check(client, user.name if user else "", stored, login.password)
        assert user is not None
        await self._store.write(tokens.add_after_password, user, token_hash, label)

    async def _by_link(self, secret: str, token_hash: str, label: str) -> None:
        # It is read first, so that a stranger's guesses cause no commits.
        if not (
            await self._store.look_up(links.exists, hashed(secret))
            and await self._store.write(links.sign_in, hashed(secret), token_hash, label)
        ):
            raise links.spent_link()

    async def _claim(self, name: str, hello: Hello, client: ClientConnection, token: str) -> None:
        link = hashed(hello.link) if hello.link is not None and self.closed else None
        if link is None:
            self._require_open(client)
        elif not await self._store.look_up(links.exists, link):
            raise links.spent_link()
        check_name(name)
        if await self._store.look_up(users.by_name, name) is None:
            claim = name, checked_hash(token), _label(hello)
            self.ration_new_name(client)
            if link:
                await self._store.write(links.sign_up, link, *claim)
            else:
                await self._store.write(users.claim, *claim)
        # Another connection with the same token may have got in first.
        if await self._store.look_up(users.token_owner, hashed(token)) != name_key(name):
            remedy = "choose another with --as, or give its --token, or use `plyhall login`"
            if client.operator:
                remedy += (
                    f"; for a new token: plyhall token revoke {name}; plyhall token add {name}"
                )
            raise RequestError(ErrorCode.NAME_TAKEN, f"the name {name} is taken; {remedy}")
        logger.info("%s claimed a name", name)

    async def _add_guest(self, client: ClientConnection, token_hash: str, label: str) -> None:
        self._require_open(client)
        self.ration_new_name(client)
        if time.time() >= self._next_pruning:
            await self._signed_in.uninterrupted(self._prune_guests())
        for length in _GUEST_ID_LENGTHS:
            name = f"Guest-{derive_id('guest', token_hash)[:length]}"
            if await self._store.write(users.claim, name, token_hash, label, guest=True):
                return

    async def _prune_guests(self) -> None:
        """Runs when a guest is added, so it keeps pace with them and needs no timer."""
        self._next_pruning = time.time() + _PRUNING_PERIOD_SECONDS
        made_before = time.time() - _UNUSED_GUEST_SECONDS
        found = await self._store.scan(guests.abandoned, made_before, _MAX_PRUNED_AT_ONCE)
        if found:
            deleted = await self._store.write(guests.delete_abandoned, made_before, found)
            await self._signed_in.refresh(*deleted)
        if len(found) == _MAX_PRUNED_AT_ONCE:
            self._next_pruning = 0.0

    def _require_open(self, client: ClientConnection) -> None:
        if self.closed and not client.operator:
            raise RequestError(ErrorCode.NOT_ALLOWED, _BY_INVITATION)


def _label(hello: Hello) -> str:
    return printable(hello.device)
