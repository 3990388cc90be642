"""Writes a tournament's events to the database, and restores the tournament from them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa

from plyhall_server.common.cpu_quota import Computation, CpuShare
from plyhall_server.common.ids import tournament_id
from plyhall_server.store.formats import reading
from plyhall_server.store.queries import tournaments as queries
from plyhall_server.store.store import Store
from plyhall_server.tournaments.core import events
from plyhall_server.tournaments.core.events import EVENT_FORMAT, Event, decode_event, encode_event
from plyhall_server.tournaments.core.state import Tournament


async def create(store: Store, created: events.Created) -> None:
    """Stores a first event, unless a tournament has that name."""
    key, game = tournament_id(created.name), created.settings.game
    await store.write(queries.create, key, game, EVENT_FORMAT, encode_event(created))


async def append(store: Store, tournament: Tournament, new: Sequence[Event]) -> None:
    """Commits the events that were last applied to `tournament`. It waits out any outage."""
    after = tournament.sequence - len(new)
    columns: dict[str, object] = {}
    for sequence, event in enumerate(new, after + 1):
        if isinstance(event, events.Checkpoint):
            columns["checkpoint"] = sequence
        elif isinstance(event, events.Finished):
            players = sum(entry.is_listed for entry in tournament.entries.values())
            columns |= {"ended": event.at, "players": players, "rounds": tournament.round}
    change = partial(
        queries.append,
        tournament_id=tournament.id,
        after=after,
        event_format=EVENT_FORMAT,
        bodies=list(map(encode_event, new)),
        columns=columns,
    )
    await store.writer.write(change)


async def load(store: Store, key: str, share: CpuShare) -> Tournament | None:
    """Raises `RequestError` if a later version stored any of its events."""
    rows = await store.read(queries.load, key)
    return await share.compute(replay(rows)) if rows else None


def replay(rows: Sequence[sa.Row[Any]]) -> Computation[Tournament]:
    created = _decode(rows[0])
    assert isinstance(created, events.Created)
    tournament = Tournament.begin(created)
    for row in rows[1:]:
        tournament.apply(_decode(row))
        yield
    tournament.sequence = rows[-1].sequence
    return tournament


def _decode(row: sa.Row[Any]) -> Event:
    with reading("this tournament", stored_format=row.format, known_format=EVENT_FORMAT):
        return decode_event(row.body)
