"""Manages tokens through the running server or, with `--db`, directly in its database."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Protocol

from plyhall.embedded.connecting import operator_connection
from plyhall.embedded.discovery import running_server
from plyhall.runtime.data_dir import Home
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection
from plyhall_protocol.client import replies, requests
from plyhall_protocol.tokens import new_token
from plyhall_protocol.types import Account

_OUTAGE_TIMEOUT_SECONDS = 10


class TokenAdmin(Protocol):
    """The operations on tokens, which the server's `Accounts` also provides."""

    async def everyone(self) -> tuple[Account, ...]: ...

    async def add(self, name: str, token: str) -> None: ...

    async def revoke(self, name: str) -> None: ...


@contextlib.asynccontextmanager
async def open_token_admin(database: str | None) -> AsyncIterator[TokenAdmin]:
    """Uses the home's server if it has that database, since it can also end connections."""
    if database is None or await asyncio.to_thread(_is_served_here, database):
        async with operator_connection(may_start=database is None) as connection:
            yield _ThroughServer(connection)
    else:
        async with _through_database(database) as accounts:
            yield accounts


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
    from plyhall_server.accounts import Accounts
    from plyhall_server.common.limits import ServerLimits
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
                yield Accounts(store, ServerLimits(), new_token(), closed=False)
    except DatabaseUnusable as error:
        raise UserError(str(error)) from None
    except TimeoutError:
        raise UserError("the database does not take writes; check --db") from None
