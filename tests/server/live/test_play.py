import asyncio
import re

import pytest

from plyhall_games.core.game import Facts
from plyhall_games.core.registry import FACTORIES, GameFactory
from plyhall_server.live.time_manager import search_limits
from plyhall_server.table.events import TimeControl
from tests.support.servers import ME, OPEN, RANDOM, FaultyRelay, ai, moves_in, play_moves
from tests.support.tables import new_table
from tests.support.tiny_games import SecretCard, Sticks


async def test_a_game_is_played_watched_and_kept(server):
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, "f3 e5")
    spectator = await server.client()
    first = await spectator.do("watch", view=True)
    assert [event["label"] for event in first["events"]] == ["f3", "e5"]
    assert len(first["board"]["cells"]) == 64
    assert "legal" not in first

    await play_moves([alice, bob], table, "g4 Qh4", first_turn=3)
    last = await spectator.until("update", status="over")
    assert (moves_in(last), last["result"]["reason"]) == (["d8h4"], "checkmate")
    assert server.services.tables == {}
    kept = await spectator.do("watch", table=table, view=True)
    assert (len(kept["events"]), kept["board"], kept["result"]) == (
        4,
        last["board"],
        last["result"],
    )


async def test_the_mover_alone_gets_legal_moves_as_steps(server):
    alice = await server.client("alice")
    fen = "8/4P3/8/8/8/k7/8/K7 w - - 0 1"
    first = await alice.do("create", game="chess", seats=[ME, RANDOM], position=fen, view=True)
    assert {"move": "e7e8q", "label": "e8=Q", "steps": ["e7", "e8", "q"]} in first["choices"]
    assert (first["position"], len(first["legal"])) == (fen, 5)


@pytest.mark.parametrize(
    ("turn", "move", "code"),
    [(1, "e5", "illegal_move"), (1, "zz", "malformed_move"), (7, "e4", "stale_turn")],
)
async def test_a_bad_move_gets_a_typed_error_and_the_state(server, turn, move, code):
    alice, _, table = await server.pair()
    error = await alice.move(table, turn, move)
    assert (error["code"], error["state"]["turn"], len(error["state"]["legal"])) == (code, 1, 20)
    assert moves_in(await alice.move(table, 1, "e4")) == ["e2e4"]


async def test_a_resent_move_is_acknowledged_again_even_the_last(server):
    alice, bob, table = await server.pair("connect4")
    await play_moves([alice, bob], table, "4")
    assert moves_in(await alice.move(table, 1, "4")) == ["4"]
    await play_moves([bob, alice], table, "3 4 3 4 3 4", first_turn=2)
    again = await alice.move(table, 7, "4")
    assert (again["position"], again["status"]) == ("4343434", "over")
    assert (await bob.move(table, 8, "3"))["code"] == "game_over"


async def test_the_flag_falls_by_itself_and_a_late_move_is_answered_at_once(server):
    alice, bob, table = await server.pair(clock={"base": 0.2})
    await play_moves([alice, bob], table, "e4 e5")
    assert await bob.result(table) == {
        "reason": "time",
        "utilities": [-1, 1],
        "scores": [0, 1],
        "by": [0],
    }
    error = await alice.move(table, 3, "Nf3")
    assert (error["code"], error["state"]["result"]["reason"]) == ("game_over", "time")


async def test_a_slow_link_is_compensated_for_its_measured_lag(server):
    async with FaultyRelay(server.url, delay=0.1) as link:
        alice = await server.client("alice", url=link.url)
        first = await alice.do("create", game="chess", seats=[ME, RANDOM], clock={"base": 60})
        await alice.move(first["table"], 1, "a3")
        await alice.until("update", turn=3)
        await alice.move(first["table"], 3, "Ra2")
    move = server.services.tables[first["table"]].table.moves()[2]
    assert move.lag_compensation >= 0.19
    assert move.clock == pytest.approx(60 - move.charged)


