"""A cluster's nodes, and their claims."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("version", sa.String, nullable=False),
        sa.Column("secret", sa.String, nullable=False),
        sa.Column("joined", sa.Double, nullable=False),
        sa.Column("lease_ends", sa.Double, nullable=False),
        sa.Column("hears_broker", sa.Boolean, nullable=False),
    )
    op.create_table(
        "claims",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("node", sa.String, sa.ForeignKey("nodes.id", ondelete="CASCADE"), nullable=False),
    )
    op.create_index("claims_by_node", "claims", ["node"])
    op.add_column("tables", sa.Column("claim", sa.String))
    op.execute(
        "UPDATE tables SET claim = (SELECT 'matches/' || owner FROM matches WHERE id = match_id) "
        "WHERE ended IS NULL AND match_id IS NOT NULL"
    )
