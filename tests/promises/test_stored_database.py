"""A database of any release must open whole, and all that was under way in it must go on."""

import asyncio
import contextlib
import json
import sqlite3
import time
from pathlib import Path

import pytest
import sqlalchemy as sa

from plyhall_server.store.copying import TABLES
from plyhall_server.store.engine.migrate import run_migrations
from plyhall_server.table.events import Event
from tests.promises import sample_match
from tests.promises.conversations import Conversation, parse
from tests.promises.server_surface import built_in_games
from tests.promises.test_stored_logs import LOGS
from tests.support.databases import is_sqlite, plain_engine
from tests.support.servers import moves_in

FOLDER = Path(__file__).parent / "samples"
SAMPLES = sorted(path.parent for path in FOLDER.glob("*/answers.txt"))
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda folder: folder.name)
# A release's sample has everything that `make_samples` puts in it. The others have one topic.
RELEASES = [folder for folder in SAMPLES if (folder / "conversation.txt").exists()]
each_release = pytest.mark.parametrize("sample", RELEASES, ids=lambda folder: folder.name)
TIME_COLUMNS = {"events": ["stored"], "links": ["expires"], "uptimes": ["began", "ended"]}


@pytest.fixture
def stopped_server(server_on_each_database):
    return server_on_each_database


def restore(sample, database, days_ago=1):
    """Shifts the stored times, so that the result does not depend on today's date."""
    engine = plain_engine(database)
    path = engine.url.database if is_sqlite(database) else ":memory:"
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript((sample / "database.sql").read_text("utf-8"))
        (last,) = connection.execute("SELECT max(stored) FROM events").fetchone()
        shift = time.time() - days_ago * 86_400 - last
        for (table,) in connection.execute("SELECT name FROM sqlite_master").fetchall():
            for column in TIME_COLUMNS.get(table, ()):
                connection.execute(f"UPDATE {table} SET {column} = {column} + ?", [shift])
        if not is_sqlite(database):
            copy_to_postgresql(connection, engine)
    engine.dispose()


def copy_to_postgresql(source, engine):
    """Builds the schema that the sample has, and fills it with the sample's rows."""
    source.row_factory = sqlite3.Row
    with engine.begin() as connection:
        run_migrations(connection, source.execute("SELECT * FROM alembic_version").fetchone()[0])
        metadata = sa.MetaData()
        metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
        for table in metadata.sorted_tables:
            if rows := source.execute(f"SELECT * FROM {table.name}").fetchall():
                connection.execute(table.insert(), list(map(dict, rows)))


def answers(sample, kind):
    """The answers that the server gave when it wrote the database."""
    lines = parse((sample / "answers.txt").read_text())
    return [
        (name, message) for name, way, message in lines if way == "<" and message["type"] == kind
    ]


def recorded_games(sample):
    records = [answer["records"][0] for _, answer in answers(sample, "records")]
    return {record["info"]["table"]: record for record in records}


@each_sample
async def test_it_answers_as_it_did_and_every_live_game_goes_on(stopped_server, sample, caplog):
    restore(sample, stopped_server.database)
    server = await stopped_server.start(workers=1)
    async with Conversation(server) as conversation:
        await conversation.hold((sample / "answers.txt").read_text())
        turns = [(name, update) for name, update in answers(sample, "update") if update["legal"]]
        for name, update in turns:
            move = update["legal"][0]
            made = await conversation.clients[name].move(update["table"], update["turn"], move)
            assert moves_in(made)[0].partition(" (")[0] == move  # A showdown adds the cards.
    assert not [each.message for each in caplog.records if each.levelname == "ERROR"]


def test_the_samples_have_a_live_and_a_finished_table_of_every_built_in_game():
    def name_of(table):
        return table["info"]["game"].partition(":")[0]

    built_in = {facts.name for facts in built_in_games()}
    live = [update for each in SAMPLES for _, update in answers(each, "update") if update["legal"]]
    finished = [record for each in SAMPLES for record in recorded_games(each).values()]
    assert set(map(name_of, live)) == set(map(name_of, finished)) == built_in


def test_the_samples_have_rows_of_every_table_and_events_of_every_kind():
    dumps = "".join(path.read_text("utf-8") for path in FOLDER.glob("*/database.sql"))
    assert [each.name for each in TABLES if f'INSERT INTO "{each.name}" ' not in dumps] == []
    logs = dumps + "".join(path.read_text("utf-8") for path in LOGS.iterdir())
    tags = [kind.__struct_config__.tag for kind in Event.__subclasses__()]
    assert [tag for tag in tags if f'"type":"{tag}"' not in logs] == []


