"""Finding an opponent, ladders, players' pages, and accounts."""

import re

import pytest

from plyhall_server.api import websocket
from tests.support.browser import PHONE
from tests.support.servers import ME, RANDOM, play_moves, token_of, user

pytestmark = pytest.mark.asyncio(loop_scope="session")

PASSWORD = "correct horse"
SECRET = "s" * 32


async def test_a_guest_invites_a_friend_and_keeps_the_game_by_registering(server, new_visitor):
    anna, friend = await new_visitor(device=PHONE), await new_visitor(device=PHONE)
    await anna.opens()
    await anna.presses("Connect four")
    await anna.chooses("A friend")
    await anna.chooses("3 days")
    await anna.chooses("Red")
    assert await anna.accessibility_faults() == []
    await anna.presses("Make a link")
    link = await anna.page.get_by_label("Link to this game").input_value()
    code = await (await server.client()).do("get_qr_code", url=link)
    drawn = await anna.page.locator(".qr-code path").get_attribute("d")
    assert drawn.count("M") == "".join(code["rows"]).count("1")
    assert await anna.accessibility_faults() == []

    await friend.page.goto(link)
    await friend.presses("Take the seat")
    await anna.sees("Your move")
    await anna.taps("d6")
    await friend.sees_cell("d1, Red")
    await friend.sees(re.compile("[23]d"), "time")
    await friend.taps("d6")

    await anna.opens("#/account")
    await anna.follows("Create an account")
    await anna.fills(Name="anna", Display_name="Anna Müller", Password=PASSWORD)
    assert await anna.accessibility_faults() == []
    await anna.presses("Create the account")
    await anna.sees("Anna Müller (anna)", "h1")
    await anna.follows("Play")
    await anna.page.locator(".row", has_text="Your move").tap()
    await anna.taps("a1")
    await friend.sees_cell("a1, Red")
    await friend.sees("Anna Müller (anna)", ".seat")


async def test_a_seek_a_challenge_a_ladder_and_a_rating_graph(server, new_visitor):
    bob, alice = await server.client("bob"), await new_visitor("alice", color_scheme="dark")
    await server.client("alice")
    await alice.opens()
    await alice.presses("Tic-tac-toe")
    for option in ("Anyone", "5+3", "Rated"):
        await alice.chooses(option)
    await alice.presses("Seek an opponent")
    await alice.sees("Looking for an opponent")
    found = await bob.do("seek", game="tictactoe", clock={"base": 300, "increment": 3}, rated=True)
    assert found["status"] == "playing"
    await alice.sees("bob", ".seat")
    assert await alice.accessibility_faults() == []
    await alice.presses("Abort")

    await bob.do("seek", game="go")
    await alice.follows("Play")
    await alice.presses("Join")
    await alice.sees("Go, no clock", "h1")

    for _ in range(2):
        one, other, table = await server.pair("tictactoe", rated=True)
        await play_moves([one, other], table, "a1 b1 a2 b2 a3")
    ratings = (await bob.do("get_ratings", game="tictactoe"))["ratings"]
    await alice.follows("Ratings")
    await alice.follows("Tic-tac-toe")
    await alice.sees(f"alice{ratings[0]['rating']:.0f}", "tr")
    assert await alice.accessibility_faults() == []
    await alice.follows("bob")
    graph = alice.page.get_by_role("img", name=f"to {ratings[1]['rating']:.0f} on")
    await graph.wait_for()
    await alice.sees("alice (X) wins", ".row")
    assert await alice.accessibility_faults() == []
    await alice.presses("Challenge")
    await alice.presses("Chess")
    await alice.chooses("960")
    await alice.page.get_by_role("dialog").get_by_role("button", name="Challenge").click()
    await bob.until("invitation", lambda each: each["info"]["game"] == "chess:variant=960")

    await bob.do("create", game="checkers", seats=[ME, user("alice")])
    await alice.presses("Accept")
    await alice.sees("English checkers", "h1")
    await bob.do("create", game="chess", seats=[ME, RANDOM])
    await alice.follows("Play")
    await alice.sees("bob vs random")
    assert await alice.accessibility_faults() == []


