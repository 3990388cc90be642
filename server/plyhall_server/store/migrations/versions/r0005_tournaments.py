"""Tournaments, and their event logs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("game_name", sa.String, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("checkpoint", sa.BigInteger, nullable=False),
        sa.Column("ended", sa.Double),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
    )
    op.create_table(
        "tournament_events",
        sa.Column("tournament_id", sa.String, sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("sequence", sa.BigInteger, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
