import asyncio

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from plyhall_server.common.metrics import Metrics
from plyhall_server.store import schema
from plyhall_server.store.engine.committer import Committer, Write
from plyhall_server.store.engine.database import open_database
from plyhall_server.store.engine.migrate import run_migrations
from plyhall_server.store.engine.rows import Kind
from plyhall_server.store.queries import users
from plyhall_server.store.queries.table_finder import TableFinder
from plyhall_server.store.queries.tables import stored_among
from plyhall_server.store.store import Store
from tests.support.databases import (
    change,
    complaint,
    connect,
    is_sqlite,
    only_postgresql,
    plain_engine,
)
from tests.support.servers import ME, RANDOM, ai, http_get, moves_in, play_moves
from tests.support.services import eventually


@pytest.fixture
def stopped_server(server_on_each_database):
    return server_on_each_database


def test_a_new_database_has_todays_schema_and_commits_are_durable(database):
    if not is_sqlite(database):
        change(database, "ALTER DATABASE club SET synchronous_commit = off")
    with open_database(database) as engine, engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
        setting = "PRAGMA synchronous" if is_sqlite(database) else "SHOW synchronous_commit"
        assert connection.exec_driver_sql(setting).scalar() in (2, "on")
        assert not is_sqlite(database) or connection.exec_driver_sql("PRAGMA fullfsync").scalar()


