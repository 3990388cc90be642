"""Hold'em on the full screen."""

import msgspec
import pytest

from plyhall.cli.records.local_review import LocalReview, Reviewer
from plyhall.embedded.connecting import ClientOptions
from plyhall_clients.review.studies import Studies
from plyhall_clients.tui.application import Application, review_screen
from plyhall_clients.tui.boards.poker import MIN_HEIGHT, MIN_WIDTH, Players, PokerPainter
from plyhall_clients.tui.screens.base import ScreenContext
from plyhall_clients.tui.theme import Theme
from plyhall_clients.tui.widgets.bet_slider import BetSlider
from plyhall_games.catalog import load_game
from plyhall_games.record_formats import read_games
from plyhall_protocol.client.requests import Join, Watch
from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.types import Board
from tests.support.holdem import random_game
from tests.support.poker_tables import NAMES, ScriptedTable, game_to_review, stack_deck
from tests.support.screens import person, running_app
from tests.support.servers import play_moves

PLAIN_THEME = Theme(unicode=False, colour=False)


@pytest.fixture
async def server(stopped_server, monkeypatch):
    stack_deck(monkeypatch, "Ks As Kh Ah 2c 7d 9c Td 3d")
    return await stopped_server.start(limits={"showdown_seconds": 0})


async def test_a_hand_is_played_by_typing_keys_and_mouse_and_its_result_stays(server, tmp_path):
    table = await ScriptedTable.open(server, "hands=2")
    async with person(server, "alice", Join(table=table.id, view=True)) as alice:
        await alice.sees("A♠ A♥", "Pot 150", "Pot odds 3 to 1: a call needs 25% equity.")
        assert "K♠" not in alice.text
        await alice.types("150")
        await alice.sees("You cannot raise to 150", "A♠ A♥", "fold call 50 raise to 200")
        await alice.press("tab", "up", "up")
        await alice.sees("[raise to 400]")
        await alice.press("enter")
        await table.plays("bob call, bob check")
        await alice.sees("Flop 2♣ 7♦ 9♣", "Pair of aces", "bet 100")
        await alice.types("1/2")
        await table.plays("bob call, bob check")
        await alice.sees("alice bets 400", "Turn T♦", "bet 100")
        slider = alice.app.screen.query_one(BetSlider)
        await alice.pilot.click(
            slider, (alice.text.splitlines()[slider.region.y + 1].rindex("─"), 1)
        )
        await alice.sees("[all-in 9,200]")
        await alice.press("enter")
        await table.plays("bob call")
        await alice.sees("+20,000", "Pair of kings")
        await alice.press("space")
        await alice.sees("Hand 2 of 2", "Hand 1 2♣ 7♦ 9♣ T♦ 3♦", "bob shows K♠ K♥")
        await alice.press("ctrl+pageup")
        await alice.sees("Earlier in the game", "Pair of kings")
        await alice.press("end", "ctrl+o")
        await alice.sees("Sitting out")
        await table.plays("bob raise 300")
        await alice.sees("alice folds", "alice wins:", "The game is over")
        await alice.types(f"save {tmp_path / 'hands.phhs'}")
        await alice.sees("Saved as")
    assert "cbr 9200" in (tmp_path / "hands.phhs").read_text("utf-8")


async def test_a_spectator_sees_no_cards_even_in_plain_ascii(server):
    table = await ScriptedTable.open(server, "hands=5", players=3)
    async with person(server, "zoe", Watch(table=table.id, view=True), theme=PLAIN_THEME) as zoe:
        await table.plays("alice raise 300, bob fold")
        await zoe.sees("carol is to act", "bet 300", "Fold")
        assert (zoe.text.count("[??]"), zoe.text.isascii()) == (4, True)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("size", [(MIN_WIDTH, MIN_HEIGHT), (50, 18), (100, 40)])
def test_nothing_on_the_table_hides_anything_else(players, size):
    game = load_game(f"holdem:players={players},hands=3")
    for state, _ in list(random_game(game, players))[2 * players :: 4]:
        view = game.view(game.observation(state, 0))
        hand = msgspec.convert(view, Board, from_attributes=True).poker.hand
        lines = PokerPainter(hand, Players(NAMES), size, PLAIN_THEME).paint().lines()
        text = "\n".join("".join(part.text for part in line) for line in lines)
        wanted = [*NAMES[:players], *hand.board, *hand.seats[0].cards, "(D)"]
        wanted += [f" {seat.stack + seat.won:,}" for seat in hand.seats]
        wanted += [f"bet {seat.bet:,}" for seat in hand.seats if seat.bet]
        assert [each for each in wanted if text.count(each) < wanted.count(each)] == [], text


async def test_the_review_gives_each_decisions_cost_and_judges_another_try(server, monkeypatch):
    table = await game_to_review(await server.start(workers=1), monkeypatch)
    async with person(server, "alice", Watch(table=table.id, view=True)) as alice:
        await alice.sees("review")
        await alice.press("ctrl+e")
        await alice.sees("Review: ", "gave up", "A♠ A♥", "alice: raise to 300", "Option BB AI")
        await alice.press("right")
        await alice.sees("bob: raise to 900 is not judged.")
        await alice.press("t")
        await alice.sees("its cards were not shown")
        await alice.press("m")
        await alice.sees("alice: fold was a blunder, and cost", ">fold 0.0 0%")
        await alice.press("right")
        await alice.sees("alice folds ?? -", "bob wins 600")
        await alice.press("left", "t")
        await alice.sees("Choose another action.", "Pot odds 2 to 1", "call 600")
        assert "Option" not in alice.text
        await alice.types("1000")
        await alice.sees("You cannot raise to 1000")
        await alice.types("f")
        await alice.sees("BB: a blunder.")
        await alice.types("pot")
        await alice.sees(">raise to 2,700")
        await alice.press("down", "right")
        await alice.sees("Hand 2 of 2", "K♠ K♥", "bob: raise to 250")
        await alice.press("escape")
        await alice.sees("The game is over")


async def test_a_file_may_mix_poker_with_other_games(server, tmp_path, monkeypatch):
    table = await game_to_review(server, monkeypatch)
    alice, bob, other = await server.pair("tictactoe")
    await play_moves([alice, bob], other, "b2 b1 a1 c3 a3 a2 c1")
    files = [await alice.do("get_record_file", table=t, format="jsonl") for t in (table.id, other)]
    (path := tmp_path / "games.jsonl").write_text("".join(file["text"] for file in files), "utf-8")
    async with Reviewer(SearchLimits(nodes=300), ClientOptions(server.url, "ann")) as reviewer:
        studies = Studies(LocalReview("Game", game, reviewer) for game in read_games(path))
        app = Application(ScreenContext(Theme()), lambda context: review_screen(context, studies))
        async with running_app(app) as reader:
            await reader.sees("A♠ A♥", "gave up")
            await reader.press("n")
            await reader.sees("b1??", "accuracy")
            await reader.press("p")
            await reader.sees("A♠ A♥", "gave up")
