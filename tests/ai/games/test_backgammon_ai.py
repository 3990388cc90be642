"""Backgammon's bearoff table, networks, cube formulas, match equities and decisions."""

import math
import random
from functools import cache

import pytest

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.backgammon.ai import full_evaluator
from plyhall_ai.games.backgammon.bearoff import BearoffTable
from plyhall_ai.games.backgammon.cubeful_search import CubefulSearch
from plyhall_ai.games.backgammon.large_network import LargeNetworks
from plyhall_ai.games.backgammon.match_equity import Doubling, match_equity, stakes_for
from plyhall_games.builtin.backgammon.movegen import legal_plays, most_to_lose
from plyhall_games.builtin.backgammon.state import START, Phase
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support.backgammon import position, random_game

ENGINE = Engine()
MONEY, MATCH = "backgammon:cube=true", "backgammon:match=7"
ROLLS = [((a, b), (1 + (a != b)) / 36) for a in range(1, 7) for b in range(1, a + 1)]
OPENING = START._replace(is_opening=False)


def decide(spec, state, *moves, level=8, depth=3, seed=0, among=()):
    text = load_game(spec).position_text(state)
    return ENGINE.search(Job(spec, text, moves, SearchLimits(depth=depth), level, seed, "", among))


def on_roll(own, other, **fields):
    return position(own, other)._replace(phase=Phase.CUBE, **fields)


def test_the_bearoff_table_agrees_with_a_search_by_the_rules():
    far = position({}, {1: 1}).other

    @cache
    def mean_rolls(side):
        if side[0] == 15:
            return 0
        best = (min(mean_rolls(play.own) for play in legal_plays(side, far, d)) for d, _ in ROLLS)
        return 1 + sum(odds * rolls for (_, odds), rolls in zip(ROLLS, best, strict=True))

    table = BearoffTable()
    for checkers in {6: 1}, {6: 2, 5: 1, 2: 2}, {4: 3, 1: 4}, {2: 7, 1: 8}:
        side = position(checkers, {}).own
        chances = table.rolls_needed(side)
        assert sum(chances) == pytest.approx(1)
        assert sum(n * p for n, p in enumerate(chances)) == pytest.approx(mean_rolls(side))
    longest = table.rolls_needed(position({6: 15}, {}).own)
    assert sum(n * p for n, p in enumerate(longest)) == pytest.approx(12.266, abs=1e-3)
    with pytest.raises(ValueError, match="outside"):
        table.rolls_needed(START.own)


@pytest.mark.parametrize("seed", range(5))
def test_chances_sum_to_one_and_keep_to_what_the_rules_allow(seed):
    evaluator = full_evaluator()
    for state, _ in random_game(seed):
        chances = evaluator.chances(state.other, state.own)
        assert sum(chances) == pytest.approx(1, abs=1e-5)
        assert not any(chances[: 3 - most_to_lose(state.other, state.own)])
        assert not any(chances[3 + most_to_lose(state.own, state.other) :])


def test_damaged_weights_are_named(tmp_path):
    (tmp_path / "weights").write_bytes(b"short")
    with pytest.raises(JobFailed, match="missing or damaged"):
        LargeNetworks(tmp_path / "weights")


@pytest.mark.parametrize("efficiency", [0, 0.68, 1])
@pytest.mark.parametrize(("owner", "shift"), [(0, 0), (1, 0.5)])
def test_money_equities_are_janowskis(efficiency, owner, shift):
    state = OPENING._replace(cube=2, cube_owner=owner)
    stakes = stakes_for(load_game(MONEY).rules, state, 0)
    win, mean_win, mean_loss = 0.55, 1.2, 1.4
    chances = [0, 0.4 * 0.45, 0.6 * 0.45, 0.8 * win, 0.2 * win, 0]
    expected = win * (mean_win + mean_loss + 0.5 * efficiency) - mean_loss - shift * efficiency
    assert stakes.equity(stakes.value(chances, efficiency)) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(
    ("away", "other_away", "published"),
    [(1, 2, 0.677), (1, 3, 0.751), (1, 7, 0.907), (2, 3, 0.599), (2, 5, 0.744), (4, 7, 0.699)],
)
def test_match_equities_are_near_those_that_kazaross_rolled_out(away, other_away, published):
    computed = match_equity(away, other_away, Doubling.EXCEPT_CRAWFORD)
    assert computed == pytest.approx(published, abs=0.01)


@pytest.mark.parametrize("doubling", Doubling)
def test_every_point_raises_the_chance_to_win_the_match(doubling):
    for other_away in range(1, 26):
        column = [match_equity(away, other_away, doubling) for away in range(1, 26)]
        assert column == sorted(column, reverse=True)
        assert column[-1] > 0 and column[0] < 1


def test_the_search_is_the_mean_over_the_rolls_of_the_best_plays():
    stakes = stakes_for(load_game(MATCH).rules, OPENING._replace(score=(3, 1)), 0)
    search = CubefulSearch(full_evaluator(), stakes, SearchControl())

    def after_roll(dice):
        plays = legal_plays(START.own, START.other, dice)
        best = max(plays, key=lambda play: search.after_play(play.own, play.other, 0, 0))
        return search.after_play(best.own, best.other, 0, 1)

    mean = math.fsum(odds * after_roll(dice) for dice, odds in ROLLS)
    assert search.before_roll(START.own, START.other, 0, 2).no_double == pytest.approx(
        mean, abs=1e-5
    )


