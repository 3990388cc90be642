"""Agreeing on Go's dead stones at a table."""

import pytest

from plyhall_ai.games.go.dead_stones import dead_stones
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import SearchResult
from tests.support.go_positions import FINISHED, INVADED
from tests.support.servers import ME, RANDOM, ai, moves_in, play_moves, user

GAME = "go:komi=6.5"


async def test_an_acceptance_holds_only_for_the_marks_that_its_sender_saw(server):
    alice, bob, table = await server.pair(GAME, position=INVADED)
    await play_moves([alice, bob], table, "pass pass accept")
    await bob.move(table, 4, "dead B7")
    await bob.move(table, 5, "accept")
    await alice.send("move", table=table, turn=4, move="accept")
    assert (await alice.until("error"))["code"] == "stale_turn"
    assert (await alice.move(table, 6, "accept"))["result"]["reason"] == "area (B+2.5)"


async def test_a_mark_earns_no_increment(server):
    clock = {"base": 100, "increment": 50}
    alice, bob, table = await server.pair(GAME, position=INVADED, clock=clock)
    await play_moves([alice, bob], table, "pass pass")
    assert (await alice.move(table, 3, "dead B7"))["clocks"][0] <= 100


async def test_the_random_player_makes_no_marks(server):
    alice, position = await server.client("alice"), f"{INVADED} - proposed"
    for _ in range(5):
        first = await alice.do("create", game=GAME, seats=[RANDOM, ME], position=position)
        answer = await alice.until("update", table=first["table"], where=moves_in)
        assert moves_in(answer) in (["accept"], ["resume"])


@pytest.mark.parametrize(("is_person", "proposed"), [(True, ["dead B7"]), (False, [])])
async def test_a_person_gets_the_ais_marks_with_the_last_pass_and_they_outlast_a_restart(
    stopped_server, monkeypatch, is_person, proposed
):
    async def answer(job, **_):
        assert job.moves == ("pass", "pass")
        return SearchResult("dead B7", 0, None, 1, 1, 0, ("dead B7", "dead A1", "accept"))

    server = await stopped_server.start(workers=1)
    monkeypatch.setattr(server.pool, "run", answer)
    alice, bob, table = await server.pair(GAME, position=INVADED, view=is_person)
    update = await play_moves([alice, bob], table, "pass pass")
    assert moves_in(update) == ["pass", *proposed]
    await server.start()
    restored = await (await server.client()).do("watch", table=table)
    assert restored["position"] == update["position"]


async def test_the_real_ai_proposes_what_it_takes_for_dead(stopped_server):
    server, game = await stopped_server.start(workers=1), load_game(GAME)
    alice, bob, table = await server.pair(GAME, position=INVADED, view=True)
    state = game.parse_position((await play_moves([alice, bob], table, "pass pass"))["position"])
    assert set(game.score(state).dead) == dead_stones(game, state)


@pytest.mark.parametrize(
    ("game", "knows_marks", "is_barred"),
    [(GAME, False, True), (GAME, True, False), ("go:rules=japanese", False, False)],
)
async def test_a_bot_of_the_first_release_meets_no_marks(server, game, knows_marks, is_barred):
    alice, bot = await server.client("alice"), await server.client("bot")
    terms = {"seats": [ME, user("bot")], "position": f"{INVADED} - proposed", "view": True}
    table = (await alice.do("create", game=game, **terms))["table"]
    await bot.do("join", table=table, seat=1, marks=knows_marks)
    answer = await alice.move(table, 1, "dead B7")
    assert ("knows no marks" in answer.get("message", "")) == is_barred
    await alice.move(table, 1 if is_barred else 2, "accept")
    legal = (await bot.until("update", where=lambda update: update.get("legal")))["legal"]
    assert (legal == ["accept", "resume"]) == is_barred


@pytest.mark.parametrize(("knows_marks", "answer"), [(False, "resume"), (True, "dead")])
async def test_the_ai_resumes_where_it_may_not_mark(stopped_server, knows_marks, answer):
    bot = await (await stopped_server.start(workers=1)).client("bot")
    position = FINISHED.replace(" b", " w - proposed dead=-")
    table = (await bot.do("create", game="go", seats=[ai(1), ME], position=position))["table"]
    await bot.do("join", table=table, seat=1, marks=knows_marks)
    await bot.move(table, 1, "accept")
    reply = await bot.until("update", where=lambda update: moves_in(update) not in ([], ["accept"]))
    assert moves_in(reply)[0].split()[0] == answer
