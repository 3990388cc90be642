"""Typed trees, Gambit's files, and strategies."""

import contextlib
import json
from functools import partial
from pathlib import Path

from plyhall_ai.solving import methods, opponents
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.strategies import files
from plyhall_games.core.text_files import BadFile
from plyhall_games.trees.loading import load_tree_game, read_tree
from plyhall_games.trees.yaml_tree import parse_yaml_tree
from tests.fuzzing.campaign import Target, as_text, encoded
from tests.fuzzing.mutation import mutating_values
from tests.fuzzing.playing import play_on
from tests.fuzzing.records import saved
from tests.support.tree_files import EFG, YAML

_LISTS = (
    "[[3,12,8],[2,?,?],[14,5,2]]",
    "[[(1,2,3),(4,1/2,0)],[(0,0,1e2),[(2,2,2),(-1,0.5,3)]]]",
    "{max: {a: {chance: {heads (25%): 1, tails (75%): {min: [2, 3]}}}, b: &x [1, 2], c: *x}}",
)
_DOCUMENT = {
    "title": "\U0001f600",
    "players": ["Ann", "Bob"],
    "tree": {
        "probabilities": ["1/3", "2/3"],
        "chance": [
            {"player": "Bob", "set": "a", "moves": {"l": {"utility": [1, -1]}, "r": [0, 2]}},
            {"player": "Bob", "set": "a", "moves": {"l": -1, "r": {"name": "n", "min": [3, 1]}}},
        ],
    },
}
_STRATEGIES = (
    "Ann:\n  sees high: bet\n  sees low: {bet: 1/9, pass: 8/9}\n"
    "Bob:\n  faces a bet: {call: 0.5, fold: 50%}\n",
    '{"strategy": {"second": "random", "1": {"high": "pass", "low": {"BET": "1"}}}}',
)
_MAX_NODES_SOLVED = 2000


def targets():
    mutate_json = mutating_values(json.loads, lambda value: json.dumps(value).encode())
    tree = parse_yaml_tree(YAML, Path("tree"))
    return [
        Target("lists", encoded(*_LISTS), _read_argument, _solve),
        Target("yaml", encoded(YAML, *_LISTS), partial(_read, "yaml"), _solve_and_play),
        Target(
            "json",
            encoded(json.dumps(_DOCUMENT)),
            partial(_read, "json"),
            _solve_and_play,
            mutate=mutate_json,
        ),
        Target("efg", encoded(EFG), partial(_read, "efg"), _solve_and_play),
        Target(
            "strategies",
            encoded(*_STRATEGIES),
            lambda data: files.read_strategy(saved(data), tree),
            lambda given: opponents.respond(tree, 0, given.strategy),
        ),
    ]


def _read_argument(data):
    return parse_yaml_tree(as_text(data), Path("tree"))


def _read(suffix, data):
    path = saved(data, suffix)
    return path, read_tree(path)


def _solve(tree):
    if len(tree.nodes) <= _MAX_NODES_SOLVED:
        with contextlib.suppress(Unsolvable):
            files.named_strategy(tree, methods.solve(tree).found_strategy)


def _solve_and_play(file):
    path, tree = file
    _solve(tree)
    try:
        game = load_tree_game(path)
    except BadFile:  # A tree with an unknown leaf, or with no move, can only be solved.
        return
    play_on(game, game.initial_state())
