import os
import random

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft
from plyhall_games.core.errors import IllegalMove, InvalidPosition, MalformedMove, UnknownGame
from plyhall_games.core.game import state_after
from tests.support import needs
from tests.support.go_positions import FINISHED, KO

SCALE = int(os.environ.get("PLYHALL_TEST_SCALE", "1"))  # Read before a fixture clears it.
GO = load_game("go")


def after(position, moves="", game=GO):
    return state_after(game, position, game.split_moves(moves))


def test_perft_from_the_start():
    # A stone takes a point away; a pass does not, and two on an empty board leave no marks.
    assert [perft(GO, GO.initial_state(), depth) for depth in (1, 2)] == [82, 81 * 81 + 82]
    assert perft(GO, GO.initial_state(), 3) == 81 * 80 * 80 + 2 * 81 * 81 + 2


def test_a_ko_is_retaken_only_after_a_move_elsewhere():
    with pytest.raises(IllegalMove, match="repeat an earlier board"):
        after(KO, "E5 D5")
    assert GO.position_text(after(KO, "E5")) == "9/9/9/3XO4/2X1XO3/3XO4/9/9/9 w D5 play"
    assert "E5" not in GO.actions(after(KO, "E5 A1 A9 D5"))


def test_superko_forbids_a_longer_cycle():
    # Black gives up two stones, and taking one back would restore the first board.
    start = "9/9/9/9/9/9/9/XOO6/1X1O5 b"
    assert "B1" not in GO.actions(after(start, "C1 A1"))
    assert "B1" in GO.actions(after(start, "C1 A1 J9 J8"))


@pytest.mark.parametrize(
    ("moves", "text", "error", "cause"),
    [
        ("", "I5", MalformedMove, "A1 to J9"),
        ("", "K1", MalformedMove, "A1 to J9"),
        ("", "A0", MalformedMove, "A1 to J9"),
        ("e5", "E5", IllegalMove, "already"),
        ("A2 pass B1", "a1", IllegalMove, "suicide"),
        ("", "accept", IllegalMove, "until both have passed"),
        ("pass PASS", "E5", IllegalMove, "accept the count"),
        ("E5", "dead E5", IllegalMove, "only after both have passed"),
        ("E5 pass pass", "dead E4", IllegalMove, "no stone on E4"),
        ("E5 pass pass", "dead", MalformedMove, "dead or alive with a point"),
        ("E5 pass pass", "alive E5 E4", MalformedMove, "dead or alive with a point"),
        ("pass pass accept accept", "pass", IllegalMove, "over"),
    ],
)
def test_a_bad_move_is_told_its_cause(moves, text, error, cause):
    with pytest.raises(error, match=cause):
        GO.parse_move(after(None, moves), text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "9/9 b",
        "9/9/9/9/9/9/9/9/99999 b",
        "9/9/9/9/9/9/9/9/8Z b",
        "9/9/9/9/9/9/9/9/9 x",
        "9/9/9/9/9/9/9/X8/OX7 b",
        "9/9/9/9/9/9/9/9/X8 b A1",
        "9/9/9/9/9/9/9/9/9 b T19",
        "9/9/9/9/9/9/9/9/9 b - lunch",
        "9/9/9/9/9/9/9/9/X8 b - play dead=A1",
        "9/9/9/9/9/9/9/9/X8 b - proposed dead=B1",
        "9/9/9/9/9/9/9/9/9 b prisoners=1",
        "9/9/9/9/9/9/9/9/9 b prisoners=-1,99999",
        "9/9/9/9/9/9/9/9/9 w place=2",
        "9/9/9/9/9/9/9/9/9 b colour=red",
    ],
)
def test_a_bad_position_is_refused(text):
    with pytest.raises(InvalidPosition):
        GO.parse_position(text)


