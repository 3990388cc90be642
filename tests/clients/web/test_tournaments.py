import asyncio

import pytest
from playwright.async_api import expect

from plyhall_server.api.handlers import tournament_exports
from plyhall_server.tournaments.actor import TournamentActor
from plyhall_server.tournaments.pairing import dutch
from tests.support.browser import DESKTOP, PHONE, TIMEOUT_MS
from tests.support.services import eventually
from tests.support.tournaments import engine_in_process

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_TONES = """
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (time) {
  window.pitches = [...(window.pitches ?? []), this.frequency.value];
  start.call(this, time);
};
"""
HIGHEST_NOTE_OF_THE_CALL = 1047
# On a busy machine, a browser is slow to move, and even to ask for a file once it has connected.
PATIENT = {"first_move_seconds": 600, "hello_seconds": 600}


@pytest.fixture(autouse=True)
def quick_engine(monkeypatch):
    monkeypatch.setattr(dutch, "run_engine", engine_in_process)


@pytest.fixture(autouse=True)
def exports_in_parts(monkeypatch):
    monkeypatch.setattr(tournament_exports, "_CHARACTERS_PER_REPLY", 500)


async def organiser(server, new_visitor):
    await server.start(limits=PATIENT)
    await server.client("olga")
    await (await server.operator()).do("set_organiser", name="olga", organiser=True)
    return await new_visitor("olga", PHONE)


@pytest.mark.timeout(1200)
async def test_eight_phones_play_a_swiss_with_a_late_entry_a_withdrawal_and_a_correction(
    server, new_visitor
):
    olga = await organiser(server, new_visitor)
    await olga.opens("#/tournaments")
    await olga.presses("New tournament")
    await olga.fills(Name="Club night", Rounds="3", Seconds_between_rounds="")
    await olga.chooses("Tic-tac-toe")
    await olga.chooses("10+5")
    assert not await olga.accessibility_faults()
    await olga.presses("Create")
    await olga.presses("Link and QR code")
    link = await olga.page.get_by_label("Link to this tournament").input_value()
    await olga.presses("Close")
    phones, onlooker = {}, await server.client()

    async def join(name):
        phone = phones[name] = await new_visitor(None, PHONE)
        phone.page.set_default_timeout(8 * TIMEOUT_MS)  # All eight load a board at the same moment.
        await phone.page.add_init_script(COUNT_TONES)
        await phone.page.goto(link)
        await phone.presses("Join")
        await phone.fills(Name=name)
        await phone.presses("Join the tournament")
        await phone.page.get_by_role("button", name="Withdraw").wait_for()

    async def play(game):
        """The first player wins."""
        players = [phones[name] for name in game["players"]]
        for ply, cell in enumerate(["a1", "b1", "a2", "b2", "a3"]):
            await players[ply % 2].page.wait_for_url(f"**/{game['table']}")
            await players[ply % 2].sees("Your move", ".status")
            await players[ply % 2].taps(cell)
        await players[1].sees("wins", ".status")

    async def play_round(start):
        await olga.presses(start)
        await olga.sees("in progress")
        games = (await onlooker.do("get_tournament", tournament="club night"))["games"]
        await asyncio.gather(*(play(game) for game in games if "table" in game))
        return games

    for name in ("ann", "bob", "cy", "dee", "eve", "fay", "gus"):
        await join(name)
    first = await play_round("Start now")
    assert [len(game["players"]) for game in first] == [2, 2, 2, 1]
    assert HIGHEST_NOTE_OF_THE_CALL in await phones["ann"].page.evaluate("pitches")

    await join("hal")
    await olga.chooses("Games")
    await olga.sees("1-0", ".row.game:first-child")
    await olga.presses("Edit game 1")
    await expect(olga.page.get_by_role("radio", name="1-0")).to_be_checked()
    await olga.chooses("½-½")
    assert not await olga.accessibility_faults()
    await olga.presses("Save the result")
    await olga.sees("result set by olga")
    assert not await olga.accessibility_faults()
    second = await play_round("Start round 2")
    assert {name for game in second for name in game["players"]} == set(phones)

    await phones["bob"].follows("Standings")
    await phones["bob"].presses("Withdraw")
    await phones["bob"].page.get_by_role("dialog").get_by_role("button", name="Withdraw").tap()
    await phones["bob"].sees("You have withdrawn")
    third = await play_round("Start round 3")
    assert {name for game in third for name in game["players"]} == set(phones) - {"bob"}

    await olga.sees("It is over")
    await olga.chooses("Log")
    await olga.sees("from 1-0 to ½-½")
    await olga.chooses("Cross table")
    await olga.sees("Opponents by number", ".standings")
    assert not await olga.accessibility_faults()
    points = await olga.page.locator(".standings td:nth-child(3)").all_text_contents()
    assert (len(points), sum(map(float, points))) == (8, 12)
    for label, name, part, count in [
        ("TRF", "Club night.trf", "\n001 ", 8),
        ("Game records", "Club night.jsonl", "\n", 10),
    ]:
        async with olga.page.expect_download() as saving:
            await olga.presses(label)
        download = await saving.value
        assert download.suggested_filename == name
        assert (await download.path()).read_text().count(part) == count


