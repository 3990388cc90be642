"""Stores and loads tables: their event logs, and the rows that index them."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import ai_name, name_key
from plyhall_server.store.engine.committer import Change
from plyhall_server.store.engine.fence import ScopedChange
from plyhall_server.store.engine.rows import Kind, Row
from plyhall_server.store.formats import reading
from plyhall_server.store.queries import claims, listings, ratings, storage
from plyhall_server.store.queries.game_filter import GameFilter, game_name
from plyhall_server.store.queries.listings import Listing
from plyhall_server.store.schema import PRIVATE, PUBLIC, events, match_reports, seats, tables, users
from plyhall_server.table.ai_options import is_customised
from plyhall_server.table.events import (
    EVENT_FORMAT,
    Ended,
    Event,
    Moved,
    Seat,
    SeatTaken,
    SeatVacated,
    TableCreated,
    decode_event,
    encode_event,
)
from plyhall_server.table.state import Table

_LOGS_PER_PAGE = 20
_SELECT_LOG = (
    sa.select(events.c.format, events.c.stored, events.c.body)
    .where(events.c.table_id == sa.bindparam("table"))
    .order_by(events.c.sequence)
)
_SELECT_LOGS = (
    events.select().where(events.c.table_id.in_(sa.bindparam("ids"))).order_by(events.c.sequence)
)
_SELECT_IDS = sa.select(tables.c.id).where(tables.c.id.in_(sa.bindparam("ids")))
_SELECT_ENDS = _SELECT_LOG.where(events.c.sequence.in_([sa.literal(1), sa.bindparam("last")]))
_SELECT_SEATS = (
    sa.select(seats, users.c.display_name)
    .outerjoin(users, (users.c.key == seats.c.owner) & (users.c.name == seats.c.name))
    .where(seats.c.table_id.in_(sa.bindparam("ids")))
    .order_by(seats.c.seat)
)
_UPDATE_SEAT = seats.update().where(
    seats.c.table_id == sa.bindparam("table"), seats.c.seat == sa.bindparam("index")
)
_END_TABLE = tables.update().where(tables.c.id == sa.bindparam("table"), tables.c.ended.is_(None))
_UPDATE_SEATS = seats.update().where(seats.c.table_id == sa.bindparam("table"))
_COUNT_RESULT = (
    match_reports.update()
    .where(match_reports.c.match_id == sa.bindparam("match"))
    .values(results=match_reports.c.results + 1)
)


@dataclass
class StoredLog:
    """A table's whole event log."""

    table_id: str
    setup: TableCreated
    events: list[Event]
    last_stored: float
    rating_changes: tuple[float, ...] | None


@dataclass
class TableHeader:
    """A table without its moves."""

    table_id: str
    setup: TableCreated
    seats: list[Seat]
    plies: int
    ending: Ended | None
    rating_changes: tuple[float, ...] | None


def opening_write(table: Table) -> tuple[Change | None, list[Row]]:
    """The write that stores a new table, with all its events so far."""
    setup = table.setup
    match = (setup.match.match, setup.match.game_number) if setup.match else (None, None)
    listed = setup.created, setup.game, game_name(setup.game), PRIVATE if setup.private else PUBLIC
    claim = claims.shared_key(setup)
    rows: list[Row] = [(Kind.TABLE, (table.id, setup.private, *match, claim, *listed))]
    for index, seat in enumerate(setup.seats):
        player = seat.owner if seat.taken else None
        rows.append((Kind.SEAT, (table.id, index, seat.name, seat.owner, player, *listed)))
    rows += _event_rows(table.id, 0, [entry.event for entry in table.log])
    return _ending_change(table, table.ending, table.sequence, 0) if table.ending else None, rows


