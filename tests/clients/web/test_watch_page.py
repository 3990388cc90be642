"""The watch page, in a real browser, against a real server."""

import asyncio
import contextlib
import random
import re

import msgpack
import pytest
import pytest_asyncio

from plyhall_games.catalog import known_games
from tests.support import needs
from tests.support.formatting import CASES
from tests.support.servers import ME, RANDOM, LocalServer, ai, play_moves, token_of

# The browser belongs to one event loop, so these tests and their servers share it.
pytestmark = pytest.mark.asyncio(loop_scope="module")

QUIET = ["background-networking", "component-update", "sync", "gpu", "quic"]
PHONE = {"width": 360, "height": 700}
# The largest offset of any text on the board from its anchor, as a share of its own height.
MAX_TEXT_OFFSET = """Math.max(0, ...[...document.querySelectorAll(".board text")]
    .map((text) => text.getBBox())
    .map(({ y, height }) => Math.abs(y + height / 2) / (height || 1)))"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with needs.module("playwright.async_api").async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=needs.program("chromium"),
            args=["--no-first-run", *(f"--disable-{feature}" for feature in QUIET)],
        )


@pytest_asyncio.fixture(loop_scope="module")
async def server(tmp_path):
    server = LocalServer(tmp_path)
    yield await server.start()
    await server.close()


@pytest_asyncio.fixture(loop_scope="module")
async def visitor(browser, server):
    """No script may fail, and nothing may break the page's own policy."""
    page, faults = await browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "WebSocket" in line.text or faults.append(line.text))
    yield Visitor(page, server)
    await page.close()
    assert not faults


class Visitor:
    def __init__(self, page, server):
        self.page = page
        self.sockets = []
        page.on("websocket", lambda socket: self.sockets.append(socket))
        self.address = server.url.replace("ws", "http", 1) + "/"

    async def opens(self, fragment=""):
        return await self.page.goto(self.address + fragment)

    async def sees(self, text, selector="body"):
        await self.page.locator(selector, has_text=text).first.wait_for()

    @contextlib.asynccontextmanager
    async def watching(self):
        """Ends once the server has answered a new `watch`."""
        async with self.sockets[-1].expect_event("framereceived", lambda frame: b"info" in frame):
            yield

    async def sees_pieces(self, description):
        await self.page.locator(f".board svg[aria-label='{description}']").wait_for()


async def test_a_live_game_is_found_followed_and_then_replayed(server, visitor):
    alice, bob, table = await server.pair("tictactoe", clock={"base": 600})
    await visitor.opens()
    await visitor.page.get_by_text("alice vs bob").click()
    await visitor.sees("alice is to move")
    assert (await alice.do("get_lobby"))["online"] == ["alice", "bob"]
    await play_moves([alice, bob], table, "a1 b1")
    await visitor.sees_pieces("X: X a1. O: O b1.")
    await visitor.sees("9:5", ".to-move time")

    await visitor.page.keyboard.press("ArrowLeft")
    await visitor.sees_pieces("X: X a1. O: none.")
    await play_moves([alice, bob], table, "a2 b2 a3", first_turn=3)
    await visitor.sees("After 1 of 5 moves")
    assert visitor.page.url.endswith(f"#/table/{table}/1")
    await visitor.page.get_by_label("The latest move").click()
    await visitor.sees("alice (X) wins: three in a row")

    await visitor.page.get_by_role("link", name="plyhall").click()
    await visitor.page.get_by_text("alice (X) wins").click()
    await visitor.sees_pieces("X: none. O: none.")
    await visitor.page.get_by_role("link", name="b2").click()
    await visitor.sees_pieces("X: X a1, X a2. O: O b1, O b2.")


