"""What a later release stores or says is skipped or clearly refused, and nothing is harmed."""

import contextlib
import sqlite3

import msgpack
import msgspec
import pytest
from websockets.asyncio.client import connect

from plyhall_protocol.client import matches, replies
from plyhall_protocol.client.codec import BadFrame, decode_reply
from plyhall_server.store import match_plan
from plyhall_server.table import events
from tests.promises import sample_match
from tests.support.servers import moves_in, play_moves


def run_sql(path, script=""):
    """Returns all that the database then holds."""
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(script)
        return list(connection.iterdump())


def assert_names_the_remedy(error):
    assert error["code"] == "version"
    assert "a newer plyhall" in error["message"]
    assert "upgrade" in error["message"]


async def test_a_newer_database_is_refused_and_left_as_it_is(server, shell):
    await server.pair()
    await server.stop()
    before = run_sql(server.database, "UPDATE alembic_version SET version_num = '9999'")
    complaint = shell.complaint("serve", "--port", 0, "--workers", 0, "--db", server.database)
    assert "a newer plyhall wrote this database" in complaint
    assert run_sql(server.database) == before


@pytest.mark.parametrize(
    "novelty",
    [
        "format = format + 1",
        "body = json_set(body, '$.type', 'teleported')",
        "body = json_set(body, '$.handicap', 2)",
    ],
    ids=["format", "kind", "field"],
)
async def test_a_table_with_a_newer_event_is_refused_and_others_go_on(server, novelty, caplog):
    alice, bob, live = await server.pair()
    await play_moves([alice, bob], live, "e4 e5")
    alice, bob, finished = await server.pair()
    await play_moves([alice, bob], finished, "f3 e5 g4 Qh4")
    _, _, untouched = await server.pair()
    await server.stop()
    last = f"(table_id, sequence) IN (VALUES ('{live}', 4), ('{finished}', 7))"
    before = run_sql(server.database, f"UPDATE events SET {novelty} WHERE {last}")

    await server.start()
    assert f"a newer plyhall stored table {live}" in caplog.text
    alice = await server.client("alice")
    assert_names_the_remedy(await alice.move(live, 3, "Nf3"))
    for request in ("join", "watch", "resign", "get_records"):
        for table in (live, finished):
            assert_names_the_remedy(await alice.ask(request, table=table))
    for listing in ("get_games", "get_records"):
        assert_names_the_remedy(await alice.ask(listing))
    assert run_sql(server.database) == before
    await alice.do("join", table=untouched)
    assert moves_in(await alice.move(untouched, 1, "d4")) == ["d2d4"]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE matches SET format = format + 1",
        "UPDATE matches SET settings = json_set(settings, '$.handicap', 2)",
        "UPDATE matches SET settings = json_set(settings, '$.format', 'knockout')",
        "UPDATE events SET format = format + 1",
    ],
)
async def test_a_match_with_anything_newer_is_not_resumed(server, change):
    runner = await server.client("runner")
    await runner.do("add_openings", first=0, openings=sample_match.BOOK)
    await runner.do("start_match", **sample_match.START)
    await sample_match.play(runner, rests=lambda *_: True)
    await server.stop()
    before = run_sql(server.database, change)
    runner = await (await server.start()).client("runner")
    assert_names_the_remedy(await runner.ask("start_match", **sample_match.START))
    assert run_sql(server.database) == before


@pytest.mark.parametrize(
    ("wire", "stored"),
    [
        (matches.MatchSettings, match_plan.Settings),
        (matches.Entrant, match_plan.Entrant),
        (matches.Sprt, match_plan.Sprt),
        (matches.Opening, match_plan.Opening),
        (matches.Adjudication, events.Adjudication),
    ],
)
def test_no_setting_of_a_match_is_left_out_of_the_store(wire, stored):
    set_after_the_start = {"first_games", "ended"}
    assert set(wire.__struct_fields__) == set(stored.__struct_fields__) - set_after_the_start


@pytest.mark.parametrize("rest", [{"name": "alice"}, {"name": {"given": "alice"}}])
async def test_a_client_of_a_newer_protocol_is_told_so_and_claims_no_name(server, rest):
    async with connect(server.url, proxy=None) as socket:
        await socket.send(msgpack.packb({"type": "hello", "protocol": 2, **rest}))
        (error,) = [msgpack.unpackb(frame) async for frame in socket]
    assert error["code"] == "version"
    assert "speaks protocol 1, not 2; upgrade" in error["message"]
    assert (await (await server.operator()).do("get_accounts"))["accounts"] == []


async def test_a_newer_clients_fields_are_ignored_and_its_requests_refused_by_name(server):
    alice, _, table = await server.pair(colour="green")
    error = await alice.ask("juggle", table=table)
    assert error["code"] == "unknown_request"
    assert f"'juggle' on this server (plyhall {alice.welcome['version']})" in error["message"]
    await alice.send("move", table=table, turn=1, move="e4", premove={"move": "d4"})
    assert moves_in(await alice.until("update", turn=2)) == ["e2e4"]


def test_our_client_skips_what_a_newer_server_adds():
    update = {"type": "update", "table": "t", "sequence": 9, "status": "playing", "turn": 2}
    moved = {"type": "moved", "sequence": 9, "turn": 1, "seat": 0, "move": "e2e4"}
    newer = update | {
        "weather": {"wind": [1, 2]},
        "offers": [{"kind": "adjournment", "seats": [0]}, {"kind": "draw", "seats": [1]}],
        "events": [
            {"type": "berserked", "sequence": 7},
            {"type": "offered", "sequence": 8, "seat": 0, "kind": "adjournment"},
            moved | {"flair": "!"},
        ],
    }
    known = update | {"events": [moved], "offers": [{"kind": "draw", "seats": [1]}]}
    expected = msgspec.convert(known, replies.Update)
    assert decode_reply(msgpack.packb(newer)) == expected
    error = {"type": "error", "code": "too_sunny", "message": "no", "state": newer}
    assert decode_reply(msgpack.packb(error)).state == expected
    assert decode_reply(msgpack.packb({"type": "fanfare"})) is None
    with pytest.raises(BadFrame, match="seat"):
        decode_reply(msgpack.packb(newer | {"events": [moved | {"seat": "white"}]}))
