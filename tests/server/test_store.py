import asyncio
import contextlib
import sqlite3

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from plyhall_server.store import schema, users
from plyhall_server.store.database import DatabaseUnusable, open_database
from plyhall_server.store.writer import Writer
from tests.servers import ME, RANDOM, ai, moves_in, play_moves


def change(database, statement):
    with sqlite3.connect(database) as connection:
        assert connection.execute(statement).rowcount > 0
    connection.close()


def test_the_migrations_build_todays_schema_and_commits_are_durable(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/new/a.db") as engine, engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_database_that_cannot_be_used_says_why(tmp_path):
    def complaint(location):
        with pytest.raises(DatabaseUnusable) as caught, open_database(str(location)):
            pass
        return str(caught.value)

    with open_database(str(path := tmp_path / "a.db")):
        assert "another server" in complaint(f"sqlite:///{tmp_path}/./a.db")
    change(path, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer plyhall" in complaint(path)
    (tmp_path / "notes.txt").write_text("not a database, but long enough to be read as one")
    assert "not a database" in complaint(tmp_path / "notes.txt")
    assert "secret" not in complaint("mysql://me:secret@localhost/games")


async def test_a_restart_keeps_moves_takebacks_offers_and_clocks(club):
    alice, bob, table = await club.pair(clock={"base": 60})
    await play_moves([alice, bob], table, "e4 e5 Nf3 Nc6 Bb5")
    await alice.do("offer", table=table, kind="takeback")
    await bob.do("answer", table=table, kind="takeback", accept=True)
    await bob.do("offer", table=table, kind="draw")
    before = club.hall.hosts[table].table

    await club.start()
    assert (await alice.until("notice"))["kind"] == "restarting"
    assert club.hall.hosts[table].table == before
    waiting = await (await club.client("bob")).do("join", table=table)
    assert "ticking" not in waiting
    back = await (await club.client("alice")).do("join", table=table, after=5)
    assert (back["ticking"], back["turn"], moves_in(back)) == (True, 7, ["b8c6", "f1b5"])
    assert back["offers"] == [{"kind": "draw", "seats": [1]}]


async def test_downtime_is_charged_to_nobody(club):
    alice, bob, table = await club.pair(clock={"base": 5})
    await play_moves([alice, bob], table, "e4 e5")
    await club.stop()
    change(club.database, "UPDATE events SET stored = stored - 3600")
    await club.start()
    back = await (await club.client("alice")).do("join", table=table)
    assert back["clocks"] == pytest.approx([5, 5], abs=0.5)


async def test_the_grace_after_a_restart_runs_out(club):
    alice, bob, table = await club.pair(clock={"base": 0.5})
    await play_moves([alice, bob], table, "e4 e5")
    await club.start(limits={"restart_grace_seconds": 0.2})
    bob = await club.client("bob")
    await bob.do("join", table=table)
    assert (await bob.result(table))["reason"] == "time"


async def test_the_ai_moves_after_a_restart_if_it_was_its_turn(stopped_club):
    club = await stopped_club.start(workers=1)
    alice = await club.client("alice")
    table = (await alice.do("create", game="chess", seats=[ai(8), ME], clock={"per_move": 1}))[
        "table"
    ]
    await club.start(workers=1)
    alice = await club.client("alice")
    assert (await alice.do("join", table=table))["turn"] == 1
    await alice.until("update", turn=2)


@pytest.mark.parametrize(("days", "status"), [(29, "playing"), (31, "over")])
async def test_a_solo_game_can_be_resumed_for_thirty_days(club, days, status):
    alice = await club.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    await alice.move(table, 1, "e4")
    await alice.until("update", turn=3)
    await club.stop()
    change(club.database, f"UPDATE events SET stored = stored - {days} * 86400")
    await club.start()
    await club.hall.store.writer.finish(10)
    assert (await (await club.client("alice")).do("join", table=table))["status"] == status


async def test_a_finished_game_opens_though_the_rules_have_changed(club):
    alice, bob, finished = await club.pair()
    await play_moves([alice, bob], finished, "f3 e5 g4 Qh4")
    alice, bob, live = await club.pair()
    await play_moves([alice], live, "f3")
    await club.stop()
    change(club.database, "UPDATE events SET body = replace(body, 'f2f3', 'f2f5')")
    await club.start()
    guest = await club.client()
    opened = await guest.do("watch", table=finished, view=True)
    assert (moves_in(opened)[0], opened["result"]["scores"]) == ("f2f5", [0, 1])
    assert opened["position"].startswith("rnb1kbnr/pppp1ppp/8/4p3/6Pq")
    assert "cannot go on" in (await guest.ask("watch", table=live))["message"]


async def test_a_commit_whose_fate_is_unknown_is_not_doubled(club, monkeypatch):
    commit, failed = Writer._commit, set()

    def commit_then_lose_the_answer(writer, batch):
        results = commit(writer, batch)
        if batch[0].done not in failed:
            failed.add(batch[0].done)
            raise sa.exc.OperationalError("COMMIT", None, OSError("connection lost"))
        return results

    monkeypatch.setattr(Writer, "_commit", commit_then_lose_the_answer)
    alice, bob, table = await club.pair(rated=True)
    await play_moves([alice, bob], table, "f3 e5 g4 Qh4")
    assert (await alice.result(table))["rating_changes"] == [-162.3, 162.3]
    assert [each["games"] for each in (await alice.do("get_ratings"))["ratings"]] == [1, 1]
    assert len(moves_in(await alice.do("watch", table=table))) == 4


async def test_one_bad_write_does_not_fail_its_batch(club):
    store = club.hall.store
    bad = store.write(lambda connection: connection.execute(schema.users.insert(), {"key": "x"}))
    outcomes = await asyncio.gather(store.write(users.claim, "a", "1"), bad, return_exceptions=True)
    assert outcomes[0].name == "a"
    assert isinstance(outcomes[1], sa.exc.IntegrityError)


async def test_no_clock_runs_during_a_commit(club):
    alice, bob, table = await club.pair(clock={"base": 0.5})
    await play_moves([alice, bob], table, "e4 e5")
    blocker = sqlite3.connect(club.database, isolation_level=None)
    blocker.execute("BEGIN IMMEDIATE")
    asyncio.get_running_loop().call_later(1, blocker.close)
    await play_moves([alice, bob], table, "Nf3 Nc6", first_turn=3)
    assert club.hall.hosts[table].table.status == "playing"


async def test_an_event_that_can_never_be_stored_ends_its_table(club):
    with contextlib.closing(sqlite3.connect(club.database)) as connection:
        connection.execute(
            "CREATE TRIGGER fussy BEFORE INSERT ON events WHEN NEW.body LIKE '%moved%' "
            "BEGIN SELECT RAISE(ABORT, 'no'); END"
        )
    alice = await club.client("alice")
    table = (await alice.do("create", game="chess", seats=[RANDOM, ME]))["table"]
    assert await alice.result(table) == {"reason": "an error in the database"}
