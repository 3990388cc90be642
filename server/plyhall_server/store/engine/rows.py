"""The rows that play adds all the time, written with one statement for many.

A statement for each row would give up the GIL each time, and then wait for a busy event loop to
hand it back. SQLAlchemy would cost more than SQLite does, so these go straight to the driver.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import TypeAlias


class Kind(IntEnum):
    """In the order of writing, since seats and events refer to their table."""

    TABLE = 0
    SEAT = 1
    OCCUPANT = 2
    """Of a seat that is stored already."""
    EVENT = 3


Row: TypeAlias = tuple[Kind, tuple[object, ...]]
"""Its values are in the order of its kind's columns."""

_SEATS = "seats (table_id, seat, name, owner)"
# A commit whose fate is unknown is tried again, so every statement must bear repeating.
_TARGETS_AND_CONFLICTS = {
    Kind.TABLE: ("tables (id, game, private, created, match_id, fixture)", "DO NOTHING"),
    Kind.SEAT: (_SEATS, "DO NOTHING"),
    Kind.OCCUPANT: (
        _SEATS,
        "(table_id, seat) DO UPDATE SET name = excluded.name, owner = excluded.owner",
    ),
    Kind.EVENT: ("events (table_id, sequence, format, stored, body)", "DO NOTHING"),
}
_PLACEHOLDERS = {"qmark": "?", "format": "%s"}
_MAX_ROWS_A_STATEMENT = 100  # So that the driver's cache of statements can hold every length.


def statements(rows: Iterable[Row], paramstyle: str) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Each with its parameters."""
    by_kind: dict[Kind, list[tuple[object, ...]]] = {}
    for kind, values in rows:
        by_kind.setdefault(kind, []).append(values)
    for kind, alike in sorted(by_kind.items()):
        target, conflict = _TARGETS_AND_CONFLICTS[kind]
        blank_row = f"({', '.join([_PLACEHOLDERS[paramstyle]] * len(alike[0]))})"
        for start in range(0, len(alike), _MAX_ROWS_A_STATEMENT):
            some = alike[start : start + _MAX_ROWS_A_STATEMENT]
            blanks = ", ".join([blank_row] * len(some))
            parameters = tuple(value for values in some for value in values)
            yield f"INSERT INTO {target} VALUES {blanks} ON CONFLICT {conflict}", parameters
