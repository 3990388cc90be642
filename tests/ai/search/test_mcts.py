"""The tree search on games in plain Python. games/test_go.py tests it on Go."""

import functools
import threading
from fractions import Fraction

import pytest

from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.engine.select_algorithm import algorithm_for
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE, Facts, Game, state_after
from plyhall_games.core.registry import FACTORIES, GameFactory, shared_instance
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support.tiny_games import Sticks


class PlainConnectFour(Game):
    """Too large to prove from the start, so that rollouts must do the work."""

    facts = Facts(name="plain-connect4")

    def initial_state(self):
        return ((),) * 7, 0, False

    def player(self, state):
        return state[1]

    def actions(self, state):
        return [column for column in range(7) if len(state[0][column]) < 6]

    def successor(self, state, action):
        columns, seat, _ = state
        row = len(columns[action])

        def run(across, up):
            x, y = action + across, row + up
            while 0 <= x < 7 and 0 <= y < len(columns[x]) and columns[x][y] == seat:
                x, y = x + across, y + up
            return max(abs(x - action), abs(y - row)) - 1

        wins = any(run(x, y) + run(-x, -y) >= 3 for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)))
        return (*columns[:action], (*columns[action], seat), *columns[action + 1 :]), 1 - seat, wins

    def is_end(self, state):
        return state[2] or not self.actions(state)

    def utility(self, state):
        return ((-1, 1), (1, -1))[state[1]] if state[2] else (0, 0)


class Carousel(Sticks):
    """Either may wait for ever, and the other wins if one gets off."""

    facts = Facts(name="carousel")

    def actions(self, state):
        return ["off", "wait"]

    def successor(self, state, action):
        return int(action == "wait"), 1 - state[1]

    def utility(self, state):
        return (-1, 1) if state[1] == 1 else (1, -1)


class Wager(Game):
    """One seat: a sure 3, or a 10 that comes one time in `odds`."""

    facts = Facts(
        name="wager",
        seats=("Me",),
        chance=True,
        zero_sum=False,
        max_utility=10,
        options={"odds": 2},
    )

    def __init__(self, odds=2):
        self.odds = odds

    def initial_state(self):
        return "choice"

    def player(self, state):
        return CHANCE if state == "bet" else 0

    def actions(self, state):
        return [10, 0] if state == "bet" else [3, "bet"]

    def probabilities(self, state):
        return [Fraction(1, self.odds), 1 - Fraction(1, self.odds)]

    def successor(self, state, action):
        return action

    def is_end(self, state):
        return isinstance(state, int)

    def utility(self, state):
        return [state]


@pytest.fixture(autouse=True)
def register_game(monkeypatch):
    def add(game_class):
        monkeypatch.setitem(
            FACTORIES, game_class.facts.name, GameFactory(game_class.facts, game_class)
        )

    for game_class in (PlainConnectFour, Carousel, Wager):
        add(game_class)
    yield add
    shared_instance.cache_clear()


def best_move(game, moves="", level=8, seed=0, megabytes=4, **limits):
    job = Job(game, None, tuple(moves.split()), SearchLimits(**limits), level, seed)
    return Engine(megabytes).search(job)


@pytest.mark.parametrize("game", ["go", "sticks", "dice-race", "wager"])
def test_it_is_chosen_for_wide_trees_and_games_without_an_evaluation(game):
    assert algorithm_for(load_game(game)) == "mcts"


