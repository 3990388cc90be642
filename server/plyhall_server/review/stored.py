"""Computes each table's review once, a part for each request, and keeps it in the database."""

import asyncio
import contextlib
from weakref import WeakValueDictionary

import sqlalchemy as sa

from plyhall_protocol.client.reviews import ReviewedMove, SeatSummary
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.review.accuracy import seat_summary
from plyhall_server.review.betting import BettingJudge, as_seen_by
from plyhall_server.review.judge import Judge
from plyhall_server.review.positions import FinishedGame
from plyhall_server.store.queries import reviews
from plyhall_server.store.store import Store
from plyhall_server.table.state import Table

_MOVES_PER_COMMIT = 4
_MAX_MOVES_PER_PART = 100


class StoredReviews:
    """The reviews of a server's tables. No search is made but for a client that is waiting."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(
        self, table: Table, after: int, share: CpuShare, count: int = _MAX_MOVES_PER_PART
    ) -> list[ReviewedMove]:
        """The moves from number `after + 1` on that have been reviewed already."""
        return await self._store.read(share.timed(reviews.load), table.id, after, count)

    async def next_part(
        self, table: Table, after: int, judge: Judge | BettingJudge, share: CpuShare
    ) -> list[ReviewedMove]:
        """Like `load`, but reviews the next few moves first if that would give none."""
        if part := await self.load(table, after, share):
            return part
        previous = await self.load(table, after - 1, share, count=1) if after else []
        if after and not previous:
            raise RequestError(ErrorCode.BAD_REQUEST, f"the review has not reached move {after}")
        if after == len(table.plies):
            return []
        async with self._locks.setdefault(table.id, asyncio.Lock()):
            if part := await self.load(table, after, share):
                return part
            async with contextlib.aclosing(judge.review(after, *previous)) as moves:
                async for move in moves:
                    part.append(move)
                    # Most moves of poker are the dealer's, and need no search.
                    judged = sum(bool(each.best) or isinstance(judge, Judge) for each in part)
                    if judged == _MOVES_PER_COMMIT or len(part) == _MAX_MOVES_PER_PART:
                        break
            await self._store.write(reviews.add, table.id, after, part)
        return await self.load(table, after, share)  # Another server's rows may have come first.

    async def summary(
        self, table: Table, share: CpuShare, viewer: int | None
    ) -> tuple[SeatSummary, ...]:
        def summarise(connection: sa.Connection) -> tuple[SeatSummary, ...]:
            moves = reviews.load(connection, table.id, 0, len(table.plies))
            moves = as_seen_by(viewer, FinishedGame.of_table(table), moves)
            return tuple(seat_summary(moves, seat) for seat in range(len(table.seats)))

        async with share.reading():
            return await self._store.read(share.timed(summarise))
