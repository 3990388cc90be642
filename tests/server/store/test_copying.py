"""`plyhall db copy`."""

import contextlib

import pytest

from plyhall_server.store import copying
from plyhall_server.store.engine.database import open_database
from tests.promises.test_stored_database import SAMPLES, restore
from tests.support.command import command
from tests.support.databases import change, connect, only_postgresql, plain_engine
from tests.support.servers import LocalServer, moves_in, play_moves

__all__ = ["command"]

AWKWARD = {
    str: ["", "\\N", "tab\t\\ 'é' ♞ \U0001f0a1\r\n"],
    float: [0.1 + 0.2, -1e-300, 1798723000.1234567],
    int: [0, -1, 2**31 - 1],
    bool: [True, False, True],
}


def fill(location):
    """Three rows in every table of the schema, whatever it has grown to, and one with nulls."""
    with open_database(str(location)) as engine, engine.begin() as connection:
        for table in copying.TABLES:
            kinds = {column.name: column.type.python_type for column in table.columns}
            rows = [{name: AWKWARD[kind][i] for name, kind in kinds.items()} for i in range(3)]
            rows[0] |= {column.name: None for column in table.columns if column.nullable}
            connection.execute(table.insert(), rows)


def contents(location):
    engine = plain_engine(location if "://" in location else f"sqlite:///{location}")
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(engine.dispose)
        rows = cleanup.enter_context(engine.connect()).execute
        return {table.name: set(map(tuple, rows(table.select()))) for table in copying.TABLES}


def test_every_value_survives_there_and_back(command, database, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "_ROWS_PER_BATCH", 2)
    fill(first := tmp_path / "first.db")
    (report,) = command.json("db", "copy", first, database)
    assert report == {"rows": {table.name: 3 for table in copying.TABLES}}
    assert "Copied and verified" in command.run("db", "copy", database, "back.db")
    assert contents(str(first)) == contents(database) == contents(str(tmp_path / "back.db"))


def test_no_table_numbers_its_own_rows():
    """The copy would have to advance PostgreSQL's sequence too."""
    assert not [table for table in copying.TABLES if table.autoincrement_column is not None]


@only_postgresql
async def test_a_club_moves_in_the_middle_of_a_game(command, database, tmp_path):
    async with contextlib.AsyncExitStack() as cleanup:
        old, new = LocalServer(tmp_path), LocalServer(tmp_path)
        cleanup.push_async_callback(old.close)
        cleanup.push_async_callback(new.close)
        new.database = database
        await (await new.start()).stop()  # As `docker compose up` does before anyone can copy.
        *players, table = await (await old.start()).pair("connect4")
        await play_moves(players, table, "4 4 5")
        refusal = command.complaint("db", "copy", old.database, database)
        assert refusal.startswith("cannot use FROM: another server is using")
        await old.stop()
        command.run("db", "copy", old.database, database)
        bob = await (await new.start()).client("bob")
        assert moves_in(await bob.do("join", table=table)) == ["4", "4", "5"]
        assert (await bob.move(table, 4, "5"))["position"] == "4455"


@only_postgresql
def test_the_first_releases_database_is_upgraded_and_copied(command, database, tmp_path):
    restore(SAMPLES[0], old := f"sqlite:///{tmp_path}/old.db")
    (report,) = command.json("db", "copy", old, database)
    assert report["rows"]["events"] > 100
    assert contents(old) == contents(database)


@only_postgresql
@pytest.mark.parametrize("fault", ["altered", "dropped", "refused"])
def test_a_faulty_copy_is_rolled_back(command, database, tmp_path, fault):
    fill(source := tmp_path / "club.db")
    with open_database(database), contextlib.closing(connect(database)) as connection:
        action = {"altered": "NEW.body := 'x'; RETURN NEW", "dropped": "RETURN NULL"}.get(fault)
        if action:
            connection.execute(
                f"CREATE FUNCTION f() RETURNS trigger AS $$BEGIN {action}; END$$ LANGUAGE plpgsql;"
                "CREATE TRIGGER t BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION f()"
            )
        else:
            change(f"sqlite:///{source}", "UPDATE events SET body = char(97, 0)")
    refusal = command.complaint("db", "copy", source, database)
    assert refusal.startswith("nothing was copied")
    assert "the table events" in refusal
    assert not any(contents(database).values())


def test_mistakes_change_nothing(command, tmp_path):
    fill(club := tmp_path / "club.db")
    fill(other := tmp_path / "other.db")
    before = contents(str(club))
    command.write("notes.txt", "This is no database, though it is long enough for one. " * 9)
    command.write("empty.db", "")
    for source, target, cause in [
        ("missing.db", "new.db", "cannot use FROM: there is no file"),
        ("notes.txt", "new.db", "file is not a database"),
        ("empty.db", "new.db", "cannot use FROM: this database has none of plyhall's tables"),
        (club, "sqlite:///club.db", "FROM and TO are the same database"),
        (other, club, "TO is not empty"),
        (club, "mysql://ann:secret@localhost/club", "cannot use TO: it must be sqlite:///FILE or"),
    ]:
        refusal = command.complaint("db", "copy", source, target)
        assert cause in refusal
        assert "secret" not in refusal
    assert contents(str(club)) == before
    assert not {"missing.db", "new.db"} & {path.name for path in tmp_path.iterdir()}