async def test_many_tables_share_commits(server):
    alice = await server.operator("alice")
    requests = [{"id": f"t{number}", "game": "tictactoe"} for number in range(150)]
    for request in requests:
        await alice.send("create", seats=[RANDOM, ME], **request)
    tables = {(await alice.until(id=request["id"]))["table"] for request in requests}
    while tables:
        update = await alice.until("update", where=lambda m: "legal" in m or "result" in m)
        if "result" in update:
            tables.remove(update["table"])
        else:
            await alice.send(
                "move", table=update["table"], turn=update["turn"], move=update["legal"][0]
            )
    metrics = dict(
        line.split()
        for line in server.services.metrics.render().splitlines()
        if line[0] == "p" and "{" not in line
    )
    assert float(metrics["plyhall_games_ended_total"]) == 150
    assert float(metrics["plyhall_commit_seconds_count"]) < 150


async def test_three_seats_and_dice(server):
    alice, bob = await server.client("alice"), await server.client("bob")
    table = (await alice.do("create", game="dice-race", seats=[ME, OPEN, RANDOM]))["table"]
    await bob.do("join", table=table)

    async def gamble(client):
        while "legal" in (
            update := await client.until(where=lambda m: "legal" in m or "result" in m)
        ):
            await client.send("move", table=table, turn=update["turn"], move="gamble")
        return update["result"]

    result, _ = await asyncio.gather(gamble(alice), gamble(bob))
    assert sorted(result["utilities"]) == [-1, -1, 2]
    events = (await alice.do("watch", table=table))["events"]
    assert {event["move"] for event in events if event["seat"] == -1} <= {"0", "3"}
    assert any(event["seat"] == -1 for event in events)


async def test_two_deals_look_the_same_to_all_but_the_holder(server, monkeypatch):
    async def heard_when_dealt(card):
        monkeypatch.setattr(
            SecretCard, "probabilities", lambda *_: [card == "king", card == "jack"]
        )
        alice, bob, spectator = [await server.client(name) for name in ("alice", "bob", None)]
        table = (await alice.do("create", game="secret-card", seats=[ME, OPEN], view=True))["table"]
        await spectator.do("watch", id="w", table=table, view=True)
        await bob.do("join", id="j", table=table, view=True)
        assert moves_in(await alice.until("update", turn=2)) == [card]
        await alice.move(table, 2, "boast")
        await bob.move(table, 3, "nonsense")
        for client in (bob, spectator):
            await client.do("watch", id="again", table=table, view=True)
            await client.do("get_records", id="records", table=table)
            await client.do("get_board", id="board", table=table, plies=1)
        heard = repr(bob.heard + spectator.heard).replace(table, "")
        return re.sub(r"(, )?'(created|seconds)': [\d.]+", "", heard)

    king, jack = await heard_when_dealt("king"), await heard_when_dealt("jack")
    assert king == jack
    assert "a card" in king
    assert "'position'" not in king


async def test_a_game_that_raises_ends_its_own_table_alone(server, monkeypatch):
    class Brittle(Sticks):
        facts = Facts(name="brittle")

        def successor(self, state, action):
            raise KeyError("broken")

    monkeypatch.setitem(FACTORIES, "brittle", GameFactory(Brittle.facts, Brittle))
    alice, bob, sound = await server.pair()
    brittle = (await alice.do("create", game="brittle", seats=[ME, RANDOM]))["table"]
    assert (await alice.move(brittle, 1, "1"))["code"] == "internal"
    assert await alice.result(brittle) == {"reason": "an error in the game"}
    await play_moves([alice, bob], sound, "e4 e5")


