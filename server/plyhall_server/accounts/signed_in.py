"""Keeps each connection in step with what the database says of its account."""

import asyncio
import contextlib
import math
from collections.abc import Coroutine, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from plyhall_protocol.client.conduct import Sanction
from plyhall_protocol.client.replies import Error
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.peers import Peers
from plyhall_server.live.presence import Presence
from plyhall_server.store.queries import tokens
from plyhall_server.store.queries.tokens import Holder
from plyhall_server.store.store import Store

_Result = TypeVar("_Result")

_REVOKED = Error(code=ErrorCode.BAD_TOKEN, message="your token has been revoked")


class SignedIn:
    """The database decides who may do what. A connection has a copy, so that play reads nothing."""

    def __init__(self, store: Store, presence: Presence, peers: Peers) -> None:
        self._store = store
        self._presence = presence
        self._refresh = peers.procedure("refresh", self._refresh_for_peer, waits=True)
        self._admitting: dict[ClientConnection, set[str]] = {}
        """The users who have changed since each new connection's token began to be read."""
        self._refreshing = asyncio.Lock()
        self._changes: set[asyncio.Task[Any]] = set()

    async def admit(self, client: ClientConnection, token_hash: str) -> bool:
        """Gives a new connection its token's account, if there is one. Refuses a banned player."""
        try:
            while True:
                changed = self._admitting[client] = set()
                holder = await self._store.look_up(tokens.holder, token_hash)
                if holder is None or holder.user.key not in changed:
                    break
        finally:
            del self._admitting[client]
        if holder is None:
            return False
        if ban := holder.sanctions.get("ban"):
            raise RequestError(ErrorCode.BANNED, sanction_text(ban))
        client.name, client.user, client.token_hash = holder.user.name, holder.user.key, token_hash
        _copy(holder, client)
        return True

    async def refresh(self, *users: str, keep: ClientConnection | None = None) -> None:
        """Follows a committed change. It closes the connections that must go, except `keep`."""
        await self._refresh_here(users, keep)
        await self._refresh.elsewhere(users)

    async def _refresh_for_peer(self, users: Sequence[str]) -> None:
        while True:
            with contextlib.suppress(RequestError):  # An outage must not keep anyone signed in.
                return await self._refresh_here(users, None)

    async def _refresh_here(self, users: Sequence[str], keep: ClientConnection | None) -> None:
        for changed in self._admitting.values():
            changed.update(users)
        async with self._refreshing:
            for user in users:
                clients = self._presence.clients_by_user.get(user, set()) & self._presence.clients
                for token_hash in {client.token_hash for client in clients}:
                    holder = await self._store.read(tokens.holder, token_hash)
                    for client in clients:
                        if client.token_hash == token_hash and client.is_open:
                            self._apply(holder, client, may_close=client is not keep)

    async def uninterrupted(self, change: Coroutine[Any, Any, _Result]) -> _Result:
        """Awaits a commit and what must follow it, which go on even if the sender disconnects."""
        task = asyncio.create_task(change)
        self._changes.add(task)
        task.add_done_callback(self._forget)
        return await asyncio.shield(task)

    def close(self, client: ClientConnection, error: Error | None = None) -> None:
        if error:
            client.send(error)
        self._presence.disconnect(client)
        client.close()

    def stop(self) -> None:
        for task in self._changes:
            task.cancel()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._changes.discard(task)
        with contextlib.suppress(asyncio.CancelledError, RequestError):
            task.result()

    def _apply(self, holder: Holder | None, client: ClientConnection, *, may_close: bool) -> None:
        if holder and (ban := holder.sanctions.get("ban")):
            self.close(client, Error(code=ErrorCode.BANNED, message=sanction_text(ban)))
        elif holder and holder.user.key == client.user:
            _copy(holder, client)
            self._presence.note_change(client)
        elif may_close:
            # A guest who has registered keeps the token, and connects again under the new name.
            self.close(client, None if holder else _REVOKED)


def sanction_text(sanction: Sanction) -> str:
    text = "you are banned from this server" if sanction.kind == "ban" else "you may not chat"
    if sanction.until:
        text += f" until {datetime.fromtimestamp(sanction.until, UTC):%Y-%m-%d %H:%M} UTC"
    return f"{text}: {sanction.reason}" if sanction.reason else text


def _copy(holder: Holder, client: ClientConnection) -> None:
    user, silence = holder.user, holder.sanctions.get("silence")
    client.display_name, client.guest = user.display_name, user.guest
    client.has_api_token = holder.api
    client.organiser = user.organiser and not holder.api
    client.blocked, client.ignored = holder.blocked, holder.ignored
    client.silence = (silence.until or math.inf, sanction_text(silence)) if silence else None
