"""No stall is charged to a clock, and no request holds up another user's."""

import asyncio
import random
import signal
import time
from types import SimpleNamespace

import pytest

from plyhall_games.catalog import load_game
from plyhall_server.common import cpu_quota
from plyhall_server.live import archive
from plyhall_server.matches import standings, swiss_pairing
from plyhall_server.store.queries import ratings, tables
from plyhall_server.table import player_view
from plyhall_server.table.state import MOVES_PER_STEP, Table
from tests.support.servers import ME, RANDOM, moves_in, open_client, play_moves, user

MANY_PLAYS = "/38AAABKKaWUEg:11:black"


@pytest.fixture
def one_step_a_slice(monkeypatch):
    """Makes every piece of sliced work take many turns of the loop, however fast the machine."""
    monkeypatch.setattr(cpu_quota.run_slice, "__defaults__", (0,))


async def long_game(server, plies=100):
    alice, bob, table = await server.pair("go:size=19")
    game, rng = load_game("go:size=19"), random.Random(0)
    state, moves = game.initial_state(), []
    while len(moves) < plies:
        action = rng.choice(game.actions(state))
        if (move := game.move_text(state, action)) != "pass":
            state = game.successor(state, action)
            moves.append(move)
    await play_moves([alice, bob], table, " ".join(moves))
    return alice, table, moves


@pytest.mark.parametrize("moves_meanwhile", [True, False])
async def test_a_stopped_server_charges_nobody(shell, moves_meanwhile):
    process, url = shell.serve()
    alice, bob = await open_client(url, "alice"), await open_client(url, "bob")
    created = await alice.do("create", game="chess", seats=[ME, user("bob")], clock={"base": 3})
    table = created["table"]
    await bob.do("join", table=table)
    await play_moves([alice, bob], table, "e4 e5")
    process.send_signal(signal.SIGSTOP)
    if moves_meanwhile:
        await alice.send("move", table=table, turn=3, move="Nf3")
    await asyncio.sleep(3.3)  # The stall itself, which outlasts the clock.
    process.send_signal(signal.SIGCONT)
    if not moves_meanwhile:
        await alice.send("move", table=table, turn=3, move="Nf3")
    assert (await bob.until("update", where=lambda m: m["sequence"] == 5))["status"] == "playing"
    await asyncio.gather(alice.socket.close(), bob.socket.close())


async def test_a_blocked_loop_charges_nobody(server):
    alice, bob, table = await server.pair(clock={"base": 2})
    await play_moves([alice, bob], table, "e4 e5")
    time.sleep(2.2)  # noqa: ASYNC251
    assert (await alice.move(table, 3, "Nf3"))["status"] == "playing"


async def test_a_finished_game_is_replayed_once(server, monkeypatch):
    alice, table, moves = await long_game(server)
    await alice.do("resign", table=table)
    replay, replays = archive.replay, []
    monkeypatch.setattr(archive, "replay", lambda *given: replays.append(1) or replay(*given))
    guest = await server.client()
    for plies in range(30):
        await guest.send("get_board", id=f"b{plies}", table=table, plies=plies)
    for plies in range(30):
        assert (await guest.until(id=f"b{plies}"))["type"] != "error"
    assert moves_in(await guest.do("watch", table=table, view=True)) == moves
    assert moves_in(await guest.do("watch", table=table, view=True, after=12)) == moves[10:]
    assert len(replays) == 1


@pytest.mark.parametrize("kind", ["watch", "get_records", "page"])
async def test_the_loop_turns_during_a_replay(server, monkeypatch, one_step_a_slice, kind):
    alice, table, _ = await long_game(server)
    await alice.do("resign", table=table)
    apply, loop, run, longest = Table.apply, asyncio.get_running_loop(), [], []

    def note(self, event):
        run.append(event)
        longest.append(len(run))
        loop.call_soon(run.clear)
        apply(self, event)

    monkeypatch.setattr(Table, "apply", note)
    await (alice.do("get_records") if kind == "page" else alice.do(kind, table=table))
    assert len(longest) > 100
    assert max(longest) <= 2


async def test_the_loop_turns_while_many_moves_are_listed(server, monkeypatch, one_step_a_slice):
    game = type(load_game("backgammon"))
    move_view, loop, run, longest = game.move_view, asyncio.get_running_loop(), [], []

    def note(*arguments):
        run.append(1)
        longest.append(len(run))
        loop.call_soon(run.clear)
        return move_view(*arguments)

    monkeypatch.setattr(game, "move_view", note)
    alice = await server.client("alice")
    seats = [RANDOM, ME]
    created = await alice.do(
        "create", game="backgammon", seats=seats, position=MANY_PLAYS, view=True
    )
    assert [each["move"] for each in created["choices"]] == created["legal"]
    assert len(created["legal"]) > 2_000
    assert max(longest) == MOVES_PER_STEP


