"""Entering moves, and everything else that a player does at a table."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, page_address
from tests.support.servers import ME, FaultyRelay, user

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Counts the notes that the page plays.
COUNT_NOTES = """window.notes = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (...values) {
    notes.push(this.frequency.value);
    start.apply(this, values);
};"""


@pytest.fixture
def sit_down(server, new_visitor):
    """Alice at a browser, Bob's raw client, and their table."""

    async def sit_down(game="chess", device=DESKTOP, options=None, **terms):
        _, bob, table = await server.pair(game, **terms)
        alice = await new_visitor("alice", device, **(options or {}))
        await alice.page.add_init_script(COUNT_NOTES)
        await alice.opens(f"#/table/{table}")
        await alice.sees("you", ".seat")
        return alice, bob, table

    return sit_down


async def hears(bob, move):
    await bob.until(
        "update", lambda update: move in [each.get("move") for each in update.get("events", ())]
    )


async def targets(visitor):
    cells = visitor.page.locator("[aria-label$='legal target']")
    await cells.first.wait_for()
    return set(await cells.evaluate_all("all => all.map(one => one.dataset.cell)"))


async def centre(visitor, cell):
    box = await visitor.cell(cell).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def test_a_move_is_tapped_dragged_typed_or_made_with_the_arrow_keys(sit_down):
    alice, bob, table = await sit_down(options={"reduced_motion": "no-preference"})
    keyboard = alice.page.keyboard
    await expect(alice.page).to_have_title("Your move: alice vs bob - plyhall")
    await alice.taps("g1")
    assert await targets(alice) == {"f3", "h3"}
    await alice.taps("e2", "e4")
    await hears(bob, "e2e4")
    await expect(alice.page).to_have_title("alice vs bob - plyhall")
    await alice.page.evaluate(
        """() => { const { animate } = Element.prototype;
        Element.prototype.animate = function (frames, ...rest) {
            window.animated = [this.parentNode.dataset.content, frames[0].transform];
            return animate.call(this, frames, ...rest);
        } }"""
    )
    await bob.move(table, 2, "e5")
    await alice.sees_cell("e5, Black pawn")
    assert await alice.page.evaluate("animated") == ["e5", "translate(0px, -2px)"]

    await alice.cell("g1").drag_to(alice.cell("g4"))
    await alice.cell("g1").drag_to(alice.cell("f3"))
    await hears(bob, "g1f3")
    await bob.move(table, 4, "d6")
    await alice.sees("Your move. Black played d6")
    await alice.cell("d1").focus()
    for key in ("ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Space"):
        await keyboard.press(key)
    await hears(bob, "d2d4")
    await bob.move(table, 6, "a6")
    await alice.sees("Your move. Black played a6")
    await keyboard.type("/Ke3\n")
    await alice.sees("Ke3", ".toast")
    await keyboard.type("Bc4\n")
    await hears(bob, "f1c4")


async def test_a_finger_drags_a_pawn_and_picks_its_promotion(sit_down):
    alice, bob, _ = await sit_down(device=PHONE, position="7k/3P4/8/8/8/8/7P/K7 w - - 0 1")
    await alice.taps("d7", "d8")
    await alice.page.locator(".move-menu").tap(position={"x": 5, "y": 5})
    await expect(alice.page.locator(".move-menu")).to_have_count(0)
    await alice.sees_cell("d7, White pawn")
    screen = await alice.page.context.new_cdp_session(alice.page)
    for kind, cells in [("touchStart", ["d7"]), ("touchMove", ["d8"]), ("touchEnd", [])]:
        points = [await centre(alice, cell) for cell in cells]
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await alice.sees("", ".move-menu")
    assert await alice.accessibility_faults() == []
    await alice.presses("d8=N, White knight")
    await hears(bob, "d7d8n")


async def test_a_premove_is_played_at_once_or_dropped_if_it_is_illegal(sit_down):
    alice, bob, table = await sit_down()
    await alice.taps("e2", "e4", "e4", "d5")
    await alice.sees("Your premove is set")
    await bob.move(table, 2, "d5")
    await hears(bob, "e4d5")
    await alice.sees("bob is to move")
    await alice.taps("d5", "e6")
    await alice.sees("Your premove is set")
    await bob.move(table, 4, "a6")
    await alice.sees("Your move. Black played a6")
    assert await alice.page.locator("[aria-label$=selected], .premove").count() == 0


