"""Reads the unfinished tables that a server finds when it starts, or takes over from another."""

import logging
import time
from collections.abc import Collection
from dataclasses import dataclass

from plyhall_protocol.errors import RequestError
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.isolation.game import IsolatedGame
from plyhall_server.live.loader import replay_log, unloaded_table
from plyhall_server.store.queries import outlines, tables, uptimes
from plyhall_server.store.store import Store
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_LOGS_PER_QUERY = 50


@dataclass(eq=False)
class Unfinished:
    """A table, perhaps without its log, and the times that `FlagTimer.note_restart` needs."""

    table: Table
    is_urgent: bool
    """Whether it is in a match or has a running clock, and so cannot wait to be asked for."""
    idle_seconds: float
    served_seconds: float


async def read_unfinished(
    store: Store, share: CpuShare, keys: Collection[str] | None
) -> list[Unfinished]:
    """All, or those of the claims with these keys. Urgent built-in games are replayed."""
    found, unreadable = await store.read(outlines.unfinished, keys)
    oldest = min((outline.last_stored for outline in found), default=time.time())
    served = await store.read(uptimes.since, oldest)
    for table_id, refusal in unreadable.items():
        _log_unrestorable(table_id, refusal)
    restored = []
    for outline in found:
        try:
            table = unloaded_table(outline)
        except Exception as error:
            _log_unrestorable(outline.table_id, error)
            continue
        is_urgent = bool(table.setup.match) or (
            table.status == "playing"
            and bool(table.setup.clock)
            and not table.allows_absence
            and (outline.plies > 0 or not table.is_solo)
        )
        last = outline.last_stored
        served_seconds = uptimes.seconds_after(served, last) if table.allows_absence else 0
        restored.append(Unfinished(table, is_urgent, time.time() - last, served_seconds))
    urgent = [e for e in restored if e.is_urgent and not isinstance(e.table.game, IsolatedGame)]
    failed = await _replay(store, share, urgent)
    return [each for each in restored if each not in failed]


async def _replay(store: Store, share: CpuShare, wanted: list[Unfinished]) -> set[Unfinished]:
    """Gives each its whole table, and returns those for which that failed."""
    failed = set()
    for first in range(0, len(wanted), _LOGS_PER_QUERY):
        batch = wanted[first : first + _LOGS_PER_QUERY]
        logs = await store.read(tables.load_unfinished, [each.table.id for each in batch])
        for each in batch:
            try:
                if isinstance(log := logs[each.table.id], RequestError):
                    raise log
                each.table = (await replay_log(log, share)).table
            except Exception as error:
                _log_unrestorable(each.table.id, error)
                failed.add(each)
    return failed


def _log_unrestorable(table_id: str, cause: Exception) -> None:
    """Its log stays as it is, for a server that has the game or the right rules."""
    logger.error("cannot restore table %s: %s", table_id, cause)
