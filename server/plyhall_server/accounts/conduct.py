"""Imposes and lifts silences and bans."""

import logging
from collections.abc import Callable

from plyhall_protocol.client.conduct import Sanction
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.accounts.signed_in import SignedIn
from plyhall_server.common.peers import Peers
from plyhall_server.live.registry import TableRegistry
from plyhall_server.store.queries import conduct
from plyhall_server.store.store import Store
from plyhall_server.table.commands import Abandon

logger = logging.getLogger(__name__)


class Conduct:
    """Stores a sanction, and then applies it to the player's connections and games."""

    def __init__(
        self, store: Store, signed_in: SignedIn, tables: TableRegistry, peers: Peers
    ) -> None:
        self.ban_listeners: list[Callable[[str], None]] = []
        """Each is given a banned user's key, before that user's games are ended."""
        self._store = store
        self._signed_in = signed_in
        self._tables = tables
        self._remove = peers.procedure("ban", self._remove_here, waits=True)

    async def impose(self, sanction: Sanction) -> None:
        await self._signed_in.uninterrupted(self._impose(sanction))

    async def lift(self, name: str, kind: str) -> None:
        await self._signed_in.uninterrupted(self._lift(name, kind))

    async def _impose(self, sanction: Sanction) -> None:
        user = name_key(sanction.name)
        await self._store.write(conduct.impose, sanction)
        logger.info("%s gave %s a %s", sanction.by, sanction.name, sanction.kind)
        await self._signed_in.refresh(user)
        if sanction.kind == "ban":
            await self._remove.everywhere(user)

    async def _remove_here(self, user: str) -> None:
        for listener in self.ban_listeners:
            listener(user)
        for live in list(self._tables.of_user(user)):
            for seat in live.table.seats_of(user):
                live.submit(Abandon(seat, "ban"))

    async def _lift(self, name: str, kind: str) -> None:
        if kind not in await self._store.look_up(conduct.sanctions_of, name_key(name)):
            raise RequestError(ErrorCode.NOT_FOUND, f"{name} has no {kind} to lift")
        await self._store.write(conduct.lift, name_key(name), kind)
        logger.info("the %s of %s was lifted", kind, name)
        await self._signed_in.refresh(name_key(name))
