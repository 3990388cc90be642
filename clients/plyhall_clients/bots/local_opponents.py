"""The programs that a person starts to play against, as with `--vs uci:stockfish`."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from plyhall_clients.bots.driver import play_seat
from plyhall_clients.bots.seating import OnForfeit
from plyhall_clients.errors import UserError
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.players.engine_pool import EnginePool
from plyhall_protocol.errors import RequestError


class LocalOpponents:
    """Plays the local seats at a person's table."""

    def __init__(self, pool: EnginePool, on_forfeit: OnForfeit) -> None:
        self._pool = pool
        self._on_forfeit = on_forfeit

    @contextlib.asynccontextmanager
    async def seated_at(self, table: RemoteTable) -> AsyncIterator[None]:
        """Plays the table's local seats for as long as the block lasts."""
        seats = {
            index: seat.name or ""
            for index, seat in enumerate(table.info.seats)
            if seat.kind == "local" and not table.is_over and not table.info.match
        }
        if missing := [name for name in seats.values() if name not in self._pool]:
            raise UserError(
                f"this game is against your own program {missing[0]}; "
                f"start it again with: plyhall join {table.id} --vs PLAYER"
            )
        tasks = [asyncio.create_task(self._play(table, *seat)) for seat in seats.items()]
        try:
            yield
        finally:
            if not table.is_over:
                for task in tasks:
                    task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _play(self, table: RemoteTable, seat: int, name: str) -> None:
        # The person's own seat shares the connection, and reports its failure.
        with contextlib.suppress(RequestError, UserError):
            async with self._pool.acquire(name) as player:
                await play_seat(table.connection, table.info, seat, player, self._on_forfeit)
