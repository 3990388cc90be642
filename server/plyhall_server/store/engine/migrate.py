"""Brings a schema up to date. Every kind of database runs the same migrations."""

import logging
from pathlib import Path

import sqlalchemy as sa

from plyhall_server.store import schema
from plyhall_server.store.errors import DatabaseUnusable, NoSchema, SchemaBehind

logger = logging.getLogger(__name__)

_VERSIONS = sa.Table(
    "alembic_version",
    sa.MetaData(),
    sa.Column("version_num", sa.String(32)),
    sa.PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def migrate(connection: sa.Connection) -> None:
    """Creates or upgrades the schema. Call it in a transaction, so a failure changes nothing."""
    revision = _revision(connection)
    if revision is None:
        # A test holds this equal to running every migration.
        schema.metadata.create_all(connection, checkfirst=False)
        _VERSIONS.create(connection, checkfirst=True)
        connection.execute(_VERSIONS.insert().values(version_num=schema.REVISION))
    elif revision != schema.REVISION:
        logger.warning("upgrading the database from schema %s; a large one takes minutes", revision)
        run_migrations(connection)


def run_migrations(connection: sa.Connection, revision: str = "head") -> None:
    # Alembic takes a quarter of a second to import, so only an older database waits for it.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    folder = str(Path(__file__).parents[1] / "migrations")
    settings.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(settings, revision)


def check_schema(connection: sa.Connection) -> None:
    """Raises `SchemaBehind` instead of migrating, for a database that a server may be using."""
    if (revision := _revision(connection)) is None:
        raise NoSchema("this database has none of plyhall's tables")
    if revision != schema.REVISION:
        raise SchemaBehind("this database's schema is out of date")


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(_VERSIONS.name):
        return None
    revision: str | None = connection.scalar(_VERSIONS.select())
    if revision is not None and revision > schema.REVISION:
        raise DatabaseUnusable(
            f"a newer plyhall wrote this database (schema {revision}); upgrade plyhall"
        )
    return revision