async def test_words_stay_text_under_a_strict_policy(server, visitor):
    alice, _, table = await server.pair()
    markup = "<img src=x onerror=alert(1)><b>hi</b>"
    for text in ("W" * 300, markup):
        await alice.do("say", table=table, text=text)
    response = await visitor.opens(f"#/table/{table}")
    policy = response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'") and "unsafe" not in policy
    await visitor.sees(f"alice: {markup}", ".chat")
    assert await visitor.page.locator("img, b").count() == 0
    latest = visitor.page.locator(".chat li").last
    await needs.module("playwright.async_api").expect(latest).to_be_in_viewport(timeout=30_000)

    await visitor.opens("#/table/<b>nothing")
    await visitor.sees("There is no table '<b>nothing'")
    await visitor.opens("#/table/%E0%A4")
    await visitor.sees("Being played (1)")


async def test_it_outlasts_a_restart_and_shows_the_ai_think(server, visitor):
    await visitor.opens("#/live")
    await visitor.sees("The first to begin will be shown")
    await server.start(workers=1)
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, ai(2)]))["table"]
    await alice.move(table, 1, "e4")
    await visitor.sees(re.compile(r"White's chances: \d+%[+-]\d+\.\d\d depth \d"), ".evaluation")
    assert await visitor.page.locator(".seats .glyph").all_text_contents() == ["\u265f\ufe0e"] * 2

    await server.stop()
    await visitor.sees("reconnecting")
    await server.start()
    alice = await server.client("alice")
    await alice.do("join", table=table)
    await alice.move(table, 3, "Ke2")
    await visitor.sees("Ke2", ".moves")
    assert await visitor.page.locator(".moves a").count() == 3


async def test_a_closed_server_asks_for_a_token(server, visitor):
    await server.pair()
    await server.start(closed=True)
    await visitor.opens()
    for token, answer in [("x" * 40, "does not know that token"), (token_of("bob"), "alice vs")]:
        await visitor.page.get_by_label("Token").fill(token)
        await visitor.page.keyboard.press("Enter")
        await visitor.sees(answer)
    await visitor.page.reload()
    await visitor.sees("alice vs bob")


async def test_a_players_token_shows_neither_private_tables_nor_own_cards(server, visitor):
    await server.pair(private=True)
    _, _, table = await server.pair("kuhn")
    await server.start(closed=True)
    await visitor.opens()
    await visitor.page.get_by_label("Token").fill(token_of("bob"))
    await visitor.page.keyboard.press("Enter")
    await visitor.sees("Being played (1)")
    assert await visitor.page.locator(".row").count() == 1

    bob = await server.client("bob")
    seated = await bob.do("join", table=table, view=True)
    while seated.get("to_move") is None:
        seated = await bob.until("update", table=table)
    page = await server.client("bob")
    watched = await page.do("watch", table=table, view=True)
    query = {"table": table, "plies": len(watched["events"])}
    assert (await page.do("get_board", **query))["board"] == watched["board"] != seated["board"]
    assert (await bob.do("get_board", **query))["board"] == seated["board"]


async def test_the_projector_stays_with_an_idle_game_until_another_is_played(server, visitor):
    alice, bob, table = await server.pair("tictactoe")
    await visitor.page.clock.install()
    await visitor.opens("#/live")
    await visitor.sees("alice is to move")
    async with visitor.watching():
        await visitor.page.clock.fast_forward(31_000)
    await play_moves([alice, bob], table, "a1")
    await visitor.sees("bob is to move")

    await bob.do("leave", table=table)
    await (await server.client("carol")).do("create", game="connect4", seats=[ME, RANDOM])
    await visitor.page.clock.fast_forward(31_000)
    await visitor.sees("carol is to move")


async def test_a_table_opened_twice_at_once_is_still_followed(server, visitor):
    alice, bob, table = await server.pair("tictactoe")
    await visitor.opens()
    await visitor.sees("alice vs bob")
    await visitor.page.evaluate(
        """async (table) => {
            history.replaceState(null, "", `#/table/${table}`);
            dispatchEvent(new Event("hashchange"));
            for (let step = 0; step < 10; step++) await null; // It has asked, but has no answer.
            dispatchEvent(new Event("hashchange"));
        }""",
        table,
    )
    await visitor.sees("alice is to move")
    await play_moves([alice, bob], table, "a1")
    await visitor.sees("bob is to move")


