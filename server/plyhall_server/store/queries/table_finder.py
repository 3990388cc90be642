"""Looks up whether tables are stored."""

import asyncio

from plyhall_server.store.queries import tables
from plyhall_server.store.store import Store

_MAX_IDS_PER_QUERY = 500


class TableFinder:
    """Batches look-ups: all ids asked for while one query runs share the next query."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._one_at_a_time = asyncio.Lock()
        self._next: tuple[list[str], asyncio.Task[set[str]]] | None = None

    async def exists(self, table_id: str) -> bool:
        if self._next is None or len(self._next[0]) == _MAX_IDS_PER_QUERY:
            ids: list[str] = []
            self._next = ids, asyncio.create_task(self._look_up(ids))
        ids, query = self._next
        ids.append(table_id)
        return table_id in await asyncio.shield(query)

    async def _look_up(self, ids: list[str]) -> set[str]:
        async with self._one_at_a_time:
            if self._next and self._next[0] is ids:
                self._next = None
            return await self._store.look_up(tables.stored_among, ids)
