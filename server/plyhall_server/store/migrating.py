"""Brings a schema up to date. Every kind of database runs the same migrations."""

from pathlib import Path

import sqlalchemy as sa

from plyhall_server.store import schema
from plyhall_server.store.errors import DatabaseUnusable, SchemaBehind


def migrate(connection: sa.Connection) -> None:
    """`connection` is inside a transaction, so a failure leaves the old schema whole."""
    if _is_current(connection):
        return
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    settings.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(settings, "head")


def check_schema(connection: sa.Connection) -> None:
    """For whoever may be sharing a database with a server, and must not change its shape."""
    if not _is_current(connection):
        raise SchemaBehind("this database's schema is out of date")


def _is_current(connection: sa.Connection) -> bool:
    if not sa.inspect(connection).has_table("alembic_version"):
        return False
    revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision > schema.REVISION:
        raise DatabaseUnusable(
            f"a newer plyhall wrote this database (schema {revision}); upgrade plyhall"
        )
    return bool(revision == schema.REVISION)
