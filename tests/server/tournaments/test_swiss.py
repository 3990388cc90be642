import codecs
import csv
import io

import pytest

from plyhall_protocol.errors import RequestError
from plyhall_server.tournaments.core import commands
from plyhall_server.tournaments.pairing import dutch, schedule
from plyhall_server.tournaments.results import organisers_log
from tests.support.tournaments import (
    BLACK_WINS,
    DRAW,
    WHITE_WINS,
    Simulation,
    at_once,
    eventful,
    tie_break_differences,
)


def paired(event):
    return {name for board in event.boards for name in board}


async def test_the_top_half_meets_the_bottom_half_with_alternating_colours():
    event = Simulation("swiss", 7)
    event.engine = dutch.run_engine
    await event.start()
    assert event.boards in (
        [("p1", "p4"), ("p5", "p2"), ("p3", "p6")],
        [("p4", "p1"), ("p2", "p5"), ("p6", "p3")],
    )
    assert event.standings()[0].name == "p7" and event.standings()[0].results == ("bye 1",)
    assert event.state.settings.rounds == 3


@pytest.mark.parametrize(("seed", "players"), [(1, 5), (2, 8), (3, 11), (4, 16), (5, 24)])
async def test_an_eventful_swiss_keeps_the_absolute_rules_and_fides_tie_breaks(seed, players):
    event = await eventful(seed, players)
    games = event.state.games.values()
    played = [g.players for g in games if not g.pairing.bye and not g.result.absent]
    assert len(set(map(frozenset, played))) == len(played)
    byes = [game.players for game in games if game.pairing.bye == "allocated"]
    assert len(set(byes)) == len(byes)
    for pair, first, last in event.state.prohibitions:
        assert not [g for g in games if {*g.players} == pair and first <= g.round <= (last or 99)]
    assert not tie_break_differences(event)
    assert event.replayed() == event.state


@pytest.mark.parametrize("seed", range(8))
async def test_a_round_robin_has_fides_tie_breaks(seed):
    assert not tie_break_differences(await eventful(seed, 5 + seed % 4, "round-robin"))


async def test_players_who_are_level_on_everything_share_a_place():
    event = await (await Simulation("swiss", 4).start()).play_out(lambda _: DRAW)
    assert set(event.ranks().values()) == {1}


async def test_whoever_misses_a_round_is_not_paired_until_they_are_back():
    event = await Simulation("swiss", 8, rounds=4).start()
    game = event.state.games[1]
    event.end(game, BLACK_WINS, absent=(0,))
    await event.play_round()
    assert game.players[0] not in paired(event)
    event.do(commands.Enter(game.players[0], 0))
    event.do(commands.Enter("late", 1500))
    event.do(commands.Withdraw("P8"))
    await event.play_round()
    assert paired(event) == {*event.state.entries} - {"p8"}


async def test_a_requested_bye_is_worth_half_once_and_never_in_the_last_round():
    event = Simulation("swiss", 8, rounds=3)
    for name, number in [("p1", 1), ("p1", 2), ("p2", 3), ("p3", 2)]:
        event.do(commands.RequestBye(name, number))
    event.do(commands.RequestBye("p3", 2, cancel=True))
    await (await event.start()).play_out()
    byes = [g for g in event.state.games.values() if g.pairing.bye == "requested"]
    assert [(g.players[0], g.round, g.result.scores[0]) for g in byes] == [
        ("p1", 1, 0.5),
        ("p1", 2, 0),
        ("p2", 3, 0),
    ]


async def test_rounds_follow_a_start_time_a_pause_or_the_organisers_word():
    event = Simulation("swiss", 6, pause=30)
    event.do(commands.Reschedule(starts=event.now + 100, by="org"))
    await event.advance(99)
    assert event.state.status == "open"
    await event.advance(1)
    with pytest.raises(RequestError, match="games with no result: 1, 2, 3"):
        event.do(commands.Start(by="org"))
    await event.play_round()
    await event.advance(29)
    assert event.state.round == 1
    await event.advance(1)
    event.do(commands.Reschedule(manual=True, by="org"))
    await event.play_round()
    await event.advance(9999)
    assert event.state.round == 2
    assert (await event.start()).state.round == 3


async def test_a_correction_changes_the_standings_brings_the_player_back_and_is_logged():
    event = await Simulation("swiss", 4, manual=True).start()
    game = event.state.games[1]
    event.end(game, (0, 0), absent=(0, 1))
    event.do(commands.SetResult(1, WHITE_WINS, by="olga"))
    event.end(game, BLACK_WINS)  # The table's own ending never overrules an organiser.
    assert event.standings()[0].name == game.players[0]
    assert len(event.state.active()) == 4
    line = at_once(organisers_log.changes(event.state))[-1]
    assert (line.by, line.text) == (
        "olga",
        f"corrected game 1 ({' - '.join(game.players)}) from -/- to 1-0",
    )


async def test_a_round_that_cannot_be_paired_waits_for_the_absent_and_then_ends_the_event():
    event = await Simulation("swiss", 2, rounds=3).start()
    event.end(event.state.games[1], WHITE_WINS, absent=(1,))
    await event.advance()
    assert "fewer than 2" in event.state.stall.reason
    event.do(commands.Enter(event.state.games[1].players[1], 0))
    await event.advance(schedule.STALL_SECONDS)
    await event.play_round()
    assert (event.state.status, event.state.round) == ("over", 2)
    assert event.state.end_reason.startswith("round 3 cannot be paired")


async def test_a_failed_engine_leaves_the_event_waiting_for_an_organiser(monkeypatch):
    event = Simulation("swiss", 4)
    working, event.engine = event.engine, dutch.run_engine
    with monkeypatch.context() as patch:
        patch.setattr(dutch, "ENGINE", "no_such_module")
        await (await event.start()).advance(9999)
    assert "No module named" in event.state.stall.reason and event.state.status == "playing"
    event.engine = working
    assert (await event.start()).state.round == 1


async def test_exports_keep_names_as_text():
    event = Simulation("round-robin", 1, name="<b>Cup</b> & co")
    event.do(commands.Enter("1e5", 1500, display_name="=SUM(A1) <i>"))
    await (await event.start()).play_out(lambda _: DRAW)
    saved = event.export("csv").encode()
    assert saved.startswith(codecs.BOM_UTF8)
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert [(row["rank"], row["name"], row["points"], row["round 1"]) for row in rows] == [
        ("1", "p1", "0.5", "2w0.5"),
        ("1", "'1e5", "0.5", "1b0.5"),
    ]
    assert rows[1]["display name"] == "'=SUM(A1) <i>"
    page = event.export("html")
    assert "&lt;b&gt;Cup&lt;/b&gt; &amp; co" in page and "<i>" not in page
    assert "src=" not in page and "href=" not in page