async def test_a_stone_on_a_small_board_waits_for_confirmation(sit_down):
    alice, bob, _ = await sit_down("go:size=19", PHONE)
    await alice.taps("D4", "Q16")
    await alice.sees_cell("Q16, Black, selected")
    await alice.sees_cell("D4")
    await alice.presses("Play Q16")
    await hears(bob, "Q16")


async def test_a_checker_moves_by_both_dice_at_once_and_can_be_put_back(sit_down):
    alice, bob, _ = await sit_down("backgammon", position="4HPwATDgc/ABMA 6-5")
    await alice.taps("24.1")
    assert await targets(alice) == {"18.1", "13.5"}
    await alice.taps("18.1")
    await alice.sees_cell("18.1, White")
    await alice.presses("Undo")
    await alice.taps("24.1", "13.1")
    await alice.sees_cell("13.5, White, 6")
    await alice.presses("Play 24/13")
    await hears(bob, "24/13")


async def test_the_cube_is_turned_and_a_game_of_a_match_is_conceded(sit_down):
    alice, bob, table = await sit_down("backgammon:match=5", position="4HPwATDgc/ABMA:-")
    await alice.presses("double")
    await bob.move(table, (await bob.until("update", legal=["take", "drop"]))["turn"], "take")
    await alice.sees_cell("cube, Black, 2")
    await alice.sees("White to play")
    await alice.presses("Concede")
    await alice.presses("Concede gammon")
    asked = await bob.until("update", legal=["accept", "decline"])
    await bob.move(table, asked["turn"], "accept")
    await alice.sees("Match to 5: White 0, Black 4")


async def test_a_move_shows_at_once_and_survives_a_lost_connection_and_a_reload(server, sit_down):
    async with FaultyRelay(server.url) as relay:
        alice, bob, table = await sit_down(options={"address": page_address(relay.url)})
        relay.swallow_up = True
        await alice.taps("e2", "e4")
        await alice.sees_cell("e4, White pawn")
        await alice.fills(Chat="still here")
        await alice.presses("Send")
        await relay.swallowed.wait()
        relay.cut()
        await hears(bob, "e2e4")
        await alice.sees("alice: still here", ".chat")
        await bob.move(table, 2, "e5")
        await alice.page.reload()
        await alice.sees("Your move")
        assert await alice.page.locator(".chat li").count() == 1

        # A phone that wakes finds that its socket has died without a word.
        await alice.page.clock.install()
        relay.swallow_down = relay.swallow_up = True
        await bob.do("resign", table=table)
        await alice.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await alice.page.clock.fast_forward(3500)
        await alice.sees("reconnecting")
        relay.cut()
        await alice.sees("bob resigned")


async def test_a_move_that_is_refused_is_put_back(sit_down):
    alice, _, _ = await sit_down()
    await alice.page.evaluate(
        """() => { const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (frame) {
            if (!frame.includes("e2e4")) return send.call(this, frame);
            window.deliver = () => send.call(this, frame.replace("e2e4", "e2e5"));
        } }"""
    )
    await alice.taps("e2", "e4")
    await alice.sees_cell("e4, White pawn")
    await alice.page.evaluate("deliver()")
    await alice.sees("e2e5", ".toast")
    await alice.sees_cell("e2, White pawn")
    await alice.sees("Your move")


