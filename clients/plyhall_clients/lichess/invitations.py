"""The seats that are kept for a player, by a challenge or a match, told as challenges."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from typing import Any

from plyhall_clients.lichess import serializers
from plyhall_clients.lichess.mapping import CHESS, Json
from plyhall_clients.lichess.user_cache import Directory
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Invitation
from plyhall_protocol.errors import ErrorCode, RequestError


class Invitations:
    """Each one's table is watched, since only that tells when it is withdrawn."""

    def __init__(
        self,
        connection: Connection,
        directory: Directory,
        tell: Callable[[Json], None],
        spawn: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]],
    ) -> None:
        self.is_open = False
        """Whether an event stream is there to hear of them."""
        self.site = (connection.welcome.address or connection.endpoint.url).replace("ws", "http", 1)
        self._connection = connection
        self._directory = directory
        self._tell = tell
        self._spawn = spawn
        self._standing: dict[str, Invitation] = {}
        self._watchers: dict[str, asyncio.Task[None]] = {}

    def challenges(self) -> list[Json]:
        standing = self._standing.values()
        return [self._challenge(each) for each in standing if each.info.game == CHESS]

    def open(self) -> None:
        self.is_open = True
        for invitation in self._standing.values():
            self._present(invitation)

    def receive(self, invitation: Invitation, *, quietly: bool = False) -> None:
        table = invitation.info.table
        if not invitation.local and table not in self._watchers:
            self._watchers[table] = self._spawn(self._follow(invitation, quietly=quietly))

    async def forget(self, table: str) -> Invitation | None:
        """To be done before taking the seat: to stop watching afterwards would vacate it."""
        invitation = self._standing.get(table)
        if watcher := self._watchers.pop(table, None):
            watcher.cancel()
            await asyncio.wait([watcher])
            self._connection.send(requests.Leave(table=table))  # Its watch may be unanswered.
        return invitation

    async def _follow(self, invitation: Invitation, *, quietly: bool) -> None:
        table_id = invitation.info.table
        try:
            await self._directory.refresh(self._connection)
            table = await RemoteTable.open(self._connection, requests.Watch(table=table_id))
            with contextlib.closing(table):
                await self._watch(invitation, table, quietly=quietly)
        except RequestError as refusal:
            if refusal.code == ErrorCode.LIMIT:
                self._decline(invitation)
        finally:
            self._standing.pop(table_id, None)
            self._watchers.pop(table_id, None)

    async def _watch(self, invitation: Invitation, table: RemoteTable, *, quietly: bool) -> None:
        async for _ in table:
            if table.info.seats[invitation.seat].taken:
                return
            if result := table.state.result:
                was_told = table.id in self._standing and invitation.info.game == CHESS
                if was_told and (result.reason, result.by) != ("declined", (invitation.seat,)):
                    challenge = self._challenge(invitation) | {"status": "canceled"}
                    self._tell({"type": "challengeCanceled", "challenge": challenge})
                return
            if table.id not in self._standing:
                self._standing[table.id] = invitation
                if not quietly:
                    self._present(invitation)

    def _present(self, invitation: Invitation) -> None:
        if invitation.info.game == CHESS:
            self._tell({"type": "challenge", "challenge": self._challenge(invitation)})
        elif self.is_open:
            self._decline(invitation)

    def _decline(self, invitation: Invitation) -> None:
        refusal = requests.Abort(table=invitation.info.table, seat=invitation.seat)
        self._connection.ask(refusal, lambda _: None)

    def _challenge(self, invitation: Invitation) -> Json:
        shape = serializers.challenge(
            invitation.info, 1 - invitation.seat, self._directory, self.site
        )
        return shape | {"direction": "in"}