@each_sample
async def test_its_finished_games_are_listed_and_exported(stopped_server, shell, sample):
    restore(sample, stopped_server.database)
    server = await stopped_server.start()
    listed = (await (await server.client()).do("get_games", page_size=200))["games"]
    results = {game["info"]["table"]: game["result"] for game in listed if "result" in game}
    recorded = recorded_games(sample)
    assert {table: (each["reason"], each["scores"]) for table, each in results.items()} == {
        table: (each["result"]["reason"], each["result"]["scores"])
        for table, each in recorded.items()
    }
    command = ["export", "--server", server.url, "--format", "jsonl"]
    exported = map(json.loads, (await asyncio.to_thread(shell.run, *command)).stdout.splitlines())
    assert sorted([move["move"] for move in game["moves"]] for game in exported) == sorted(
        [move["move"] for move in game["moves"]] for game in recorded.values()
    )


@each_release
async def test_every_filter_finds_its_games_and_a_named_seat_has_an_owner(stopped_server, sample):
    restore(sample, stopped_server.database)
    guest = await (await stopped_server.start()).client()

    async def listed(**filters):
        games = (await guest.do("get_games", page_size=200, **filters))["games"]
        return [game["info"] for game in games]

    def players(info):
        return {
            seat.get("owner", seat.get("name")) for seat in info["seats"] if "taken" not in seat
        }

    everything = await listed()
    for player in ("alice", "bob", "carol", "runner", "mine"):
        assert await listed(player=player) == [e for e in everything if player in players(e)]
    for game in ("go", "go:komi=0.5,size=13"):
        expected = [each for each in everything if f"{each['game']}:".startswith(f"{game}:")]
        assert await listed(game=game) == await listed(game=game, player="alice") == expected != []
    seats = [seat for each in everything if "match" in each for seat in each["seats"]]
    assert {seat["owner"] for seat in seats} == {"runner"}


@each_release
@pytest.mark.parametrize("days_ago", [1, 3650])
async def test_its_match_resumes_with_no_game_lost_or_doubled(stopped_server, sample, days_ago):
    restore(sample, stopped_server.database, days_ago)
    runner = await (await stopped_server.start()).client("runner")
    finished = [each for each in recorded_games(sample).values() if "match" in each["info"]]
    begun = [each for _, each in answers(sample, "update") if "match" in each["info"]]
    assert (await runner.do("start_match", **sample_match.START))["games"] == len(finished) == 3
    report = await sample_match.play(runner)

    records = (await runner.do("get_records", match="cup"))["records"]
    assert sorted(record["round"] for record in records) == list(range(1, 9))
    assert (report["games"], report["forfeit_count"]) == (8, 0)
    played = {each["info"]["table"]: [move["move"] for move in each["moves"]] for each in records}
    for record in finished:
        assert played[record["info"]["table"]] == [move["move"] for move in record["moves"]]
    assert len(begun) == 2
    for update in begun:
        assert played[update["table"]][: len(moves_in(update))] == moves_in(update)
    for record in records:
        opening = sample_match.BOOK[(record["round"] - 1) // 2]
        assert record["info"].get("start") == opening.get("position")
        assert [m["move"] for m in record["moves"] if "book" in m] == opening.get("moves", [])


@each_release
async def test_after_ten_years_only_the_games_of_one_person_have_ended(stopped_server, sample):
    restore(sample, stopped_server.database, days_ago=3650)
    server = await stopped_server.start()
    await server.services.store.writer.finish(10)
    guest = await server.client()
    for _, update in answers(sample, "update"):
        is_solo = (
            "match" not in update["info"]
            and sum(seat["kind"] == "user" for seat in update["info"]["seats"]) == 1
        )
        now = await guest.do("watch", table=update["table"])
        assert now["status"] == ("over" if is_solo else update["status"])
        assert len(moves_in(now)) == len(moves_in(update))


@each_release
async def test_the_history_of_its_ratings_is_filled_in(stopped_server, sample):
    restore(sample, stopped_server.database)
    visitor = await (await stopped_server.start()).client()
    ratings = (await visitor.do("get_profile", name="alice"))["ratings"]
    assert ratings
    for each in ratings:
        assert len(each["history"]) == each["games"]
        assert each["history"][-1][1] == pytest.approx(each["rating"], abs=0.1)
