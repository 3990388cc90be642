"""Node counts of fixed searches. A change that should not alter a search must keep them."""

import json

import pytest

from plyhall_ai.engine.bench import run_bench
from plyhall_ai.games.registry import GAME_AIS, ai_for
from plyhall_games.catalog import known_games, load_game

NODES = {
    "backgammon": 66_256,
    "checkers": 963_256,
    "chess": 3_699_259,
    "chinese-checkers": 8_225,
    "connect4": 1_406_342,
    "go": 818_333,
    "tictactoe": 8_553,
    "chinese-checkers:players=3": 407_736,
}


@pytest.mark.parametrize("game", [*GAME_AIS, "chinese-checkers:players=3"])
def test_the_node_count_is_unchanged(game):
    assert run_bench(game).nodes == NODES[game]


def test_each_entry_of_the_table_names_a_game():
    assert set(GAME_AIS) <= {facts.name for facts in known_games()}


def test_a_compiled_game_without_an_entry_is_an_error(monkeypatch):
    monkeypatch.delitem(GAME_AIS, "chess")
    with pytest.raises(KeyError, match="chess"):
        ai_for(load_game("chess"))


def test_the_command_prints_the_count(shell):
    printed = json.loads(shell.run("bench", "tictactoe", "--json").stdout)
    assert (printed["game"], printed["nodes"]) == ("tictactoe", NODES["tictactoe"])
    assert printed["seconds"] > 0
