"""A game that breaks the interface is told how, by every search, and crashes none."""

import pytest

from plyhall_ai.engine.engine import Engine
from plyhall_games.core.errors import FAULT_IN_THE_GAME
from plyhall_games.core.game import CHANCE, Facts
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support.tiny_games import Sticks

SEARCHES = {
    "alphabeta": ({}, None),
    "maxn": ({"zero_sum": False}, None),
    "paranoid": ({"zero_sum": False}, "paranoid"),
    "expectimax": ({"chance": True}, None),
    "mcts": ({"chance": True, "wide_tree": True}, None),
}


@pytest.fixture
def run_search(monkeypatch):
    def run_search(search, count=10, **methods):
        facts, style = SEARCHES[search]
        members = {"facts": Facts(name="faulty", **facts), "evaluate": lambda *_: 0, **methods}
        game = type("Faulty", (Sticks,), members)(count)
        monkeypatch.setattr("plyhall_ai.engine.engine.load_game", lambda _: game)
        return Engine(1).search(Job("faulty", limits=SearchLimits(depth=6), style=style))

    return run_search


def later(method, answer):
    """The root is sound, so that the fault is met inside the search."""
    return lambda self, state: (
        answer if state[0] < self.count - 2 else getattr(Sticks, method)(self, state)
    )


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    ("method", "answer", "cause"),
    [
        ("player", 10**6, "gives 1000000, which is no seat"),
        ("player", -2, "gives -2, which is no seat"),
        ("utility", (), "needs a number for each seat"),
        ("utility", 1, "needs a number for each seat"),
        ("actions", [], "is empty"),
    ],
)
def test_a_wrong_answer_is_named(run_search, search, method, answer, cause):
    with pytest.raises(JobFailed, match=rf"^{FAULT_IN_THE_GAME}: {method}\(\) {cause}"):
        run_search(search, **{method: later(method, answer)})


@pytest.mark.parametrize("search", SEARCHES)
def test_an_evaluation_with_too_few_numbers(run_search, search):
    with pytest.raises(JobFailed, match=r"evaluate\(\) needs one number"):
        run_search(search, count=200, evaluate=lambda *_: [])


@pytest.mark.parametrize("search", ["expectimax", "mcts"])
def test_too_few_probabilities(run_search, search):
    with pytest.raises(JobFailed, match=r"probabilities\(\) must give each action"):
        run_search(search, player=later("player", CHANCE), probabilities=lambda *_: [])


def test_chance_that_the_facts_do_not_declare(run_search):
    with pytest.raises(JobFailed, match="the facts need chance=True"):
        run_search("alphabeta", player=later("player", CHANCE))


@pytest.mark.parametrize("search", ["alphabeta", "mcts"])
def test_actions_that_shrink_are_never_read_past_their_end(run_search, search, monkeypatch):
    # MCTS asks again only once its store of positions is full.
    monkeypatch.setattr("plyhall_ai.search.mcts.python_game._MAX_KEPT_POSITIONS", 0)
    asked = set()

    def actions(self, state):
        is_new = state not in asked or state[0] == self.count
        asked.add(state)
        return [1, 2, 3] if is_new else [1]

    def evaluate(self, state):
        return state[0] / 1000  # Both seats prefer a later action somewhere in the best line.

    with pytest.raises(JobFailed, match="gives different answers"):
        run_search(search, count=200, actions=actions, evaluate=evaluate)
