"""The cube and concessions on the full screen."""

from plyhall_protocol.client.requests import Join
from tests.support.screens import person


async def test_enter_rolls_and_a_concession_is_chosen_from_a_menu(server):
    _, bob, table = await server.pair("backgammon:match=5", position="4HPwATDgc/ABMA:-")
    async with person(server, "alice", Join(table=table, view=True)) as alice:
        await alice.sees("White to roll or double", "[roll]", "Cube: 1, centred", "concede")
        assert "draw" not in alice.text
        await alice.press("enter")
        await alice.sees("White to play")
        await alice.press("ctrl+d")
        await alice.sees("Give up this game?")
        await alice.press("g")
        asked = await bob.until("update", legal=["accept", "decline"])
        await bob.move(table, asked["turn"], "decline")
        await alice.sees("decline", "Your move")
        await alice.types("concede backgammon")
        await alice.sees("Match to 5: White 0, Black 3")
