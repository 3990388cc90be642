"""Limits how many tables one user may sit at."""

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.peers import Peers
from plyhall_server.live.registry import TableRegistry


class TableQuota:
    """Counts a user's seats on every server. Invitations do not count."""

    def __init__(self, tables: TableRegistry, peers: Peers, limit: int) -> None:
        self._tables = tables
        self._limit = limit
        self._count = peers.procedure("table_count", self._count_here)

    async def check(self, client: ClientConnection) -> None:
        """Refuses one more table. Open or join it before any other `await`."""
        assert client.user is not None
        if client.operator:
            return
        user, limit = client.user, self._limit
        room = limit - sum(await self._count.elsewhere(user))
        at_most = len(self._tables.of_user(user)) + self._tables.opening_count(user)
        if at_most >= room and await self._count_here(user) >= room:
            raise RequestError(
                ErrorCode.LIMIT, f"you have {limit} tables already; finish or abort one"
            )

    async def _count_here(self, user: str) -> int:
        return self._tables.opening_count(user) + sum(
            any(seat.taken and seat.owner == user for seat in live.table.seats)
            for live in self._tables.of_user(user)
        )
