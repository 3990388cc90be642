"""The textbook's games and results, through `plyhall solve` and at the AI's table."""

import json
import math
import random
import re
from fractions import Fraction

import pytest

from plyhall_ai.engine.engine import Engine
from plyhall_games.catalog import load_game
from plyhall_games.trees.tree_game import facts_of
from plyhall_protocol.jobs.job import Job, SearchLimits
from tests.support import needs


def test_sum_to_2_is_won_by_saying_1_and_lost_by_saying_0(command):
    solution = command.solve("sum-to-2")
    assert (solution["value"], solution["line"][0]) == (["1", "-1"], "1")
    assert command.solve("sum-to-2", "--moves", "0")["value"] == ["-1", "1"]


def test_buckets_against_a_minimiser(command):
    solution = command.solve("buckets")
    assert (solution["value"][0], solution["line"]) == ("1", ["B", "1"])


def test_buckets_against_a_coin_flip(command):
    solution = command.solve("buckets", "--against", "random")
    assert (solution["value"][0], solution["strategy"]) == ("5", {"First": {"start": {"C": "1"}}})
    for bucket, worth in (("A", "0"), ("B", "2")):
        plan = command.write("plan.yaml", f"First: {{start: {bucket}}}\nSecond: random")
        assert command.solve("buckets", "--against", plan)["value"][0] == worth


def test_chocolates_has_two_subgame_perfect_outcomes(command):
    assert load_game("chocolates").tree.constant_sum is None
    solution = command.solve("chocolates")
    assert (solution["value"], solution["line"]) == (["2", "0"], ["keep-2", "accept"])
    tie = {"after": ["keep-2"], "player": "Sister", "move": "reject", "value": ["1", "1"]}
    assert solution["ties"] == [tie]
    assert command.solve("chocolates", "--order", "right-to-left")["value"] == ["1", "1"]
    assert "subgame-perfect outcomes: (2, 0), (1, 1)\n" in command.run("solve", "chocolates")


def test_subgames_has_a_move_off_the_path_too(command):
    solution = command.solve("subgames")
    assert solution["value"][0] == "3"
    assert solution["strategy"] == {
        "Max": {"start": {"A": "1"}, "B F": {"G": "1"}},
        "Min": {"A": {"C": "1"}, "B": {"F": "1"}},
    }


def test_king_jack(command):
    solution = command.solve("king-jack")
    assert (solution["value"], solution["exploitability"]) == (["1/3", "-1/3"], 0)
    assert solution["strategy"] == {
        "First": {"K": {"bet": "1"}, "J": {"bet": "1/3", "stay": "2/3"}},
        "Second": {"? bet": {"call": "2/3", "fold": "1/3"}, "? stay": {"call": "1"}},
    }


@pytest.mark.parametrize(
    ("with_a_jack", "earned"), [("stay", "0"), ("bet", "0"), ("{bet: 10%, stay: 90%}", "1/10")]
)
def test_what_bluffing_earns_against_a_best_response(command, with_a_jack, earned):
    plan = command.write("plan.yaml", f"First:\n  K: bet\n  J: {with_a_jack}")
    assert command.solve("king-jack", "--against", plan)["value"][0] == earned


def test_checkpoints(command):
    solution = command.solve("checkpoints")
    assert solution["value"][0] == "-3/4"
    assert solution["strategy"]["Guard"] == {"start": {"first": "3/4", "second": "1/4"}}
    for terminal, worth in (("first", "-1"), ("second", "-3")):
        plan = command.write("plan.yaml", f"Guard: {{start: {terminal}}}")
        assert command.solve("checkpoints", "--against", plan)["value"][0] == worth


def test_kuhn(command):
    assert command.solve("kuhn")["value"] == ["-1/18", "1/18"]


def test_leduc_by_both_methods_and_without_an_unverified_fraction(command):
    for flags, method, gap in (
        ((), "linear-program", 1e-9),
        (("--exploitability", 0.001), "cfr+", 0.001),
    ):
        solution = command.solve("leduc", *flags)
        assert (solution["method"], solution["exact"]) == (method, False)
        assert float(solution["value"][0]) == pytest.approx(-0.0856, abs=0.0001 + gap)
        assert solution["exploitability"] <= gap
        assert "/" not in json.dumps(solution)


def test_tic_tac_toe(command):
    heading, _, value, *_ = command.run("solve", "tictactoe").splitlines()
    assert heading == "Tic-tac-toe: 549,946 nodes, 255,168 leaves, 5,478 distinct positions"
    assert value == "Value: X 0, O 0"