def events_write(table: Table, new: Sequence[Event]) -> tuple[Change | None, list[Row]]:
    """The write for events about to be applied. If they end a game, it returns rating changes."""
    rows = _event_rows(table.id, table.sequence, new)
    match new[-1]:
        case Moved():
            pass
        case SeatTaken(seat=index, name=name):
            rows.append((Kind.OCCUPANT, (table.id, index, name, name_key(name))))
        case SeatVacated(seat=index):
            rows.append((Kind.OCCUPANT, (table.id, index, None, None)))
        case Ended() as ending:
            moves = sum(isinstance(event, Moved) for event in new)
            return _ending_change(table, ending, table.sequence + len(new), moves), rows
    return None, rows


def load(connection: sa.Connection, table_id: str) -> StoredLog | None:
    rows = connection.execute(_SELECT_LOG, {"table": table_id}).all()
    if not rows:
        return None
    log = decode_rows(table_id, rows)
    setup = log[0]
    assert isinstance(setup, TableCreated)
    changes = _rating_changes(connection, table_id) if setup.rated else None
    return StoredLog(table_id, setup, log, rows[-1].stored, changes)


def load_unfinished(
    connection: sa.Connection, table_ids: Sequence[str]
) -> dict[str, StoredLog | RequestError]:
    """Many logs in one query. One that a later version stored gives its error instead."""
    rows_by_table = defaultdict(list)
    for row in connection.execute(_SELECT_LOGS, {"ids": table_ids}).all():
        rows_by_table[row.table_id].append(row)
    logs: dict[str, StoredLog | RequestError] = {}
    for table_id, rows in rows_by_table.items():
        try:
            log = decode_rows(table_id, rows)
        except RequestError as error:
            logs[table_id] = error
        else:
            assert isinstance(log[0], TableCreated)
            logs[table_id] = StoredLog(table_id, log[0], log, rows[-1].stored, None)
    return logs


def decode_rows(table_id: str, rows: Sequence[sa.Row[*tuple[Any, ...]]]) -> list[Event]:
    """Decodes events. Raises `RequestError` if a later version stored any of them."""
    latest = max(row.format for row in rows)
    with reading(f"table {table_id}", stored_format=latest, known_format=EVENT_FORMAT):
        return [decode_event(row.body) for row in rows]


def stored_among(connection: sa.Connection, table_ids: Sequence[str]) -> set[str]:
    return set(connection.scalars(_SELECT_IDS, {"ids": table_ids}))


def page(
    connection: sa.Connection,
    *,
    viewer: str | None,
    player: str | None,
    game: GameFilter | None,
    offset: int,
    count: int,
    finished: bool = False,
) -> list[TableHeader]:
    """One page of table headers, newest first."""
    rows = listings.newest(
        connection, Listing(viewer, player, game), offset, count, finished=finished
    )
    return _headers(connection, rows)


def latest_against_ai(
    connection: sa.Connection,
    player: str,
    game: str,
    count: int,
    is_wanted: Callable[[TableHeader], bool],
) -> list[TableHeader]:
    """The newest wanted games that a player has finished with the AI at this very variant.

    Those that began with given moves, as the games of most matches do, are left out.
    """
    listing = Listing(player, player, GameFilter(game, any_options=False))
    rows = listings.newest_against_ai(connection, listing)
    played = (row for row in rows if not _has_given_moves(connection, row.id))
    headers = (_headers(connection, [row])[0] for row in played)
    return list(islice(filter(is_wanted, headers), count))


def _has_given_moves(connection: sa.Connection, table_id: str) -> bool:
    first_rows = connection.execute(_SELECT_ENDS, {"table": table_id, "last": 2}).all()
    return any(isinstance(each, Moved) and each.book for each in decode_rows(table_id, first_rows))


def _headers(connection: sa.Connection, rows: Sequence[sa.Row[Any]]) -> list[TableHeader]:
    ids = [row.id for row in rows]
    seats_by_table = defaultdict(list)
    for seat in connection.execute(_SELECT_SEATS, {"ids": ids}).all():
        seats_by_table[seat.table_id].append(seat)
    return [_header(connection, row, seats_by_table[row.id]) for row in rows]