def test_the_migrations_build_the_schema_that_a_new_database_gets(database):
    engine = plain_engine(database)
    with engine.begin() as connection:
        run_migrations(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
    engine.dispose()


def test_a_database_is_for_one_server_that_knows_its_schema(database):
    with open_database(database):
        assert "another server" in complaint(database.replace("/club.db", "/./club.db"))
    change(database, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer plyhall" in complaint(database)


def test_a_database_that_cannot_be_used_says_why(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, but long enough to be read as one")
    assert "not a database" in complaint(tmp_path / "notes.txt")


@pytest.mark.parametrize(
    "location",
    [
        "mysql://me:secret@localhost/games",
        "postgresql://me:top@secret@127.0.0.1/games",
        "postgresql://me:top@a/secret@127.0.0.1/games",
        "postgresql://me:secret@127.0.0.1:port/games",
        "postgresql://me:secret@/games?host=127.0.0.1&port=none",
        "postgresql:/me:secret@127.0.0.1/games",
        "me:secret@127.0.0.1/games",
        "host=127.0.0.1 password=secret",
    ],
)
def test_a_mistyped_address_is_neither_repeated_nor_taken_for_a_file(
    location, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    line = complaint(location)
    assert "--db" in line
    assert "secret" not in line
    assert not list(tmp_path.iterdir())


def test_a_postgresql_that_cannot_be_used_says_why(postgresql):
    assert 'database "absent" does not exist' in complaint(postgresql.url("absent"))
    refused = complaint(postgresql.url("postgres").replace("pass%20word", "secret"))
    assert "password authentication failed" in refused
    assert "secret" not in refused
    assert "invalid connection option" in complaint(postgresql.url("postgres?colour=red"))
    latin = postgresql.new_database("latin", "ENCODING LATIN1 TEMPLATE template0")
    assert "create one in UTF8" in complaint(latin)


async def test_a_restart_keeps_moves_takebacks_offers_and_clocks(server):
    alice, bob, table = await server.pair(clock={"base": 60})
    await play_moves([alice, bob], table, "e4 e5 Nf3 Nc6 Bb5")
    await alice.do("offer", table=table, kind="takeback")
    await bob.do("answer", table=table, kind="takeback", accept=True)
    await bob.do("offer", table=table, kind="draw")
    before = server.services.tables[table].table

    await server.start()
    assert (await alice.until("notice"))["kind"] == "restarting"
    assert server.services.tables[table].table == before
    waiting = await (await server.client("bob")).do("join", table=table)
    assert "ticking" not in waiting
    back = await (await server.client("alice")).do("join", table=table, after=5)
    assert (back["ticking"], back["turn"], moves_in(back)) == (True, 7, ["b8c6", "f1b5"])
    assert back["offers"] == [{"kind": "draw", "seats": [1]}]


async def test_downtime_is_charged_to_nobody(server):
    alice, bob, table = await server.pair(clock={"base": 5})
    await play_moves([alice, bob], table, "e4 e5")
    await server.stop()
    change(server.database, "UPDATE events SET stored = stored - 3600")
    await server.start()
    back = await (await server.client("alice")).do("join", table=table)
    assert back["clocks"] == pytest.approx([5, 5], abs=0.5)


async def test_the_grace_after_a_restart_runs_out(server):
    alice, bob, table = await server.pair(clock={"base": 0.5})
    await play_moves([alice, bob], table, "e4 e5")
    await server.start(limits={"restart_grace_seconds": 0.2})
    bob = await server.client("bob")
    await bob.do("join", table=table)
    assert (await bob.result(table))["reason"] == "time"


async def test_the_ai_moves_after_a_restart_if_it_was_its_turn(stopped_server):
    server = await stopped_server.start(workers=1)
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ai(8), ME], clock={"per_move": 1}))[
        "table"
    ]
    await server.start(workers=1)
    alice = await server.client("alice")
    assert (await alice.do("join", table=table))["turn"] == 1
    await alice.until("update", turn=2)


@pytest.mark.parametrize(("days", "status"), [(29, "playing"), (31, "over")])
async def test_a_solo_game_can_be_resumed_for_thirty_days(server, days, status):
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    await alice.move(table, 1, "e4")
    await alice.until("update", turn=3)
    await server.stop()
    change(server.database, f"UPDATE events SET stored = stored - {days} * 86400")
    await server.start()
    await server.services.store.writer.finish(10)
    assert (await (await server.client("alice")).do("join", table=table))["status"] == status


async def test_a_finished_game_opens_though_the_rules_have_changed(server):
    alice, bob, finished = await server.pair()
    await play_moves([alice, bob], finished, "f3 e5 g4 Qh4")
    alice, bob, live = await server.pair()
    await play_moves([alice], live, "f3")
    await server.stop()
    change(server.database, "UPDATE events SET body = replace(body, 'f2f3', 'f2f5')")
    await server.start()
    guest = await server.client()
    opened = await guest.do("watch", table=finished, view=True)
    assert (moves_in(opened)[0], opened["result"]["scores"]) == ("f2f5", [0, 1])
    assert opened["position"].startswith("rnb1kbnr/pppp1ppp/8/4p3/6Pq")
    assert "cannot go on" in (await guest.ask("watch", table=live))["message"]


async def test_a_commit_whose_fate_is_unknown_is_not_doubled(server, monkeypatch):
    commit, failed = Committer._commit, []

    def commit_then_lose_the_answer(committer, batch):
        commit(committer, batch)
        if not any(batch is each for each in failed):
            failed.append(batch)
            raise sa.exc.OperationalError("COMMIT", None, OSError("connection lost"))

    monkeypatch.setattr(Committer, "_commit", commit_then_lose_the_answer)
    alice, bob, table = await server.pair(rated=True)
    await play_moves([alice, bob], table, "f3 e5 g4 Qh4")
    assert (await alice.result(table))["rating_changes"] == [-162.3, 162.3]
    assert [each["games"] for each in (await alice.do("get_ratings"))["ratings"]] == [1, 1]
    assert len(moves_in(await alice.do("watch", table=table))) == 4


async def test_one_bad_write_does_not_fail_its_batch(server):
    store = server.services.store
    bad = store.write(lambda connection: connection.execute(schema.users.insert(), {"key": "x"}))
    outcomes = await asyncio.gather(store.write(users.claim, "a", "1"), bad, return_exceptions=True)
    assert outcomes[0] is True
    assert isinstance(outcomes[1], sa.exc.IntegrityError)


async def test_no_clock_runs_during_a_commit(server):
    alice, bob, table = await server.pair(clock={"base": 0.5})
    await play_moves([alice, bob], table, "e4 e5")
    blocker = connect(server.database)
    blocker.execute("BEGIN IMMEDIATE" if is_sqlite(server.database) else "BEGIN; LOCK events")
    asyncio.get_running_loop().call_later(1, blocker.close)
    await play_moves([alice, bob], table, "Nf3 Nc6", first_turn=3)
    assert server.services.tables[table].table.status == "playing"


async def test_an_event_that_can_never_be_stored_ends_its_table(server):
    trigger = (
        "CREATE TRIGGER fussy BEFORE INSERT ON events WHEN NEW.body LIKE '%moved%' "
        "BEGIN SELECT RAISE(ABORT, 'no'); END"
    )
    check = "ALTER TABLE events ADD CHECK (body NOT LIKE '%moved%')"
    change(server.database, trigger if is_sqlite(server.database) else check)
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[RANDOM, ME]))["table"]
    assert await alice.result(table) == {"reason": "an error in the database"}


async def test_every_listing_and_any_text(server):
    alice, bob, table = await server.pair(rated=True)
    await alice.do("say", table=table, text="100% \N{GAME DIE}'; --")
    await play_moves([alice, bob], table, "f3 e5 g4 Qh4")
    await server.pair(private=True)
    guest = await server.client()
    (listed,) = (await guest.do("get_games", player="ALICE", game="chess"))["games"]
    assert (listed["plies"], listed["result"]["rating_changes"]) == (4, [-162.3, 162.3])
    assert len((await alice.do("get_games"))["games"]) == 2
    assert [each["name"] for each in (await guest.do("get_ratings"))["ratings"]] == ["bob", "alice"]
    assert len((await guest.do("get_records", after=[0.0, ""]))["records"]) == 1
    for request, key in (("get_games", "games"), ("get_ratings", "ratings")):
        assert (await guest.do(request, page=2**31 - 1, page_size=50))[key] == []
    assert (await guest.ask("get_records", after=[0.0, "\0"]))["code"] == "bad_request"
    said = (await guest.do("watch", table=table))["events"][0]["text"]
    assert said.endswith("100% \N{GAME DIE}'; --")


