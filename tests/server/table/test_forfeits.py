"""With three seats or more, one player's forfeit does not end the game for the others."""

import asyncio

import pytest

from plyhall_clients.net.records import fetch_records
from plyhall_games.core.game import state_after
from plyhall_games.record_formats import steps
from plyhall_protocol.client import requests
from plyhall_protocol.errors import ErrorCode
from plyhall_server.table import clocks, player_view
from plyhall_server.table.commands import Abandon, MakeMove, Offer, Resign, Timeout
from plyhall_server.table.events import TimeControl
from tests.support.servers import ME, OPEN, library_connection
from tests.support.tables import (
    FOUR,
    RED_NEARLY_HOME,
    THREE,
    match_context,
    new_table,
    play,
    refusal_of,
    run,
)

NAMES = ("alice", "bob", "cara", "dan")


def play_rounds(table, plies, now=0.0):
    for _ in range(plies):
        play(table, next(iter(table.legal)), now)


def test_leavers_take_the_places_from_the_last_upward():
    table = new_table(FOUR, NAMES)
    run(table, Resign(2))
    assert (table.status, table.mover) == ("playing", 0)
    assert "G" not in table.position.split()[0]
    play_rounds(table, 3)
    assert [move.seat for move in table.moves()] == [2, 0, 1, 3]
    run(table, Abandon(0))
    assert table.mover == 1
    run(table, Resign(3))
    assert table.ending.scores == pytest.approx((1 / 3, 1, 0, 2 / 3))
    assert table.ending.utilities == pytest.approx((-1 / 3, 1, -1, 1 / 3))
    left = [(each.seat, each.reason, each.ply) for each in table.ending.forfeits]
    assert left == [(2, "resignation", 0), (0, "abandonment", 4)]


def test_a_fallen_flag_passes_the_turn_on():
    table = new_table(THREE, NAMES[:3], clock=TimeControl(base=10))
    play_rounds(table, 3)
    run(table, Timeout(), now=10.5)
    assert (table.status, table.mover, table.clocks) == ("playing", 1, (0, 10, 10))
    assert clocks.clocks_at(table, 11.5) == (0, 9, 10)


def test_anothers_leaving_gives_the_mover_no_time():
    table = new_table(THREE, NAMES[:3], clock=TimeControl(base=10))
    play_rounds(table, 3)
    run(table, Resign(1), now=6)
    play_rounds(table, 1, now=7)
    assert table.clocks[0] == 3


def test_an_illegal_move_in_a_match_costs_only_its_maker():
    table = new_table(THREE, NAMES[:3], match=match_context())
    play(table, "m1-m17")
    assert (table.mover, table.forfeits[0].reason) == (1, "illegal move")


def test_whoever_has_finished_may_go_and_keeps_the_place():
    table = new_table(THREE, NAMES[:3], start=RED_NEARLY_HOME)
    play(table, "i13-j14")
    assert run(table, Abandon(0)) == []
    assert refusal_of(table, Resign(0)) == ErrorCode.NOT_ALLOWED
    assert refusal_of(table, Offer(1, "draw")) == ErrorCode.NOT_ALLOWED
    run(table, Resign(1))
    assert table.ending.scores == (1, 0, 0.5)


def test_nobody_can_play_a_withdrawal_as_a_move():
    table = new_table(THREE, NAMES[:3])
    for move in ("red-leaves", "Green-Leaves"):
        assert refusal_of(table, MakeMove(0, table.turn, move)) == ErrorCode.ILLEGAL_MOVE


def test_a_job_leads_to_the_state_without_the_leaver():
    table = new_table(THREE, NAMES[:3])
    play_rounds(table, 1)
    run(table, Resign(2))
    job = player_view.job(table, 1)
    assert state_after(table.game, job.position, job.moves) == table.state


def test_without_a_withdrawal_moves_are_made_for_the_leaver_who_is_last_even_if_they_win():
    table = new_table("dice-race", NAMES[:3])
    run(table, Resign(0))
    while table.status == "playing":
        assert table.mover != 0
        leaver_rolls = table.state[1] == 0
        play(table, "gamble" if table.mover >= 0 else "3" if leaver_rolls else "0")
    assert table.game.utility(table.state) == [2, -1, -1]
    assert (table.ending.scores, table.ending.utilities) == ((0, 0.75, 0.75), (-1, -1, -1))


async def test_a_leaver_is_announced_rated_and_recorded_across_a_restart(stopped_server):
    server = await stopped_server.start()
    alice, bob, cara = [await server.client(name) for name in NAMES[:3]]
    table = (await alice.do("create", game=THREE, seats=[ME, OPEN, OPEN], rated=True))["table"]
    await bob.do("join", table=table)
    await cara.do("join", table=table)
    await alice.move(table, 1, "j4-k5")
    await cara.do("resign", table=table)
    news = await bob.until(where=lambda m: any(e["type"] == "left" for e in m.get("events", ())))
    assert [(each["type"], each["seat"]) for each in news["events"]] == [("left", 2), ("moved", 2)]
    await server.stop()
    await server.start()
    alice, bob = await server.client("alice"), await server.client("bob")
    await alice.do("join", table=table)
    state = await bob.do("join", table=table)
    await bob.move(table, state["turn"], state["legal"][0])
    await alice.do("resign", table=table)
    result = await bob.result(table)
    assert result["scores"] == [0.5, 1, 0]
    assert result["rating_changes"][2] < result["rating_changes"][0] < result["rating_changes"][1]
    async with library_connection(server.url, "bob") as connection:
        query = requests.GetRecords(table=table)
        (record,) = [each async for each in fetch_records(connection, query)]
    assert [(each.seat, each.reason) for each in record.departures] == [(2, "resignation")]
    assert [step.seat for step in steps(record)] == [0, 2, 1]


async def test_a_player_who_goes_away_is_waited_for_only_once(stopped_server):
    server = await stopped_server.start(limits={"absence_seconds": 0.05})
    clients = [await server.client(name) for name in NAMES[:3]]
    table = (await clients[0].do("create", game="dice-race", seats=[ME, OPEN, OPEN]))["table"]
    for client in clients[1:]:
        await client.do("join", table=table)
    for turn, client in enumerate(clients, start=1):
        await client.move(table, turn, "step")
    await clients[0].socket.close()

    async def step_on(client):
        while "legal" in (update := await client.until(where=lambda m: {"legal", "result"} & {*m})):
            await client.send("move", table=table, turn=update["turn"], move="step")
        return update["result"]

    result, _ = await asyncio.gather(*map(step_on, clients[1:]))
    assert [(each["seat"], each["reason"]) for each in result["departures"]] == [(0, "abandonment")]
    assert result["scores"][0] == 0
