"""Expectiminimax, on random games in plain Python and on backgammon."""

import math
import random
import subprocess
import sys
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.engine.select_algorithm import algorithm_for
from plyhall_ai.games.backgammon import network
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.expectimax.iterative_deepening import RootMoves
from plyhall_ai.search.expectimax.levels import LEVELS
from plyhall_ai.search.expectimax.search import ExpectimaxSearch
from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.registry import register
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support.backgammon import GAME, position, random_game
from tests.support.paths import CHECKOUT

ENGINE, NETWORK = Engine(1), network.load()
PRUNINGS = [(False, False), (True, False), (True, True)]


@register
class Lottery(Game):
    """A random tree, in which anyone may move twice running, chance included."""

    facts = Facts(name="lottery", chance=True, max_utility=2, options={"seed": 0, "width": 3})

    def __init__(self, seed=0, width=3):
        self.seed, self.width = seed, width

    def _draw(self, state, purpose):
        return random.Random(hash((self.seed, purpose, *state))).random()

    def initial_state(self):
        return ()

    def player(self, state):
        return (CHANCE, CHANCE, 0, 1)[int(4 * self._draw(state, 0))] if state else self.seed % 2

    def actions(self, state):
        return range(self.width - (self._draw(state, 1) < 0.3))

    def probabilities(self, state):
        weights = [0.05 + self._draw((*state, action), 2) for action in self.actions(state)]
        return [weight / sum(weights) for weight in weights]

    def successor(self, state, action):
        return (*state, action)

    def is_end(self, state):
        return len(state) > 9 or (len(state) > 1 and self._draw(state, 3) < 0.15)

    def utility(self, state):
        points = round(self.evaluate(state))
        return points, -points

    def evaluate(self, state):
        return 4 * self._draw(state, 4) - 2


def expectiminimax(game, state, depth, evaluate):
    """As a textbook gives it. A roll costs no depth, unless another follows it."""
    if game.is_end(state):
        return game.utility(state)[0]
    if depth == 0:
        return evaluate(state)
    children = [game.successor(state, action) for action in game.actions(state)]
    if game.player(state) != CHANCE:
        values = [expectiminimax(game, child, depth - 1, evaluate) for child in children]
        return min(values) if game.player(state) else max(values)
    return sum(
        odds * expectiminimax(game, child, depth - (game.player(child) == CHANCE), evaluate)
        for odds, child in zip(game.probabilities(state), children, strict=True)
    )


def by_network(state):
    return NETWORK.equity(state.other, state.own) * (1 if state.seat else -1)


def searched(game, state, depth, star1, star2):
    """The value for the first seat, and the nodes that it took."""
    tree = ai_for(game).stochastic_position(state)
    control, seat = SearchControl(), game.player(state)
    search = ExpectimaxSearch(tree, control, star1=star1, star2=star2)
    root_moves = RootMoves(search, control, seat, dict.fromkeys(range(len(tree.choices())), 0))
    *_, last = map(root_moves.search_to_depth, range(1, depth + 1))
    return last.value * (-1 if seat else 1), control.nodes


def best_move(state, level=8, seed=0, **limits):
    return ENGINE.search(
        Job("backgammon", GAME.position_text(state), (), SearchLimits(**limits), level, seed)
    )


def choices_in_a_game(seed):
    return [state for state, _ in random_game(seed) if state.dice and len(GAME.actions(state)) > 1]


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 3))
def test_pruning_keeps_the_value_of_any_plain_game(seed, depth):
    game = Lottery(seed)
    expected = expectiminimax(game, (), depth, game.evaluate)
    for switches in PRUNINGS:
        assert searched(game, (), depth, *switches)[0] == pytest.approx(expected, abs=1e-9)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.floats(-2, 2), st.floats(0.001, 1))
def test_a_value_outside_its_window_is_a_true_bound(seed, alpha, width):
    game, beta = Lottery(seed), alpha + width
    true = expectiminimax(game, (0,), 3, game.evaluate)
    found = ExpectimaxSearch(ai_for(game).stochastic_position(()), SearchControl()).value_after(
        0, 4, alpha, beta
    )
    assert true <= found + 1e-9 or found >= beta
    assert true >= found - 1e-9 or found <= alpha


def test_pruning_keeps_the_value_in_backgammon_and_each_star_saves_nodes():
    narrow = [state for state in choices_in_a_game(4) if len(GAME.actions(state)) < 5]
    for state in (narrow[0], narrow[-1]):
        expected = expectiminimax(GAME, state, 2, by_network)
        assert searched(GAME, state, 2, True, True)[0] == pytest.approx(expected, abs=1e-6)
    runs = [
        [searched(GAME, state, 3, *switches) for state in narrow[-4:-1]] for switches in PRUNINGS
    ]
    unpruned, star1, star2 = ([value for value, _ in run] for run in runs)
    assert star1 == pytest.approx(unpruned, abs=1e-9) == star2
    unpruned, star1, star2 = (sum(nodes for _, nodes in run) for run in runs)
    assert unpruned > star1 > star2


