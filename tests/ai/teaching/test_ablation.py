"""`analyse --compare`, `--eval material` and `--no-quiescence`."""

import pytest

from plyhall_ai.teaching.reference import minimax
from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft
from plyhall_games.core.game import state_after

HORIZON = "6k1/5ppp/2p5/3p4/8/8/5PPP/3R2K1 w - - 0 1"


def test_one_ply_of_material_loses_the_rook_unless_there_is_quiescence(command):
    flags = "analyse", "chess", "--position", HORIZON, "--eval", "material", "--depth", 1
    (greedy,), (careful,) = command.json(*flags, "--no-quiescence"), command.json(*flags)
    assert (greedy["move"], greedy["score"]) == ("d1d5", 400)
    assert careful["move"] != "d1d5" and careful["score"] == 300
    (answer,) = command.json(*flags, "--moves", "Rxd5")
    assert (answer["move"], answer["score"]) == ("c6d5", 100)
    rows = command.json(*flags, "--compare", "--table-mb", 1)
    assert all((row["move"] == "d1d5") != row["quiescence"] for row in rows)


@pytest.mark.parametrize(("piece", "worth"), {"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1}.items())
def test_material_counts_9_5_3_3_and_1(command, piece, worth):
    position = f"1k6/p7/8/8/8/8/6{piece}P/7K w - - 0 1"
    flags = "--eval", "material", "--no-quiescence", "--depth", 1
    (result,) = command.json("analyse", "chess", "--position", position, *flags)
    assert result["score"] == 100 * worth


@pytest.mark.parametrize(
    ("name", "moves", "depth"),
    [
        ("chess", "e4 d5", 4),
        ("connect4", "4 4", 6),
        ("checkers", "11-15 22-18", 7),
        ("picks", "", 7),
    ],
)
def test_each_idea_saves_nodes_and_only_quiescence_changes_the_score(command, name, moves, depth):
    flags = "--moves", moves, "--depth", depth, "--table-mb", 1, "--time", 100
    evaluation = "material" if name == "chess" else "full"
    rows = command.json("analyse", name, "--compare", "--eval", evaluation, *flags)
    assert [row["quiescence"] for row in rows] == [False] * 4 + [True] * 5
    for group in (rows[:4], rows[4:8]):
        assert len({row["score"] for row in group}) == 1
        plain, at_random, ordered, with_table = (row["nodes"] for row in group)
        assert plain > at_random and plain > ordered >= with_table
        assert name == "picks" or at_random > ordered > with_table
    game = load_game(name)
    state = state_after(game, None, moves.split())
    assert rows[0]["nodes"] == sum(perft(game, state, ply + 1) for ply in range(depth))


def test_the_score_is_plain_minimaxs(command):
    game = load_game("connect4")
    rows = command.json("analyse", "connect4", "--compare", "--depth", 3, "--table-mb", 1)
    assert rows[4]["score"] == minimax(game, game.initial_state(), 3)


def test_it_chooses_a_depth_and_marks_what_it_had_to_stop(command):
    lines = command.run("analyse", "tictactoe", "--compare", "--table-mb", 1).splitlines()
    assert lines[0].startswith("Each searches to depth 9")
    assert lines[2].split()[:4] == ["minimax", "no", "549,945", "100.00%"]
    flags = "--depth", 9, "--nodes", 100_000, "--no-quiescence", "--table-mb", 1
    lines = command.run("analyse", "tictactoe", "--compare", *flags).splitlines()
    assert ["stopped" in line for line in lines[2:]] == [True, False, False, False, False]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["backgammon", "--compare"], "neither chance nor hidden information"),
        (["connect4", "--eval", "material"], "counts chess pieces"),
        (["connect4", "--compare", "--position", "1212121"], "the game is over"),
    ],
)
def test_a_refusal_names_its_cause(command, arguments, cause):
    assert cause in command.complaint("analyse", *arguments)
