"""The current schema. A test holds it equal to what the migrations build."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0001"
metadata = MetaData()

users = Table(
    "users",
    metadata,
    Column("key", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("token_hash", String, unique=True),  # Missing once revoked; the name stays taken.
    Column("created", Double, nullable=False),
)

matches = Table(
    "matches",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("owner", String, nullable=False),
    Column("created", Double, nullable=False),
    Column("format", Integer, nullable=False),
    Column("settings", Text, nullable=False),
    Column("book", Text, nullable=False),
    Column("dice_key", String),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("created", Double, nullable=False),
    Column("match_id", String, ForeignKey("matches.id")),
    Column("fixture", Integer),
    # The rest are set when the game ends.
    Column("ended", Double),
    Column("last_sequence", Integer),
    Column("plies", Integer),
    Column("aborted", Boolean),
    Index("tables_by_created", "created"),
    Index("tables_by_ended", "ended"),
    Index("tables_by_match", "match_id", "fixture"),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", String),
    Column("owner", String),
    Column("rating_change", Double),
    Index("seats_by_owner", "owner"),
)

events = Table(
    "events",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("stored", Double, nullable=False),
    Column("body", Text, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("game", String, primary_key=True),
    Column("player", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("updated", Double, nullable=False),
)

# One row: the server that last opened a PostgreSQL database. See `postgresql.py`.
server_lock = Table("tenant", metadata, Column("server", String, primary_key=True))
