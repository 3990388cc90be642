"""A node's lease: it renews its own, revokes those that have ended, and reads who is left."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Final, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from plyhall_server.store.engine.readers import Readers
from plyhall_server.store.errors import DatabaseUnusable, cause_of
from plyhall_server.store.queries import nodes
from plyhall_server.store.queries.nodes import Member

logger = logging.getLogger(__name__)
_Result = TypeVar("_Result")

_RENEWALS_PER_LEASE: Final = 5
_MISSED_RENEWALS_IN_AN_OUTAGE: Final = 3
_MIN_PAUSE_SECONDS: Final = 0.01
_LEAVE_SECONDS: Final = 2.0


class Lease:
    """It has a thread and a connection to itself, so that no slow write delays a renewal.

    Nothing here is needed for safety, which `fence.py` gives. Its timing decides only how soon a
    failed server's tables move.
    """

    def __init__(self, engine: sa.Engine, node: str, seconds: float) -> None:
        self._engine = engine
        self._node = node
        self._seconds = seconds
        self._thread = Readers(1, "plyhall-lease")
        self._connection: sa.Connection | None = None
        self._renewed_at = self._revokes_from = self._ends_at = time.monotonic()
        self._is_wanted = asyncio.Event()

    @property
    def seconds_left(self) -> float:
        """As far as this server knows. It is below 0 once the others may revoke the lease."""
        return self._ends_at - time.monotonic()

    async def take(self, secret: str) -> None:
        name = nodes.own_name()
        try:
            await self._run(lambda db: nodes.join(db, self._node, name, secret, self._seconds))
        except DBAPIError as error:
            raise DatabaseUnusable(f"cannot join the cluster: {cause_of(error)}") from None
        self._renewed_at = time.monotonic()
        self._ends_at = self._renewed_at + self._seconds
        # The database may only just have come back, and the others try again once in a period.
        self._revokes_from = self._renewed_at + 2 * self._seconds / _RENEWALS_PER_LEASE

    async def keep(
        self, hears_broker: Callable[[], bool], on_members: Callable[[list[Member]], None]
    ) -> None:
        """Returns when the lease has been revoked."""
        period = self._seconds / _RENEWALS_PER_LEASE
        while True:
            self._is_wanted.clear()
            members: list[Member] = []
            with contextlib.suppress(DBAPIError):  # The writer reports an outage.
                members = await self._run(partial(self._renew, hears_broker()))
                if not (own := next((each for each in members if each.id == self._node), None)):
                    return
                self._ends_at = time.monotonic() + own.seconds_left
                on_members(members)
            ending = (each.seconds_left for each in members if each.seconds_left > 0)
            await asyncio.sleep(_MIN_PAUSE_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min([period, *ending])):
                    await self._is_wanted.wait()

    def renew_soon(self) -> None:
        self._is_wanted.set()

    async def give_up(self) -> None:
        """Frees all that the node owns. If the database cannot be reached, the lease runs out."""
        with contextlib.suppress(DBAPIError, TimeoutError):
            async with asyncio.timeout(_LEAVE_SECONDS):
                await self._run(lambda db: nodes.leave(db, self._node))
                await self._thread.run(self._disconnect)

    def close(self) -> None:
        self._thread.close()

    def _renew(self, hears_broker: bool, connection: sa.Connection) -> list[Member]:
        nodes.renew(connection, self._node, self._seconds, hears_broker)
        now, period = time.monotonic(), self._seconds / _RENEWALS_PER_LEASE
        if now - self._renewed_at > _MISSED_RENEWALS_IN_AN_OUTAGE * period:
            # The database itself may have been away, so the others get their chance to renew.
            self._revokes_from = now + self._seconds
        self._renewed_at = now
        members = nodes.members(connection)
        expired = {each.id for each in members if each.seconds_left < 0}
        if expired and self._node not in expired and now >= self._revokes_from:
            for node in nodes.revoke_expired(connection, self._node):
                logger.warning("the lease of server %s has ended, and is revoked", node)
            return nodes.members(connection)
        return members

    async def _run(self, query: Callable[[sa.Connection], _Result]) -> _Result:
        def run() -> _Result:
            try:
                # Without a transaction, a server that freezes here holds no lock.
                self._connection = self._connection or self._engine.connect().execution_options(
                    isolation_level="AUTOCOMMIT"
                )
                return query(self._connection)
            except DBAPIError:
                self._disconnect()
                raise

        return await self._thread.run(run)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.invalidate()
            self._connection.close()
            self._connection = None