def test_the_facts_choose_it_and_it_stops_once_a_game_is_solved():
    game = Lottery(seed=2, width=2)
    assert algorithm_for(game) == algorithm_for(GAME) == "expectimax"
    result = ENGINE.search(Job("lottery:seed=2,width=2", limits=SearchLimits(seconds=60)))
    assert result.score == round(100 * expectiminimax(game, (), 99, None))
    assert result.depth <= 11


def test_too_wide_a_game_is_refused():
    with pytest.raises(JobFailed, match="the AI can take 4,096"):
        ENGINE.search(Job("lottery:width=5000", limits=SearchLimits(depth=1)))


@pytest.mark.parametrize(
    ("roll", "play"),
    [("31", "8/5 6/5"), ("24", "8/4 6/4"), ("53", "8/3 6/3"), ("16", "13/7 8/7"), ("65", "24/13")],
)
def test_the_undisputed_opening_plays(roll, play):
    assert best_move(GAME.successor(GAME.initial_state(), roll), depth=3).move == play


def test_scores_are_hundredths_of_a_point_for_the_mover():
    # Black's last checker is off its six-point with 27 rolls of the 36.
    assert best_move(position({1: 3}, {6: 1}, "21"), depth=5).score == -50
    assert best_move(position({6: 1}, {1: 1}, seat=1), depth=5).score == -50  # Chance: for White.
    gammon = best_move(position({2: 1, 1: 1}, {6: 15}, "21", seat=1), depth=5)
    assert (gammon.move, gammon.score, gammon.win_in) == ("2/off 1/off", 200, 1)
    assert best_move(GAME.initial_state(), depth=1).score == 0


def test_it_gives_up_a_hopeless_race_to_save_the_gammon():
    assert best_move(position({7: 1, 6: 13, 1: 1}, {1: 2}, "21"), depth=2).move == "7/5 1/off"


def test_each_level_misjudges_less_and_repeats_its_choice():
    states = [state for state in choices_in_a_game(5) if len(GAME.actions(state)) < 25][:30]

    def loss(state, level, seed):
        values = {play: by_network(GAME.successor(state, play)) for play in GAME.actions(state)}
        best = (min if state.seat else max)(values.values())
        return abs(best - values[best_move(state, level, seed, depth=1).move])

    losses = [
        sum(loss(state, level, seed) for seed, state in enumerate(states)) for level in (1, 3, 5, 7)
    ]
    assert losses[0] > losses[1] > losses[2] > losses[3] == 0
    for level in range(1, 8):
        first, second = (best_move(states[3], level, seed=7) for _ in range(2))
        assert (first.move, first.nodes) == (second.move, second.nodes)
        assert first.nodes <= LEVELS[level].nodes + 8


@pytest.mark.parametrize(("game", "moves"), [("backgammon", ("21",)), ("lottery:width=9", ())])
def test_it_keeps_its_limits_and_the_stop_signal(game, moves):
    assert 3000 <= ENGINE.search(Job(game, None, moves, SearchLimits(nodes=3000))).nodes <= 3008
    assert ENGINE.search(Job(game, None, moves, SearchLimits(seconds=1e-6))).nodes <= 300
    job = Job(game, None, moves, SearchLimits(seconds=100))
    control = control_for(job)

    def stop_from_afar(result):
        if result.depth == 2:
            threading.Thread(target=control.stop).start()

    assert ENGINE.search(job, stop_from_afar, control).seconds < 50


def test_a_forced_play_takes_no_time_off_a_clock():
    forced = position({24: 1}, {12: 2}, "65")
    assert best_move(forced, seconds=100, soft_seconds=50).depth == 1


def test_an_estimate_keeps_to_what_the_rules_allow():
    for state, _ in random_game(6):
        if state.dice is None and not state.is_opening:
            most_lost, most_won = (-GAME.forfeit(state, seat, "")[seat] for seat in (0, 1))
            assert -most_lost <= by_network(state) <= most_won


@pytest.mark.timeout(600)
def test_the_training_script_learns(tmp_path):
    command = [sys.executable, "-m", "ai.training.backgammon.train_small", "--games", "600"]
    subprocess.run([*command, "--out", tmp_path / "weights"], check=True, cwd=CHECKOUT)
    learnt = network.load(tmp_path / "weights")
    ahead, behind = position({6: 5, 5: 5, 4: 5}, {13: 5, 8: 5, 6: 5})[:2]
    assert learnt.equity(ahead, behind) - learnt.equity(behind, ahead) > 0.4
    assert all(map(math.isfinite, learnt.weights()))


def test_analyse_gives_the_equity_when_the_dice_come_next(shell):
    last_roll = GAME.position_text(position({6: 1}, {1: 1}, seat=1))
    output = shell.run("analyse", "backgammon", "--position", last_roll).stdout
    assert output.splitlines()[-1] == "Chance moves next. White can expect -0.50."