async def test_spectators_see_the_ai_think_and_its_opponent_does_not(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, second_screen, spectator = [await server.client(n) for n in ("alice", "alice", None)]
    first = await alice.do("create", game="chess", seats=[ME, ai(8)], clock={"per_move": 0.5})
    table = first["table"]
    for watcher in (second_screen, spectator):
        await watcher.do("watch", table=table)
    await alice.move(table, 1, "e4")
    thinking = await spectator.until("thinking")
    assert thinking["evaluation"]["depth"] > 0
    assert thinking["line"]
    assert "evaluation" in (await spectator.until("update", turn=3))["events"][0]
    for client in (alice, second_screen):
        await client.until("update", turn=3)
        await client.do("get_records", table=table)
        assert "evaluation" not in repr(client.heard)


async def test_the_ais_job_is_cancelled_when_its_game_ends(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, spectator = await server.client("alice"), await server.client()
    slow = await alice.do("create", game="chess", seats=[ai(8), ME], clock={"per_move": 1000})
    await spectator.do("watch", table=slow["table"])
    await spectator.until("thinking")
    workers = server.pool.process_ids
    await alice.do("resign", table=slow["table"])
    quick = await alice.do("create", game="tictactoe", seats=[ai(8), ME])
    await alice.until("update", table=quick["table"], turn=2)
    assert server.pool.process_ids == workers


async def test_the_ai_is_not_charged_for_its_queue_and_thinks_less_in_a_crowd(stopped_server):
    server = await stopped_server.start(workers=1)
    alice = await server.client("alice")
    terms = {"game": "chess", "seats": [ai(8), ME], "clock": {"per_move": 0.6}}
    tables = [(await alice.do("create", **terms))["table"] for _ in range(5)]
    for table in tables:
        await alice.until("update", table=table, turn=2)
    charged = [server.services.tables[table].table.moves()[0] for table in tables]
    waited = server.services.tables[tables[-1]].table.time
    assert waited > 0.6
    assert all(move.clock == 0.6 for move in charged)
    assert min(move.evaluation.depth for move in charged) < charged[-1].evaluation.depth


async def test_hints_are_for_casual_games_against_the_ai_and_reviews_for_finished_ones(
    stopped_server,
):
    server = await stopped_server.start(workers=1)
    alice, _, shared = await server.pair()
    assert (await alice.ask("hint", table=shared))["code"] == "not_allowed"
    terms = {"game": "connect4", "seats": [ME, ai(1)]}
    rated = (await alice.do("create", **terms, rated=True))["table"]
    assert (await alice.ask("hint", table=rated))["code"] == "not_allowed"
    casual = (await alice.do("create", **terms, position="112233"))["table"]
    assert (await alice.do("hint", table=casual))["move"] == "4"
    assert (await alice.ask("review", table=casual, plies=0))["code"] == "not_allowed"
    await alice.move(casual, 1, "4")
    assert (await alice.do("review", table=casual, plies=0))["evaluation"]["win_in"] == 1


def test_no_clock_lets_one_game_keep_a_worker_for_long():
    for clock in (TimeControl(per_move=3000), TimeControl(base=86_400, increment=600)):
        table = new_table(players=("ai", "alice"), clock=clock)
        assert search_limits(table, 0).seconds == 10


async def test_the_ai_thinks_on_the_threads_that_were_asked_for(stopped_server, monkeypatch):
    server, jobs = await stopped_server.start(workers=1), []
    run = server.services.executor.run

    def note(job, **options):
        jobs.append(job)
        return run(job, **options)

    monkeypatch.setattr(server.services.executor, "run", note)
    alice = await server.client("alice")
    refused = await alice.ask("create", game="tictactoe", seats=[ai(8) | {"threads": 65}, ME])
    assert refused["code"] == "bad_request"
    made = await alice.do("create", game="tictactoe", seats=[ai(8) | {"threads": 2}, ME])
    await alice.until("update", turn=2)
    assert [job.threads for job in jobs] == [2]
    assert made["table"] not in repr(jobs), "a worker could watch a private table by its id"


async def test_a_bare_game_name_finds_it_with_any_options(server):
    for game in ("go", "go:size=13", "tictactoe"):
        _, bob, table = await server.pair(game, rated=True)
        await bob.do("resign", table=table)

    for game, found in [
        ("go", {"go", "go:size=13"}),
        ("go:size=9", {"go"}),
        ("go:size=13", {"go:size=13"}),
    ]:
        for listing in ("records", "games", "ratings"):
            rows = (await bob.do(f"get_{listing}", game=game))[listing]
            assert {row.get("info", row)["game"] for row in rows} == found


@pytest.mark.parametrize(
    ("game", "kinds"),
    [("chess", ["draw", "takeback"]), ("backgammon", ["draw"]), ("kuhn", ["draw"])],
)
async def test_a_table_says_which_offers_it_allows(server, game, kinds):
    alice, _, table = await server.pair(game)
    assert (await alice.do("join", table=table))["info"]["can_offer"] == [*kinds, "adjourn"]
    refusal = (await alice.ask("offer", table=table, kind="takeback"))["message"]
    assert ("no move to take back" in refusal) == ("takeback" in kinds)
