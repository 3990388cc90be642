"""The Alembic environment that upgrades an older database."""
