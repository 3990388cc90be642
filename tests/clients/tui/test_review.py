"""The review screen, and saving and notices on a table's screen."""

import asyncio
import re

import pytest

from plyhall.cli.records.local_review import LocalReview, Reviewer
from plyhall.embedded.connecting import ClientOptions
from plyhall_clients.review.studies import Studies
from plyhall_clients.tui.application import Application, review_screen
from plyhall_clients.tui.screens.base import ScreenContext
from plyhall_clients.tui.theme import Theme
from plyhall_games.record_formats import read_games
from plyhall_protocol.client.requests import Join
from plyhall_protocol.jobs.job import SearchLimits
from tests.support.screens import person, running_app
from tests.support.servers import play_moves


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_a_lost_game_is_saved_reviewed_tried_again_and_played_on(stopped_server, tmp_path):
    server = await stopped_server.start(workers=1)
    alice, bob, table = await server.pair("tictactoe")
    await play_moves([alice, bob], table, "b2 b1 a1 c3 a3 a2 c1")
    async with person(server, "bob", Join(table=table, view=True)) as loser:
        await loser.press("ctrl+w")
        await loser.sees("Saved as")
        await loser.press("ctrl+e")
        await loser.sees("Review", "b1??", "accuracy 100%", "graph O")
        await loser.press("m")
        await loser.sees("Move 1: b1 was a blunder", "from 50% to 0%", "Better:", "Punished by:")
        await loser.press("r", "right")
        await loser.sees("Variation: b1")
        await loser.press("t")
        await loser.sees("Find a better move for O than b1")
        assert "Better" not in loser.text
        await loser.types("c2")
        await loser.sees("c2 is a blunder", "It is met by")
        await loser.clicks("c1")
        await loser.sees("c1 is right", "drawn")
        await loser.types("c1")
        await loser.sees("not a legal move")
        await loser.types("a3")
        await loser.sees("Variation: c1 a3")
        await loser.press("ctrl+w")
        await loser.sees("-review.jsonl")
        await loser.press("ctrl+n")
        await loser.sees("1. b2 c1", "2. a3", "Your move", "AI")
    plain, reviewed = (
        next(read_games(tmp_path / f"plyhall-{table}{end}.jsonl")).record for end in ("", "-review")
    )
    assert (plain.moves[1].annotation, reviewed.moves[1].annotation.mark) == (None, "blunder")


async def test_a_screen_that_is_left_stops_its_work_before_it_loses_its_widgets(server):
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, "f3 e5 g4 Qh4")
    async with person(server, "alice", Join(table=table, view=True)) as looking:
        await looking.press("ctrl+e")
        await looking.sees("Review")
        review, was_attached, stopped = looking.app.screen, set(), asyncio.Event()

        async def work():
            try:
                review.action_back()
                while True:
                    was_attached.add(review.status_line.is_attached)
                    await asyncio.sleep(0)
            finally:
                stopped.set()

        review.run_in_background(work)
        await stopped.wait()
    assert was_attached == {True}


async def test_the_graph_fits_and_the_bar_has_white_at_whites_end(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, "f3 e5 g4 Qh4")
    async with person(server, "bob", Join(table=table, view=True)) as black:
        await black.press("ctrl+e")
        await black.sees("graph Black", "accuracy", "▲")
        bar = "".join(re.findall("██|░░", "\n".join(row[:50] for row in black.text.split("\n"))))
        assert re.fullmatch("█+░+", bar)


async def test_without_workers_the_moves_can_still_be_stepped_through(server):
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, "f3 e5 g4 Qh4")
    async with person(server, "alice", Join(table=table, view=True)) as looking:
        await looking.press("ctrl+e", "end")
        await looking.sees("After move 2: Qh4#. No review: this server has no AI workers")
        await looking.press("escape")
        await looking.sees("rematch")


async def test_a_file_is_reviewed_game_by_game_and_played_on(stopped_server, tmp_path):
    server = await stopped_server.start(workers=1)
    (path := tmp_path / "a.pgn").write_text(
        '[White "[red]Ann"]\n1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0\n1. d4 -- *'
    )
    async with Reviewer(SearchLimits(nodes=3000), ClientOptions(server.url, "ann")) as reviewer:
        games = enumerate(read_games(path), start=1)
        studies = Studies(LocalReview(f"Game {number}", game, reviewer) for number, game in games)
        app = Application(ScreenContext(Theme()), lambda context: review_screen(context, studies))
        async with running_app(app) as reader:
            await reader.sees("Game 1", "[red]Ann", "Ke7??", "█", "accuracy")
            await reader.press("end", "left")
            await reader.sees("Ke7 was a blunder", "Punished by: Qxe5#")
            await reader.press("n", "end")
            await reader.sees("Game 2", "After move 1: --.")
            await reader.press("n")
            await reader.sees("This is the last game")
            await reader.press("p", "down", "c")
            await reader.sees("connected", "1. e4 e5", "Your move")


async def test_notices_go_away_when_they_are_stale_and_chat_stays(server):
    _, bob, table = await server.pair()
    async with person(server, "alice", Join(table=table, view=True), size=(120, 40)) as alice:
        await alice.sees("Write moves like")
        await alice.types("e4")
        await alice.sees("1. e4")
        assert "Write moves like" not in alice.text
        await bob.do("say", table=table, text="good luck")
        await bob.do("offer", table=table, kind="draw")
        await alice.sees("bob offers a draw")
        await alice.press("ctrl+x")
        await alice.sees("alice declines the draw")
        assert "offers" not in alice.text
        await bob.move(table, 2, "e5")
        await alice.sees("1. e4 e5", "alice declines the draw")
        await server.stop()
        await alice.sees("The server is restarting")
        await server.start()
        await alice.types("d4")
        await alice.sees("2. d4", "good luck")
        assert [word for word in ("declines", "restarting") if word in alice.text] == []


async def test_backgammon_shows_each_players_error_rates(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, bob, table = await server.pair("backgammon:cube=true", position="4HPwATDgc/ABMA:31")
    await play_moves([alice, bob], table, "6/2 double drop")
    async with person(server, "alice", Join(table=table, view=True)) as loser:
        await loser.press("ctrl+e")
        await loser.sees("play error ", "cube error ", "PR ")
        await loser.press("m")
        await loser.sees("6/2 was a blunder", "equity fell from +0.")