async def test_a_match_has_standings_and_a_link_to_each_game(server, visitor):
    entrants = [{"name": name, "kind": "random"} for name in ("<i>one", "two")]
    ann = await server.client("ann")
    settings = {"game": "tictactoe", "entrants": entrants, "games": 4}
    await ann.do("start_match", name="cup", settings=settings)
    report = await ann.until("match_report", finished=True)
    await visitor.opens("#/match/ann/cup")
    await visitor.sees("finished after 4 games")
    for player in report["players"]:
        row = visitor.page.locator(".standings tr", has_text=player["name"])
        assert await row.locator("td").nth(1).inner_text() == f"ann/{player['name']}"
        assert float(await row.locator("td").nth(2).inner_text()) == player["points"]
    assert await visitor.page.locator(".row").count() == 4
    await visitor.page.locator(".row").last.click()
    await visitor.sees("After 0 of")


async def test_every_game_is_drawn_within_a_phones_width(server, visitor):
    await visitor.page.set_viewport_size(PHONE)
    alice, rng = await server.client("alice"), random.Random(1)
    for facts in known_games():
        terms = {"game": facts.name, "seats": [ME], "fill": RANDOM, "view": True}
        update = await alice.do("create", **terms)
        table = update["table"]
        for has_moved in (False, True):
            while "legal" not in update and "result" not in update:
                update = await alice.until("update", table=table)
            if "legal" in update and not has_moved:
                await alice.send(
                    "move", table=table, turn=update["turn"], move=rng.choice(update["legal"])
                )
                update = {}
        board = (await (await server.client()).do("watch", table=table, view=True))["board"]
        await visitor.opens(f"#/table/{table}")
        await visitor.sees(facts.title or facts.name, "h1")
        filled = [c["name"] for c in board.get("cells", ()) if "piece" in c or "label" in c]
        drawn = visitor.page.locator("[data-cell]")
        assert await drawn.evaluate_all("all => all.map(one => one.dataset.cell)") == filled
        assert await visitor.page.evaluate(MAX_TEXT_OFFSET) < 0.25
        notes = await visitor.page.locator(".notes").text_content()
        assert notes == "\n".join(board.get("notes", ()))
        assert await visitor.page.evaluate("document.body.scrollWidth") <= PHONE["width"]


async def test_the_page_words_things_as_the_terminal_does(visitor):
    await visitor.opens()
    texts = await visitor.page.evaluate(
        """async (cases) => {
            const formatting = await import("./page/formatting.js");
            const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
            return cases.map(([name, values]) => formatting[camelCase(name)](...values));
        }""",
        CASES,
    )
    assert texts == [text for _, _, text in CASES]


async def test_the_codec_agrees_with_a_real_msgpack(visitor):
    edges = [0, 31, 32, 127, 128, 255, 256, 65_535, 65_536]
    values = [
        *(None, True, False, 0.1, -1e300, "\ufeffné♞😀", 2**32, -(2**31) - 1, 2**53 - 1),
        *(sign * edge for edge in edges for sign in (1, -1)),
        *("x" * length for length in (0, 31, 32, 256, 65_536)),
        *([0] * length for length in (0, 15, 16)),
        *({str(key): [key] for key in range(length)} for length in (0, 15, 16)),
    ]
    await visitor.opens()
    echoed = await asyncio.wait_for(
        visitor.page.evaluate(
            """async (hex) => {
                const { decode, encode } = await import("./page/msgpack.js");
                const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
                return encode(decode(bytes.buffer)).join();
            }""",
            msgpack.packb(values).hex(),
        ),
        30,
    )
    assert msgpack.unpackb(bytes(map(int, echoed.split(",")))) == values
