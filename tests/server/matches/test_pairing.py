import asyncio
import random
from collections import Counter

import pytest

from plyhall_games.core.scores import scores_of
from plyhall_protocol.client.matches import Entrant, MatchSettings, Sprt
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.matches.standings import Standings
from plyhall_server.table.events import Ended


def settings_for(count, games, **terms):
    entrants = tuple(Entrant(f"p{index}", "random") for index in range(count))
    return MatchSettings("chess", entrants, games, **terms)


def play_out(settings, seats=2, earlier=None, stop_after=None):
    """The lower number always wins, and games end in any order."""
    results, played, chooser = dict(earlier or {}), [], random.Random(len(earlier or ()))
    board = Standings(settings, seats, results)
    while not board.is_settled and len(played) != stop_after:
        begun = list(iter(board.next_unplayed, None))
        chooser.shuffle(begun)
        for scheduled in begun[: stop_after and stop_after - len(played)]:
            utilities = tuple(-each for each in scheduled.entrants)
            ending = Ended(reason="x", utilities=utilities, scores=scores_of(utilities))
            results[scheduled.number] = "t", ending
            for _ in range(2):
                board.record(scheduled.number, "t", ending)
            played.append(scheduled)
    return (
        asyncio.run(board.full_report(board.progress("m", finished=True), CpuShare())),
        played,
        results,
    )


def test_a_round_robin_plays_each_opening_from_each_seat():
    report, played, _ = play_out(settings_for(4, 4))
    expected = {
        ((a, b), opening) for a in range(4) for b in range(4) if a != b for opening in (0, 1)
    }
    assert sorted((each.entrants, each.opening) for each in played) == sorted(expected)
    assert [player.points for player in report.players] == [12, 8, 4, 0]
    assert report.players[1].against == (0, None, 4, 4)


def test_in_a_gauntlet_the_first_meets_the_rest():
    _, played, _ = play_out(settings_for(4, 2, format="gauntlet"))
    assert Counter(frozenset(each.entrants) for each in played) == {
        frozenset((0, n)): 2 for n in (1, 2, 3)
    }


def test_three_seats_rotate():
    report, played, _ = play_out(settings_for(3, 3), seats=3)
    assert sorted(each.entrants for each in played) == [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
    assert [(player.wins, player.score) for player in report.players] == [(3, 1), (0, 0.5), (0, 0)]


def test_six_games_among_three_use_every_seating():
    _, played, _ = play_out(settings_for(3, 6), seats=3)
    assert len({each.entrants for each in played}) == 6


@pytest.mark.parametrize(("count", "rounds"), [(8, 3), (7, 5), (60, 6)])
def test_a_swiss_repeats_no_pairing_or_bye_and_finds_the_best(count, rounds):
    report, played, _ = play_out(settings_for(count, 2, format="swiss", rounds=rounds))
    assert set(Counter(frozenset(each.entrants) for each in played).values()) == {2}
    assert len(played) == report.planned == count // 2 * rounds * 2
    games = [player.wins + player.losses for player in report.players]
    assert min(games) >= 2 * (rounds - 1)
    assert [player.points == 2 * rounds for player in report.players] == [True] + [False] * (
        count - 1
    )


@pytest.mark.parametrize("terms", [{}, {"format": "swiss", "rounds": 4}])
def test_a_resumed_match_is_the_match_that_it_would_have_been(terms):
    settings = settings_for(9, 2, **terms)
    whole, all_played, _ = play_out(settings)
    _, before, results = play_out(settings, stop_after=13)
    resumed, after, _ = play_out(settings, earlier=results)
    assert sorted(before + after) == sorted(all_played)
    assert resumed == whole


def test_an_odd_number_of_games_is_played_as_asked():
    report, _, _ = play_out(settings_for(2, 5))
    assert (report.games, report.players[0].wins) == (5, 5)


def test_an_sprt_settles_before_the_schedule_ends():
    board = Standings(settings_for(2, 1000, sprt=Sprt(0, 50)), 2, {})
    while not board.is_settled:
        scheduled = board.next_unplayed()
        scores = scheduled.entrants[::-1]
        board.record(scheduled.number, "t", Ended(reason="x", utilities=scores, scores=scores))
    assert board.games_played < 100
    assert board.progress("m", finished=True).sprt.verdict == "H1"
