import pytest

from plyhall_clients.tui.screens import table as table_screen
from plyhall_clients.tui.theme import Theme
from plyhall_clients.tui.widgets.board_view import BoardView
from plyhall_protocol.client.requests import Create, Watch
from plyhall_protocol.types import Clock, PlayerRequest
from tests.support.screens import person
from tests.support.servers import ME, RANDOM, ai

PLAIN_THEME = Theme(unicode=False, colour=False)


def against(kind, game="chess", **terms):
    opponent = PlayerRequest(kind, level=1) if kind == "ai" else PlayerRequest(kind)
    return Create(game=game, seats=(PlayerRequest("me"), opponent), view=True, **terms)


async def test_three_keys_start_a_game_against_the_ai(stopped_server):
    server = await stopped_server.start(workers=1)
    async with person(server, "alice") as alice:
        await alice.press("g", "2", "enter")
        await alice.sees("Connect four, no clock", "AI rated ", "Your move")
        await alice.press("ctrl+g")
        await alice.sees("Try ")
        await alice.types("4")
        await alice.sees("1. 4", "Your move")
        await alice.press("ctrl+t")
        await alice.sees("2 moves are taken back")
        await alice.press("question_mark")
        await alice.sees("drop a stone", "^R resign give up")
        await alice.press("end")
        await alice.sees("report NAME TEXT tell the organisers")
        assert "flip" not in alice.text
        await alice.press("escape", "escape")
        await alice.sees("Your games", "0 plies")
        await alice.press("down", "down", "down", "enter")
        await alice.sees("Your move")


async def test_two_people_meet_play_by_every_means_and_play_again(server):
    async with person(server, "alice") as alice, person(server, "bob") as bob:
        await alice.press("c", "c", "r", "right")
        await alice.sees("Enter challenges", "bob")
        await alice.press("enter")
        await alice.sees("Your opponent can sit down with: plyhall join")
        await bob.sees("Challenges to you")
        await bob.press("down", "down", "down", "enter")
        await bob.sees("Chess, 3+2, rated")

        await alice.sees("Your move")
        await alice.press("f", "tab", "enter")
        await bob.sees("1. f3", "Your move")
        await bob.clicks("e7")
        assert bob.text.count("•") == 2
        await bob.clicks("e5")
        await alice.sees("1. f3 e5")
        await alice.types("Ke3")
        await alice.sees("'Ke3' is not a legal move")
        await alice.types("say [b]oops[/b]")
        await bob.sees("alice: [b]oops[/b]")
        await alice.press("ctrl+d", "y")
        await bob.sees("alice offers a draw")
        await bob.press("ctrl+x")
        await alice.sees("bob declines the draw")
        await alice.press("up", "right", "down", "enter", "up", "up", "space")
        await bob.sees("2. g4")
        await bob.types("qh4")
        for one in (alice, bob):
            await one.sees("bob (Black) wins", "checkmate", "+162")

        await alice.press("ctrl+n")
        await bob.sees("offered a rematch")
        await bob.press("ctrl+n")
        await bob.sees("Your move")
        await bob.press("ctrl+r", "enter")
        assert len(server.services.tables) == 1
        await bob.press("ctrl+r", "y")
        await alice.sees("bob resigned")
        await alice.press("escape", "right", "right")
        await alice.sees("0-1 resignation", "0-1 checkmate")
        await alice.press("right")
        await alice.sees("Deviation", "bob")


async def test_a_promotion_is_picked_from_a_menu(server):
    async with person(
        server, "alice", against("random", position="8/4P3/8/8/8/k7/7P/K7 w - - 0 1")
    ) as alice:
        await alice.clicks("e7", "e8")
        await alice.sees("e8=Q", "e8=N")
        await alice.press("n")
        await alice.sees("1. e8=N")


async def test_a_game_without_a_board_is_played_from_a_menu(server):
    async with person(server, "alice", against("random", "sticks:count=3")) as alice:
        await alice.sees("(3, 0)", "Your move")
        await alice.press("enter", "3")
        await alice.sees("alice (First) wins")


async def test_a_restart_in_mid_game_needs_no_key(server):
    async with person(server, "alice", against("random", clock=Clock(60))) as alice:
        await alice.sees("connected", "Your move")
        await server.stop()
        await alice.sees("reconnecting")
        await alice.types("e4")
        await alice.sees("will be sent")
        await server.start()
        await alice.sees("connected", "1. e4", "Your move")
        await alice.sees("0:59")


async def test_a_spectator_sees_the_ai_think_steps_back_and_follows_on(stopped_server, monkeypatch):
    monkeypatch.setattr(table_screen, "RESULT_PAUSE_SECONDS", 0)
    server = await stopped_server.start(workers=1)
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, ai(8)], clock={"per_move": 50}))[
        "table"
    ]
    async with person(server, None, Watch(view=True), follows=True, theme=PLAIN_THEME) as spectator:
        await alice.move(table, 1, "e4")
        await spectator.sees("depth", "##", "'P'")
        await spectator.press("left")
        await spectator.sees("The start of the game. End returns")
        assert "'P'" not in spectator.text
        await spectator.press("end")
        await alice.do("resign", table=table)
        await alice.do("create", game="tictactoe", seats=[ME, RANDOM])
        await spectator.sees("Tic-tac-toe")


async def test_a_running_match_shows_its_standings(server, shell):
    await server.client("late")
    shell.start(
        "match",
        "connect4",
        "user:late",
        "random",
        "--name",
        "cup",
        "--server",
        server.url,
        "--as",
        "ann",
    )
    async with person(server, "alice") as alice:
        await alice.press("left", "left")
        await alice.sees("Watch ann/cup", "Points", "late")


@pytest.mark.parametrize("game", ["chess", "connect4", "tictactoe"])
async def test_the_board_fits_and_grows_with_the_window(server, game):
    async with person(server, "alice", against("random", game)) as alice:
        heights = []
        for size in [(30, 8), (50, 14), (80, 24), (160, 50)]:
            await alice.pilot.resize_terminal(*size)
            await alice.pilot.pause()
            view = alice.app.screen.query_one(BoardView)
            heights.append(view.grid.height)
            assert size == (30, 8) or (
                view.grid.width <= view.size.width and view.grid.height <= view.size.height
            )
        assert heights[1] < heights[2] < heights[3]


async def test_without_colour_or_unicode_every_highlight_is_a_mark(server):
    fen = "4k3/8/8/8/8/8/4r3/4K3 w - - 0 1"
    async with person(server, "alice", against("random", position=fen), theme=PLAIN_THEME) as alice:
        await alice.sees("!K!")
        await alice.clicks("e1")
        await alice.sees("(K)", ">r<", "*")
        await alice.types("Kxe2")
        await alice.sees("'K'", "insufficient")
        assert alice.text.isascii()
        await alice.press("question_mark")
        await alice.sees("Keys", "Commands")
        assert alice.text.isascii()
