"""The current schema. A test holds it equal to what the migrations build."""

from sqlalchemy import (
    BigInteger,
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
    false,
)

REVISION = "0006"
PUBLIC, PRIVATE = "public", "private"
"""A table's `visibility`. It has none if it ended before play, or with a seat never accepted."""
metadata = MetaData()


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


users = Table(
    "users",
    metadata,
    Column("key", String, primary_key=True),
    Column("name", String, nullable=False),
    # Of the token that the name was given with. Missing once revoked; the name stays taken.
    Column("token_hash", String, unique=True),
    Column("created", Double, nullable=False),
    Column("display_name", String),
    Column("display_key", String),  # The form in which display names are compared.
    Column("password_hash", String),
    _flag("guest"),
    _flag("organiser"),
    Index("users_by_display_name", "display_key", unique=True),
)

# The tokens that sign in: one for each device, and API tokens.
tokens = Table(
    "tokens",
    metadata,
    Column("hash", String, primary_key=True),
    Column("owner", String, nullable=False),
    Column("label", String, nullable=False),
    Column("created", Double, nullable=False),
    _flag("api"),
    _flag("resets_password"),
    Index("tokens_by_owner", "owner"),
)

links = Table(
    "links",
    metadata,
    Column("hash", String, primary_key=True),
    Column("owner", String),  # Missing for a sign-up link.
    Column("expires", Double, nullable=False),
    Column("uses_left", Integer, nullable=False),
    Column("used_by", String),  # The hash of the token that a sign-in link was spent on.
    _flag("resets_password"),
    Index("links_by_owner", "owner"),
)

# Mutes and blocks.
relations = Table(
    "relations",
    metadata,
    Column("owner", String, primary_key=True),
    Column("other", String, primary_key=True),
    Column("kind", String, nullable=False),
    Index("relations_by_other", "other"),
)

reports = Table(
    "reports",
    metadata,
    Column("report", String, primary_key=True),
    Column("created", Double, nullable=False),
    Column("by", String, nullable=False),
    Column("name", String, nullable=False),
    Column("text", Text, nullable=False),
    Column("table", String),
    _flag("closed"),
    Column("closed_by", String),
    Index("reports_by_created", "closed", "created"),
)

sanctions = Table(
    "sanctions",
    metadata,
    Column("player", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("created", Double, nullable=False),
    Column("by", String, nullable=False),
    Column("reason", Text, nullable=False),
    Column("until", Double),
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

# Apart from `matches`, as SQLite would rewrite a match's whole book to count a result.
match_reports = Table(
    "match_reports",
    metadata,
    Column("match_id", String, ForeignKey("matches.id"), primary_key=True),
    Column("results", Integer, nullable=False),
    Column("report", Text),
    Column("reported_results", Integer),  # The report is current while this equals `results`.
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
    # These four are set when the game ends.
    Column("ended", Double),
    Column("last_sequence", Integer),
    Column("plies", Integer),
    Column("aborted", Boolean),
    Column("game_name", String),  # `game` without its options.
    Column("visibility", String),
    Column("claim", String),  # The key of the claim that covers it, if that is not its id.
    Index("tables_by_created", "visibility", "created", "id"),
    Index("tables_by_game", "visibility", "game", "created", "id"),
    Index("tables_by_game_name", "visibility", "game_name", "created", "id"),
    Index("tables_by_ended", "ended"),
    Index("tables_by_match", "match_id", "created", "id"),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", String),
    Column("owner", String),
    Column("rating_change", Double),
    Column("player", String),  # The owner, once they have accepted the seat.
    # Copies from the table's row, so that one index holds a player's games in order.
    Column("game", String),
    Column("game_name", String),
    Column("visibility", String),
    Column("created", Double),
    Index("seats_by_created", "player", "visibility", "created", "table_id"),
    Index("seats_by_game", "player", "visibility", "game", "created", "table_id"),
    Index("seats_by_game_name", "player", "visibility", "game_name", "created", "table_id"),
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

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("ply", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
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
    Column("game_name", String),
    Index("ratings_by_player", "player"),
)
Index(
    "ratings_by_rank",
    ratings.c.game_name,
    ratings.c.game,
    ratings.c.rating.desc(),
    ratings.c.player,
)

# A player's rating after each of their rated games.
rating_history = Table(
    "rating_history",
    metadata,
    Column("player", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("games", Integer, primary_key=True),
    Column("rated", Double, nullable=False),
    Column("rating", Double, nullable=False),
)

# The periods in which a server was running, which are what a clock of days counts.
uptimes = Table(
    "uptimes",
    metadata,
    Column("began", Double, primary_key=True),
    Column("ended", Double, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("game_name", String, nullable=False),
    Column("created", Double, nullable=False),
    Column("checkpoint", BigInteger, nullable=False),  # The event from which the log is replayed.
    # These three are set when it ends, so that a listing need not read its log.
    Column("ended", Double),
    Column("players", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
)

tournament_events = Table(
    "tournament_events",
    metadata,
    Column("tournament_id", String, ForeignKey("tournaments.id"), primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

storage = Table(
    "storage",
    metadata,
    Column("owner", String, primary_key=True),
    Column("bytes", BigInteger, nullable=False),
)

# The servers of a cluster. Each start has a new id, and the times are by the database's clock.
nodes = Table(
    "nodes",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("version", String, nullable=False),
    Column("secret", String, nullable=False),  # It signs the node's packets.
    Column("joined", Double, nullable=False),
    Column("lease_ends", Double, nullable=False),
    Column("hears_broker", Boolean, nullable=False),
)

# What each node owns. See `queries/claims.py`.
claims = Table(
    "claims",
    metadata,
    Column("key", String, primary_key=True),
    Column("node", String, ForeignKey("nodes.id", ondelete="CASCADE"), nullable=False),
    Index("claims_by_node", "node"),
)

# One row: the server that last opened a PostgreSQL database. See `postgresql.py`.
server_lock = Table("tenant", metadata, Column("server", String, primary_key=True))
