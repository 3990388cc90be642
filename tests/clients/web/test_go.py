"""Setting up and counting a game of Go in the browser."""

import pytest

from tests.support.browser import PHONE
from tests.support.go_positions import INVADED
from tests.support.servers import play_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_free_handicap_gets_the_customary_komi(server, new_visitor):
    await server.client("alice")
    alice = await new_visitor("alice", PHONE)
    await alice.opens()
    await alice.presses("Go")
    await alice.page.get_by_role("combobox", name="Size").select_option(label="7x7")
    await alice.page.get_by_role("combobox", name="Handicap").select_option(label="2 black stones")
    for option in ("Japanese", "Free", "Black"):
        await alice.chooses(option)
    assert await alice.accessibility_faults() == []
    await alice.page.get_by_role("dialog").get_by_role("button", name="Play").click()
    await alice.sees("Komi 0.5, Japanese rules")
    await alice.sees("to place: 2")


async def test_a_stone_is_marked_by_a_click_and_both_accept(server, new_visitor):
    raw, bob, table = await server.pair("go:rules=japanese", position=INVADED)
    await play_moves([raw, bob], table, "pass pass")
    alice = await new_visitor("alice")
    await alice.opens(f"#/table/{table}")
    await alice.sees("Dead stones: none")
    await alice.taps("B7")
    await alice.sees("Black 37, White 33.5")
    await alice.sees_cell("B7, White, dead")
    await alice.presses("accept")
    await bob.until("update", turn=5)
    for turn, move in enumerate(["alive B7", "accept"], 5):
        await bob.move(table, turn, move)
    await alice.sees("White played alive B7, accept.", ".status")
    await alice.taps("B7")
    await alice.sees("Black 37, White 33.5")
    await alice.presses("accept")
    await bob.until("update", turn=9)
    await bob.move(table, 9, "accept")
    await alice.sees("B+3.5", "strong")
