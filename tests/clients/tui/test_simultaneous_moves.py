"""Simultaneous moves and fallback moves, on the full screen."""

from plyhall_protocol.client.requests import Join
from tests.support.example_games import EXAMPLES, offered
from tests.support.screens import person


async def test_a_choice_is_made_first_or_last_and_a_fallback_is_told(stopped_server, monkeypatch):
    with offered(monkeypatch, dilemma=EXAMPLES / "prisoners_dilemma.csv"):
        server = await stopped_server.start()
        alice, _, table = await server.pair("dilemma:rounds=2")
        async with person(server, "bob", Join(table=table, view=True)) as bob:
            await bob.sees("Your move, unseen until all have chosen.")
            await bob.types("defect")
            await bob.sees("You chose defect. Waiting for alice to choose.")
            await alice.send("move", table=table, turn=1, move="cooperate", fallback=True)
            await bob.sees("Column chose defect, and has 5", "could not search")
            await alice.send("move", table=table, turn=2, move="cooperate")
            await alice.until("update", submitted="cooperate")
            await bob.types("defect")
            await bob.sees("bob (Column) wins")
        await server.stop()