@pytest.mark.parametrize(
    ("own", "other", "action", "answer", "equity"),
    [
        ({5: 1, 2: 1}, {1: 1}, "double", "take", 2 * (19 - 17) / 36),
        ({4: 1, 3: 1}, {1: 1}, "roll", "take", (17 - 19) / 36),
        ({5: 1}, {1: 1}, "double", "drop", 1),
        ({1: 4}, {1: 4}, "double", "drop", 1),
        ({1: 8}, {1: 8}, "double", "take", None),
    ],
)
def test_the_known_cube_actions_of_short_bearoffs(own, other, action, answer, equity):
    state = on_roll(own, other)
    result = decide(MONEY, state, depth=4)
    assert (result.move, decide(MONEY, state, "double", depth=4).move) == (action, answer)
    assert equity is None or result.equity.value == pytest.approx(equity, abs=1e-3)


def test_a_likely_gammon_is_too_good_to_double_unless_gammons_do_not_count():
    state = on_roll({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 3, 13: 4, 8: 3, 6: 5})
    assert decide(MONEY, state).move == "roll"
    assert decide(f"{MONEY},jacoby=true", state).move == "double"


def test_a_wrong_double_is_beavered_where_that_is_allowed():
    state = on_roll({6: 2}, {1: 1})
    assert decide(f"{MONEY},beavers=true", state, "double").move == "beaver"
    assert decide(f"{MONEY},beavers=true", on_roll({5: 1, 2: 1}, {1: 1}), "double").move == "take"


def test_the_score_changes_the_cube_action():
    start = OPENING._replace(phase=Phase.CUBE)
    assert decide(MATCH, start).move == "roll"
    assert decide(MATCH, start._replace(score=(3, 6))).move == "double"
    # The free drop: after the Crawford game, the leader gives up a game that began badly.
    assert decide(MATCH, start._replace(score=(5, 6)), "double").move == "drop"
    assert decide(MATCH, start._replace(score=(4, 6)), "double").move == "take"
    # 26 rolls in 36 win: a take for money, and a drop when the game would decide the match.
    last_roll = on_roll({2: 2}, {1: 1})
    assert decide(MONEY, last_roll, "double").move == "take"
    assert decide(MATCH, last_roll._replace(score=(5, 5)), "double").move == "drop"


def test_a_play_is_valued_by_the_chance_to_win_the_match():
    state = position({2: 1, 1: 1}, {6: 15}, "21")._replace(score=(4, 5))
    result = decide(MATCH, state)
    assert result.win_in is None
    assert result.equity.match_chance == pytest.approx(
        match_equity(1, 2, Doubling.EXCEPT_CRAWFORD), abs=1e-4
    )
    assert decide(MATCH, state._replace(score=(5, 5))).win_in == 1


@pytest.mark.parametrize("spec", ["backgammon", MATCH])
def test_a_decided_game_is_not_drawn_out(spec):
    assert decide(spec, position({3: 1, 2: 1, 1: 1}, {6: 14}, "21")).move == "2/off 1/off"
    assert decide(spec, position({6: 10, 2: 2, 1: 2}, {1: 1}, "21")).move == "2/off 1/off"


def test_a_depth_that_is_cut_short_still_compares_the_likeliest_plays():
    def search(**limits):
        return ENGINE.search(Job("backgammon", moves=("21",), limits=SearchLimits(**limits)))

    whole = search(depth=3)
    cut_short = search(nodes=whole.nodes - 1)
    assert (cut_short.depth, cut_short.equity) == (3, whole.equity)
    assert search(nodes=1).depth == 1


@pytest.mark.parametrize("level", [1, 4, 8])
@pytest.mark.parametrize("spec", ["backgammon", MONEY, MATCH])
def test_a_concession_is_accepted_only_if_playing_on_is_worth_no_more(spec, level):
    gammoned = position({18: 5, 12: 10}, {1: 4}, "21")
    assert decide(spec, gammoned, "concede single", level=level).move == "decline"
    hopeless = position({7: 1, 6: 14}, {6: 4, 1: 11}, "65")
    assert decide(spec, hopeless, "concede single", level=level).move == "accept"
    assert decide(spec, START.rolled(3, 1), "concede single", level=level).move == "accept"


def test_a_concession_can_be_valued_for_a_review():
    result = decide(MONEY, START.rolled(3, 1), among=("concede gammon",))
    assert (result.move, result.score, result.equity.decision) == ("concede gammon", -200, None)


@pytest.mark.parametrize("level", range(1, 9))
def test_every_level_plays_a_match_to_its_end(level):
    spec, rng = "backgammon:match=3", random.Random(level)
    game, moves = load_game(spec), []
    state = game.initial_state()
    while not game.is_end(state):
        if game.player(state) == CHANCE:
            move = rng.choice(game.actions(state))
        else:
            move = decide(spec, state, level=level, depth=1, seed=len(moves)).move
            assert move in game.actions(state)
        moves.append(move)
        state = game.successor(state, move)
    assert max(state.score) >= 3


def test_a_lower_level_misjudges_the_cube_more_often():
    state = on_roll({3: 1, 2: 1}, {1: 1})

    def drops(level):
        answers = [decide(MONEY, state, "double", level=level, seed=seed) for seed in range(60)]
        return sum(answer.move == "drop" for answer in answers)

    assert drops(1) > drops(6) >= drops(7) == drops(8) == 0


def test_two_spellings_of_one_play_are_one_candidate():
    candidates = ("8/5 6/5", "6/5 8/5")
    job = Job("backgammon", moves=("31",), limits=SearchLimits(depth=1), candidates=candidates)
    assert ENGINE.search(job).move == "8/5 6/5"
