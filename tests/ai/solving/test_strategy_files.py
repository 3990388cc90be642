"""Strategies as `solve` writes them and as people do."""

import pytest

from tests.support.tree_files import FILE_VARIANTS

BOTH = """First:
  K: bet
  J: {bet: 1/3, stay: 2/3}
Second:
  "? bet": {call: 2/3, fold: 1/3}
  "? stay": call
"""


def test_the_form_that_is_written(command):
    command.run("solve", "king-jack", "--out", "plan.yaml")
    assert (command.folder / "plan.yaml").read_text() == BOTH


@pytest.mark.parametrize("out", ["plan.yaml", "plan.json"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["kuhn"],
        ["kuhn", "--exploitability", "1e-6"],
        ["chocolates"],
        ["sum-to-2"],
        ["tictactoe", "--moves", "b2 a1 c3"],
        ['{"no": {"a: b": 1, "#": 0}, "it\'s [x]": {chance: [[1, 2], [0, 3]]}}'],
    ],
    ids=lambda arguments: arguments[0][:10],
)
def test_what_is_written_reads_back_as_an_equilibrium(command, arguments, out):
    solved = command.solve(*arguments, "--out", out)
    game = arguments[:1] if "--exploitability" in arguments else arguments
    checked = command.solve(*game, "--against", out)
    assert checked["method"] == "evaluation"
    if solved["exact"]:
        assert (checked["value"], checked["equilibrium"]) == (solved["value"], True)
    else:
        assert not checked["exact"]
        assert sum(map(float, checked["gains"])) / 2 == pytest.approx(
            solved["exploitability"], abs=1e-8
        )


def test_the_output_of_json_is_a_strategy_file_too(command):
    path = command.write("all.json", command.run("solve", "leduc", "--json"))
    assert "This is an equilibrium, to within" in command.run("solve", "leduc", "--against", path)


def test_a_strategy_reads_the_same_however_it_is_saved(command):
    for save in (*FILE_VARIANTS.values(), str.upper, lambda text: text.replace('"? bet"', "J bet")):
        solution = command.solve("king-jack", "--against", command.write("plan.yaml", save(BOTH)))
        assert (solution["value"], solution["equilibrium"]) == (["1/3", "-1/3"], True)


@pytest.mark.parametrize(("third", "rest"), [("0.3333", "0.6667"), ("33.33%", "66.67%")])
def test_four_decimal_places_are_taken_to_be_rounded(command, third, rest):
    path = command.write("plan.yaml", BOTH.replace("1/3", third).replace("2/3", rest))
    solution = command.solve("king-jack", "--against", path)
    assert (solution["exact"], solution["equilibrium"]) == (False, True)


def test_it_says_who_would_gain_by_leaving(command):
    path = command.write("plan.yaml", BOTH.replace("{call: 2/3, fold: 1/3}", "call"))
    solution = command.solve("king-jack", "--against", path)
    assert (solution["value"][0], solution["gains"]) == ("1/3", ["1/6", "0"])
    text = command.run("solve", "king-jack", "--against", path)
    assert "not an equilibrium.\n  First would gain 1/6 by a best response.\n" in text
    assert command.solve("king-jack", "--against", path, "--seat", "1")["value"][0] == "1/2"


def test_an_empty_threat_is_an_equilibrium_but_not_subgame_perfect(command):
    threat = "Brother: {start: keep-0}\nSister: {keep-2: reject, keep-1: reject, keep-0: accept}"
    solution = command.solve("chocolates", "--against", command.write("plan.yaml", threat))
    assert solution["value"] == ["0", "2"]
    assert (solution["equilibrium"], solution["subgame_perfect"]) == (True, False)


def test_an_equilibrium_with_general_sums_can_be_checked(command):
    game = "{a: {set: s, moves: {a: (2,1), b: (0,0)}}, b: {set: s, moves: {a: (0,0), b: (1,2)}}}"
    mixed = command.write("plan.yaml", "1: {start: {a: 2/3, b: 1/3}}\n2: {s: {a: 1/3, b: 2/3}}")
    solution = command.solve(game, "--against", mixed)
    assert (solution["value"], solution["equilibrium"]) == (["2/3", "2/3"], True)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("First", "Third", "no player is named 'Third'"),
        ("K: bet", "K: raise", "2: 'raise' is not a move here; try bet, stay"),
        ("K: bet", "Q: bet", "2: First has no situation 'Q'"),
        ("  K: bet\n", "", "2: First needs a move for 'K'"),
        ("stay: 2/3", "stay: 1/3", "3: the probabilities total 0.666667, not 1"),
        ("stay: 2/3", "bet: 2/3", "3: a move comes twice"),
        ("K: bet", "K: [bet]", "2: expected a move, or probabilities"),
        ("Second", "1", "First comes twice"),
    ],
)
def test_a_bad_strategy_is_told_by_its_line(command, right, wrong, complaint):
    path = command.write("plan.yaml", BOTH.replace(right, wrong))
    line = command.complaint("solve", "king-jack", "--against", path)
    assert line.startswith("plan.yaml:") and complaint in line
