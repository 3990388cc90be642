"""Reads what must be known of every unfinished table, without reading its moves."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import sqlalchemy as sa

from plyhall_protocol.errors import RequestError
from plyhall_server.store.queries.claims import KEY_OF_TABLE
from plyhall_server.store.queries.tables import decode_rows
from plyhall_server.store.schema import events, tables
from plyhall_server.table.events import (
    Adjourned,
    Event,
    Moved,
    Resumed,
    SeatTaken,
    SeatVacated,
    TableCreated,
    TookBack,
)

_SEATING = TableCreated, SeatTaken, SeatVacated


class Outline(NamedTuple):
    """An unfinished table's setup and seating, and how far it has got."""

    table_id: str
    seating: list[Event]
    """The setup, and each change of seats."""
    plies: int
    turn_began: float
    time: float
    last_stored: float
    adjourned: bool


def unfinished(
    connection: sa.Connection, keys: Collection[str] | None = None
) -> tuple[list[Outline], dict[str, RequestError]]:
    """The outlines, and the error for each table that cannot be read. `keys` are of claims."""
    live = sa.select(tables.c.id).where(tables.c.ended.is_(None))
    is_live = events.c.table_id.in_(live if keys is None else live.where(KEY_OF_TABLE.in_(keys)))
    move = sa.case((is_kind("moved"), events.c.sequence))
    totals = (
        sa.select(
            events.c.table_id,
            sa.func.count(move).label("moves"),
            sa.func.max(move).label("last_move"),
            sa.func.max(events.c.sequence).label("last"),
        )
        .where(is_live)
        .group_by(events.c.table_id)
        .subquery()
    )
    is_wanted = sa.or_(
        events.c.sequence == totals.c.last_move,
        events.c.sequence == totals.c.last,
        *map(is_kind, ("opened", "sat", "stood", "took_back", "adjourned", "resumed")),
    )
    query = sa.select(events, totals.c.moves).join(totals, totals.c.table_id == events.c.table_id)
    rows_by_table: defaultdict[str, list[sa.Row[Any]]] = defaultdict(list)
    for row in connection.execute(query.where(is_wanted).order_by(events.c.sequence)):
        rows_by_table[row.table_id].append(row)
    outlines, unreadable = [], {}
    for table_id, rows in rows_by_table.items():
        try:
            log = decode_rows(table_id, rows)
        except RequestError as error:
            unreadable[table_id] = error
            continue
        seating: list[Event] = [each for each in log if isinstance(each, _SEATING)]
        plies = rows[0].moves - sum(each.plies for each in log if isinstance(each, TookBack))
        began = max(
            each.at
            for each in log
            if isinstance(each, (*_SEATING, Moved, TookBack, Adjourned, Resumed))
        )
        adjourned = sum(isinstance(e, Adjourned) - isinstance(e, Resumed) for e in log) > 0
        outlines.append(
            Outline(table_id, seating, plies, began, log[-1].at, rows[-1].stored, adjourned)
        )
    return outlines, unreadable


def is_kind(tag: str) -> sa.ColumnElement[bool]:
    return events.c.body.like(f'{{"type":"{tag}"%')
