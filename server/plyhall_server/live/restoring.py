"""Reads the unfinished tables that a server finds when it starts, or takes over from another."""

import logging
import time
from collections.abc import Collection
from dataclasses import dataclass

from plyhall_server.live.loader import unloaded_table
from plyhall_server.store.queries import outlines, uptimes
from plyhall_server.store.store import Store
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Unfinished:
    """A table without its log, and the times since its last event that `FlagTimer` needs."""

    table: Table
    is_urgent: bool
    """Whether it is in a match or has a running clock, and so cannot wait to be asked for."""
    idle_seconds: float
    served_seconds: float


async def read_unfinished(store: Store, keys: Collection[str] | None = None) -> list[Unfinished]:
    """All of them, or those that the claims with these keys cover."""
    found, unreadable = await store.read(outlines.unfinished, keys)
    oldest = min((outline.last_stored for outline in found), default=time.time())
    served = await store.read(uptimes.since, oldest)
    for table_id, refusal in unreadable.items():
        log_unrestorable(table_id, refusal)
    restored = []
    for outline in found:
        try:
            table = unloaded_table(outline)
        except Exception as error:
            log_unrestorable(outline.table_id, error)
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
    return restored


def log_unrestorable(table_id: str, cause: Exception) -> None:
    """Its log stays as it is, for a server that has the game or the right rules."""
    logger.error("cannot restore table %s: %s", table_id, cause)
