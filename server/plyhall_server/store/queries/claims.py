"""Which node of a cluster owns what.

A claim's key names a lobby table, a tournament with its tables, or all of one user's matches with
theirs. A claim lasts until its node is gone, or its table is over.
"""

from collections.abc import Collection

import sqlalchemy as sa

from plyhall_server.common.ids import tournament_id
from plyhall_server.store.engine.database import dialect_insert
from plyhall_server.store.schema import claims, tables, tournaments
from plyhall_server.table.events import TableCreated
from plyhall_server.table.state import Table

KEY_OF_TABLE = sa.func.coalesce(tables.c.claim, tables.c.id)
_KEYS = sa.bindparam("keys", type_=sa.ARRAY(sa.String))
_OWNERS = sa.select(claims.c.key, claims.c.node).where(claims.c.key == sa.any_(_KEYS))
_OWNERS_OF_TABLES = (
    sa.select(tables.c.id, claims.c.node)
    .outerjoin(claims, claims.c.key == KEY_OF_TABLE)
    .where(tables.c.id == sa.any_(_KEYS), tables.c.ended.is_(None))
)
_CLAIM_NEW_TABLE = sa.text("""
    INSERT INTO claims (key, node)
    SELECT id, :node FROM tables WHERE id = :id AND created = :created AND ended IS NULL
    ON CONFLICT (key) DO UPDATE SET node = claims.node RETURNING node
""")


def matches_key(owner: str) -> str:
    return f"matches/{owner}"


def shared_key(setup: TableCreated) -> str | None:
    """The key of the claim that covers a table, unless the table has one of its own."""
    if setup.match:
        return matches_key(setup.creator)
    return tournament_id(setup.tournament.name) if setup.tournament else None


def claim(connection: sa.Connection, node: str, keys: Collection[str]) -> dict[str, str]:
    """Claims those keys that are free, and returns the owner of each."""
    in_order = sorted(keys)  # Or two nodes could each wait for the other.
    rows = sa.select(sa.func.unnest(_KEYS), sa.literal(node))
    insert = dialect_insert(connection, claims).from_select(["key", "node"], rows)
    connection.execute(insert.on_conflict_do_nothing(), {"keys": in_order})
    return owners(connection, in_order)


def claim_new_table(connection: sa.Connection, node: str, table: Table) -> bool:
    """Claims a table whose rows were just inserted, unless another node's got in first."""
    row = {"node": node, "id": table.id, "created": table.setup.created}
    return bool(connection.scalar(_CLAIM_NEW_TABLE, row) == node)


def release(connection: sa.Connection, node: str, keys: Collection[str]) -> None:
    own = claims.delete().where(claims.c.key == sa.any_(_KEYS), claims.c.node == node)
    connection.execute(own, {"keys": list(keys)})


def owners(connection: sa.Connection, keys: Collection[str]) -> dict[str, str]:
    return {row.key: row.node for row in connection.execute(_OWNERS, {"keys": list(keys)})}


def owners_of_tables(connection: sa.Connection, ids: Collection[str]) -> dict[str, str | None]:
    """The owner of each that is unfinished, or `None` if it is waiting for one."""
    return {row.id: row.node for row in connection.execute(_OWNERS_OF_TABLES, {"keys": list(ids)})}


def unclaimed(connection: sa.Connection) -> list[str]:
    """The keys of the unfinished tables and tournaments that have no owner."""
    unfinished = sa.union(
        sa.select(KEY_OF_TABLE).where(tables.c.ended.is_(None)),
        sa.select(tournaments.c.id).where(tournaments.c.ended.is_(None)),
    )
    return list(connection.scalars(sa.except_(unfinished, sa.select(claims.c.key))))
