"""Simultaneous moves and fallback moves, in a real browser."""

import pytest

from tests.support.browser import PHONE
from tests.support.example_games import EXAMPLES, offered

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def dilemma(monkeypatch):
    with offered(monkeypatch, dilemma=EXAMPLES / "prisoners_dilemma.csv"):
        yield "dilemma:rounds=2"


async def test_a_choice_is_made_first_or_last_and_a_fallback_is_told(dilemma, server, new_visitor):
    alice, _, table = await server.pair(dilemma, clock={"base": 600})
    bob = await new_visitor("bob", PHONE)
    await bob.opens(f"#/table/{table}")
    await bob.sees("unseen until all have chosen")
    assert await bob.page.locator(".seat.to-move").count() == 2
    await bob.presses("defect")
    await bob.sees("You chose defect. Waiting for alice to choose.")
    await alice.send("move", table=table, turn=1, move="cooperate", fallback=True)
    await bob.sees("alice could not search, and plays cooperate at random.")
    await alice.send("move", table=table, turn=2, move="cooperate")
    await alice.until("update", submitted="cooperate")
    await bob.presses("defect")
    await bob.sees("alice (Row) could not search 1 move, and played at random.")
