"""Typed trees and .efg files: what they can say, how they are saved, and what can be wrong."""

import contextlib
import json
import random
from pathlib import Path

import pytest

from plyhall_ai.solving import methods
from plyhall_games.checks.conformance import check_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import state_after
from plyhall_games.trees.efg import parse_efg
from plyhall_games.trees.loading import load_tree_game
from plyhall_games.trees.yaml_tree import parse_yaml_tree
from tests.support.tree_files import EFG, FILE_VARIANTS, YAML


def test_both_forms_give_one_solution(command):
    solution = command.solve(command.write("a.efg", EFG))
    assert solution == command.solve(command.write("a.yaml", YAML))
    assert solution["value"] == ["-1/3", "1/3"]
    assert solution["strategy"]["Ann"]["sees low"] == {"bet": "1/9", "pass": "8/9"}


@pytest.mark.parametrize(("name", "text"), [("A.EFG", EFG), ("a.yml", YAML)], ids=["efg", "yaml"])
def test_a_file_reads_the_same_however_it_is_saved(command, name, text):
    clean = command.run("solve", command.write(name, text))
    assert clean.startswith('A "small" café: 11 nodes')
    for way, save in FILE_VARIANTS.items():
        assert command.run("solve", command.write(name, save(text))) == clean, way


@pytest.mark.parametrize(
    ("tree", "value"),
    [
        ("[[3,12,8],[2,4,6],[14,5,2]]", "3 -3"),
        ("[[3,12,8],[2,?,?],[14,5,2]]", "3 -3"),
        ('[[3,12,8],[2,"?","?"],[14,5,2],]', "3 -3"),
        ("[0.1, [1/3, 2e-1]]", "1/5 -1/5"),
        ("[[[1, 2]], [[[0, 9]]]]", "2 -2"),
        ("{min: [{min: [4, 2]}, [1, 3]]}", "2 -2"),
        ("{yes: {no: 1, on: 2}, null: 0}", "1 -1"),
        ("[{chance: [[1, 5], [3, 4]]}, 1]", "2 -2"),
        ("{chance: {0.33333: 3, 0.66667: 0}}", "99999/100000 -99999/100000"),
        ("{chance: [3, 0, 0], probabilities: [0.33333, 0.33333, 0.33333]}", "1 -1"),
        ("{chance: {1/2: 4, 1/2: 0}}", "2 -2"),
        ("{chance: {1/2: 4, 1/2: 0, 0: 9}}", "2 -2"),
        ("{chance: {100%: 4, 0%: 0}}", "4 -4"),
        ("{chance: {heads (90%): 10, tails 0.1: 0}}", "9 -9"),
        ("{chance: {1: 6, 2: 0, 3: 0}}", "2 -2"),
        ("[(\N{EN DASH}5, 1), (\N{EN DASH}7, 2)]", "-5 1"),
        ("{moves: {chanse: [4, 0]}}", "0 0"),
        ("{a: &shared [1, 2], b: [0, *shared]}", "1 -1"),
        ("[(1 2), (0, 5)]", "1 2"),
        ("{players: [Solo], tree: [[1, 5], 3]}", "5"),
        ('{"tree": {"\\ud83d\\ude00": 1}}', "1 -1"),
    ],
)
def test_what_a_typed_tree_can_say(command, tree, value):
    assert command.solve(tree)["value"] == value.split()


@pytest.mark.parametrize(
    ("tree", "complaint"),
    [
        ("{chance: {0.5: 4, O.25: 0, 0.25: 1}}", "'O.25' needs one probability"),
        ("{chance: {0.5: 4, 5: 0}}", "the probabilities total 5.5, not 1"),
        ("{chanse: [4, 0]}", "is 'chanse' meant to be chance?"),
        ("[{utilities: [1, 2]}, 0]", "meant to be utility?"),
        ("[[3,?,8] [2,4,6]]", "(after '[[3,?,8]')"),
        ("{a:3, b:4}", "a colon needs a space after it, in 'a:3'"),
        ("{{3,12},{2,4}}", "square brackets"),
        ("((3,12),(2,4))", "square brackets"),
    ],
)
def test_a_slip_in_a_typed_tree_is_named_and_gives_no_answer(command, tree, complaint):
    assert complaint in command.complaint("solve", tree)


def test_a_tree_that_was_pasted_with_its_fence_and_a_comment(command):
    assert (
        command.solve(command.write("a.yaml", "```json\n// Two\n[1, 2]\n```\n"))["value"][0] == "2"
    )


