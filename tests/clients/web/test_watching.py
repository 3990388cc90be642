"""The page as a spectator uses it, in a real browser, against a real server."""

import re

import msgspec
import pytest
from playwright.async_api import expect

from plyhall_clients.display.move_numbers import place_text
from plyhall_protocol.client.replies import Moved
from plyhall_server.live import directory
from tests.support.browser import DESKTOP, PHONE
from tests.support.formatting import CASES
from tests.support.servers import ME, RANDOM, ai, play_moves, user

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_live_game_is_found_followed_and_then_replayed(server, visitor):
    alice, bob, table = await server.pair("tictactoe", clock={"base": 600, "increment": 3600})
    await visitor.opens()
    await visitor.page.get_by_text("alice vs bob").click()
    await visitor.sees("alice is to move")
    assert (await alice.do("get_lobby"))["online"] == ["alice", "bob"]
    await play_moves([alice, bob], table, "a1 b1")
    await visitor.sees_cell("b1, O")

    await visitor.page.keyboard.press("ArrowLeft")
    await visitor.sees_cell("b1")
    await play_moves([alice, bob], table, "a2 b2 a3", first_turn=3)
    await visitor.sees("a3", ".moves")
    await visitor.sees("After move 1: a1.")
    await expect(visitor.page).to_have_url(f"{visitor.address}#/table/{table}/1")
    await visitor.presses("The latest move")
    await visitor.sees("alice (X) wins: three in a row")

    await visitor.follows("plyhall")
    await visitor.page.locator(".row", has_text="alice (X) wins").click()
    await visitor.sees("The start of the game.")
    assert await visitor.page.get_by_role("timer").all_inner_texts() == ["10:00", "10:00"]
    await visitor.follows("a2")
    await visitor.sees("After move 2: a2.")
    moves = (await alice.do("get_records", table=table))["records"][0]["moves"]
    clocks = await visitor.page.get_by_role("timer").all_inner_texts()
    seconds = [sum(int(n) * 60**i for i, n in enumerate(each.split(":")[::-1])) for each in clocks]
    assert seconds == [int(moves[1]["clock"]), int(moves[2]["clock"])]


async def test_words_stay_text_under_a_strict_policy(server, visitor):
    alice, _, table = await server.pair()
    markup = "<img src=x onerror=alert(1)><b>hi</b>"
    for text in ("W" * 300, markup):
        await alice.do("say", table=table, text=text)
    response = await visitor.opens(f"#/table/{table}")
    policy = response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'") and "unsafe" not in policy
    await visitor.sees(f"alice: {markup}", ".chat")
    assert await visitor.page.locator("main img, main b").count() == 0
    await expect(visitor.page.locator(".chat li").last).to_be_in_viewport()

    for link, message in [
        ("table/<b>nothing", "There is no table '<b>nothing'"),
        ("table/two%20words", "There is no table 'two words'"),
        ("table/%E0%A4", "Being played (1)"),
        ("player/two%20words", "'two words'"),
        ("constructor", "Being played (1)"),
    ]:
        await visitor.opens(f"#/{link}")
        await visitor.sees(message)


async def test_it_outlasts_a_restart_and_shows_the_ai_think(server, visitor):
    await visitor.opens("#/live")
    await visitor.sees("The first to begin will be shown")
    await server.start(workers=1)
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, ai(2)]))["table"]
    await visitor.sees("alice is to move")
    step_button = visitor.page.get_by_label("One move back")
    place = await step_button.bounding_box()
    await alice.move(table, 1, "e4")
    await visitor.sees(re.compile(r"White's chances: \d+%[+-]\d+\.\d\d depth \d"), ".evaluation")
    assert await step_button.bounding_box() == place
    await alice.until("update", turn=3)

    await server.stop()
    await visitor.sees("reconnecting")
    await server.start()
    alice = await server.client("alice")
    await alice.do("join", table=table)
    await alice.move(table, 3, "Ke2")
    await visitor.sees("Ke2", ".moves")
    assert await visitor.page.locator(".moves a").count() == 3


async def test_the_projector_leaves_a_stalled_game_that_has_more_spectators(
    server, visitor, monkeypatch
):
    _, _, stalled = await server.pair("tictactoe")
    await (await server.client()).do("watch", table=stalled)
    await visitor.page.clock.install()
    await visitor.opens("#/live")
    await visitor.sees("alice is to move")

    monkeypatch.setattr(directory, "_STALLED_SECONDS", 0)
    await (await server.client("carol")).do("create", game="connect4", seats=[ME, RANDOM])
    await visitor.page.clock.fast_forward(31_000)
    await visitor.sees("carol is to move")


