"""Stores a match's settings and book. Its results are read from its tables' endings."""

import contextlib
import time
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from plyhall_protocol.client.matches import MatchSettings, Opening
from plyhall_protocol.client.replies import MatchReport
from plyhall_server.store.formats import reading
from plyhall_server.store.match_plan import PLAN_FORMAT, Plan, decode_plan, encode_plan
from plyhall_server.store.queries import storage
from plyhall_server.store.queries.tables import decode_rows
from plyhall_server.store.queries.tables import load as load_log
from plyhall_server.store.schema import events, match_reports, matches, tables
from plyhall_server.table.events import Ended


class StoredMatch(NamedTuple):
    """A match's plan. Once it has begun, only its length can change."""

    id: str
    name: str
    owner: str
    settings: MatchSettings
    book: list[Opening]
    dice_key: str | None = None
    """The secret behind mirrored dice. It never leaves the server."""
    first_games: int = 0
    """What `settings.games` was at the start, if it has been changed since."""
    ended: bool = False
    """Whether its owner ended it early."""


def save(connection: sa.Connection, match: StoredMatch) -> None:
    row = {**_row(match), "created": time.time()}
    if connection.scalar(sa.select(matches.c.id).where(matches.c.id == match.id)) is None:
        connection.execute(matches.insert(), row)
        connection.execute(match_reports.insert(), {"match_id": match.id, "results": 0})
        storage.charge(connection, match.owner, len(row["settings"]) + len(row["book"]))


def update(connection: sa.Connection, match: StoredMatch) -> None:
    """Stores a change of length, and drops the report of the match as it was."""
    row, is_this = _row(match), matches.c.id == match.id
    old_size = connection.scalar(sa.select(sa.func.length(matches.c.book)).where(is_this)) or 0
    connection.execute(matches.update().where(is_this), row)
    storage.charge(connection, match.owner, max(0, len(row["book"]) - old_size))
    stale = match_reports.update().where(match_reports.c.match_id == match.id)
    connection.execute(stale, {"reported_results": None})


def _row(match: StoredMatch) -> dict[str, Any]:
    settings, book = encode_plan(Plan(match.settings, match.book, match.first_games, match.ended))
    names = {"id": match.id, "name": match.name, "owner": match.owner, "dice_key": match.dice_key}
    return {**names, "format": PLAN_FORMAT, "settings": settings, "book": book}


def load(connection: sa.Connection, match_id: str, *, with_book: bool = True) -> StoredMatch | None:
    columns = (each for each in matches.c if with_book or each is not matches.c.book)
    row = connection.execute(sa.select(*columns).where(matches.c.id == match_id)).first()
    if row is None:
        return None
    with reading(f"match {row.name}", stored_format=row.format, known_format=PLAN_FORMAT):
        plan = decode_plan(row.settings, row.book if with_book else "[]")
    return StoredMatch(row.id, row.name, row.owner, dice_key=row.dice_key, **plan._asdict())


def save_report(
    connection: sa.Connection, match: StoredMatch, results: int, report: MatchReport
) -> None:
    """Stores the report built for `results` results, unless the match has been changed since."""
    latest = load(connection, match.id, with_book=False)
    if not latest or (latest.settings, latest.ended) != (match.settings, match.ended):
        return
    row = {"report": msgspec.json.encode(report).decode(), "reported_results": results}
    connection.execute(match_reports.update().where(match_reports.c.match_id == match.id), row)


def load_report(connection: sa.Connection, match_id: str) -> tuple[int, MatchReport | None]:
    """How many results a match has, and its stored report if that counts them all."""
    row = connection.execute(
        match_reports.select().where(match_reports.c.match_id == match_id)
    ).one()
    if row.reported_results == row.results:
        with contextlib.suppress(msgspec.ValidationError):  # Another version's is built again.
            report = msgspec.json.decode(row.report, type=MatchReport)
            if report.players[0].rank:  # The first release stored none.
                return row.results, report
    return row.results, None


def check_live_tables(connection: sa.Connection, match_id: str) -> None:
    """Raises `RequestError` if a later version began a game, which would be played twice."""
    unfinished = sa.select(tables.c.id).where(
        tables.c.match_id == match_id, tables.c.ended.is_(None)
    )
    for table_id in connection.scalars(unfinished).all():
        load_log(connection, table_id)


def results(connection: sa.Connection, match_id: str) -> dict[int, tuple[str, Ended]]:
    """The table and the ending of each game that has a result, by its number."""
    last_event = sa.and_(
        events.c.table_id == tables.c.id, events.c.sequence == tables.c.last_sequence
    )
    query = (
        sa.select(tables.c.fixture, tables.c.id, events.c.format, events.c.body)
        .join(events, last_event)
        .where(tables.c.match_id == match_id, tables.c.aborted.is_(False))
    )
    return {
        row.fixture: (row.id, ending)
        for row in connection.execute(query)
        if isinstance(ending := decode_rows(row.id, [row])[0], Ended)
    }