def test_a_bare_list_in_a_file_and_its_flags(command):
    for name in ("tree.json", "tree.txt"):
        command.write(name, json.dumps([[3, 12, 8], [2, 4, 6], [14, 5, 2]], indent=2))
        assert command.solve(name)["pruned"] == [["2", "2"], ["2", "3"]]
    assert command.solve(name, "--root", "min")["value"] == ["6", "-6"]
    assert command.solve(name, "--order", "right-to-left")["pruned"] == []
    assert command.solve(name, "--moves", "3")["line"] == ["3"]
    assert "would overwrite" in command.complaint("solve", "tree.json", "--out", "./tree.json")


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("EFG 2", "NFG 1", "1: expected the header EFG 2 R"),
        ("0.75", "0.5", "4: the probabilities total 0.75, not 1"),
        ("1/4", "1/0", "4: expected the action's probability"),
        ('p "" 1 7', 'p "" 3 7', "5: there is no player 3"),
        ("{ 1 -1 }", "{ 1 }", "7: each of 2 players needs a payoff"),
        ("2 3 0", "2 4 0", "11: information set 4 has no actions yet"),
        ("2 3 0", '2 3 "" { "call" } 0', "11: information set 3 had other actions"),
        ('3 "caught"', '2 "caught"', "12: outcome 2 had other payoffs"),
        (' "caught" { -3, 3 }', "", "12: outcome 3 has no payoffs yet"),
        ('t "" 4 "given up" { -2.0, 2 }', "", "13: expected a node (p, c or t), but the file ends"),
        ("-2.0, 2 }", '-2, 2 }\nt "" 0', "15: the tree is complete, yet more follows"),
        ("-2.0", "1e999999999", "14: expected } or a payoff"),
        ('"given up"', '"given up', "14: a quotation mark is never closed"),
    ],
)
def test_a_bad_efg_file_is_told_by_its_line(command, right, wrong, complaint):
    path = command.write("a.efg", EFG.replace(right, wrong))
    assert command.complaint("solve", path).startswith(f"a.efg:{complaint}")


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("players", "plyers", "2: 'plyers' is none of the keys"),
        ("25%, ", "", "5: probabilities needs a list of 2"),
        ("25%", "-25%", "5: the probability -1/4 is negative"),
        ("call: 2,", "call: two,", "10: 'two' is not a number"),
        ("(1, -1)", "(1, 2, 3)", "10: each of 2 players needs a utility"),
        ("pass: 1", "pass:", "11: a value is missing"),
        ("        pass: 1", "\tpass: 1", "11: this line is indented by a tab and others by spaces"),
        ("pass: 1", "pass: []", "11: a node that is no leaf needs"),
        ("pass: 1", "bet: 1", "10: two moves here have the same name"),
        ("pass: 1", "pass: *nothing", "11: the anchor 'nothing' is not defined"),
        ("pass: 1", "pass: \x07", "11: there is a control character"),
        ("player: ann", "player: Cy", "13: no player is named 'Cy'"),
        ("call: -2", "raise: -2", "16: each node of the set 'faces a bet' needs the moves"),
        ("[-1, 1]}", "[-1, 1]", "17: this is not YAML or JSON"),
    ],
)
def test_a_bad_typed_tree_is_told_by_its_line(command, right, wrong, complaint):
    path = command.write("a.yaml", YAML.replace(right, wrong))
    assert command.complaint("solve", path).startswith(f"a.yaml:{complaint}")


def chain_in_efg(depth):
    nodes = "".join(f'p "" {n % 2 + 1} {n + 1} "" {{ "on" }} 0\n' for n in range(depth))
    return f'EFG 2 R "" {{ "A" "B" }}\n{nodes}t "" 1 "" {{ 7 -7 }}'


def test_the_deepest_tree_is_solved_and_drawn(command):
    for name, text in (("a.json", "[" * 1000 + "7" + "]" * 1000), ("a.efg", chain_in_efg(1000))):
        command.write(name, text)
        assert "Value: " in command.run("solve", name, "--explain", "--out", "a.svg")
    assert command.solve(name, "--against", "random")["value"] == ["7", "-7"]


def test_a_file_that_is_too_deep_or_too_large_is_refused_with_its_line(command):
    bomb = "".join(f"- &n{n + 1} [{f'*n{n}, ' * 9}]\n" for n in range(30))
    for name, text, complaint in (
        ("a.json", "[\n" * 200_000, "a.json:1001: it is nested over 1,000 levels deep"),
        ("a.efg", chain_in_efg(1200), "a.efg:1003: the tree is over 1,000 moves deep"),
        ("a.yaml", f"- &n0 1\n{bomb}", "a.yaml:8: the tree has over 2,000,000 nodes"),
        ("a.yaml", "", "a.yaml: it is empty"),
        (
            "a.efg",
            b"\x1f\x8b\x08",
            "a.efg: cannot unpack it (Compressed file ended before the end-of-stream marker was "
            "reached); if it is cut short or damaged, download it again",
        ),
    ):
        assert command.complaint("solve", command.write(name, text)) == complaint


@pytest.mark.parametrize(
    ("parse", "text"), [(parse_efg, EFG), (parse_yaml_tree, YAML)], ids=["efg", "yaml"]
)
def test_no_damage_gives_a_traceback(parse, text):
    rng, solved = random.Random(0), 0
    scraps = [*'{}[](),:?"-*&!\n 01', "", "chance", "set: a", "1/3", "\u00b2", "---"]
    for _ in range(700):
        start = rng.randrange(len(text))
        damaged = text[:start] + rng.choice(scraps) + text[start + rng.randrange(6) :]
        with contextlib.suppress(GameError):
            solved += bool(methods.solve(parse(damaged, Path("a")), target=1))
    assert 50 < solved < 600


def test_a_tree_at_the_table_shows_a_seat_only_what_its_sets_allow(tmp_path):
    (path := tmp_path / "a.efg").write_text(EFG)
    game = load_tree_game(path)
    assert check_game(game)
    high, low = (state_after(game, None, [card, "bet"]) for card in ("high", "low"))
    assert game.observation(high, 0) != game.observation(low, 0)
    for seat in (1, None):
        assert game.observation(high, seat) == game.observation(low, seat) == ("?", "bet")


def test_a_tree_at_the_table_shows_the_levels_that_fit(tmp_path):
    (path := tmp_path / "a.json").write_text(json.dumps([[[1] * 9] * 2, {"chance": [1, 2]}]))
    assert (game := load_tree_game(path)).view(game.initial_state()).notes == (
        "No moves yet",
        "Max moves",
        "  1: Min moves",
        "    1: Max moves",
        "    2: Max moves",
        "  2: Chance moves",
        "    1 (1/2): pays 1, -1",
        "    2 (1/2): pays 2, -2",
    )
