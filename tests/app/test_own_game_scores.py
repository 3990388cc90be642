"""The scale of a user's `evaluate`, adjudication by it, move ordering and grids."""

import pytest

from plyhall import grid_view
from plyhall.cli.match.adjudication import AdjudicationFlags, adjudication_for
from plyhall.runtime import user_games
from plyhall_games.catalog import load_game

LADDER = """
from plyhall import Facts, Game

class Ladder(Game):
    facts = Facts(name="ladder", max_utility=BOUND, FACTS)
    def initial_state(self): return ()
    def player(self, state): return len(state) % 2
    def actions(self, state): return range(6)
    def successor(self, state, action): return (*state, action)
    def is_end(self, state): return len(state) == 50
    def utility(self, state): return (0, 0)
    def evaluate(self, state): return ESTIMATE
"""


def ladder(estimate="0.04", bound=1, facts=""):
    return LADDER.replace("ESTIMATE", estimate).replace("BOUND", str(bound)).replace("FACTS", facts)


@pytest.mark.parametrize("facts", ["", "chance=True", "zero_sum=False", "wide_tree=True"])
@pytest.mark.parametrize(("estimate", "bound"), [(0.04, 1), (-3, 10)])
def test_every_search_shows_an_estimate_as_it_was_written(command, facts, estimate, bound):
    game = command.write("ladder.py", ladder(str(estimate), bound, facts))
    (result,) = command.json("analyse", game, "--depth", 6 if "wide" in facts else 2)
    assert result["score"] == pytest.approx(100 * estimate, abs=bound)
    assert load_game(user_games.game_spec(game)).facts.score_scale == 100 * bound


def test_adjudication_fits_the_scale_and_takes_thresholds(command):
    own = load_game(user_games.game_spec(command.write("ladder.py", ladder(bound=2)))).facts

    def rules(facts, *flags):
        found = adjudication_for(facts, AdjudicationFlags(*flags))
        return (
            found.win_score,
            found.win_plies,
            found.draw_score,
            found.draw_plies,
            found.draw_after,
        )

    assert rules(own, True) == (190, 6, 4, 16, 80)
    assert rules(load_game("chess").facts, True) == (600, 6, 10, 16, 80)
    assert rules(own, False, "0.8,4") == (80, 4, None, 16, 80)
    assert rules(own, True, None, "0.05,10,30") == (190, 6, 5, 10, 30)


@pytest.mark.parametrize("text", ["six", "0", "-1", "nan", "1e9", "6,1", "6,6,6", ""])
def test_a_bad_threshold_is_refused(command, text):
    arguments = "match", "chess", "ai", "random", f"--adjudicate-win={text}"
    assert command.complaint(*arguments).startswith("--adjudicate-win ")


def test_move_priority_saves_nodes_and_changes_no_score(command):
    gains = "sum((-1) ** ply * gain(state[: ply + 1]) for ply in range(len(state))) / 5_000"
    text = f"gain = lambda moves: hash(moves) % 97{ladder(gains)}"
    hinted = f"{text}    def move_priority(self, state, action): return gain((*state, action))\n"
    plain, ordered = (
        command.json("analyse", command.write("ladder.py", each), "--depth", 5)[0]
        for each in (text, hinted)
    )
    assert (ordered["score"], ordered["move"]) == (plain["score"], plain["move"])
    assert ordered["nodes"] < 0.8 * plain["nodes"]


def test_a_grid_can_have_its_first_row_on_top():
    view = grid_view(["X.", ".O"], first_row_on_top=True)
    assert view.rows == ("1", "2")
    assert [(cell.name, cell.row) for cell in view.cells if cell.piece] == [("a1", 0), ("b2", 1)]
