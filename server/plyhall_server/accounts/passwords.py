"""Hashes and checks passwords with Argon2id, off the event loop, and rations the attempts."""

import asyncio
import math
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.peers import Peers

_Result = TypeVar("_Result")

MIN_LENGTH, MAX_LENGTH = 8, 256
# OWASP's minimum for Argon2id. A hash then takes about 20 ms, and a club signs in within seconds.
_PASSES, _KIBIBYTES = 2, 19 * 1024
_MAX_WAITING = 200
# A whole club may share an address, and strangers must not easily lock an owner out of a name.
_ADDRESS_FACTOR, _NAME_FACTOR = 20, 5


class Passwords:
    """Works on one password at a time, which bounds the memory and CPU that strangers can use."""

    def __init__(self, peers: Peers, attempts_per_hour: int) -> None:
        limiter, attempts = peers.rate_limiter, attempts_per_hour
        self._by_address = limiter("passwords by address", attempts * _ADDRESS_FACTOR, 3600)
        self._by_name = limiter("passwords by name", attempts * _NAME_FACTOR, 3600)
        self._by_name_and_address = limiter("passwords", attempts, 3600)
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def hash(self, client: ClientConnection, password: str) -> str:
        _require_privacy(client)
        if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
            raise RequestError(
                ErrorCode.BAD_REQUEST, f"a password has {MIN_LENGTH} to {MAX_LENGTH} characters"
            )
        return await self._run(client, _hash, password)

    async def check(
        self, client: ClientConnection, name: str, stored: str | None, password: str
    ) -> None:
        """Raises `RequestError` unless the password is right. Only wrong ones count for a name."""
        _require_privacy(client)
        user = name_key(name)
        buckets = self._by_name_and_address[f"{user} {client.address}"], self._by_name[user]
        if wait := max(bucket.seconds_until(1) for bucket in buckets):
            raise _too_many(wait)
        # They are spent in advance, or many attempts at once would all pass the check.
        for bucket in buckets:
            bucket.spend()
        is_wrong = False
        try:
            is_wrong = not await self._run(client, _matches, stored, password)
        finally:
            for bucket in () if is_wrong else buckets:
                bucket.spend(-1)
        if is_wrong:
            raise RequestError(
                ErrorCode.BAD_PASSWORD,
                "wrong name or password; if you forgot it, ask an organiser for a sign-in link",
            )

    async def _run(
        self, client: ClientConnection, work: Callable[..., _Result], *args: object
    ) -> _Result:
        if self._waiting >= _MAX_WAITING:
            raise RequestError(ErrorCode.UNAVAILABLE, "too many people are signing in; try again")
        if not (bucket := self._by_address[client.address]).try_spend():
            raise _too_many(bucket.seconds_until(1))
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(work, *args)
        finally:
            self._waiting -= 1


def _require_privacy(client: ClientConnection) -> None:
    if not client.is_private:
        raise RequestError(
            ErrorCode.NOT_ALLOWED,
            "passwords are not taken over a connection without TLS; use a sign-in link",
        )


def _too_many(seconds: float) -> RequestError:
    return RequestError(
        ErrorCode.LIMIT, f"too many password attempts; wait {math.ceil(seconds / 60)} min"
    )


def _normalised(password: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", password)


def _hash(password: str) -> str:
    from argon2 import PasswordHasher

    return PasswordHasher(_PASSES, _KIBIBYTES, parallelism=1).hash(_normalised(password))


def _matches(stored: str | None, password: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import VerifyMismatchError

    try:
        return stored is not None and PasswordHasher().verify(stored, _normalised(password))
    except VerifyMismatchError:
        return False
