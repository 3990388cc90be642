"""Games in strategic form, against textbook answers and brute force."""

import itertools
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from plyhall_ai.solving import matrix_methods
from plyhall_ai.solving.matrix_methods import solve_matrix
from plyhall_ai.solving.strategic.best_responses import checked
from plyhall_ai.solving.strategic.lemke_howson import lemke_howson
from plyhall_games.matrices.nested_lists import parse_nested_lists
from tests.support import needs

DILEMMA = "[[(3,3),(0,5)],[(5,0),(1,1)]]"
CHICKEN = "[[[6,6],[2,7]],[[7,2],[0,0]]]"


def random_matrix(seed, shape, top):
    payoffs = np.random.default_rng(seed).integers(0, top + 1, (*shape, len(shape)))
    return parse_nested_lists(str(payoffs.tolist()), Path("random")), payoffs


def vertices(payoffs):
    """Each mixture of the rows that is a vertex, with its unused rows and the best columns."""
    count = len(payoffs)
    sides = np.vstack([-np.eye(count), payoffs.T + 1])
    limits = np.array([0] * count + [1] * payoffs.shape[1])
    for tight in map(list, itertools.combinations(range(len(sides)), count)):
        if abs(np.linalg.det(sides[tight])) > 0.5:
            point = np.linalg.solve(sides[tight], limits[tight])
            slack = limits - sides @ point
            if slack.min() > -1e-9 and point.sum() > 1e-9:
                mixture = tuple(Fraction(x).limit_denominator(10**5) for x in point / point.sum())
                yield mixture, slack[:count] < 1e-9, slack[count:] < 1e-9


@pytest.mark.parametrize("top", [1, 2, 9])
def test_every_extreme_equilibrium_is_found_even_among_ties(top):
    for seed in range(15):
        matrix, payoffs = random_matrix(seed, random.Random(seed).choices(range(1, 5), k=2), top)
        pairs = itertools.product(vertices(payoffs[..., 1]), vertices(payoffs[..., 0].T))
        expected = {
            (x, y)
            for (x, unused_rows, best_columns), (y, unused_columns, best_rows) in pairs
            if all(unused_rows | best_rows) and all(unused_columns | best_columns)
        }
        solution = solve_matrix(matrix)
        found = [(each.strategy[0], each.strategy[1]) for each in solution.equilibria]
        assert sorted(found) == sorted(expected)
        assert tuple(lemke_howson(matrix, lambda: False).values()) in expected
        assert checked(matrix, lemke_howson(matrix, lambda: False, exactly=False)).regret < 1e-9
        assert solution.correlated.regret == 0
        assert sum(solution.correlated.value) >= max(sum(x.value) for x in solution.equilibria)
        for leader, _, value in solution.commitments:
            assert value[leader] >= max(each.value[leader] for each in solution.equilibria)


def test_regret_is_the_most_that_one_player_gains():
    found = checked(parse_nested_lists(DILEMMA, Path("x")), {0: (1, 0), 1: (Fraction(1, 2),) * 2})
    assert (found.value, found.regret) == ((Fraction(3, 2), 4), Fraction(3, 2))


@pytest.mark.parametrize(
    ("shape", "method"),
    [
        ((20, 20), "lemke-howson"),
        ((101, 101), "lemke-howson"),
        ((3, 3, 3), "logit"),
        ((2,) * 5, "logit"),
        ((3,), "logit"),
    ],
)
def test_larger_games_get_an_equilibrium(shape, method):
    if len(shape) == 1:
        matrix = matrix_methods.Matrix("", ("A",), (("a", "b", "c"),), ((1,), (4,), (2,)))
    else:
        matrix, _ = random_matrix(3, shape, 99)
    solution = solve_matrix(matrix)
    assert (solution.method, solution.is_complete) == (method, False)
    assert all(each.regret < 1e-9 for each in solution.equilibria)


def test_a_large_zero_sum_game_is_a_linear_program(command):
    beats = [
        [(0, 1, -1)[min(1, (a - b) % 17) + ((a - b) % 17 > 8)] for b in range(17)]
        for a in range(17)
    ]
    found = command.solve("--matrix", str(beats))
    assert (found["method"], found["value"]) == ("linear-program", ["0", "0"])
    assert found["equilibria"][0]["probabilities"] == [["1/17"] * 17] * 2


