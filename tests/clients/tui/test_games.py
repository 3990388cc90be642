"""The games that are entered or shown otherwise than chess, on the full screen."""

from plyhall_clients.tui.theme import Theme
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.client.requests import Create, Join
from plyhall_protocol.types import PlayerRequest
from tests.support.screens import person
from tests.support.servers import play_moves

PLAIN_THEME = Theme(unicode=False, colour=False)


def against_random(spec, moves=()):
    game = load_game(spec)
    position = game.position_text(state_after(game, None, moves)) if moves else None
    seats, fill = (PlayerRequest("me"),), PlayerRequest("random")
    return Create(game=spec, seats=seats, fill=fill, position=position, view=True)


async def test_backgammon_is_played_one_checker_at_a_time(server):
    async with person(server, "alice", against_random("backgammon", ["31"])) as alice:
        await alice.sees("White to play 3-1")
        await alice.clicks("24.2", "23.1")
        await alice.sees("So far 24/23")
        await alice.press("escape")
        await alice.clicks("6.1", "5.4")
        await alice.types("8/5")
        await alice.sees("8/5 6/5", "2.", "Your move")


async def test_dead_stones_are_marked_by_a_click_or_by_typing(server):
    alice, bob, table = await server.pair("go")
    walls = " ".join(f"C{row} D{row}" for row in range(1, 10))
    await play_moves([alice, bob], table, f"{walls} B5 G5 B2 G3 B8 G7 J1 A4 pass pass")
    async with person(server, "alice", Join(table=table, view=True), theme=PLAIN_THEME) as looking:
        await looking.sees("!O!", "!X!", "Your move. accept resume")
        await looking.clicks("G7")
        await looking.sees("Dead stones: 3")
        await looking.types("alive g7")
        await looking.sees("Dead stones: 2")
        await looking.types("accept")
        await bob.until("update", where=lambda update: "accept" in update.get("legal", ()))
        await bob.move(table, 32, "accept")
        await looking.sees("bob (White) wins", "W+34.5")
        assert looking.text.isascii()


async def test_the_largest_boards_fit_the_smallest_window(server):
    async with person(server, "alice", against_random("go:size=19")) as alice:
        await alice.sees("19 ┌", "A B C D E F G H J K L M N O P Q R S T", "Komi")
        await alice.press("up", "right", "enter")
        await alice.sees("1. L10")
    async with person(server, "bob", against_random("chinese-checkers:players=6")) as bob:
        await bob.press("up", "enter")
        await bob.sees("abcdefghijklmnopqrstuvwxy", "*")


async def test_the_lobby_leaves_the_ai_exact_at_cards_until_a_level_is_chosen(server):
    async with person(server, "alice") as alice:
        games = [game.name for game in alice.app.context.connection.welcome.games]
        await alice.sees("Chess", "An even game")
        await alice.press("g", *["down"] * (games.index("leduc") - games.index("chess")), "enter")
        await alice.sees("Leduc", "AI level 8")
        await alice.press("2")
        await alice.sees("AI level 2")


async def test_the_lobby_offers_levels_with_their_ratings_and_any_rating(stopped_server):
    server = await stopped_server.start(workers=1)
    async with person(server, "alice") as alice:
        welcome = alice.app.context.connection.welcome
        ratings = next(game.level_ratings for game in welcome.games if game.name == "chess")
        await alice.press("a")
        await alice.sees("An even game", f"AI level 3 (about {ratings[2]})", "or more)")
        await alice.press("3", "plus", "plus", "minus")
        chosen = f"AI rated {ratings[2] // 100 * 100 + 100}"
        await alice.sees(chosen)
        await alice.press("a", "e")
        await alice.sees("An even game")
        await alice.press("3", "plus", "enter")
        await alice.sees(chosen, "Your move")


async def test_poker_shows_only_ones_own_card(server):
    async with person(server, "alice", against_random("kuhn:hands=1"), theme=PLAIN_THEME) as alice:
        await alice.sees("North |//?//|", "Pot 2", "Your move. check bet")
        assert ("takeback" in alice.text, "draw" in alice.text) == (False, True)
        await alice.types("b")
        await alice.sees("Last hand", "The game is over")


async def test_a_game_without_a_board_shows_its_rules(server):
    async with person(server, "alice", against_random("buckets")) as alice:
        await alice.sees("First picks a bucket", "Your move. A B C")
        await alice.press("left", "left", "enter")
        await alice.sees("1. C", "wins")


async def test_the_periods_are_shown_beside_the_time(server):
    clock = {"base": 0.001, "period_moves": 5, "period": 600}
    alice, bob, table = await server.pair("go:size=19", clock=clock)
    await play_moves([alice, bob], table, "D4 Q16 C16")
    async with person(server, "alice", Join(table=table, view=True)) as looking:
        await looking.sees("4 moves", "5 moves", "alice", "bob")
