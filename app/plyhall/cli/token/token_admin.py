"""Manages tokens through the running server or, with `--db`, directly in its database."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Protocol, TypeVar

from plyhall.embedded.connecting import operator_connection
from plyhall.embedded.discovery import running_server
from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection
from plyhall_protocol.client import replies, requests
from plyhall_protocol.types import Account

_Result = TypeVar("_Result")
_OUTAGE_TIMEOUT_SECONDS = 10


class TokenAdmin(Protocol):
    """The operations on tokens, which the server's `NameList` also provides."""

    async def everyone(self) -> tuple[Account, ...]: ...

    async def add(self, name: str, token: str) -> None: ...

    async def revoke(self, name: str) -> None: ...


def administer(database: str | None, work: Callable[[TokenAdmin], Awaitable[_Result]]) -> _Result:
    """Runs `work`, through the home's server if it has that database, as it can end connections."""

    async def run() -> _Result:
        if database is None or await asyncio.to_thread(_is_served_here, database):
            async with operator_connection(may_start=database is None) as connection:
                return await work(_ThroughServer(connection))
        async with _through_database(database) as accounts:
            return await work(accounts)

    return event_loop.run(run())


class _ThroughServer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def everyone(self) -> tuple[Account, ...]:
        return (await self._connection.request(requests.GetAccounts(), replies.Accounts)).accounts

    async def add(self, name: str, token: str) -> None:
        await self._connection.request(requests.AddToken(name=name, token=token), replies.Done)

    async def revoke(self, name: str) -> None:
        await self._connection.request(requests.RevokeToken(name=name), replies.Done)


def _is_served_here(database: str) -> bool:
    from plyhall_server.store.engine.database import digest
    from plyhall_server.store.errors import DatabaseUnusable

    record = running_server(Home.find())
    try:
        return record is not None and record.database == digest(database)
    except DatabaseUnusable as error:
        raise UserError(str(error)) from None


@contextlib.asynccontextmanager
async def _through_database(database: str) -> AsyncIterator[TokenAdmin]:
    """Opens the database. That is safe beside a server, which reads the token at every hello."""
    from plyhall_server.accounts.name_list import NameList
    from plyhall_server.common.metrics import Metrics
    from plyhall_server.store.engine.database import open_shared
    from plyhall_server.store.errors import DatabaseUnusable
    from plyhall_server.store.store import Store

    try:
        with open_shared(database) as engine:
            # The writer waits out an outage of any length, which suits a server but not a command.
            async with contextlib.AsyncExitStack() as cleanup, asyncio.timeout(None) as outage:
                store = Store(engine, Metrics())
                cleanup.push_async_callback(store.close)
                clock = asyncio.get_running_loop().time
                store.writer.health_listeners.append(
                    lambda is_up: outage.reschedule(
                        None if is_up else clock() + _OUTAGE_TIMEOUT_SECONDS
                    )
                )
                yield NameList(store)
    except DatabaseUnusable as error:
        raise UserError(str(error)) from None
    except TimeoutError:
        raise UserError("the database does not take writes; check --db") from None
