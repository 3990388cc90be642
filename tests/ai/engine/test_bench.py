"""Node counts of fixed searches. A change that should not alter a search must keep them."""

import json

import pytest

from plyhall_ai.engine.bench import run_bench
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.registry import GAME_AIS, ai_for
from plyhall_games.catalog import known_games, load_game
from plyhall_protocol.jobs.job import Job

NODES = {
    "backgammon": 69_935,
    "checkers": 963_256,
    "chess": 764_374,
    "chinese-checkers": 8_225,
    "connect4": 1_406_342,
    "go": 15_649,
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


@pytest.mark.parametrize(
    ("level", "score", "depth", "line"),
    [
        (1, 202, 0, "c3a4"),
        (2, 89, 2, "c1e3 e7e6"),
        (3, 8, 3, "c1e3 d8b6 a2a3 h7h5"),
        (4, 41, 5, "c1e3 d8b6 b2b3 e7e6"),
        (5, 36, 7, "a2a3 e7e6 c1e3 c8d7"),
        (6, 44, 9, "c1g5 e7e6 f2f3 f8e7"),
        (7, 47, 11, "c1g5 e7e6 f2f4 d8b6"),
    ],
)
def test_the_lower_levels_of_chess_search_as_they_were_released(level, score, depth, line):
    moves = load_game("chess").split_moves("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6")
    result = Engine(16).search(Job("chess", moves=tuple(moves), level=level, seed=5))
    assert (result.score, result.depth, " ".join(result.pv[:4])) == (score, depth, line)
