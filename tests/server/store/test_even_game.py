"""Seats with a rating, and the even game, whose rating comes from the player's stored results."""

import itertools

import pytest

from plyhall_server.lobby.even_game import even_rating
from plyhall_server.ratings.performance import GameResult, performance_rating
from tests.support.servers import ME, RANDOM, ai

EVEN = {"kind": "ai", "even": True}


@pytest.fixture
def stopped_server(server_on_each_database):
    return server_on_each_database


def elo_at(update):
    (name,) = {seat["name"] for seat in update["info"]["seats"] if seat["kind"] == "ai"}
    return int(name.removeprefix("ai:elo="))


async def lose(client, opponent, game="chess", **terms):
    update = await client.do("create", game=game, seats=[ME], fill=opponent, **terms)
    await client.do("resign", table=update["table"])
    await client.result(update["table"])
    return update


async def even_elo(client, game="chess"):
    update = await client.do("create", game=game, seats=[ME], fill=EVEN)
    await client.do("abort", table=update["table"])
    return elo_at(update)


def test_each_win_raises_the_rating_by_about_200_and_even_results_hold_it():
    results, ratings = [], []
    for _ in range(5):
        ratings.append(even_rating(results, top=3400))
        results.insert(0, GameResult(ratings[-1], 1))
    assert ratings[0] == 1000
    assert all(150 < after - before < 250 for before, after in itertools.pairwise(ratings))
    level = [GameResult(2200, score) for score in [1, 0, 0, 1] * 6]
    assert abs(performance_rating(level, 1000) - 2200) < 30


def test_the_rating_stays_on_the_scale_and_a_foregone_result_leaves_it():
    assert even_rating([GameResult(400, 0)] * 25, top=3400) == 400
    assert even_rating([GameResult(3400, 1)] * 25, top=3400) == 3400
    assert even_rating([GameResult(3400, 0)], top=3400) == 1000


async def test_an_even_game_follows_the_players_own_results_at_that_game(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, bob = await server.client("alice"), await server.client("bob")
    newcomer, at_checkers = await even_elo(alice), await even_elo(alice, "checkers")
    await lose(alice, RANDOM)
    await lose(alice, ai(1), position="4k3/8/8/8/8/8/P7/4K2q w - - 0 1")
    await lose(alice, ai(1), moves=["f3", "e5"])
    assert await even_elo(alice) == newcomer

    first = await lose(alice, EVEN, private=True)
    rematch = await alice.do("rematch", table=first["table"])
    assert elo_at(first) == newcomer and elo_at(rematch) < newcomer - 150
    await lose(alice, ai(1))

    server = await stopped_server.start(workers=1)
    alice, bob = await server.client("alice"), await server.client("bob")
    assert await even_elo(alice) < elo_at(rematch)
    assert (await even_elo(bob), await even_elo(alice, "checkers")) == (newcomer, at_checkers)


async def test_a_seat_and_an_entrant_play_at_a_rating(stopped_server):
    alice = await (await stopped_server.start(workers=1)).client("alice")
    chess = next(game for game in alice.welcome["games"] if game["name"] == "chess")
    assert "ai_elo" in alice.welcome["features"] and len(chess["level_ratings"]) == 8
    update = await alice.do("create", game="chess", seats=[{"kind": "ai", "elo": 1300}, ME])
    assert elo_at(update) == 1300
    await alice.until("update", table=update["table"], turn=2)

    entrants = [{"name": f"ai:elo={elo}", "kind": "ai", "elo": elo} for elo in (400, 1400)]
    settings = {"game": "connect4", "entrants": entrants, "games": 6, "seed": 1}
    await alice.do("start_match", name="steps", settings=settings)
    report = await alice.until("match_report", finished=True)
    assert {each["name"]: each.get("wins", 0) for each in report["players"]}["ai:elo=1400"] >= 5


async def test_a_rating_off_the_range_or_for_a_game_without_a_scale_is_refused(stopped_server):
    alice = await (await stopped_server.start(workers=1)).client("alice")
    for elo in (399, 4001, "1300"):
        reply = await alice.ask("create", game="chess", seats=[ME, {"kind": "ai", "elo": elo}])
        assert reply["type"] == "error" and "elo" in reply["message"]
    for opponent in (EVEN, {"kind": "ai", "elo": 1300}):
        reply = await alice.ask("create", game="sticks", seats=[ME, opponent])
        assert "no ratings at sticks" in reply["message"]


async def test_games_that_do_not_count_push_out_none_that_do(stopped_server, monkeypatch):
    monkeypatch.setattr("plyhall_server.lobby.even_game._GAMES_COUNTED", 2)
    alice = await (await stopped_server.start(workers=1)).client("alice")
    newcomer = elo_at(await lose(alice, EVEN))
    after_a_loss = await even_elo(alice)
    for _ in range(2):
        await lose(alice, ai(1), moves=["f3", "e5"])
        await lose(alice, ai(1), position="4k3/8/8/8/8/8/P7/4K2q w - - 0 1")
    assert await even_elo(alice) == after_a_loss < newcomer
