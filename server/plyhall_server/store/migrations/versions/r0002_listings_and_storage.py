"""An index for every listing, who accepted each seat, match reports, and each user's storage."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_GAME_NAME = {
    "sqlite": "substr(game, 1, instr(game || ':', ':') - 1)",
    "postgresql": "split_part(game, ':', 1)",
}
# A table's first event has the key `taken` only in the seats that begin empty or reserved.
_TAKEN_KEY = {
    "sqlite": "json_extract(body, '$.seats[' || seats.seat || '].taken')",
    "postgresql": "CAST(body AS json) -> 'seats' -> seats.seat -> 'taken'",
}


def upgrade() -> None:
    for index, table in (
        ("tables_by_created", "tables"),
        ("tables_by_match", "tables"),
        ("seats_by_owner", "seats"),
    ):
        op.drop_index(index, table)
    _add_listing_columns()
    _fill_listing_columns(op.get_context().dialect.name)
    _index_listings()
    _add_match_reports()
    _add_storage()


def _add_listing_columns() -> None:
    for table, columns in {
        "tables": ("game_name", "visibility"),
        "seats": ("player", "game", "game_name", "visibility"),
        "ratings": ("game_name",),
    }.items():
        for column in columns:
            op.add_column(table, sa.Column(column, sa.String))
    op.add_column("seats", sa.Column("created", sa.Double))


def _fill_listing_columns(dialect: str) -> None:
    run = op.get_bind().exec_driver_sql
    run(f"UPDATE ratings SET game_name = {_GAME_NAME[dialect]}")
    run(f"""
        UPDATE seats SET player = owner WHERE EXISTS (
            SELECT 1 FROM events WHERE events.table_id = seats.table_id AND CASE
                WHEN sequence = 1 THEN {_TAKEN_KEY[dialect]} IS NULL
                WHEN substr(body, 1, 14) = '{{"type":"sat",'
                    THEN replace(body, '"seat":' || seats.seat || ',', '') <> body
            END
        )
    """)
    run(f"""
        UPDATE tables SET game_name = {_GAME_NAME[dialect]}, visibility = CASE
            WHEN aborted AND plies = 0 THEN NULL
            WHEN ended IS NOT NULL AND EXISTS (
                SELECT 1 FROM seats
                WHERE table_id = tables.id AND owner IS NOT NULL AND player IS NULL
            ) THEN NULL
            WHEN private THEN 'private'
            ELSE 'public'
        END
    """)
    run("""
        UPDATE seats SET (created, game, game_name, visibility) = (
            SELECT created, game, game_name, visibility FROM tables WHERE id = seats.table_id
        )
    """)


def _index_listings() -> None:
    for name, game in (("created", []), ("game", ["game"]), ("game_name", ["game_name"])):
        op.create_index(f"tables_by_{name}", "tables", ["visibility", *game, "created", "id"])
        op.create_index(
            f"seats_by_{name}", "seats", ["player", "visibility", *game, "created", "table_id"]
        )
    op.create_index("tables_by_match", "tables", ["match_id", "created", "id"])
    op.create_index(
        "ratings_by_rank", "ratings", ["game_name", "game", sa.text("rating DESC"), "player"]
    )


def _add_match_reports() -> None:
    op.create_table(
        "match_reports",
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("results", sa.Integer, nullable=False),
        sa.Column("report", sa.Text),
        sa.Column("reported_results", sa.Integer),
    )
    op.execute("""
        INSERT INTO match_reports (match_id, results)
        SELECT id, (SELECT count(*) FROM tables WHERE match_id = matches.id AND NOT aborted)
        FROM matches
    """)


def _add_storage() -> None:
    """Earlier games are not counted, so that the upgrade puts nobody over the quota."""
    op.create_table(
        "storage",
        sa.Column("owner", sa.String, primary_key=True),
        sa.Column("bytes", sa.BigInteger, nullable=False),
    )