def finished_logs(
    connection: sa.Connection,
    *,
    viewer: str | None,
    player: str | None,
    game: GameFilter | None,
    match: str | None,
    after: tuple[float, str] | None,
    entrant: str | None = None,
) -> tuple[list[StoredLog], tuple[float, str] | None]:
    """Some games with a result, oldest first, and the `after` that gives the next few."""
    listing = Listing(viewer, player, game, match, entrant)
    rows = listings.finished_after(connection, listing, after, _LOGS_PER_PAGE)
    logs = [log for row in rows if (log := load(connection, row.id))]
    return logs, (rows[-1].created, rows[-1].id) if len(rows) == _LOGS_PER_PAGE else None


def _header(
    connection: sa.Connection, row: sa.Row[Any], seat_rows: Sequence[sa.Row[Any]]
) -> TableHeader:
    ends = connection.execute(_SELECT_ENDS, {"table": row.id, "last": row.last_sequence or 1})
    setup, *rest = decode_rows(row.id, ends.all())
    assert isinstance(setup, TableCreated)
    occupants = [
        replace(
            seat,
            name=stored.name,
            taken=seat.kind != "user" or stored.player is not None,
            display_name=stored.display_name,
        )
        for seat, stored in zip(setup.seats, seat_rows, strict=True)
    ]
    ending = next((event for event in rest if isinstance(event, Ended)), None)
    changes = tuple(stored.rating_change for stored in seat_rows)
    return TableHeader(
        row.id, setup, occupants, row.plies or 0, ending, None if None in changes else changes
    )


def _event_rows(table_id: str, after: int, new: Sequence[Event]) -> list[Row]:
    now = time.time()
    return [
        (Kind.EVENT, (table_id, sequence, EVENT_FORMAT, now, encode_event(event)))
        for sequence, event in enumerate(new, start=after + 1)
    ]


def _ending_change(table: Table, ending: Ended, last_sequence: int, new_moves: int) -> Change:
    table_id, setup, scores = table.id, table.setup, ending.scores
    names = [_rated_name(setup, seat) for seat in table.seats]
    row = {
        "table": table_id,
        "ended": time.time(),
        "last_sequence": last_sequence,
        "plies": len(table.plies) + new_moves,
        "aborted": scores is None,
    }
    never_began = scores is None and not row["plies"]
    is_unlisted = never_began or not all(seat.taken for seat in table.seats)
    if is_unlisted:
        row["visibility"] = None

    def change(connection: sa.Connection) -> tuple[float, ...] | None:
        # Only the first run finds the table unended, so a retried commit rates nothing twice.
        first_time = connection.execute(_END_TABLE, row).rowcount > 0
        if first_time:
            storage.charge_table(connection, setup.creator, table_id)
            if is_unlisted:
                connection.execute(_UPDATE_SEATS, {"table": table_id, "visibility": None})
            if setup.match and scores is not None:
                connection.execute(_COUNT_RESULT, {"match": setup.match.match})
        if not (setup.rated and scores and any(scores)):
            return None
        if first_time:
            for index, gain in enumerate(ratings.rate_game(connection, setup.game, names, scores)):
                seat = {"table": table_id, "index": index, "rating_change": gain}
                connection.execute(_UPDATE_SEAT, seat)
        return _rating_changes(connection, table_id)

    return ScopedChange(change, [*map(name_key, names if setup.rated else ()), setup.creator])


def _rated_name(setup: TableCreated, seat: Seat) -> str:
    """The name that a seat is rated under. A runner's own players cannot borrow another's."""
    if seat.local or is_customised(seat):
        return f"{setup.creator}/{seat.name}"
    return {"ai": ai_name(seat.level, seat.style, seat.elo), "random": "random"}.get(
        seat.kind, seat.name or ""
    )


def _rating_changes(connection: sa.Connection, table_id: str) -> tuple[float, ...] | None:
    query = sa.select(seats.c.rating_change).where(seats.c.table_id == table_id)
    changes = tuple(connection.scalars(query.order_by(seats.c.seat)))
    return None if None in changes else changes
