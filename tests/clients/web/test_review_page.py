"""The review in a browser."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.servers import play_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_lost_game_is_reviewed_tried_again_and_played_on(server, new_visitor):
    await server.start(workers=1)
    alice, bob, table = await server.pair("tictactoe")
    await play_moves([alice, bob], table, "b2 b1 a1 c3 a3 a2 c1")
    loser = await new_visitor("bob", PHONE)
    await loser.opens(f"#/table/{table}")
    await loser.presses("Review")
    await loser.sees("1 blunder", ".seat")
    await loser.sees("b1??", ".moves")
    await loser.presses("Next mistake")
    await loser.sees("b1 was a blunder. O's winning chance fell from 50% to 0%.")
    await loser.sees("Punished by", ".lines")
    button, lines, bar = [
        await loser.page.locator(each).bounding_box()
        for each in (".prompt .primary", ".lines", ".controls")
    ]
    assert button["y"] < lines["y"]
    assert button["y"] + button["height"] <= bar["y"]
    await expect(loser.page).to_have_url(f"{loser.address}#/review/{table}/1")
    assert await loser.accessibility_faults() == []

    await loser.page.locator(".lines li:last-child button").first.tap()
    await loser.sees("Variation: b1 ")
    await loser.sees("X wins in", ".lines")
    await loser.presses("Back to the game")
    await loser.presses("Try again")
    await loser.sees("Find a better move for O than b1.")
    assert await loser.page.locator(".lines li, .board .hint").count() == 0
    await loser.taps("c2")
    await loser.sees("c2 is a blunder")
    await loser.taps("c1")
    await loser.sees("c1 is right")
    await loser.taps("a3")
    await loser.sees("Variation: c1 a3")
    await loser.sees("drawn", ".lines")

    async with loser.page.expect_download() as download:
        await loser.presses("Download")
    saved = json.loads((await (await download.value).path()).read_text())
    assert saved["moves"][1]["annotation"]["mark"] == "blunder"
    await loser.presses("Play on from here")
    await loser.sees("Your move")
    assert await loser.page.locator(".moves a").all_inner_texts() == ["b2", "c1", "a3"]


async def test_notices_go_when_stale_and_a_live_game_has_no_review(server, new_visitor):
    _, bob, table = await server.pair()
    alice = await new_visitor("alice")
    await alice.opens(f"#/review/{table}")
    await alice.sees("A game is reviewed once it is over.")
    await alice.opens(f"#/table/{table}")
    await bob.do("say", table=table, text="good luck")
    await bob.do("offer", table=table, kind="draw")
    await alice.sees("offers a draw", ".chat")
    await alice.presses("Decline")
    await alice.sees("declines", ".chat")
    await alice.taps("e2", "e4")
    await alice.sees("e4", ".moves")
    assert await alice.page.locator(".chat li").all_inner_texts() == ["bob: good luck"]

    await bob.do("resign", table=table)
    await alice.presses("Review")
    await alice.sees("No review: this server has no AI workers.")
    await alice.page.keyboard.press("End")
    await alice.sees_cell("e4, White pawn")


async def test_backgammon_shows_each_players_error_rates(server, new_visitor):
    await server.start(workers=1)
    alice, bob, table = await server.pair("backgammon:cube=true", position="4HPwATDgc/ABMA:31")
    await play_moves([alice, bob], table, "6/2 double drop")
    visitor = await new_visitor("alice", PHONE)
    await visitor.opens(f"#/review/{table}")
    await visitor.sees("play error", ".seat:has-text('alice')")
    black, white = await visitor.page.locator(".error-rates").all_inner_texts()
    assert re.fullmatch(r"\d{3}\s+play error\s+\d{3,4}\s+cube error\s+\d{3}\s+PR", white)
    assert re.fullmatch(r"[\d.]+\s+cube error\s+[\d.]+\s+PR", black)
    await visitor.presses("Next mistake")
    await visitor.sees("White's equity fell from +0.")
    await visitor.presses("Best lines")
    await visitor.sees(re.compile(r"\+0\.\d{3}\s*8/5 6/5"))
    assert await visitor.accessibility_faults() == []
