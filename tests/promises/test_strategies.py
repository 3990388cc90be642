"""Strategies and matrices that a release wrote. They must always read the same: never edit one."""

from fractions import Fraction
from pathlib import Path

import pytest

from tests.support.command import command as command

FILES = Path(__file__).with_name("strategies")


@pytest.mark.parametrize(
    ("file", "game", "value"),
    [
        ("bluff-plan.yaml", [FILES / "bluff.yaml"], "-1/3"),
        ("kuhn.json", ["kuhn"], "-1/18"),
        ("kuhn-rounded.yaml", ["kuhn"], "-1/18"),
        ("tictactoe.yaml", ["tictactoe", "--moves", "b2 a1 c3 a3 a2"], "0"),
        ("unnamed.yaml", ["[[3,12],{chance: [[1,9],[2,8]]},[14,2]]"], "3"),
    ],
)
def test_a_stored_strategy_is_still_an_equilibrium_of_the_same_value(command, file, game, value):
    checked = command.solve(*game, "--against", FILES / file)
    assert checked["method"] == "evaluation"
    assert checked["exact"] == ("rounded" not in file)
    assert float(Fraction(checked["value"][0])) == pytest.approx(float(Fraction(value)), abs=1e-9)
    assert max(map(Fraction, checked["gains"])) <= (0 if checked["exact"] else 1e-5)


@pytest.mark.parametrize("file", ["chicken.nfg", "chicken.csv"])
def test_a_stored_matrix_has_the_same_equilibria(command, file):
    found = sorted(each["value"] for each in command.solve(FILES / file)["equilibria"])
    assert found == [["14/3", "14/3"], ["2", "7"], ["7", "2"]]
