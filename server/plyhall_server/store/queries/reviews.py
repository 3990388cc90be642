"""Stores the reviews of finished tables, a row for each ply. A row never changes."""

from collections.abc import Sequence

import msgspec
import sqlalchemy as sa

from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_server.store.formats import reading
from plyhall_server.store.schema import reviews

REVIEW_FORMAT = 1

# Another server may have stored the ply meanwhile, and a commit may be tried again.
_INSERT = sa.text(
    "INSERT INTO reviews (table_id, ply, format, body) "
    "VALUES (:table_id, :ply, :format, :body) ON CONFLICT DO NOTHING"
)


def add(
    connection: sa.Connection, table_id: str, after: int, moves: Sequence[ReviewedMove]
) -> None:
    rows = [
        {
            "table_id": table_id,
            "ply": ply,
            "format": REVIEW_FORMAT,
            "body": msgspec.json.encode(move).decode(),
        }
        for ply, move in enumerate(moves, start=after + 1)
    ]
    connection.execute(_INSERT, rows)


def load(connection: sa.Connection, table_id: str, after: int, count: int) -> list[ReviewedMove]:
    """Up to `count` moves, from number `after + 1` on."""
    query = (
        sa.select(reviews.c.format, reviews.c.body)
        .where(reviews.c.table_id == table_id, reviews.c.ply > after)
        .order_by(reviews.c.ply)
        .limit(count)
    )
    rows = connection.execute(query).all()
    latest = max((row.format for row in rows), default=REVIEW_FORMAT)
    with reading(f"the review of {table_id}", stored_format=latest, known_format=REVIEW_FORMAT):
        return [msgspec.json.decode(row.body, type=ReviewedMove) for row in rows]
