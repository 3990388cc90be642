"""Builds multi-row INSERT statements for the rows that play adds all the time.

They go straight to the driver. Through SQLAlchemy Core, a move costs 6 to 7% more CPU
(benchmarks/server/move_cost.py, 200 tables). A statement for each row would also give up the GIL
each time, and then wait for a busy event loop to hand it back.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import TypeAlias


class Kind(IntEnum):
    """The kinds of row, in the order of writing: seats and events refer to their table."""

    TABLE = 0
    SEAT = 1
    OCCUPANT = 2
    """A change of player in a seat that is stored already."""
    EVENT = 3


Row: TypeAlias = tuple[Kind, tuple[object, ...]]
"""Its values are in the order of its kind's columns."""

# A commit whose outcome is unknown is tried again, so every statement must be idempotent.
# A row that is there already is this server's own: a lock or `fence.py` keeps other writers out.
_TARGETS_AND_CONFLICTS = {
    Kind.TABLE: (
        "tables (id, private, match_id, fixture, claim, created, game, game_name, visibility)",
        "DO NOTHING",
    ),
    Kind.SEAT: (
        "seats (table_id, seat, name, owner, player, created, game, game_name, visibility)",
        "DO NOTHING",
    ),
    Kind.OCCUPANT: (
        "seats (table_id, seat, name, owner)",
        "(table_id, seat) DO UPDATE "
        "SET name = excluded.name, owner = excluded.owner, player = excluded.owner",
    ),
    Kind.EVENT: ("events (table_id, sequence, format, stored, body)", "DO NOTHING"),
}
_PLACEHOLDERS = {"qmark": "?", "format": "%s"}
_MAX_ROWS_PER_STATEMENT = 100  # So that the driver's statement cache can hold every length.


def statements(rows: Iterable[Row], paramstyle: str) -> Iterator[tuple[str, tuple[object, ...]]]:
    """The SQL statements that write `rows`, each with its parameters."""
    by_kind: dict[Kind, list[tuple[object, ...]]] = {}
    for kind, values in rows:
        by_kind.setdefault(kind, []).append(values)
    for kind, same_kind in sorted(by_kind.items()):
        target, conflict = _TARGETS_AND_CONFLICTS[kind]
        row_placeholders = f"({', '.join([_PLACEHOLDERS[paramstyle]] * len(same_kind[0]))})"
        for start in range(0, len(same_kind), _MAX_ROWS_PER_STATEMENT):
            chunk = same_kind[start : start + _MAX_ROWS_PER_STATEMENT]
            placeholders = ", ".join([row_placeholders] * len(chunk))
            parameters = tuple(value for values in chunk for value in values)
            yield f"INSERT INTO {target} VALUES {placeholders} ON CONFLICT {conflict}", parameters