def count_in_each_turn(monkeypatch, owner, name):
    """For each call of a function, how many calls there have been in that turn of the loop."""
    function, loop, run, counts = getattr(owner, name), asyncio.get_running_loop(), [], []

    def note(*arguments):
        run.append(1)
        counts.append(len(run))
        loop.call_soon(run.clear)
        return function(*arguments)

    monkeypatch.setattr(owner, name, note)
    return counts


async def test_the_loop_turns_while_the_lobby_is_listed(server, monkeypatch, one_step_a_slice):
    alice = await server.client("alice")
    made = [(await alice.do("create", game="go", seats=[ME, RANDOM]))["table"] for _ in range(5)]
    counts = count_in_each_turn(monkeypatch, player_view, "summary")
    lobby = await alice.do("get_lobby")
    assert [each["info"]["table"] for each in lobby["tables"]] == made[::-1]
    assert counts == [1] * 5


async def test_the_loop_turns_while_a_swiss_round_is_paired(server, monkeypatch, one_step_a_slice):
    pair_round, steps = swiss_pairing.pair_round, SimpleNamespace(note=lambda: None)

    def noting_each_step(*arguments):
        pairing = pair_round(*arguments)
        try:
            while True:
                yield next(pairing)
                steps.note()
        except StopIteration as finished:
            return finished.value

    monkeypatch.setattr(swiss_pairing, "pair_round", noting_each_step)
    counts = count_in_each_turn(monkeypatch, steps, "note")
    entrants = [{"kind": "random", "name": f"p{number}"} for number in range(7)]
    settings = {"game": "tictactoe", "entrants": entrants, "games": 1, "format": "swiss"}
    runner = await server.client("runner")
    await runner.do("start_match", name="cup", settings=settings | {"rounds": 3})
    assert (await runner.until("match_report", finished=True))["games"] == 9
    assert counts == [1] * 9


@pytest.mark.parametrize(("kind", "queries"), [("get_games", tables), ("get_ratings", ratings)])
async def test_a_deep_page_is_charged_the_wait_for_its_database(server, monkeypatch, kind, queries):
    page, charges = queries.page, []
    monkeypatch.setattr(queries, "page", lambda *a, **k: time.sleep(0.2) or page(*a, **k))
    monkeypatch.setattr(cpu_quota.CpuShare, "spend", lambda _, seconds: charges.append(seconds))
    guest = await server.client()
    assert not (await guest.do(kind, page=2**31 - 1, page_size=200))["more"]
    assert max(charges) >= 0.19


async def test_a_turn_with_many_moves_is_announced_whole(server, one_step_a_slice):
    alice, bob, table = await server.pair("go")
    await bob.do("join", table=table, view=True)
    await alice.move(table, 1, "E5")
    update = await bob.until("update", turn=2)
    assert len(update["choices"]) == len(update["legal"]) == 81


async def test_a_debt_delays_only_its_own_address_or_user(server):
    guest, other_guest, alice = (
        await server.client(),
        await server.client(),
        await server.client("a1"),
    )
    connection = next(each for each in server.services.presence.clients if each.user is None)
    server.services.cpu_quota.share_of(connection).spend(1_000)
    await guest.send("get_lobby", id="first")
    await other_guest.send("get_lobby", id="second")
    for _ in range(3):
        await alice.do("get_lobby")
    await server.stop()
    for client in (guest, other_guest):
        assert (await client.until())["type"] == "notice"


async def test_the_loop_turns_during_a_large_matchs_report(server, monkeypatch, one_step_a_slice):
    estimate, loop, run, longest = standings.estimate, asyncio.get_running_loop(), [], []

    def note(observed):
        run.append(1)
        longest.append(len(run))
        loop.call_soon(run.clear)
        return estimate(observed)

    monkeypatch.setattr(standings, "estimate", note)
    runner = await server.client("runner")
    entrants = [{"kind": "random", "name": f"p{number}"} for number in range(8)]
    settings = {"game": "tictactoe", "entrants": entrants, "games": 2, "format": "gauntlet"}
    await runner.do("start_match", name="cup", settings=settings, concurrency=14)
    report = await runner.until("match_report", finished=True)
    assert all(each["elo"] is not None for each in report["players"])
    assert max(longest) == 1
