"""The statistics, checked by simulation."""

import random
from collections import Counter

import pytest
from scipy import stats

from plyhall_protocol.client.matches import Sprt
from plyhall_server.matches.statistics import (
    RunningMean,
    SequentialTest,
    elo_of,
    estimate,
    score_of,
)


def pair_of_games(chooser, elo, draw_rate, lopsidedness):
    """The mean score of two games from an opening that favours one seat."""
    bias = chooser.uniform(-lopsidedness, lopsidedness)
    total = 0
    for expected in (score_of(elo) + bias, score_of(elo) - bias):
        win = expected - draw_rate / 2
        assert 0 <= win <= 1 - draw_rate
        total += chooser.choices([1, 0.5, 0], [win, draw_rate, 1 - win - draw_rate])[0]
    return total / 2


@pytest.mark.parametrize(
    ("elo", "draw_rate", "lopsidedness", "pairs"),
    [(0, 0.3, 0.3, 50), (100, 0.0, 0.2, 25), (10, 0.8, 0.05, 100), (300, 0.1, 0.05, 50)],
)
def test_the_interval_covers_the_truth_95_times_in_100(elo, draw_rate, lopsidedness, pairs):
    chooser, covered, trials = random.Random(5), 0, 1500
    for _ in range(trials):
        found = estimate(
            Counter(pair_of_games(chooser, elo, draw_rate, lopsidedness) for _ in range(pairs))
        )
        covered += found.low <= elo and (found.high is None or elo <= found.high)
    assert 0.93 <= covered / trials <= 0.985


@pytest.mark.parametrize(("elo", "wrong_verdict"), [(0, "H1"), (60, "H0")])
def test_the_sprt_errs_no_more_than_it_says(elo, wrong_verdict):
    chooser, verdicts = random.Random(6), Counter()
    for _ in range(400):
        test = SequentialTest(Sprt(0, 60))
        while test.verdict is None:
            test.add(pair_of_games(chooser, elo, 0.3, 0.2))
        verdicts[test.verdict] += 1
    assert 0.015 <= verdicts[wrong_verdict] / 400 <= 0.07


def test_with_many_games_it_agrees_with_the_usual_normal_formula():
    counts = {0: 100, 0.25: 900, 0.5: 2000, 0.75: 1100, 1: 150}
    pairs = sum(counts.values())
    mean = sum(x * n for x, n in counts.items()) / pairs
    error = 1.96 * (sum(n * (x - mean) ** 2 for x, n in counts.items()) / pairs**2) ** 0.5
    found = estimate(counts)
    assert found[:3] == pytest.approx([elo_of(mean + k * error) for k in (0, -1, 1)], abs=0.05)
    assert found.superiority > 0.999


def test_pairs_take_the_openings_luck_out():
    """Each side always wins with White: as single games that is noise, but as pairs a dead heat."""
    assert estimate({0.5: 200}).high < estimate({0.0: 200, 1.0: 200}).high / 5


def test_a_sweep_gives_a_bound_and_one_draw_proves_little():
    won, lost = estimate({1.0: 10}), estimate({0.0: 10})
    assert (won.high, lost.low) == (None, None)
    assert 200 < won.low == pytest.approx(-lost.high)
    assert won.elo == pytest.approx(elo_of(20.5 / 21)) == -lost.elo
    assert estimate({0.5: 1}).high > 300


@pytest.mark.parametrize("pairs", [0.5, 1, 2, 1000])
def test_whoever_wins_every_game_is_rated_above_the_loser_and_the_bound(pairs):
    won, lost = estimate({1.0: pairs}), estimate({0.0: pairs})
    assert lost.elo < min(0, lost.high)
    assert won.elo > max(0, won.low)


def test_a_verdict_stands_whatever_comes_later():
    test = SequentialTest(Sprt(0, 50))
    for score in [1.0] * 50 + [0.0] * 500:
        test.add(score)
    assert test.state().verdict == "H1"


def test_the_error_of_a_mean_is_by_students_t_and_waits_for_ten_values():
    values, spread = [3, -1, 1, 2, -2, 1, 1, -1, 0.5, 1], RunningMean()
    for value in values:
        assert spread.error is None
        spread.add(value)
    assert spread.error == pytest.approx(stats.t.ppf(0.975, 9) * stats.sem(values), rel=0.002)
