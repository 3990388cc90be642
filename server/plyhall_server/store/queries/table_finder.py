"""Looks tables up by their ids."""

import asyncio
from collections.abc import Callable, Container
from typing import Generic, TypeVar

import sqlalchemy as sa

from plyhall_server.store.store import Store

_Found = TypeVar("_Found", bound=Container[str])
_MAX_IDS_PER_QUERY = 500


class TableFinder(Generic[_Found]):
    """Batches look-ups: all ids asked for while one query runs share the next query."""

    def __init__(self, store: Store, query: Callable[[sa.Connection, list[str]], _Found]) -> None:
        self._store = store
        self._query = query
        self._one_at_a_time = asyncio.Lock()
        self._next: tuple[list[str], asyncio.Task[_Found]] | None = None

    async def exists(self, table_id: str) -> bool:
        return table_id in await self.find(table_id)

    async def find(self, table_id: str) -> _Found:
        """What the query found for a batch that has this id in it."""
        if self._next is None or len(self._next[0]) == _MAX_IDS_PER_QUERY:
            ids: list[str] = []
            self._next = ids, asyncio.create_task(self._look_up(ids))
        ids, query = self._next
        ids.append(table_id)
        return await asyncio.shield(query)

    async def _look_up(self, ids: list[str]) -> _Found:
        async with self._one_at_a_time:
            if self._next and self._next[0] is ids:
                self._next = None
            return await self._store.look_up(self._query, ids)
