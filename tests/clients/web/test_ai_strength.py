"""Choosing how strong the AI is."""

import re

import pytest

from tests.support.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_newcomer_gets_an_even_game_and_can_choose_a_level_or_a_rating(server, new_visitor):
    await server.start(workers=1)
    (ratings,) = (
        game["level_ratings"]
        for game in (await server.client("bob")).welcome["games"]
        if game["name"] == "chess"
    )
    visitor = await new_visitor(device=PHONE)
    await visitor.opens("#/play/chess")
    await visitor.sees(re.compile(r"AI rated \d+"), ".seat")

    await visitor.opens("#/")
    await visitor.presses("Chess")
    await visitor.sees("follows your results")
    await visitor.chooses("By level")
    await visitor.chooses(f"3 ({ratings[2]})")
    await visitor.chooses("By rating")
    await visitor.page.get_by_label("The AI's rating").fill("1350")
    await visitor.presses("Play")
    await visitor.sees("AI rated 1350", ".seat")

    await visitor.opens("#/play/connect4")
    await visitor.sees("Connect four")
    await visitor.sees("AI rated 1350", ".seat")


async def test_no_games_form_offers_a_choice_twice(server, visitor):
    await server.start(workers=1)
    for game in (await server.client("bob")).welcome["games"]:
        await visitor.opens("#/")
        await visitor.presses(game["title"])
        await visitor.sees("Clock", "dialog")
        for row in await visitor.page.locator("dialog fieldset").all():
            labels = [text.lower() for text in await row.locator("label").all_inner_texts()]
            assert len(labels) == len(set(labels)), game["name"]
        await visitor.page.keyboard.press("Escape")
