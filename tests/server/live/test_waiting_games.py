import asyncio
import time

import pytest

from plyhall_server.store.queries import uptimes
from plyhall_server.table import clocks, commands
from plyhall_server.table.events import TimeControl
from plyhall_server.table.state import Table
from tests.support.databases import change
from tests.support.servers import ME, RANDOM, play_moves
from tests.support.tables import THREE, TIMEOUTS, match_context, new_table, play, refusal_of, run

DAY = 86_400
THREE_DAYS = {"per_move": 3 * DAY}
IMPATIENT = {"absence_seconds": 0.01, "first_move_seconds": 0.01, "restart_grace_seconds": 0.01}


def agree(table, kind, now=0.0):
    for seat in table.seats_in_play():
        run(table, commands.Offer(seat, kind), now)


def test_adjourning_stops_the_clocks_where_they_are():
    table = new_table(clock=TimeControl(base=60))
    play(table, "e4 e5")
    agree(table, "adjourn", now=20)
    assert (table.mover, table.legal, clocks.clocks_at(table, 5000)) == (None, {}, (40, 60))
    assert refusal_of(table, commands.MakeMove(0, table.turn, "d4"), 30) == "not_your_turn"
    for kind in ("takeback", "adjourn"):
        assert refusal_of(table, commands.Offer(1, kind), 30) == "not_allowed"
    assert run(table, commands.Timeout(), 5000) == []
    agree(table, "resume", now=5000)
    assert refusal_of(table, commands.Offer(0, "resume"), 5000) == "not_allowed"
    play(table, "d4", now=5010)
    assert table.clocks == (30, 60)
    assert Table.replay("t", table.game, [entry.event for entry in table.log]) == table


def test_a_game_that_is_never_resumed_has_no_result():
    table = new_table(rated=True)
    play(table, "e4 e5")
    agree(table, "adjourn", now=10)
    (ended,) = run(table, commands.Timeout(), 10 + TIMEOUTS.solo)
    assert (ended.reason, ended.scores, table.adjourned) == ("never resumed", None, False)


def test_the_others_resume_without_one_who_resigned_meanwhile():
    table = new_table(THREE, ("alice", "bob", "carol"))
    agree(table, "adjourn")
    run(table, commands.Resign(0))
    assert table.mover is None
    agree(table, "resume")
    assert table.mover == 1


@pytest.mark.parametrize(
    "terms",
    [
        {"players": ("alice", "ai")},
        {"match": match_context()},
        {"clock": TimeControl(per_move=DAY)},
    ],
)
def test_only_a_live_game_between_people_is_adjourned(terms):
    assert refusal_of(new_table(**terms), commands.Offer(0, "adjourn")) == "not_allowed"


def test_offers_to_resume_cannot_fill_the_log():
    table = new_table()
    agree(table, "adjourn")
    for _ in range(500):
        run(table, commands.Offer(0, "resume"))
        run(table, commands.Answer(0, "resume", False))
    assert refusal_of(table, commands.Offer(0, "resume")) == "not_allowed"


async def until_unloaded(server, table):
    async with asyncio.timeout(10):
        while server.services.tables[table].table.is_loaded:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_player_who_is_elsewhere_is_told_of_an_offer_to_resume(server):
    alice, bob, table = await server.pair()
    for player in (alice, bob):
        await player.do("offer", table=table, kind="adjourn")
    in_the_lobby = await server.client("bob")
    await alice.do("offer", table=table, kind="resume")
    notice = await in_the_lobby.until("notice")
    assert notice["message"] == f"alice asks to resume your game of Chess, at table {table}."


async def test_an_adjourned_game_outlasts_absence_and_a_restart(server):
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, "e4 e5")
    await alice.do("offer", table=table, kind="adjourn")
    await bob.do("answer", table=table, kind="adjourn", accept=True)
    await server.start(limits=IMPATIENT | {"unload_seconds": 0.05})
    alice, bob = await server.client("alice"), await server.client("bob")
    assert (await bob.do("get_lobby"))["tables"][0]["adjourned"]
    assert "legal" not in await alice.do("join", table=table)
    await alice.do("offer", table=table, kind="resume")
    assert (await bob.do("get_my_games"))["games"][0]["my_turn"]
    await alice.do("leave", table=table)
    await until_unloaded(server, table)

    assert "offers" not in await bob.do("join", table=table)  # It left with her.
    await bob.do("offer", table=table, kind="resume")
    await alice.do("join", table=table)
    await alice.do("answer", table=table, kind="resume", accept=True)
    update = await alice.until("update", where=lambda message: "legal" in message)
    await play_moves([alice, bob], table, "Nf3 Nc6", update["turn"])


async def test_with_days_for_each_move_nobody_has_to_be_there(stopped_server):
    server = await stopped_server.start(limits=IMPATIENT | {"unload_seconds": 0.05})
    players = [await server.client("alice"), await server.client("bob")]
    for player in players:
        table = (await player.do("seek", game="chess", clock=THREE_DAYS))["table"]
        await player.do("leave", table=table)
    for move in ("e4", "e5", "Nf3"):
        await until_unloaded(server, table)
        games = [(await player.do("get_my_games"))["games"][0] for player in players]
        (mover,) = (each for each, game in zip(players, games, strict=True) if "my_turn" in game)
        update = await mover.do("join", table=table)
        assert (await mover.move(table, update["turn"], move))["status"] == "playing"
        await mover.do("leave", table=table)


async def age(server, *, served, down):
    """Stops the server, and makes its games look that much older."""
    await server.stop()
    url, shift, now = f"sqlite:///{server.database}", served + down, time.time()
    change(url, f"UPDATE events SET stored = stored - {shift}")
    change(url, f"UPDATE uptimes SET began = began - {shift}, ended = ended - {shift}")
    change(url, f"INSERT INTO uptimes VALUES ({now - shift}, {now - down})")


async def test_days_count_across_restarts_but_not_while_the_server_is_down(server):
    alice, bob, table = await server.pair(clock=THREE_DAYS)
    await play_moves([alice, bob], table, "e4 e5 Nf3")
    solo = (await alice.do("create", game="chess", seats=[ME, RANDOM], clock=THREE_DAYS))["table"]
    for days_left in (2, 1):
        await age(server, served=DAY, down=10 * DAY)
        await server.start(limits=IMPATIENT)
        assert not server.services.tables[table].table.is_loaded
        seen = await (await server.client()).do("watch", table=table)
        assert seen["clocks"] == pytest.approx([3 * DAY, days_left * DAY], abs=60)

    await age(server, served=DAY, down=5)
    await server.start(limits=IMPATIENT)
    async with asyncio.timeout(10):  # Nobody asks for the tables, and still they end.
        while len(server.services.tables):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    visitor = await server.client()
    lost, unplayed = [(await visitor.do("watch", table=each))["result"] for each in (table, solo)]
    assert (lost["reason"], lost["scores"], unplayed["reason"]) == ("time", [1, 0], "no-show")


async def test_periods_that_overlap_are_counted_once(server):
    store = server.services.store
    for period in ((0, 60), (60.5, 120), (100, 130), (500, 560)):
        await store.write(uptimes.add, *period)
    assert uptimes.seconds_after(await store.read(uptimes.since, 30), 30) == 160
