"""Presents the seats reserved for a user, by a challenge or a match, as Lichess challenges."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from typing import Any

from plyhall_clients.lichess.translation import serializers
from plyhall_clients.lichess.translation.mapping import GAMES, Json
from plyhall_clients.lichess.translation.user_cache import UserCache
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Invitation
from plyhall_protocol.errors import ErrorCode, RequestError


def site_of(connection: Connection) -> str:
    """The address of the server's page."""
    address = connection.welcome.address or connection.endpoint.url
    return (connection.welcome.web_url or address.replace("ws", "http", 1)).rstrip("/")


class Invitations:
    """A user's pending invitations. Each table is watched, to learn if it is withdrawn."""

    def __init__(
        self,
        connection: Connection,
        users: UserCache,
        send_event: Callable[[Json], None],
        spawn: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]],
    ) -> None:
        self.is_open = False
        """Whether the user has an event stream open."""
        self.site = site_of(connection)
        self._connection = connection
        self._users = users
        self._send_event = send_event
        self._spawn = spawn
        self._pending: dict[str, Invitation] = {}
        self._watchers: dict[str, asyncio.Task[None]] = {}

    def challenges(self) -> list[Json]:
        pending = self._pending.values()
        return [self._challenge(each) for each in pending if each.info.game in GAMES]

    def open(self) -> None:
        self.is_open = True
        for invitation in self._pending.values():
            self._present(invitation)

    def receive(self, invitation: Invitation, *, quietly: bool = False) -> None:
        table = invitation.info.table
        if not invitation.local and table not in self._watchers:
            self._watchers[table] = self._spawn(self._follow(invitation, quietly=quietly))

    async def forget(self, table: str) -> Invitation | None:
        """Stops watching a table. Call it before taking the seat, which leaving would vacate."""
        invitation = self._pending.get(table)
        if watcher := self._watchers.pop(table, None):
            watcher.cancel()
            await asyncio.wait([watcher])
            self._connection.send(requests.Leave(table=table))  # Its watch may be unanswered.
        return invitation

    async def _follow(self, invitation: Invitation, *, quietly: bool) -> None:
        table_id = invitation.info.table
        try:
            await self._users.refresh_seats(self._connection, invitation.info)
            table = await RemoteTable.open(self._connection, requests.Watch(table=table_id))
            with contextlib.closing(table):
                await self._watch(invitation, table, quietly=quietly)
        except RequestError as error:
            if error.code == ErrorCode.LIMIT:
                self._decline(invitation)
        finally:
            self._pending.pop(table_id, None)
            self._watchers.pop(table_id, None)

    async def _watch(self, invitation: Invitation, table: RemoteTable, *, quietly: bool) -> None:
        async for _ in table:
            if table.info.seats[invitation.seat].taken:
                return
            if result := table.state.result:
                was_sent = table.id in self._pending and invitation.info.game in GAMES
                if was_sent and (result.reason, result.by) != ("declined", (invitation.seat,)):
                    challenge = self._challenge(invitation) | {"status": "canceled"}
                    self._send_event({"type": "challengeCanceled", "challenge": challenge})
                return
            if table.id not in self._pending:
                self._pending[table.id] = invitation
                if not quietly:
                    self._present(invitation)

    def _present(self, invitation: Invitation) -> None:
        if invitation.info.game in GAMES:
            self._send_event({"type": "challenge", "challenge": self._challenge(invitation)})
        elif self.is_open:
            self._decline(invitation)

    def _decline(self, invitation: Invitation) -> None:
        request = requests.Abort(table=invitation.info.table, seat=invitation.seat)
        self._connection.ask(request, lambda _: None)

    def _challenge(self, invitation: Invitation) -> Json:
        challenge = serializers.challenge(
            invitation.info, 1 - invitation.seat, self._users, self.site
        )
        return challenge | {"direction": "in"}
