"""Tie-breaks, changes of length, and games lost without play."""

import itertools

import pytest
from msgspec.structs import replace

from plyhall_clients.display.match_report import report_lines
from plyhall_clients.players.in_process import RandomPlayer
from plyhall_protocol.client.matches import Entrant, MatchSettings
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.matches.standings import Standings
from plyhall_server.table.events import Ended
from tests.support.bots import online


def settings_for(count, **terms):
    entrants = tuple(Entrant(name, "local") for name in "abcdefg"[:count])
    return MatchSettings("connect4", entrants, **terms)


def play(standings, results, count=None, score=lambda *_: 1):
    games = list(itertools.islice(iter(standings.next_unplayed, None), count))
    for game in games:
        first = score(*game.entrants)
        ending = Ended(reason="x", utilities=(0, 0), scores=(first, 1 - first))
        results[game.number] = "t", ending
        standings.record(game.number, "t", ending)
    return games


async def report_of(standings):
    return await standings.full_report(standings.progress("o/m", finished=True), CpuShare())


async def test_ties_are_broken_head_to_head_and_then_by_sonneborn_berger():
    # a, b and c beat each other in a ring; d and e are level too, and e beat d.
    beats = {
        "ab",
        "bc",
        "ca",
        "ad",
        "af",
        "be",
        "bf",
        "cd",
        "ce",
        "db",
        "df",
        "ea",
        "ed",
        "fc",
        "fe",
    }
    standings = Standings(settings_for(6, games=1), 2, {})
    play(standings, {}, score=lambda one, other: "abcdef"[one] + "abcdef"[other] in beats)
    players = (await report_of(standings)).players
    # All six are in rings here, so nothing separates them.
    assert [each.rank for each in players] == [1, 1, 1, 4, 4, 4]

    beats = {"ab", "ac", "ae", "bc", "bd", "be", "cd", "ce", "da", "ed"}
    standings = Standings(settings_for(5, games=1), 2, {})
    play(standings, {}, score=lambda one, other: "abcde"[one] + "abcde"[other] in beats)
    report = await report_of(standings)
    figures = [(p.points, p.head_to_head, p.sonneborn_berger, p.rank) for p in report.players]
    assert figures == [(3, 1, 6, 1), (3, 0, 4, 2), (2, None, 2, 3), (1, 0, 3, 5), (1, 1, 1, 4)]
    assert "  on 3: a 1/6/3, b 0/4/3" in report_lines(report)

    # a and b drew, and a's win was over the stronger opponent.
    scores = {(0, 1): 0.5, (0, 2): 1, (0, 3): 0, (1, 2): 0, (1, 3): 1, (2, 3): 1}
    standings = Standings(settings_for(4, games=1), 2, {})
    play(standings, {}, score=lambda a, b: scores[a, b] if a < b else 1 - scores[b, a])
    assert [each.rank for each in (await report_of(standings)).players] == [2, 3, 1, 4]


@pytest.mark.parametrize(("first", "played", "last"), [(2, 6, 6), (3, 4, 4), (6, 10, 2), (6, 1, 4)])
async def test_a_resized_match_plays_each_game_once_and_rebuilds_alike(first, played, last):
    settings, results = settings_for(3, games=first), {}
    standings = Standings(settings, 2, {})
    before = play(standings, results, played)
    standings.resize(resized := replace(settings, games=last))
    after = play(standings, results)
    assert standings.is_settled
    assert [standings.game(each.number) for each in before] == before
    kinds = {(each.entrants, each.opening) for each in before + after}
    assert len(kinds) == len(before + after) == max(3 * last, played)
    assert await report_of(standings) == await report_of(Standings(resized, 2, results, first))


async def test_a_swiss_takes_more_rounds_and_a_broken_entrants_bye_is_worth_nothing():
    settings = settings_for(3, games=1, format="swiss", rounds=1)
    settings = replace(
        settings, entrants=(*settings.entrants[:2], Entrant("c", "local", fault="x"))
    )
    standings = Standings(settings, 2, {})
    assert [set(each.entrants) for each in play(standings, {})] == [{0, 1}]
    assert (await report_of(standings)).players[2].points == 0
    standings.resize(replace(settings, rounds=2))
    assert not standings.is_settled
    assert len(play(standings, {})) == 1
    assert standings.is_settled


async def test_a_declined_game_is_reported_with_its_reason(server):
    ann = await server.client("ann")
    entrants = [{"name": "robo", "kind": "user"}, {"name": "random", "kind": "random"}]
    settings = {"game": "tictactoe", "entrants": entrants, "games": 2}
    async with online(server, "robo", RandomPlayer):
        await ann.do("start_match", name="m", settings=settings, wait=0)
        report = await ann.until("match_report", finished=True)
    assert report["endings"] == {"declined": 2}
    assert {each["detail"] for each in report["forfeits"]} == {"it plays only connect4"}
    assert report["players"][0]["declines"] == "it plays only connect4"
