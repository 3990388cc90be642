"""Trees as games to play. test_tree_files.py tests their file formats."""

from pathlib import Path

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.trees.loading import load_tree_game
from plyhall_games.trees.yaml_tree import parse_yaml_tree


def test_each_seat_has_its_own_estimate_where_the_sum_is_not_zero():
    game = load_game("chocolates")
    assert game.evaluate(state_after(game, None, ["keep-0"])) == [0, 1]


def test_a_command_line_that_is_not_text_is_refused():
    with pytest.raises(BadFile, match="tree:2: this is not UTF-8"):
        parse_yaml_tree("[1,\n\udc89]", Path("tree"))


def test_a_tree_with_more_players_than_a_table_has_seats_is_not_played(tmp_path):
    (path := tmp_path / "crowd.yaml").write_text(f"[({'1, ' * 17})]")
    with pytest.raises(BadFile, match="over 16 players"):
        load_tree_game(path)