async def test_a_backup_of_a_running_server_restores(server, request, tmp_path):
    """With the commands of docs/operations/server.md."""
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, "e4 e5")
    copy = tmp_path / "copy"
    if is_sqlite(server.database):
        change(server.database, f"VACUUM INTO '{copy}'")
        restored = f"sqlite:///{copy}"
    else:
        postgresql = request.getfixturevalue("postgresql")
        postgresql.run("pg_dump", "--format=custom", "--file", copy, server.database)
        restored = postgresql.new_database("restored")
        flags = ["--no-owner", "--single-transaction"]
        postgresql.run("pg_restore", *flags, "--dbname", restored, copy)
    await alice.move(table, 3, "Nf3")
    server.database = restored
    await server.start()
    alice = await server.client("alice")
    assert moves_in(await alice.do("join", table=table)) == ["e2e4", "e7e5"]
    assert (await alice.move(table, 3, "Bc4"))["type"] == "update"


@only_postgresql
async def test_play_goes_on_after_the_database_restarts(server, postgresql, monkeypatch):
    # On a busy machine, recovery takes longer than a read would wait.
    monkeypatch.setattr("plyhall_server.store.store.TIMEOUT_SECONDS", 60)
    alice, bob, table = await server.pair(clock={"base": 60})
    await play_moves([alice, bob], table, "e4 e5")
    postgresql.crash()
    try:
        moving = asyncio.create_task(alice.move(table, 3, "Nf3"))
        listing = asyncio.create_task((await server.client()).do("get_games"))
        await bob.until("notice", kind="paused")
        assert (await asyncio.to_thread(http_get, server.url, "/healthz"))[0] == 503
        assert not moving.done()
    finally:
        await asyncio.to_thread(postgresql.start)
    assert moves_in(await moving) == ["g1f3"]
    assert len((await listing)["games"]) == 1
    await bob.until("notice", kind="resumed")
    assert "another server" in await asyncio.to_thread(complaint, server.database)


@only_postgresql
async def test_a_server_stays_out_of_a_database_that_another_took_in_an_outage(server, caplog):
    alice, _, table = await server.pair()
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    change(server.database, f"SELECT pg_terminate_backend(pid) {others}")
    with open_database(server.database):  # The loop is held meanwhile, so the server cannot return.
        pass
    await alice.send("move", table=table, turn=1, move="e4")
    await eventually(lambda: "restart this one" in caplog.text)
    assert not server.services.tables[table].table.plies
    server.services.store.writer.finish = lambda _: asyncio.sleep(0)  # It would wait in vain.


async def test_tokens_are_made_in_a_database_that_a_server_elsewhere_is_using(
    stopped_server, shell
):
    server, db = stopped_server, ("--db", stopped_server.database)
    token = shell.run("token", "add", "alice", *db).stdout.strip()
    await server.start(closed=True)
    assert (await server.client(token=token)).welcome["name"] == "alice"
    shell.run("token", "revoke", "alice", *db)
    assert (await server.client(token=token)).welcome["code"] == "bad_token"
    assert not (shell.home / "plyhall.db").exists()


async def test_a_crowd_of_new_tables_is_written_twice_over_and_found_once(database):
    stored = [f"table{number}" for number in range(0, 700, 3)]
    listed = 1.5, "chess", "chess", "public"
    rows = [(Kind.OCCUPANT, (table, 0, "Ann", "ann")) for table in stored]
    rows += [(Kind.SEAT, (table, 0, None, None, None, *listed)) for table in stored]
    rows += [(Kind.TABLE, (table, False, None, None, None, *listed)) for table in stored]
    with open_database(database) as engine:
        store, settled = Store(engine, Metrics()), asyncio.Queue()
        for _ in range(2):
            store.writer.submit(Write(None, rows, settled.put_nowait))
            assert (await settled.get()).error is None
        asked = [f"table{number}" for number in range(700)]
        found = await asyncio.gather(*map(TableFinder(store, stored_among).exists, asked))
        names = await store.read(lambda db: db.scalars(sa.select(schema.seats.c.name)).all())
        await store.close()
    assert [table for table, exists in zip(asked, found, strict=True) if exists] == stored
    assert names == ["Ann"] * len(stored)


async def test_a_restart_keeps_the_moves_to_make_in_a_canadian_period(server):
    clock = {"base": 0.001, "period_moves": 5, "period": 600}
    alice, bob, table = await server.pair(clock=clock)
    await play_moves([alice, bob], table, "e4 e5 Nf3 Nc6")
    await server.start()
    alice = await server.client("alice")
    assert (await alice.do("join", table=table))["info"]["clock"] == clock
    assert (await alice.move(table, 5, "Bb5"))["events"][-1]["period_moves"] == 3
