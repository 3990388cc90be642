"""The lobby's form for a game's options."""

from tests.support.example_games import nim_with_settings, offered
from tests.support.screens import person


async def test_an_option_is_chosen_from_the_games_own_form(stopped_server, monkeypatch, tmp_path):
    with offered(monkeypatch, nim=nim_with_settings(tmp_path)):
        server = await stopped_server.start()
        async with person(server, "alice") as alice:
            games = [game.name for game in alice.app.context.connection.welcome.games]
            await alice.press("g", *["down"] * games.index("nim"), "enter")
            await alice.sees("Nim o Heaps: 3")
            await alice.press("o", "1", "5", "o")
            await alice.sees("Nim o Heaps: 5")
            await alice.press("enter")
            await alice.sees("Nim (heaps 5)", "Your move")
        await server.stop()
