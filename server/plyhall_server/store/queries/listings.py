"""Finds the tables on one page of a listing.

Each filter has an index that is in the listing's order, so a page reads only its own rows and
those of the pages before it, however many games are stored.
"""

from typing import Any, NamedTuple

import sqlalchemy as sa

from plyhall_protocol.text import name_key
from plyhall_server.store.engine.database import paged
from plyhall_server.store.queries.game_filter import GameFilter
from plyhall_server.store.schema import PRIVATE, PUBLIC, seats, tables

_MAX_SEARCHED = 500

_Keys = sa.Select[float, str]
"""Selects the time of creation and the id of tables. Together they are a listing's order."""


class Listing(NamedTuple):
    """Which tables to list. Private ones are listed only to their players."""

    viewer: str | None
    player: str | None
    game: GameFilter | None
    match: str | None = None
    entrant: str | None = None
    """The exact name of one of the match's entrants."""


def newest(
    connection: sa.Connection, listing: Listing, offset: int, count: int, *, finished: bool
) -> list[sa.Row[Any]]:
    sources = [_with_result(each) if finished else each for each in _sources(listing)]
    return _rows(connection, sources, offset, count, newest_first=True)


def newest_against_ai(connection: sa.Connection, listing: Listing) -> list[sa.Row[Any]]:
    """Tables with a result and an AI seat, among the newest `_MAX_SEARCHED` of each source."""
    sources = []
    for source in _sources(listing):
        newest_first = source.order_by(*map(sa.desc, source.selected_columns))
        keys = paged(newest_first, 0, _MAX_SEARCHED).subquery().select()
        table_id, seat = keys.selected_columns[1], seats.alias()
        is_ai = sa.and_(seat.c.owner.is_(None), seat.c.name.startswith("ai:"))
        ai_seats = sa.select(sa.func.count().filter(is_ai)).where(seat.c.table_id == table_id)
        sources.append(_with_result(keys).where(ai_seats.scalar_subquery() > 0))
    return _rows(connection, sources, 0, _MAX_SEARCHED, newest_first=True)


def finished_after(
    connection: sa.Connection, listing: Listing, after: tuple[float, str] | None, count: int
) -> list[sa.Row[Any]]:
    """Tables with a result, oldest first."""
    sources = []
    for source in _sources(listing):
        created, table_id = source.selected_columns
        is_later = sa.tuple_(created, table_id) > after if after else sa.true()
        sources.append(_with_result(source).where(is_later))
    return _rows(connection, sources, 0, count, newest_first=False)


def _with_result(keys: _Keys) -> _Keys:
    ended = tables.alias()
    aborted = sa.select(ended.c.aborted).where(ended.c.id == keys.selected_columns[1])
    return keys.where(aborted.scalar_subquery().is_(False))


def _sources(listing: Listing) -> list[_Keys]:
    """The ranges of indexes that make up a listing. No table is in two of them."""
    viewer, player, game, match, entrant = listing
    if match:
        keys = _narrowed(_tables(tables.c.match_id == match), tables, game, player)
        plays = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.name == entrant)
        return [keys.where(plays) if entrant else keys]
    if player:
        sources = [_narrowed(_tables_of(player, PUBLIC), seats, game)]
    else:
        sources = [_narrowed(_tables(tables.c.visibility == PUBLIC), tables, game)]
    if viewer:
        sources.append(_narrowed(_tables_of(viewer, PRIVATE), seats, game, player))
    return sources


def _tables(condition: sa.ColumnElement[bool]) -> _Keys:
    return sa.select(tables.c.created, tables.c.id).where(condition)


def _tables_of(user: str, visibility: str) -> _Keys:
    keys = sa.select(seats.c.created, seats.c.table_id).distinct()  # A user may have two seats.
    return keys.where(seats.c.player == name_key(user), seats.c.visibility == visibility)


def _narrowed(
    keys: _Keys, table: sa.Table, game: GameFilter | None, player: str | None = None
) -> _Keys:
    if game:
        keys = keys.where(game.matches(table))
    if player:
        # As a count, it is checked for one table at a time. A join might read all the player's.
        seat = seats.alias()
        held = sa.select(sa.func.count().filter(seat.c.player == name_key(player)))
        keys = keys.where(
            held.where(seat.c.table_id == keys.selected_columns[1]).scalar_subquery() > 0
        )
    return keys


def _rows(
    connection: sa.Connection, sources: list[_Keys], offset: int, count: int, *, newest_first: bool
) -> list[sa.Row[Any]]:
    direction = sa.desc if newest_first else sa.asc

    def in_order(keys: _Keys) -> _Keys:
        return keys.order_by(*map(direction, keys.selected_columns))

    merged = sources[0]
    if len(sources) > 1:
        heads = (paged(in_order(each), 0, offset + count).subquery().select() for each in sources)
        merged = sa.union_all(*heads).subquery().select()
    ids = [table_id for _, table_id in connection.execute(paged(in_order(merged), offset, count))]
    rows = {row.id: row for row in connection.execute(tables.select().where(tables.c.id.in_(ids)))}
    return [rows[table_id] for table_id in ids]