@pytest.mark.parametrize("count", [1, 7, 22, 101])
def test_a_win_that_rollouts_cannot_find_is_proven(count):
    result = best_move(f"sticks:count={count}", depth=12)
    assert (result.move, result.win_in) == (str(count % 4), 2 * (count // 4) + 1)


def test_a_loss_is_proven_too():
    assert best_move("sticks:count=20", depth=12).win_in == -10


@pytest.mark.parametrize(("odds", "move"), [(3, "bet"), (4, "3")])
def test_chance_is_weighed_by_its_probabilities(odds, move):
    result = best_move(f"wager:odds={odds}", depth=8)
    assert (result.move, result.win_in) == (move, None)


@pytest.mark.parametrize("moves", ["", "step", "step step", "gamble 3", "step gamble 3 gamble 0"])
def test_each_of_three_seats_plays_for_itself_as_backward_induction_does(moves):
    game = load_game("dice-race")

    @functools.cache
    def value(state, plies=40):
        if game.is_end(state) or not plies:
            return game.utility(state) if plies else (0, 0, 0)
        values = [value(game.successor(state, each), plies - 1) for each in game.actions(state)]
        if game.player(state) != CHANCE:
            return max(values, key=lambda each: each[game.player(state)])
        odds = list(map(float, game.probabilities(state)))
        return [odds[0] * low + odds[1] * high for low, high in zip(*values, strict=True)]

    state = state_after(game, moves=moves.split())
    seat, chosen = game.player(state), best_move("dice-race", moves, depth=9).move
    assert value(game.successor(state, chosen))[seat] >= value(state)[seat] - 0.05


@pytest.mark.parametrize(
    ("moves", "answers"),
    [("0 6 0 6 0", {"0"}), ("2 2 3", {"1", "2", "3", "4"}), ("2 2 3 3", {"1", "4"})],
)
def test_threats_are_met_and_made(moves, answers):
    assert best_move("plain-connect4", moves, level=5).move in answers


def test_a_higher_level_wins():
    game, wins = load_game("plain-connect4"), 0
    for seed in range(4):
        moves = []
        while not game.is_end(state := state_after(game, moves=moves)):
            level = 3 if game.player(state) == seed % 2 else 1
            moves.append(best_move("plain-connect4", " ".join(moves), level, seed).move)
        wins += game.utility(state)[seed % 2] > 0
    assert wins == 4


def test_a_game_that_need_never_end_is_still_played():
    assert best_move("carousel", depth=6).move == "wait"


@pytest.mark.parametrize("game", ["go", "go:size=8", "plain-connect4", "dice-race"])
@pytest.mark.parametrize("limits", [{"nodes": 1}, {"seconds": 0}, {"soft_seconds": 0}])
def test_there_is_always_a_legal_move(game, limits):
    state_after(load_game(game), moves=[best_move(game, **limits).move])


@pytest.mark.parametrize("game", ["go:size=19", "go:size=8", "plain-connect4"])
def test_a_deadline_ends_it(game):
    assert 0.05 <= best_move(game, seconds=0.05).seconds < 10


@pytest.mark.parametrize("game", ["go", "go:size=8", "plain-connect4"])
def test_a_search_without_limits_stops_when_told_from_another_thread(game):
    job, under_way = Job(game), threading.Event()
    control, answers = control_for(job), []
    thread = threading.Thread(
        target=lambda: answers.append(Engine(4).search(job, lambda _: under_way.set(), control))
    )
    thread.start()
    under_way.wait()
    control.stop()
    thread.join()
    assert answers[0].depth >= 1


def test_a_stop_is_heard_within_a_rollout(register_game):
    control, moves = control_for(job := Job("stopping")), []

    class Stopping(Sticks):
        facts = Facts(name="stopping")

        def initial_state(self):
            return 900, 0

        def successor(self, state, action):
            moves.append(action)
            control.stop()
            return super().successor(state, action)

    register_game(Stopping)
    Engine(1).search(job, lambda _: None, control)
    assert len(moves) <= 3


@pytest.mark.parametrize("game", ["go", "go:size=8", "plain-connect4"])
def test_each_depth_is_reported_with_a_legal_line_and_a_seed_repeats_it(game):
    reports = []
    final = Engine(4).search(Job(game, limits=SearchLimits(depth=6), seed=3), reports.append)
    assert [result.depth for result in reports] == [1, 2, 3, 4, 5, 6]
    state_after(load_game(game), moves=final.pv)
    again = best_move(game, seed=3, depth=6)
    assert (again.pv, again.score, again.nodes) == (final.pv, final.score, final.nodes)


def test_the_choice_is_among_the_candidates():
    job = Job("sticks", limits=SearchLimits(depth=10), candidates=("1", "3", "9"))
    result = Engine(1).search(job)
    assert result.move in ("1", "3")
    assert result.win_in < 0


def test_a_full_tree_is_pruned_and_the_search_goes_on():
    result = best_move("go:size=8", megabytes=1, depth=10)
    assert result.depth == 10
    assert result.move[0] in "CDEFG" and result.move[1] in "34567"


def test_a_turn_of_chance_is_refused():
    with pytest.raises(JobFailed, match="chance moves next"):
        best_move("dice-race", "gamble", depth=1)
