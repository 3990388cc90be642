"""Whose games are whose, pages of ratings, stored match reports, and the storage quota."""

import asyncio
import json
import threading

import pytest

from plyhall_clients.display.match_report import report_lines, standings_rows
from plyhall_clients.net.records import fetch_records
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import MatchReport
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.live.feed import Feed
from plyhall_server.store.queries import matches, ratings, tables
from tests.support.servers import ME, OPEN, RANDOM, library_connection, play_moves, user
from tests.support.services import eventually

FAKE = {"name": "alice", "kind": "random"}
RANDOM_ENTRANT = {"name": "random", "kind": "random"}


@pytest.fixture
def stopped_server(server_on_each_database):
    return server_on_each_database


async def listed(client, **filters):
    return [each["info"]["table"] for each in (await client.do("get_games", **filters))["games"]]


async def start_match(runner, entrants, games=2, name="cup", **options):
    settings = {"game": "tictactoe", "entrants": entrants, "games": games}
    return await runner.ask("start_match", name=name, settings=settings, **options)


async def exported(server, **filters):
    async with library_connection(server.url) as connection:
        found = fetch_records(connection, requests.GetRecords(**filters))
        return [sorted(record.players) async for record in found]


async def test_a_borrowed_name_shows_its_owner(stopped_server):
    results = []
    feed = Feed(lambda *_: None, lambda _, payload: results.append(json.loads(payload)))
    server = await stopped_server.start(feed=feed)
    mallory, local = await server.client("mallory"), {"kind": "local", "name": "alice"}
    table = (await mallory.do("create", game="chess", seats=[ME, local]))["table"]
    await mallory.do("join", table=table, seat=1)
    await play_moves([mallory], table, "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7")
    await start_match(mallory, [FAKE, RANDOM_ENTRANT])
    await mallory.until("match_report", finished=True)

    assert await exported(server, player="alice") == []
    assert await listed(mallory, player="mallory") == [table]
    assert await exported(server) == [
        ["mallory", "mallory/alice"],
        *[["mallory/alice", "random"]] * 2,
    ]
    for each in [*results, *(await mallory.do("get_games"))["games"]]:
        owners = {seat["name"]: seat["owner"] for seat in each["info"]["seats"] if "owner" in seat}
        assert owners == {"alice": "mallory"}


async def test_standings_show_whose_a_borrowed_name_is(server):
    mallory = await server.client("mallory")
    await start_match(mallory, [FAKE, RANDOM_ENTRANT, user("bob")], wait=0)
    await mallory.until("match_report", finished=True)
    async with library_connection(server.url) as connection:
        report = await connection.request(requests.GetMatch(match="mallory/cup"), MatchReport)
    assert [each.name for each in report.players] == ["alice", "random", "bob"]
    assert {row[1] for row in standings_rows(report)[1:]} == {"mallory/alice", "random", "bob"}
    assert "mallory/alice" not in "".join(report_lines(report))


async def test_games_that_a_user_never_accepted_are_only_in_their_match(stopped_server):
    published = []
    server = await stopped_server.start(feed=Feed(*[lambda *each: published.append(each)] * 2))
    mallory = await server.client("mallory")
    await start_match(mallory, [user("alice"), RANDOM_ENTRANT], wait=0)
    assert (await mallory.until("match_report", finished=True))["forfeit_count"] == 2
    assert await listed(mallory) == await listed(mallory, player="alice") == published == []
    assert await exported(server) == await exported(server, player="alice") == []
    assert await exported(server, match="mallory/cup", player="alice") == []
    assert await exported(server, match="mallory/cup") == [["alice (absent)", "random"]] * 2


async def test_a_table_is_a_users_while_they_sit_at_it(server):
    alice, bob = await server.client("alice"), await server.client("bob")
    seats = [ME, user("bob"), OPEN]
    table = (await alice.do("create", game="chinese-checkers:players=3", seats=seats))["table"]
    assert await listed(alice, player="bob") == []
    await bob.do("join", table=table)
    assert await listed(alice, player="bob") == [table]


async def test_pages_merge_public_games_with_the_viewers_private_ones(server):
    tables = []
    for number in range(6):
        game = ("go", "go:size=13", "chess")[number % 3]
        alice, _, table = await server.pair(game, private=number % 2 == 0)
        tables.insert(0, table)
    guest = await server.client()
    for filters in ({}, {"player": "BOB"}):
        pages = [await listed(alice, page=page, page_size=4, **filters) for page in (1, 2, 3)]
        assert pages == [tables[:4], tables[4:], []]
        assert await listed(guest, **filters) == tables[::2]
        assert await listed(alice, game="go", **filters) == tables[1:3] + tables[4:]
        assert await listed(alice, game="go:size=9", **filters) == tables[2::3]
    assert await listed(alice, player="carol") == await listed(alice, page=2**31 - 1) == []