async def test_offers_adjourning_resigning_the_record_and_a_rematch(sit_down):
    alice, bob, table = await sit_down(device=PHONE)
    await alice.taps("e2", "e4")
    await hears(bob, "e2e4")
    await alice.presses("Takeback")
    await alice.sees("Your offer is waiting")
    await bob.do("answer", table=table, kind="takeback", accept=True)
    await alice.sees_cell("e2, White pawn")
    await alice.taps("d2", "d4")
    await hears(bob, "d2d4")
    await bob.move(table, 4, "d5")
    await bob.do("offer", table=table, kind="draw")
    await alice.sees("bob offers a draw", ".offer")
    assert await alice.accessibility_faults() == []
    await alice.presses("Decline")
    await alice.sees("alice declines the draw", ".chat")

    await bob.do("offer", table=table, kind="adjourn")
    await alice.presses("Accept")
    await alice.sees("The game is adjourned")
    await alice.presses("Resume")
    await alice.sees("Your offer is waiting")
    await bob.do("answer", table=table, kind="resume", accept=False)
    await alice.follows("Play")
    await alice.sees("Your games")
    await bob.do("offer", table=table, kind="resume")
    await alice.sees("resume", ".toast")
    await alice.page.go_back()
    await alice.presses("Accept")
    await alice.sees("Your move")

    await alice.presses("Resign")
    await alice.page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    await alice.sees("bob (Black) wins: alice resigned")
    async with alice.page.expect_download() as started:
        await alice.presses("Download")
    download = await started.value
    assert download.suggested_filename.endswith(".pgn")
    text = await asyncio.to_thread((await download.path()).read_text)
    assert re.search(r"1\. d4 .*d5", text, re.DOTALL)

    await alice.presses("Rematch")
    invitation = await bob.until("invitation", rematch_of=table)
    await bob.do("join", table=invitation["info"]["table"])
    await alice.sees("bob is to move")
    assert (await centre(alice, "a1"))["y"] < (await centre(alice, "a8"))["y"]
    await alice.presses("Turn the board round")
    await expect(alice.page.locator(".seat").first).to_contain_text("alice")


async def test_low_time_is_shown_and_heard_until_the_sound_is_turned_off(server, new_visitor):
    _, bob, table = await server.pair(clock={"base": 600})
    alice = await new_visitor("alice")
    await alice.page.add_init_script(COUNT_NOTES)
    await alice.opens(f"#/table/{table}")
    await alice.taps("e2", "e4")
    await hears(bob, "e2e4")
    await bob.move(table, 2, "e5")
    await alice.sees("Your move. Black played e5")
    # No timer may fire early: the heartbeat's would reconnect, and fetch the true clocks.
    await alice.page.evaluate(
        """() => { const now = performance.now.bind(performance);
        performance.now = () => now() + 545_000 }"""
    )
    await alice.sees("0:", ".to-move time.low")
    await alice.page.wait_for_function("() => notes.slice(-3).join() === '990,990,990'")
    await alice.presses("Turn the sound off")
    await alice.page.reload()
    await alice.taps("d2", "d4")
    await hears(bob, "d2d4")
    assert await alice.page.evaluate("notes") == []


async def test_a_link_starts_a_new_game_against_the_ai_each_time_with_hints(server, visitor):
    await server.start(workers=1)
    await visitor.opens("#/play/tictactoe")
    await visitor.presses("Hint")
    await visitor.sees(re.compile(r"Try [abc][123]\."), ".status")
    await visitor.taps("b2")
    await visitor.sees("", ".moves a[href$='/2']")
    first = visitor.page.url.partition("#")[2]
    await visitor.page.reload()
    await visitor.sees_cell("b2, X")
    await visitor.opens("?again#/play/tictactoe")
    await visitor.sees_cell("b2")
    await expect(visitor.page).to_have_url(re.compile(f"#(?!{first})/table/"))
    await visitor.opens("#/play/nothing")
    await visitor.sees("nothing", "[role=alert]")


async def test_a_seat_that_another_device_took_can_be_taken_back(server, sit_down):
    alice, bob, table = await sit_down()
    await (await server.client("alice")).do("join", table=table)
    await alice.sees("This game is open somewhere else")
    await alice.presses("Play here")
    await alice.sees("Your move")
    await alice.taps("e2", "e4")
    await hears(bob, "e2e4")
    await bob.do("create", game="go", seats=[ME, user("alice")])
    await alice.sees("bob challenges you")
    await alice.sees("You play ", ".invitations")
    await alice.presses("Decline")
    assert (await bob.until("update", status="over"))["result"]["reason"] == "declined"
