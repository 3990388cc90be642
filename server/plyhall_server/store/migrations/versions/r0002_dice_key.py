"""The secret from which a match with mirrored dice draws them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("matches", sa.Column("dice_key", sa.String))
