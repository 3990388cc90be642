"""Passwords, devices, links, conduct, the history of ratings, and when a server was running."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _extend_users()
    _add_tokens_and_links()
    _add_conduct()
    _add_rating_history()
    op.create_table(
        "uptimes",
        sa.Column("began", sa.Double, primary_key=True),
        sa.Column("ended", sa.Double, nullable=False),
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _extend_users() -> None:
    for name in ("display_name", "display_key", "password_hash"):
        op.add_column("users", sa.Column(name, sa.String))
    for name in ("guest", "organiser"):
        op.add_column("users", _flag(name))
    op.create_index("users_by_display_name", "users", ["display_key"], unique=True)


def _add_tokens_and_links() -> None:
    op.create_table(
        "tokens",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        _flag("api"),
        _flag("resets_password"),
    )
    op.create_index("tokens_by_owner", "tokens", ["owner"])
    op.execute("""
        INSERT INTO tokens (hash, owner, label, created)
        SELECT token_hash, key, '', created FROM users WHERE token_hash IS NOT NULL
    """)
    op.create_table(
        "links",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("owner", sa.String),
        sa.Column("expires", sa.Double, nullable=False),
        sa.Column("uses_left", sa.Integer, nullable=False),
        sa.Column("used_by", sa.String),
        _flag("resets_password"),
    )
    op.create_index("links_by_owner", "links", ["owner"])


def _add_conduct() -> None:
    op.create_table(
        "relations",
        sa.Column("owner", sa.String, primary_key=True),
        sa.Column("other", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
    )
    op.create_index("relations_by_other", "relations", ["other"])
    op.create_table(
        "reports",
        sa.Column("report", sa.String, primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("by", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("table", sa.String),
        _flag("closed"),
        sa.Column("closed_by", sa.String),
    )
    op.create_index("reports_by_created", "reports", ["closed", "created"])
    op.create_table(
        "sanctions",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("by", sa.String, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("until", sa.Double),
    )


def _add_rating_history() -> None:
    """An account's earlier ratings are worked out backwards, from the changes in its seats."""
    op.create_index("ratings_by_player", "ratings", ["player"])
    op.create_table(
        "rating_history",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("games", sa.Integer, primary_key=True),
        sa.Column("rated", sa.Double, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
    )
    op.execute("""
        INSERT INTO rating_history (player, game, games, rated, rating)
        SELECT * FROM (
            SELECT ratings.player, ratings.game,
                ratings.games + 1 - count(*) OVER since AS games,
                tables.ended,
                ratings.rating + seats.rating_change - sum(seats.rating_change) OVER since
            FROM seats
            JOIN tables ON tables.id = seats.table_id
            JOIN ratings ON ratings.player = seats.player AND ratings.game = tables.game
            WHERE seats.rating_change IS NOT NULL AND lower(seats.name) = seats.player
            WINDOW since AS (
                PARTITION BY ratings.player, ratings.game
                ORDER BY tables.ended DESC, tables.id ROWS UNBOUNDED PRECEDING
            )
        ) AS history WHERE games > 0
    """)