async def test_a_newcomer_is_told_of_a_taken_name_or_sent_to_sign_in(server, new_visitor):
    olga = await server.operator("olga")
    await olga.do("create_tournament", name="cup", settings={"game": "chess"})
    anna = await new_visitor(None, PHONE)
    await anna.opens("#/tournament/cup")
    await anna.presses("Join")
    await anna.fills(Name="Olga")
    await anna.presses("Join the tournament")
    await anna.sees("The name Olga is taken; choose another.")
    await anna.fills(Name="anna", Display_name="Anna Müller")
    await anna.presses("Join the tournament")
    await anna.sees("Anna Müller (anna)", ".standings")
    await anna.follows("Tournaments")
    await anna.sees("plyhall organiser add anna", "code")

    await server.start(closed=True, allow_watching=True)
    stranger = await new_visitor(None, PHONE)
    await stranger.opens("#/tournament/cup")
    await stranger.presses("Join")
    await stranger.sees("This server is for its members")


async def test_the_projector_shows_the_code_the_pairings_the_boards_and_every_player(
    server, new_visitor
):
    await server.start(limits=PATIENT)
    olga = await server.operator("olga")
    settings = {"game": "chess", "manual": True, "clock": {"base": 300}}
    await olga.do("create_tournament", name="Open", settings=settings)
    for number in range(16):
        player = await server.client(f"player{number:02}")
        await player.do("set_display_name", display_name=f"Member {number}")
        await player.do("join_tournament", tournament="open")
    wall = await new_visitor(None, DESKTOP)
    await wall.page.clock.install()
    await wall.opens("#/projector/open")
    await wall.sees("Scan to join")
    await wall.sees("player00", ".standings")
    await wall.page.clock.run_for(8000)
    await wall.sees("player15", ".standings")
    await olga.do("start_round", tournament="open")
    await wall.sees("Pairings of round 1")
    await olga.do("announce", tournament="open", text="Phones on silent, please")
    await wall.sees("Phones on silent")
    await wall.page.clock.run_for(16_000)
    await wall.page.locator(".small-board .board").nth(3).wait_for()
    assert await wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for number in range(1, 9):
        await olga.do("set_result", tournament="open", number=number, scores=[1, 0])
    await wall.sees("Provisional pairings of round 2")
    await expect(wall.page.locator(".pairings th")).to_have_text(
        ["Game", "White", "Black", "Result"]
    )
    await expect(wall.page.locator(".pairings tbody tr")).to_have_count(8)
    await wall.sees("Member 15 (player15)", ".pairings td")
    assert not await wall.accessibility_faults()


@pytest.mark.parametrize("page", ["tournament", "projector"])
async def test_a_change_while_the_page_loads_is_shown(server, new_visitor, monkeypatch, page):
    await server.start(limits=PATIENT)
    olga, latecomers = await server.operator("olga"), [await server.client("bob")]
    await olga.do("create_tournament", name="Open", settings={"game": "chess", "manual": True})
    ranked = TournamentActor.ranked

    async def overtaken_by_a_change(actor):
        standings = await ranked(actor)
        if (followers := actor.followers) and latecomers:
            await latecomers.pop().do("join_tournament", tournament="open")
            await eventually(lambda: actor.followers is not followers)  # They have been told.
        return standings

    monkeypatch.setattr(TournamentActor, "ranked", overtaken_by_a_change)
    visitor = await new_visitor(None, DESKTOP)
    await visitor.opens(f"#/{page}/open")
    await visitor.sees("bob")


async def test_an_organiser_runs_an_arena_from_a_phone(server, new_visitor):
    olga, bob = await organiser(server, new_visitor), await server.client("bob")
    await server.client("ann")
    ann = await new_visitor("ann", PHONE)
    await ann.opens("#/ladders")
    await ann.sees("Tournaments", "#header")
    assert await ann.page.locator("#header nav").evaluate(
        "nav => nav.scrollWidth <= nav.clientWidth"
    )
    await olga.opens("#/tournaments")
    await olga.presses("New tournament")
    await olga.chooses("Arena")
    await olga.fills(Name="<b>Blitz</b>/1")
    await olga.presses("Create")
    for name in ("ann", "bob"):
        await olga.presses("Add a player")
        await olga.fills(Name=name)
        await olga.presses("Add")
        await olga.sees(name, ".standings")
    await olga.presses("Start now")
    await ann.presses("Berserk: half the time, for an extra point")
    await ann.sees("2:30")
    await bob.do("join", table=(await bob.until("invitation"))["info"]["table"])
    await olga.chooses("Games")
    await olga.presses("Edit game 1")
    await olga.presses("+1 min for bob")
    await ann.sees("6:00")
    await olga.presses("Announce")
    await olga.fills(Text="Pizza is here")
    await olga.page.get_by_role("dialog").get_by_role("button", name="Announce").tap()
    await ann.sees("olga: Pizza is here")
    await olga.chooses("Standings")
    await olga.presses("bob")
    await olga.fills(Never_pair_with="ann")
    assert not await olga.accessibility_faults()
    await olga.presses("Forbid")
    await olga.sees("ann and bob are kept apart")
    await olga.presses("bob")
    await olga.presses("Remove from the tournament")
    await olga.presses("Remove")
    await ann.sees("Forfeit: bob was removed")
    await olga.presses("Finish")
    await olga.presses("Finish it")
    await ann.follows("Standings")
    await ann.sees("<b>Blitz</b>/1", "h1")
    await ann.sees("Your place is 1 of 2, with 2 points")