def test_chicken(command):
    found = command.solve("--matrix", CHICKEN)
    assert found["value"] == ["2", "7"] and found["complete"]
    assert found["strategy"] == {"Row": {"start": {"1": "1"}}, "Column": {"start": {"2": "1"}}}
    assert found["pure_equilibria"] == [["1", "2"], ["2", "1"]]
    assert found["equilibria"][2] == {
        "value": ["14/3", "14/3"],
        "exact": True,
        "regret": 0,
        "probabilities": [["2/3", "1/3"], ["2/3", "1/3"]],
    }
    assert found["correlated"]["value"] == ["21/4", "21/4"]
    assert [each["probability"] for each in found["correlated"]["cells"]] == ["1/2", "1/4", "1/4"]
    assert {"player": "Row", "against": ["2"], "best": ["1"]} in found["best_responses"]


def test_committing_to_a_mixture_beats_every_equilibrium(command):
    found = command.solve("--matrix", "[[(2,1),(4,0)],[(1,0),(3,1)]]")
    assert found["value"] == ["2", "1"]
    assert found["stackelberg"][0] == {
        "leader": "Row",
        "value": ["7/2", "1/2"],
        "probabilities": [["1/2", "1/2"], ["0", "1"]],
    }


def test_dominance_goes_round_by_round(command):
    steps = command.solve("--matrix", "[[(3,1),(0,0)],[(0,1),(3,1)],[(1,0),(1,5)]]")["dominance"]
    assert [tuple(step.values()) for step in steps] == [
        (1, "Row", "3", {"1": "1/2", "2": "1/2"}, True),
        (2, "Column", "2", {"1": "1"}, False),
        (3, "Row", "2", {"1": "1"}, True),
    ]


def test_explain_marks_best_responses(command):
    lines = command.run("solve", "--matrix", DILEMMA, "--explain").splitlines()
    assert [line.split() for line in lines[4:6]] == [
        ["1", "3", "3", "0", "5*"],
        ["2", "5*", "0", "[1*", "1*]"],
    ]


@pytest.mark.parametrize("name", ["game.nfg", "game.csv"])
def test_a_matrix_is_written_and_read_back(command, name):
    assert command.solve("--matrix", CHICKEN, "--out", name) == command.solve(name)


def test_an_equilibrium_is_written_drawn_and_checked(command):
    command.solve("--matrix", "[[1,-1],[-1,2]]", "--out", "play.yaml")
    assert command.solve("--matrix", "[[1,-1],[-1,2]]", "--against", "play.yaml")["equilibrium"]
    command.solve("--matrix", "[[1,-1],[-1,2]]", "--out", "tree.svg")
    assert "belief 3/5" in (command.folder / "tree.svg").read_text()


def test_a_tree_is_converted(command):
    found = command.solve("--matrix", "{out: (0,2), in: {fight: (-1,-1), yield: (1,1)}}")
    assert found["pure_equilibria"] == [["out", "fight"], ["in", "yield"]]
    assert command.solve("king-jack", "--matrix")["value"] == ["1/3", "-1/3"]


def test_a_typed_square_is_a_tree_and_says_so(command):
    square = "[[0,-1,1],[1,0,-1],[-1,1,0]]"
    assert command.solve(square)["value"] == ["-1", "1"]
    assert command.solve(square, "--matrix")["value"] == ["0", "0"]
    for each in (square, DILEMMA, CHICKEN):
        assert "solved as a tree" in command.run("solve", each)
        assert "--matrix" in command.solve(each)["note"]
    assert "note" not in command.solve("[[1,2],[3,[4,5]]]")


@pytest.mark.parametrize(
    ("name", "count", "exact"),
    [
        ("catalog/journals/dcg/vonstengel1999/6x6_game_with_75_eq", 75, True),
        ("contrib/games/coord4", 15, True),
        ("catalog/journals/ijgt/nau2004/sec4", 1, False),
    ],
)
def test_gambits_own_matrices(command, name, count, exact):
    found = command.solve(needs.reference_data(f"gambit/{name}.nfg"))
    assert (len(found["equilibria"]), found["exact"]) == (count, exact)
    assert all(each["regret"] < 1e-12 for each in found["equilibria"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["[1,2]"], "write it as a list of rows"),
        ([DILEMMA, "--moves", "1"], "are for a tree"),
        ([DILEMMA, "--exploitability", "1"], "is for a tree"),
        (["leduc"], "the strategic form of this game is too large"),
        ([str([[0] * 51] * 51), "--explain"], "too many to draw"),
        (["missing.nfg"], "missing.nfg: cannot read it"),
    ],
)
def test_a_refusal_names_its_cause(command, arguments, cause):
    assert cause in command.complaint("solve", "--matrix", *arguments)