async def test_passwords_devices_api_tokens_and_signing_out(server, new_visitor):
    laptop, phone = await new_visitor(), await new_visitor(device=PHONE)
    await laptop.opens("#/sign-up")
    await laptop.fills(Name="anna", Password=PASSWORD)
    await laptop.presses("Create the account")
    await laptop.sees("Current password")

    await phone.opens("#/sign-in")
    await phone.fills(Name="anna", Password="wrong horse")
    await phone.presses("Sign in")
    await phone.sees("password", "[role=alert]")
    assert await phone.accessibility_faults() == []
    await phone.fills(Password=PASSWORD)
    await phone.presses("Sign in")
    await phone.follows("anna")
    await phone.fills(Display_name="Anna M.", What_it_is_for="my bot")
    await phone.presses("Save the name")
    await phone.sees("Anna M. (anna)", "h1")
    await phone.presses("Make a token")
    token = await phone.page.get_by_label("The token").input_value()
    assert (await server.client(token=token)).welcome["name"] == "anna"
    await phone.presses("Close")
    assert await phone.accessibility_faults() == []
    await phone.page.locator(".token", has_text="my bot").get_by_role("button").tap()
    await phone.page.get_by_text("my bot").wait_for(state="detached")
    assert (await server.client(token=token)).welcome["code"] == "bad_token"

    await phone.presses("Revoke")
    await laptop.sees("Sign in", "h1")
    await phone.presses("Add a device")
    link = await phone.page.get_by_label("Sign-in link").input_value()
    await laptop.page.goto(link)
    await laptop.follows("Anna M.")
    await laptop.presses("Sign out")
    await laptop.sees("Sign in", "h1")
    await laptop.page.goto(link)
    await laptop.sees("link", "[role=alert]")


async def test_an_organisers_link_mends_a_forgotten_password(server, visitor):
    await (await server.client("anna")).do("set_password", password="forgotten")
    operator = await server.operator()
    link = await operator.do("add_link", kind="sign-in", secret=SECRET, name="anna")
    await visitor.opens(link["path"])
    await visitor.follows("anna")
    await visitor.fills(New_password=PASSWORD)
    await visitor.presses("Save the password")
    await visitor.sees("Your password is saved")
    signed_in = await server.client(login={"name": "anna", "password": PASSWORD})
    assert signed_in.welcome["name"] == "anna"


async def test_without_tls_an_account_needs_no_password(server, visitor, monkeypatch):
    monkeypatch.setattr(websocket, "is_private", lambda *_: False)  # As on a club's Wi-Fi.
    await visitor.opens("#/sign-in")
    await visitor.sees("Sign in with a link")
    await visitor.follows("Create an account")
    await visitor.fills(Name="anna")
    await visitor.presses("Create the account")
    await visitor.sees("Add a device")
    assert await visitor.page.locator("[type=password]").count() == 0


async def test_a_closed_server_admits_by_token_or_link_and_may_let_anyone_watch(
    server, new_visitor
):
    _, _, table = await server.pair()
    await server.start(closed=True)
    bob, carol = await new_visitor(), await new_visitor()
    await bob.opens(f"#/table/{table}")
    await bob.page.get_by_text("I have a token").click()
    for token, answer in [("x" * 40, "does not know that token"), (token_of("bob"), "Black, you")]:
        await bob.fills(Token=token)
        await bob.presses("Use this token")
        await bob.sees(answer)

    await server.start(closed=True, allow_watching=True)
    await carol.opens(f"#/table/{table}")
    await carol.sees("alice is to move")
    await carol.opens("#/play/go")
    await carol.sees("This server is for its members")
    link = await (await server.operator()).do("add_link", kind="sign-up", secret=SECRET)
    await carol.opens(link["path"])
    await carol.fills(Name="carol", Display_name="Carol", Password=PASSWORD)
    await carol.presses("Create the account")
    await carol.sees("Carol (carol)", "h1")
    await carol.sees("Current password")