async def test_a_projector_that_is_signed_in_shows_no_cards(server, new_visitor):
    await server.pair("kuhn")
    projector = await new_visitor("bob")
    await projector.opens("#/live")
    await projector.sees_cell("North, face down")
    await projector.sees_cell("South, face down")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_a_showdown_turns_the_cards_up_live_and_in_a_replay(server, new_visitor, device):
    alice, bob, table = await server.pair("kuhn")
    visitor = await new_visitor(device=device)
    clock = visitor.page.clock
    await clock.install(time=0)
    await clock.pause_at(3600)  # A showdown lasts two seconds, which a busy machine could miss.
    await visitor.opens(f"#/table/{table}")
    await visitor.sees("alice is to move")
    await play_moves([alice, bob], table, "check check", first_turn=3)
    face_up = visitor.page.get_by_role("img", name=re.compile(r"^(North|South), [JQK]$"))
    while await face_up.count() != 2:
        await clock.run_for(50)
    await clock.resume()
    await visitor.sees_cell("North, face down")
    await visitor.opens(f"#/table/{table}/4")
    await visitor.sees(re.compile(r"After move 1: check \([JQK] v [JQK]\)\."))
    assert await face_up.count() == 2
    await expect(visitor.page.get_by_label("One move back")).to_be_in_viewport(ratio=1)


async def test_a_table_opened_twice_at_once_is_still_followed(server, visitor):
    alice, bob, table = await server.pair("tictactoe")
    await visitor.opens(f"#/table/{table}")
    await visitor.sees("alice is to move")
    await visitor.page.evaluate(
        """() => new Promise((resolve) => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (frame) {
                send.call(this, frame);
                if (!frame.includes("watch")) return;
                WebSocket.prototype.send = send; // It has asked, but has no answer.
                queueMicrotask(() => resolve(dispatchEvent(new Event("hashchange"))));
            };
            dispatchEvent(new Event("hashchange"));
        })"""
    )
    await play_moves([alice, bob], table, "a1")
    await visitor.sees("bob is to move")
    await bob.move(table, 2, "b1")
    await visitor.sees_cell("b1, O")


async def test_a_match_has_every_players_standing_and_a_link_to_each_game(server, visitor):
    entrants = [{"name": f"<i>{number}", "kind": "random"} for number in range(12)]
    ann = await server.client("ann")
    settings = {"game": "tictactoe", "entrants": entrants, "games": 2, "format": "swiss"}
    await ann.do("start_match", name="cup", settings=settings, concurrency=6)
    report = await ann.until("match_report", finished=True)
    alice = await server.client("alice")
    await alice.do("create", game="chess", seats=[ME, RANDOM])
    await visitor.opens("#/match/ann/cup")
    await visitor.sees("finished after 12 games")
    rows = await visitor.page.locator(".standings tbody tr").all_inner_texts()
    shown = {name: (int(place), float(points)) for place, name, points, *_ in map(str.split, rows)}
    players = report["players"]
    assert shown == {f"ann/{each['name']}": (each["rank"], each["points"]) for each in players}
    assert len({place for place, _ in shown.values()}) < 12  # Some are level.
    assert await visitor.page.locator(".row").count() == 12
    await visitor.page.locator(".row").last.click()
    await visitor.sees("The start of the game.")


async def test_the_lobby_finds_a_finished_game_behind_many_live_ones_and_keeps_its_place(
    server, visitor
):
    alice, bob, table = await server.pair("tictactoe")
    await play_moves([alice, bob], table, "a1 b1 a2 b2 a3")
    for _ in range(21):
        created = await alice.do("create", game="tictactoe", seats=[ME, user("bob")])
        await bob.do("join", table=created["table"])
    await visitor.opens()
    finished = visitor.page.locator(".row", has_text="alice (X) wins")
    await finished.scroll_into_view_if_needed()
    scrolled = await visitor.page.evaluate("scrollY")
    await finished.click()
    await visitor.sees("The start of the game.")
    assert await visitor.page.evaluate("scrollY") == 0
    await visitor.page.go_back()
    await visitor.sees("Being played (21)")
    assert await visitor.page.evaluate("scrollY") == scrolled > 0


async def test_the_page_words_things_as_the_terminal_does(visitor):
    await visitor.opens()
    texts = await visitor.page.evaluate(
        """async (cases) => {
            const formatting = await import("./page/ui/formatting.js");
            const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
            return cases.map(([name, values]) => formatting[camelCase(name)](...values));
        }""",
        CASES,
    )
    assert texts == [text for _, _, text in CASES]


async def test_the_page_numbers_moves_as_the_terminal_does(visitor):
    games = [
        "0:e4 1:e5 0:Nf3",
        "-1:3-1 1:8/5 0:roll -1:6-5 0:24/13 1:double 0:take -1:2-1 1:13/10 0:roll -1:4-4",
        "0:a 1:b 2:c 0:d 2:e",
    ]
    cases = []
    for game in games:
        played = [each.split(":") for each in game.split()]
        moves = [Moved(ply, ply, int(seat), move) for ply, (seat, move) in enumerate(played)]
        cases += [(moves, plies) for plies in range(len(moves) + 1)]
    await visitor.opens()
    texts = await visitor.page.evaluate(
        """async (cases) => {
            const { placeText } = await import("./page/game/move_numbers.js");
            return cases.map((values) => placeText(...values));
        }""",
        msgspec.to_builtins(cases),
    )
    assert texts == [place_text(*case) for case in cases]
    assert texts[3] == "After move 2: Nf3."
