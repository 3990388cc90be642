"""What a Python bot can say and hear, beyond its moves."""

import asyncio
import dataclasses
import json
import os
import threading
from fractions import Fraction

import pytest

import plyhall
from plyhall_clients.bots import driver
from plyhall_clients.players.engine_pool import local_player_factory
from plyhall_clients.players.in_process import ThreadPlayer
from plyhall_clients.players.specs import parse_player
from plyhall_games.core.game import state_after
from plyhall_games.core.observations import observation_json, parse_observation
from tests.support.bots import online
from tests.support.servers import ME, user

TALKER = """
import json, os, plyhall

def note(*what):
    with open({notes!r}, "a") as file:
        print(json.dumps(what), file=file)

class Talker(plyhall.Bot):
    def on_game_start(self, start):
        note("start", start.game, start.seat, start.players)

    async def on_offer(self, offer, turn):
        note(offer, turn.history)
        return len(turn.history) > 2

    def move(self, turn):
        if turn.history[-1] == "7":
            return plyhall.Choice(resign=True)
        while turn.history[-1] == "6" and not os.path.exists({notes!r} + ".go"):
            note("thinking")
            open({notes!r} + ".fifo").read()
        return plyhall.Choice("4", score=12.6, depth=3, line=["4", 5, "\\x1b[0m"])

    def on_game_end(self, end):
        note("end", end.history, end.reason, end.scores)
        if end.reason == "agreement":
            raise KeyError("too late to matter")
"""


@pytest.fixture(params=["process", "thread"])
def talker(request, tmp_path):
    source = TALKER.format(notes=str(tmp_path / "notes"))
    if request.param == "thread":
        exec(source, names := {})
        return lambda: ThreadPlayer(names["Talker"])
    (tmp_path / "talker.py").write_text(source)
    return local_player_factory(parse_player(f"py:{tmp_path}/talker.py"), ["connect4"])


def notes(folder):
    return list(map(json.loads, (folder / "notes").read_text().splitlines()))


async def begin(alice, **terms):
    table = (await alice.do("create", game="connect4", seats=[ME, user("robo")], **terms))["table"]
    await alice.until("update", table=table, status="playing")
    return table


async def test_a_bot_scores_answers_offers_and_hears_the_start_and_end(server, talker, tmp_path):
    alice = await server.client("alice")
    async with online(server, "robo", talker) as said:
        table = await begin(alice)
        await alice.move(table, 1, "1")
        assert "line" not in (await alice.until("update", turn=3))["events"][0]
        await alice.do("offer", table=table, kind="draw")
        await alice.until("update", where=lambda u: u["events"][0]["type"] == "declined")
        await alice.move(table, 3, "1")
        await alice.until("update", turn=5)
        await alice.do("offer", table=table, kind="draw")
        assert (await alice.result(table))["reason"] == "agreement"
        assert "too late to matter" in await said.until("failed after")
    (record,) = (await alice.do("get_records", table=table))["records"]
    move = record["moves"][1]
    assert (move["evaluation"], move["line"]) == ({"score": 13, "depth": 3}, ["4", "5", "?[0m"])
    assert notes(tmp_path) == [
        ["start", "connect4", 1, ["alice", "robo"]],
        ["draw", ["1", "4"]],
        ["draw", ["1", "4", "1", "4"]],
        ["end", ["1", "4", "1", "4"], "agreement", [0.5, 0.5]],
    ]


async def test_a_bot_resigns_or_hears_of_an_end_that_came_while_it_thought(
    server, talker, tmp_path
):
    alice = await server.client("alice")
    os.mkfifo(fifo := tmp_path / "notes.fifo")
    async with online(server, "robo", talker) as said:
        await alice.move(table := await begin(alice), 1, "7")
        result = await alice.result(table)
        assert (result["reason"], result["by"]) == ("resignation", [1])
        await said.until(table)

        await alice.move(table := await begin(alice), 1, "6")
        with await asyncio.to_thread(fifo.open, "w"):
            await alice.do("resign", table=table)
            (tmp_path / "notes.go").touch()
        await said.until(table)
    assert notes(tmp_path)[-1] == ["end", ["6"], "resignation", [0, 1]]


async def test_a_bot_on_a_thread_that_hangs_shows_its_stack(server, monkeypatch):
    monkeypatch.setattr(driver, "MOVE_TIMEOUT_SECONDS", 2)
    release = threading.Event()

    class Stuck(plyhall.Bot):
        def move(self, turn):
            release.wait()

    alice = await server.client("alice")
    async with online(server, "robo", lambda: ThreadPlayer(Stuck)) as said:
        await alice.move(await begin(alice), 1, "1")
        report = await said.until("Stack of the bot")
    release.set()
    assert report.endswith("release.wait()")


async def test_a_bot_is_given_its_own_observation_and_no_other_card(server):
    turns = []

    class Caller(plyhall.Bot):
        def move(self, turn):
            turns.append(turn)
            return turn.legal_moves[0]

    alice, spec = await server.client("alice"), "leduc:hands=3"
    async with online(server, "robo", lambda: ThreadPlayer(Caller), ["leduc"]):
        entrants = [{"name": "robo", "kind": "user"}, {"name": "random", "kind": "random"}]
        await alice.do(
            "start_match", name="m", settings={"game": spec, "entrants": entrants, "games": 1}
        )
        await alice.until("match_report", finished=True)
    (record,) = (await alice.do("get_records", match="m"))["records"]
    rules, moves = plyhall.load_game(spec), [move["move"] for move in record["moves"]]
    assert turns
    for turn in turns:
        state = state_after(rules, None, moves[: len(turn.history)])
        assert turn.observation == rules.observation(state, turn.seat)
        assert turn.observation.hand.cards.count("?") == 1


def test_observations_of_any_shape_become_json():
    @dataclasses.dataclass(frozen=True)
    class Seen:
        cards: frozenset
        odds: Fraction

    class Game:
        def observation(self, state, seat):
            return Seen(frozenset("ba"), Fraction(1, 3)), None, seat

    text = observation_json(Game(), None, 1)
    assert json.loads(text) == [{"cards": ["a", "b"], "odds": "1/3"}, None, 1]
    assert parse_observation(text)[0].cards == ("a", "b")
    fields = {"game": "tictactoe", "seat": 1, "position": None, "legal_moves": ()}
    turn = plyhall.Turn(**fields, history=("b2",))
    assert turn.observation == turn.state
