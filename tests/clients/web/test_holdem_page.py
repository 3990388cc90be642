"""Hold'em in a real browser."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import PHONE, TIMEOUT_MS
from tests.support.poker_tables import ScriptedTable, game_to_review, stack_deck
from tests.support.servers import LocalServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    server = LocalServer(tmp_path)
    yield await server.start(limits={"showdown_seconds": 0})
    await server.close()


def cards_of(visitor, seat):
    return visitor.page.locator(f"[data-seat='{seat}'] .poker-card").evaluate_all(
        "(cards) => cards.map((card) => card.ariaLabel)"
    )


async def needs_no_scrolling(visitor, selector):
    """Whether an element is above the bar at the bottom of a phone."""
    box, bar = [await visitor.page.locator(each).bounding_box() for each in (selector, ".controls")]
    return box["y"] + box["height"] <= bar["y"]


async def test_a_hand_is_played_by_slider_presets_and_keys(server, new_visitor, monkeypatch):
    stack_deck(monkeypatch, "Ks As Kh Ah 2c 7d 9c Td 3d")
    table, alice = await ScriptedTable.open(server, "hands=2"), await new_visitor("alice")
    await alice.opens(f"#/table/{table.id}")
    await alice.sees("Pot odds 3 to 1: a call needs 25% equity.", ".odds")
    await alice.sees("You hold A of spades, A of hearts.", "[role=status]")
    assert await cards_of(alice, 1) == ["face down", "face down"]
    assert await alice.accessibility_faults() == []

    for mistyped in ("150", "10001", "2.5", "lots"):
        await alice.fills(Amount=mistyped)
        await alice.sees("from 200 to 10,000", ".odds")
        await expect(alice.page.get_by_role("button", name="Raise", exact=True)).to_be_disabled()
    await alice.fills(Amount="1,000")
    await alice.presses("Raise to 1,000")
    await table.plays("bob call, bob check")
    await alice.sees("Pair of aces")
    await alice.presses("1/2 pot")
    await alice.presses("Bet 1,000")
    await table.plays("bob call, bob raise 500")
    await alice.sees("Call 500")
    for key in ("1", "ArrowUp", "Enter"):
        await alice.page.keyboard.press(key)
    await alice.sees("alice raises to 1,100", ".hand-log")
    await table.plays("bob call, bob check")
    await alice.sees("River")
    await alice.page.get_by_role("slider", name="Bet size").fill("100")
    await alice.presses("All-in 6,900")
    await table.plays("bob call")

    await alice.sees("Hand 2 of 2", ".hand-log")
    await alice.sees("alice wins 20,000 with a pair of aces.", ".last-hand")
    await alice.presses("The hand before")
    await alice.sees("Pair of kings", "[data-seat='1']")
    assert await cards_of(alice, 1) == ["K of spades", "K of hearts"]
    assert await alice.accessibility_faults() == []
    await alice.presses("Back to the present")
    await alice.presses("Check or fold")
    await table.plays("bob raise 300")
    await alice.sees("alice wins: chip count after 2 hands.")
    async with alice.page.expect_download() as download:
        await alice.presses("Download")
    assert "cbr 6900" in (await (await download.value).path()).read_text("utf-8")


async def test_six_fit_on_a_phone_with_side_pots_and_a_spectator(server, new_visitor, monkeypatch):
    first_hand = "2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks"
    stack_deck(monkeypatch, f"{first_hand} 4c 5c As Qs Ks 6c 4d 5d Ah Qh Kh 6d 2c 7d 9c Td 3h")
    table = await ScriptedTable.open(server, "mode=sit-and-go", players=6)
    await table.plays("dave raise 300, erin raise 6000, frank fold, alice fold, bob fold")
    await table.plays("carol fold, dave all-in, erin fold, erin all-in, frank call")
    alice, onlooker = await new_visitor("alice", PHONE), await new_visitor()
    for visitor in (alice, onlooker):
        await visitor.opens(f"#/table/{table.id}")
        await visitor.sees("All-in", "[data-seat='4']")
    assert await cards_of(onlooker, 0) == ["face down", "face down"]
    assert await onlooker.page.locator(".under-table button").count() == 0
    assert await alice.accessibility_faults() == []
    assert await needs_no_scrolling(alice, ".fold")

    await alice.presses("All-in")
    await alice.presses("All-in 10,000")
    await table.plays("bob fold, carol fold, dave fold, frank call")
    await onlooker.sees("erin wins the main pot of 12,150 with a pair of aces.", ".last-hand")
    await onlooker.sees("alice wins the side pot of 12,000 with a pair of kings.", ".last-hand")
    await onlooker.sees("Out", "[data-seat='5']")
    await onlooker.presses("The hand before")  # Live, the pots are shown only for a moment.
    await onlooker.sees("Side pot 12,000", ".side-pots")


async def test_a_player_sits_out_and_comes_back(server, new_visitor):
    table, alice = await ScriptedTable.open(server, "hands=9"), await new_visitor("alice")
    await alice.opens(f"#/table/{table.id}")
    await alice.presses("Fold")
    await alice.presses("Sit out")
    await alice.sees("Sitting out", "[data-seat='0']")
    await table.plays("bob raise 300")
    await alice.sees("Hand 4 of 9", ".hand-log")
    await alice.presses("Come back")
    await table.plays("bob raise 300")
    await alice.sees("Call 200")


async def test_friends_share_a_table_with_the_ai(server, new_visitor):
    await server.start(workers=1)
    anna = await new_visitor(device=PHONE)
    await anna.opens()
    await anna.presses("No-limit hold'em")
    await anna.chooses("A friend")
    for row, label in {"Players": "4", "Format": "Turbo", "Seats for the AI": "2"}.items():
        group = anna.page.get_by_role("group", name=row, exact=True)
        await group.get_by_role("radio", name=label, exact=True).tap()
    assert await anna.accessibility_faults() == []
    await anna.presses("Make a link")
    await anna.sees("level 5, mode sit-and-go, players 4", "h1")
    await anna.sees("Invite a friend")
    names = await anna.page.locator(".place .name").all_text_contents()
    assert (sum("AI" in name for name in names), names.count("Open seat")) == (2, 1)

    friend = await new_visitor(device=PHONE)
    await friend.page.goto(anna.page.url)
    await friend.sees("Take the seat", "button")
    assert await needs_no_scrolling(friend, "button.primary")


@pytest.mark.timeout(600)
async def test_the_review_gives_each_decisions_cost(server, new_visitor, monkeypatch):
    table = await game_to_review(await server.start(workers=1), monkeypatch)
    alice, onlooker = await new_visitor("alice", PHONE), await new_visitor()
    await alice.opens(f"#/table/{table.id}")
    alice.page.set_default_timeout(8 * TIMEOUT_MS)  # The review is a fixed amount of the AI's work.
    await alice.presses("Review")
    await alice.sees("alice gave up", ".costs")
    await alice.sees("alice: raise to 300", "[role=status]")
    await alice.presses("Next mistake")
    await alice.sees("alice: fold was a blunder, and cost", "[role=status]")
    await alice.sees("fold, as played,0.0 BB", ".options .blunder")
    assert await cards_of(alice, 0) == ["A of spades", "A of hearts"]
    await expect(alice.page).to_have_url(f"{alice.address}#/review/{table.id}/6")
    assert await needs_no_scrolling(alice, ".under-table .primary")
    assert await alice.accessibility_faults() == []

    await alice.presses("Try again")
    await alice.presses("Fold")
    await alice.sees("BB: a blunder.", "[role=status]")
    await alice.presses("Pot")
    await alice.presses("Raise to 2,700")
    await alice.sees("raise to 2,700", ".options .made")
    await alice.presses("The next hand")
    await alice.sees("alice folds ?? -", ".hand-log")

    await onlooker.opens(f"#/review/{table.id}/6")
    await onlooker.sees("alice: fold is not judged.", "[role=status]")
    assert await cards_of(onlooker, 0) == ["face down", "face down"]
    await expect(onlooker.page.get_by_role("button", name="Try again")).to_be_disabled()