async def test_ranks_run_on_across_pages_and_players_are_found_by_name(server):
    for game in ("chess", "go", "go:size=13"):
        for names in (["Ann", "bob"], ["cy", "bob"]):
            await server.services.store.write(ratings.rate_game, game, names, [1, 0])
    guest = await server.client()
    for game, ladders in ((None, 3), ("go", 2), ("go:size=13", 1)):
        pages = [await guest.do("get_ratings", game=game, page=n, page_size=2) for n in range(1, 6)]
        found = [(each["rank"], each["name"]) for page in pages for each in page["ratings"]]
        assert found == [(1, "Ann"), (2, "cy"), (3, "bob")] * ladders
    (ann,) = (await guest.do("get_ratings", game="go", players=["ANN", "nobody"]))["ratings"]
    assert (ann["name"], ann["game"], ann["games"]) == ("Ann", "go", 1)
    for bad in ({"players": ["ann"]}, {"game": "go", "players": ["\0"]}):
        assert (await guest.ask("get_ratings", **bad))["code"] == "bad_request"


async def test_a_finished_match_is_reported_without_reading_its_games(server, monkeypatch):
    runner = await server.client("runner")
    await start_match(runner, [FAKE, RANDOM_ENTRANT])
    final = await runner.until("match_report", finished=True)
    await server.start()
    monkeypatch.delattr(matches, "results")
    report = await (await server.client()).do("get_match", match="runner/cup")
    assert report == final | {"id": report["id"]}


async def test_a_stored_report_is_rebuilt_when_a_game_has_ended_since(server):
    runner = await server.client("runner")
    await start_match(runner, [{"name": "mine", "kind": "local"}, RANDOM_ENTRANT])
    table = (await runner.until("invitation"))["info"]["table"]
    runner = await (await server.start()).client("runner")
    assert (await runner.do("get_match", match="cup"))["games"] == 0
    await runner.do("join", table=table, seat=0)
    await runner.do("resign", table=table)
    assert (await runner.do("get_match", match="cup"))["games"] == 1


async def test_storage_has_a_quota_for_everyone_but_the_operator(stopped_server):
    server = await stopped_server.start(limits={"storage_megabytes_per_user": 0.01})
    mallory, entrants = await server.client("mallory"), [user("alice"), RANDOM_ENTRANT]
    await start_match(mallory, entrants, games=1_000_000, wait=0)
    assert "0.01 MB" in (await mallory.until("error", code="limit"))["message"]
    assert (await mallory.do("get_match", match="cup"))["games"] < 200

    await server.start(limits={"storage_megabytes_per_user": 0.01})
    mallory = await server.client("mallory")
    assert (await mallory.ask("create", game="chess", seats=[ME, RANDOM]))["code"] == "limit"
    assert (await start_match(mallory, entrants, name="other"))["code"] == "limit"
    await (await server.client("alice")).do("create", game="chess", seats=[ME, user("mallory")])
    operator = await server.operator("mallory")
    await start_match(operator, [user("carol"), RANDOM_ENTRANT], games=100, name="large", wait=0)
    assert (await operator.until("match_report", finished=True))["games"] == 100


async def test_viewers_of_a_match_do_not_read_its_book(server, monkeypatch):
    runner = await server.client("runner")
    await runner.do("add_openings", first=0, openings=[{"moves": ["b2"]}])
    settings = {"game": "tictactoe", "entrants": [FAKE, RANDOM_ENTRANT], "games": 2, "book": "one"}
    await runner.do("start_match", name="cup", settings=settings)
    await runner.until("match_report", finished=True)
    decode, books = matches.decode_plan, []
    monkeypatch.setattr(
        matches, "decode_plan", lambda *plan: books.append(plan[1]) or decode(*plan)
    )
    assert (await runner.do("get_match", match="cup"))["games"] == 2
    assert len((await runner.do("get_records", match="cup"))["records"]) == 2
    assert set(books) == {"[]"}


async def test_resuming_a_long_match_delays_no_other_users_match(server, monkeypatch):
    results, is_reading, release = matches.results, threading.Event(), threading.Event()

    def slow_once(*arguments):
        if not is_reading.is_set():
            is_reading.set()
            release.wait()
        return results(*arguments)

    monkeypatch.setattr(matches, "results", slow_once)
    slow, quick = await server.client("slow"), await server.client("quick")
    resuming = asyncio.create_task(start_match(slow, [FAKE, RANDOM_ENTRANT]))
    try:
        await eventually(is_reading.is_set)
        assert (await start_match(quick, [FAKE, RANDOM_ENTRANT]))["type"] == "match_report"
    finally:
        release.set()
        await resuming


@pytest.mark.parametrize("request_type", ["get_games", "get_ratings", "get_records"])
async def test_one_guests_listings_take_one_thread(server, monkeypatch, request_type):
    release, running = threading.Event(), []

    def stuck(*_, **__):
        running.append(1)
        release.wait()
        raise RequestError(ErrorCode.UNAVAILABLE, "released")

    guest, alice = await server.client(), await server.client("alice")
    try:
        with monkeypatch.context() as slow:
            for module, query in (tables, "page"), (ratings, "page"), (tables, "finished_logs"):
                slow.setattr(module, query, stuck)
            for number in range(4):
                await guest.send(request_type, id=f"slow{number}")
            await guest.settle()
            await eventually(lambda: running)
        await alice.do(request_type)
        assert len(running) == 1
    finally:
        release.set()