@pytest.mark.parametrize(
    ("flags", "earned", "risks_a_loss"),
    [
        (["--seat", "first"], Fraction(191, 192), False),
        (["--seat", "second"], Fraction(874, 945), True),
        (["--seat", "second", "--safe"], Fraction(866, 945), False),
    ],
)
def test_tic_tac_toe_against_random_play(command, flags, earned, risks_a_loss):
    seat = int("second" in flags)
    solution = command.solve("tictactoe", "--against", "random", *flags, "--out", "plan.json")
    assert Fraction(solution["value"][seat]) == earned
    if seat:
        worst = command.solve("tictactoe", "--against", "plan.json")["value"][seat]
        assert worst == ("-1" if risks_a_loss else "0")


def test_each_of_many_players_looks_at_its_own_entry(command):
    solution = command.solve("{player: 3, moves: [(3, 4, 2), (1, 2, 3)]}")
    assert solution["value"] == ["1", "2", "3"]


def test_chance_is_worth_its_expected_utility(command):
    assert command.solve("{chance: [(1, 3), (3, 4)]}")["value"] == ["2", "7/2"]


def test_under_chance_size_matters_and_not_only_order(command):
    tree = "{{safe: {{chance: [2, 3]}}, bold: {{chance: {{0.9: 1, 0.1: {}}}}}}}"
    assert [command.solve(tree.format(best))["line"] for best in (4, 400)] == [["safe"], ["bold"]]
    assert [command.solve(f"[[2, 3], [1, {best}]]")["line"][0] for best in (4, 400)] == ["1", "1"]


def uniform_tree(values, branching, depth, in_best_order, maximising=True):
    """The tree and its minimax value."""
    if not depth:
        return (value := values.pop()), value
    below = [
        uniform_tree(values, branching, depth - 1, in_best_order, not maximising)
        for _ in range(branching)
    ]
    if in_best_order:
        below.sort(key=lambda each: each[1], reverse=maximising)
    return [tree for tree, _ in below], (max if maximising else min)(value for _, value in below)


@pytest.mark.parametrize(("b", "m"), [(2, 7), (3, 4), (3, 5), (6, 3)])
def test_the_leaves_that_alpha_beta_reads_in_a_uniform_tree(command, b, m):
    read = []
    for in_best_order in (True, False):
        values = random.Random(1).sample(range(b**m), b**m)
        tree, value = uniform_tree(values, b, m, in_best_order)
        text = command.run("solve", json.dumps(tree))
        assert f"Value: Max {value}," in text
        read.append(int(re.search(rf"reads (\d+) of {b**m} leaves", text)[1]))
    assert b ** math.ceil(m / 2) + b ** (m // 2) - 1 == read[0] < read[1] < b**m


@pytest.mark.parametrize("name", ["sum-to-2", "buckets", "chocolates", "subgames", "checkpoints"])
def test_a_textbook_game_declares_the_facts_of_its_tree(name):
    game = load_game(name)
    found = facts_of(game.tree, name)
    for fact in ("seats", "chance", "hidden_information", "zero_sum", "max_utility"):
        assert getattr(game.facts, fact) == getattr(found, fact)


@pytest.mark.parametrize(
    ("name", "moves", "best"),
    [
        ("sum-to-2", "", "1"),
        ("sum-to-2", "0", "0"),
        ("buckets", "", "B"),
        ("buckets", "B", "1"),
        ("chocolates", "keep-1", "accept"),
        ("subgames", "", "A"),
        ("subgames", "B", "F"),
        ("subgames", "B F", "G"),
    ],
)
def test_the_ai_plays_the_solution(name, moves, best):
    for seed in range(4):
        job = Job(name, None, tuple(moves.split()), SearchLimits(nodes=2_000), seed=seed)
        assert Engine(1).search(job).move == best


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("chance/nature_leaves_generic", "11/2 -11/2"),
        ("chance/perfect_info_with_chance", "-1 1"),
        ("imperfect/bayes2a", "general sums"),
        ("imperfect/commas", "general sums"),
        ("imperfect/kuhn_poker", "-1/18 1/18"),
        ("imperfect/leduc_poker", "-0.0856064"),
        ("imperfect/reiley2008_stripped_down_poker", "1/3 -1/3"),
        ("perfect/cent4", "4/5 1/5"),
        ("perfect/nim", "-1 1"),
        ("perfect/shoham2008_fig5_2", "3 8"),
        ("perfect/two_player_perfect_info_win_lose_with_nonterm_outcomes", "1 -1"),
        ("three_player/3_player_perfect_info_1_move_each", "1 1 1"),
        ("three_player/selten1975_fig1_horse", "3 players"),
    ],
)
def test_gambits_own_files(command, name, answer):
    path = needs.reference_data(f"efg/{name}.efg")
    if answer[-1] == "s":
        found = command.solve(path)
        assert (found["method"], found["regret"], found["subgame_perfect"]) == ("logit", 0, True)
    elif "." in answer:
        assert command.solve(path)["value"][0].startswith(answer)
    else:
        assert command.solve(path)["value"] == answer.split()
