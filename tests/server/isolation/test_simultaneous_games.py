"""Simultaneous and large hidden games on a real server, with their rules in a child process."""

import threading

import pytest

from plyhall_server.isolation.process import RulesProcess
from tests.support.example_games import EXAMPLES, offered
from tests.support.servers import ME, RANDOM, ai, moves_in

DICE = (EXAMPLES / "liars_dice.py").read_text()


@pytest.fixture
def games(tmp_path, monkeypatch):
    """Offers games by name, and fails the test if the event loop waits for a rules process."""
    call, on_the_loop = RulesProcess.call, []

    def note(process, function, *arguments):
        if threading.current_thread() is threading.main_thread():
            on_the_loop.append((function.__name__, arguments))
        return call(process, function, *arguments)

    monkeypatch.setattr(RulesProcess, "call", note)
    yield lambda **paths: offered(monkeypatch, **paths)
    assert on_the_loop == []


async def turn_of(client, table, after=0):
    return await client.until(
        "update", lambda each: each.get("legal") and each["turn"] > after, table=table
    )


async def test_a_choice_stays_secret_and_outlasts_a_restart(games, stopped_server):
    with games(goofspiel=EXAMPLES / "goofspiel.py"):
        server = await stopped_server.start()
        alice, bob, table = await server.pair("goofspiel:cards=2", clock={"base": 600})
        turn = (await turn_of(bob, table))["turn"]
        await bob.send("move", table=table, turn=turn, move="2")
        await bob.until("update", submitted="2", waiting_for=[0])

        await server.start()
        alice, bob = await server.client("alice"), await server.client("bob")
        assert (await bob.do("join", table=table))["submitted"] == "2"
        seen = await alice.do("join", table=table, view=True)
        assert (len(moves_in(seen)), seen["turn"], seen["legal"]) == (1, turn, ["1", "2"])
        assert "submitted" not in seen
        await bob.send("move", table=table, turn=turn, move="1")
        assert (await bob.until("error"))["message"] == "you have chosen already"
        assert moves_in(await alice.move(table, turn, "1")) == ["1", "2"]
        assert moves_in(await alice.move(table, turn, "1"))[:2] == ["1", "2"]  # A resend.

        for client, bid in ((alice, "2"), (bob, "1")):
            await client.send(
                "move", table=table, turn=(await turn_of(client, table, turn))["turn"], move=bid
            )
        assert sorted((await alice.result(table))["scores"]) == [0, 1]
        await server.stop()


async def test_the_ai_plays_them_and_a_game_may_keep_its_secrets(games, stopped_server, tmp_path):
    (secret := tmp_path / "dice.py").write_text(
        DICE.replace("bluffing=", "keeps_secrets=True, bluffing=")
    )
    with games(goofspiel=EXAMPLES / "goofspiel.py", dice=secret):
        server = await stopped_server.start(workers=1)
        alice, carol = await server.client("alice"), await server.client("carol")
        for game, others in (
            ("goofspiel:cards=2", [ai(8)]),
            ("dice:dice=3,players=3", [ai(3), RANDOM]),
        ):
            update = await alice.do("create", game=game, seats=[ME, *others])
            table = update["table"]
            while update["status"] != "over":
                if legal := update.get("legal"):
                    await alice.send("move", table=table, turn=update["turn"], move=legal[-1])
                update = await alice.until(
                    "update",
                    lambda each, turn=update["turn"]: each["turn"] > turn or "result" in each,
                    table=table,
                )
            assert "scores" in update["result"] and "fallbacks" not in update["result"]

        for client, known in ((alice, 3), (carol, 0)):
            (record,) = (await client.do("get_records", table=table))["records"]
            assert [each["move"] for each in record["moves"]][known:9] == ["?"] * (9 - known)
            assert not [each for each in record["moves"] if "evaluation" in each]
        for request in ("review", "explore"):
            assert "secrets" in (await alice.ask(request, table=table, plies=10))["message"]
        await server.stop()


async def test_a_tournament_is_played_at_a_matrix(games, stopped_server):
    with games(dilemma=EXAMPLES / "prisoners_dilemma.csv"):
        server = await stopped_server.start()
        organiser = await server.operator("olga")
        settings = {"game": "dilemma", "format": "round-robin", "pause": 0}
        await organiser.do("create_tournament", name="cup", settings=settings)
        players = {"defect": await server.client("ann"), "cooperate": await server.client("bob")}
        for player in players.values():
            await player.do("join_tournament", tournament="cup")
        await organiser.do("start_round", tournament="cup")
        seats = []
        for player in players.values():
            table = (await player.until("invitation"))["info"]["table"]
            seats.append((await player.do("join", table=table))["seat"])
        for move, player in players.items():
            await player.send("move", table=table, turn=1, move=move)
        result = await players["defect"].result(table)
        assert [result["utilities"][seat] for seat in seats] == [5, 0]
        await server.stop()
