"""Max^n and the paranoid search, against the textbook's forms of both."""

import random

import pytest

from benchmarks.opponents.greedy_marbles import steps_gained
from plyhall_ai.engine.engine import Engine
from plyhall_games.catalog import load_game
from plyhall_games.core.game import Facts, Game, state_after
from plyhall_games.core.registry import FACTORIES, GameFactory
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits

THREE = "chinese-checkers:players=3"
RED_NEARLY_HOME = "R/RR/RRR/1RRR/YYYYR4GGGG/YYY6GGG/YY7GG/Y8G/9/10/11/12/13/4/3/2/1 R 40 ---"
ENGINE = Engine(4)
STYLES = ["maxn", "paranoid"]


class RandomTree(Game):
    """A state is the path to it. Its mover and its payoffs are drawn from that and the seed."""

    facts = Facts(
        name="random-tree",
        seats=("A", "B", "C"),
        zero_sum=False,
        max_utility=10_000,
        options={"seed": 0},
    )

    def __init__(self, seed=0):
        self.seed = seed

    def initial_state(self):
        return ""

    def player(self, state):
        return random.Random(f"{self.seed} mover {state}").randrange(3)

    def actions(self, state):
        return "xyz"

    def successor(self, state, action):
        return state + action

    def is_end(self, state):
        return len(state) == 4 or state.endswith("zz")

    def utility(self, state):
        return random.Random(f"{self.seed} {state}").sample(range(-9_999, 9_999), 3)

    evaluate = utility


def maxn(game, state, depth):
    if not depth or game.is_end(state):
        return game.utility(state)
    values = [maxn(game, state + action, depth - 1) for action in game.actions(state)]
    return max(values, key=lambda value: value[game.player(state)])


def paranoid(game, state, depth, root_seat):
    if not depth or game.is_end(state):
        return game.utility(state)[root_seat]
    values = [
        paranoid(game, state + action, depth - 1, root_seat) for action in game.actions(state)
    ]
    return max(values) if game.player(state) == root_seat else min(values)


def run_search(game, style, position=None, moves=(), level=8, seed=0, **limits):
    job = Job(game, position, tuple(moves), SearchLimits(**limits), level, seed, style=style)
    return ENGINE.search(job)


@pytest.fixture(autouse=True)
def random_trees(monkeypatch):
    monkeypatch.setitem(FACTORIES, "random-tree", GameFactory(RandomTree.facts, RandomTree))


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_each_search_gives_its_textbook_value(depth):
    for seed in range(12):
        game, spec = RandomTree(seed), f"random-tree:seed={seed}"
        root_seat = game.player("")
        values = maxn(game, "", depth)[root_seat], paranoid(game, "", depth, root_seat)
        scores = [run_search(spec, style, depth=depth).score for style in STYLES]
        assert scores == [100 * value for value in values]


def test_the_default_is_maxn_which_stops_once_solved():
    for seed in range(6):
        spec = f"random-tree:seed={seed}"
        usual, chosen = (run_search(spec, style, seconds=60) for style in (None, "maxn"))
        assert (usual.pv, usual.score, usual.depth) == (chosen.pv, chosen.score, 4)


def test_a_style_is_obeyed_without_an_evaluation_and_refused_with_dice(monkeypatch):
    monkeypatch.setattr(RandomTree, "evaluate", Game.evaluate)
    value = maxn(RandomTree(), "", 4)[RandomTree().player("")]
    assert run_search("random-tree", "maxn", nodes=1000).score == 100 * value
    with pytest.raises(JobFailed, match="style=maxn cannot play dice-race"):
        run_search("dice-race", "maxn", depth=1)


@pytest.mark.parametrize("style", STYLES)
def test_a_games_exception_passes_through(style, monkeypatch):
    monkeypatch.setattr(RandomTree, "evaluate", lambda self, state: {}["from the game"])
    with pytest.raises(KeyError, match="from the game"):
        run_search("random-tree", style, depth=2)


@pytest.mark.parametrize(("style", "win_in"), [("maxn", None), ("paranoid", 1)])
def test_a_finish_is_taken_at_once_and_only_the_paranoid_search_proves_it(style, win_in):
    result = run_search(THREE, style, RED_NEARLY_HOME, depth=4)
    assert (result.move, result.win_in) == ("i13-j14", win_in)


@pytest.mark.parametrize("style", STYLES)
def test_each_depth_is_reported_with_a_legal_line(style):
    reports = []
    final = ENGINE.search(Job(THREE, limits=SearchLimits(depth=4), style=style), reports.append)
    assert [result.depth for result in reports] == [1, 2, 3, 4]
    assert len(final.pv) == 4
    state_after(load_game(THREE), moves=final.pv)


@pytest.mark.parametrize("style", STYLES)
def test_limits_are_kept(style):
    legal = load_game(THREE).actions(load_game(THREE).initial_state())
    assert run_search(THREE, style, seconds=0).move in legal
    assert run_search(THREE, style, seconds=60, soft_seconds=0).depth == 1
    assert run_search(THREE, style, nodes=777).nodes == 777
    first, second = (run_search(THREE, style, level=4, seed=5, seconds=60) for _ in range(2))
    assert (first.pv, first.score, first.nodes) == (second.pv, second.score, second.nodes)
    only = Job(THREE, limits=SearchLimits(depth=2), candidates=("j4-i5",), style=style)
    assert ENGINE.search(only).move == "j4-i5"


@pytest.mark.parametrize(
    ("game", "style"),
    [("random-tree", "maxn"), ("random-tree", "paranoid"), ("tictactoe", "exploit")],
)
def test_the_weakest_level_looks_only_at_its_own_move(game, style):
    assert run_search(game, style, level=1).depth == 1 < run_search(game, style, level=2).depth


def play_out(seats, choose):
    spec = f"chinese-checkers:players={seats}"
    game = load_game(spec)
    state = game.initial_state()
    while not game.is_end(state):
        state = game.successor(state, choose(spec, game, state))
    return game.end_reason(state), game.utility(state)


@pytest.mark.parametrize("style", STYLES)
def test_the_last_seat_comes_first_against_two_greedy_players(style):
    def choose(spec, game, state):
        if (seat := game.player(state)) == 2:
            return run_search(spec, style, game.position_text(state), nodes=3000).move
        return max(game.actions(state), key=lambda move: steps_gained(move, seat, 3))

    assert play_out(3, choose)[1][2] == 1


@pytest.mark.parametrize(("seats", "style"), [(2, None), (3, None), (4, "paranoid"), (6, None)])
def test_even_the_weakest_level_gets_every_marble_home(seats, style):
    seeds = iter(range(10_000))

    def choose(spec, game, state):
        return run_search(spec, style, game.position_text(state), level=1, seed=next(seeds)).move

    assert play_out(seats, choose)[0] == "goal filled"