@pytest.mark.parametrize(
    "options",
    [
        *("size=4", "size=20", "komi=0.3", "komi=500", "handicap=1", "handicap=10", "rules=ing"),
        *("placement=any", "handicap=2,size=5", "handicap=5,size=8"),
    ],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(UnknownGame, match=options.partition("=")[0]):
        load_game(f"go:{options}")


@pytest.mark.parametrize(
    ("options", "komi", "spec"),
    [
        ("rules=chinese", 7.5, "go"),
        ("rules=japanese", 6.5, "go:komi=6.5,rules=japanese"),
        ("rules=japanese,komi=7.5", 7.5, "go:komi=7.5,rules=japanese"),
        ("rules=japanese,handicap=0", 6.5, "go:komi=6.5,rules=japanese"),
        ("rules=japanese,handicap=3", 0.5, "go:handicap=3,komi=0.5,rules=japanese"),
        ("rules=chinese,handicap=3", 0.5, "go:handicap=3,komi=0.5"),
        ("rules=chinese,handicap=3,komi=7.5", 7.5, "go:handicap=3"),
        ("placement=free,handicap=3", 0.5, "go:handicap=3,komi=0.5,placement=free"),
        ("placement=free", 7.5, "go"),
        ("handicap=3", 7.5, "go:handicap=3"),
    ],
)
def test_naming_the_rules_brings_their_customary_komi(options, komi, spec):
    game = load_game(f"go:{options}")
    assert (game.komi, game.spec) == (komi, spec)
    assert load_game(spec) is game


def test_black_places_a_free_handicap_and_then_white_moves():
    game = load_game("go:size=5,handicap=3,placement=free")
    state = after(None, "A1 C3", game)
    assert game.position_text(state) == "5/5/2X2/5/X4 b - play place=1"
    with pytest.raises(IllegalMove, match=r"handicap stones first \(1 to go"):
        game.parse_move(state, "pass")
    assert game.position_text(after(None, "A1 C3 E5 B2", game)) == "4X/5/2X2/1O3/X4 b - play"


@pytest.mark.parametrize("size", range(5, 20))
@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_random_games_end_and_their_positions_read_back(size, rules):
    game = load_game(f"go:size={size},rules={rules},handicap=2,placement=free")
    state, rng = game.initial_state(), random.Random(size)
    while not game.is_end(state):
        moves = game.actions(state)
        ending = [move for move in ("pass", "accept", "resume") if move in moves]
        state = game.successor(
            state, rng.choice(ending if ending and rng.random() < 0.3 else moves)
        )
        copy = game.parse_position(game.position_text(state))
        assert game.actions(copy) == game.actions(state)
    assert game.utility(copy) == game.utility(state)
    assert game.end_reason(copy) == game.end_reason(state)


def test_white_moves_first_after_a_handicap():
    game = load_game("go:size=19,handicap=5")
    setup = game.position(game.initial_state()).setup()
    assert (setup.points_of("X"), setup.seat) == (["D4", "Q4", "K10", "D16", "Q16"], 1)


def test_dead_stones_are_proposed_and_count_once_both_accept():
    view = GO.view(after(FINISHED, "pass pass"))
    assert {cell.name for cell in view.cells if cell.alert} == {"A7", "H3"}
    assert not GO.is_end(after(FINISHED, "pass pass accept"))
    end = after(FINISHED, "pass pass accept accept")
    assert (GO.utility(end), GO.end_reason(end)) == ((1, -1), "area (B+1.5)")


def test_passing_twice_after_resuming_counts_every_stone_as_alive():
    end = after(FINISHED, "pass pass accept resume pass pass")
    assert GO.end_reason(end) == "area (W+4.5)"


def test_a_stone_after_resuming_brings_a_new_proposal():
    state = after(FINISHED, "pass pass alive A7 resume J1 pass pass")
    assert "A7" in GO.score(state).dead
    assert "accept" in GO.actions(state)


def test_a_whole_komi_can_draw():
    game = load_game("go:komi=9")
    assert game.utility(after(FINISHED, "pass pass accept accept", game)) == (0, 0)


@pytest.mark.parametrize(
    ("top_rows", "dead"),
    [
        pytest.param("1XXX1OX2/OOOOOOX2", 0, id="seki"),
        pytest.param("1X1OX4/OOOOX4", 5, id="one eye"),
        pytest.param("1O1OX4/OOOOX4", 0, id="two eyes"),
    ],
)
def test_life_and_death_in_a_proposal(top_rows, dead):
    state = after(f"{top_rows}/XXXXXXX2/9/XXXXXXXXX/OOOOOOOOO/9/OOOOOOOOO/9 b", "pass pass")
    assert len(GO.score(state).dead) == dead


def test_the_longest_game_ends():
    state, plies, rng = GO.initial_state(), 0, random.Random(1)
    while not GO.is_end(state):
        moves = GO.actions(state)
        state, plies = GO.successor(state, rng.choice(moves[:-1] or moves)), plies + 1
    assert plies == 4 * 81
    assert GO.end_reason(state).startswith("move limit")


@pytest.mark.parametrize(("size", "games"), [(5, 20), (8, 10), (9, 40), (13, 4), (19, 1)])
def test_random_games_agree_with_openspiel(size, games):
    """PLYHALL_TEST_SCALE=100 plays thousands."""
    pyspiel = needs.module("pyspiel")
    game, their_game = load_game(f"go:size={size}"), pyspiel.load_game(f"go(board_size={size})")
    rng = random.Random(size)
    for _ in range(games * SCALE):
        state, theirs = game.initial_state(), their_game.new_initial_state()
        while not theirs.is_terminal():
            moves = {_our_name(theirs, action): action for action in theirs.legal_actions()}
            ours = game.actions(state)
            assert set(ours) <= set(moves)
            for repetition in set(moves) - set(ours):
                # There, a move that repeats a board is legal, and ends the game.
                assert theirs.child(moves[repetition]).is_terminal()
            move = rng.choice(ours)
            state = game.successor(state, move)
            theirs.apply_action(moves[move])
        # They count every stone as alive, as we do after a dispute.
        lead = game.score(state, dead=()).areas
        assert (lead.count("X") - lead.count("O") > 7.5) == (theirs.returns()[0] > 0)
        if "resume" in game.actions(state):
            end = state_after(game, game.position_text(state), ["resume", "pass", "pass"])
            assert list(game.utility(end)) == theirs.returns()


def _our_name(theirs, action):
    name = theirs.action_to_string(action).split()[1].upper()
    return "pass" if name == "PASS" else name
