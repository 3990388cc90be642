"""The end of a game of Go: marks, the two ways of counting, seki and disputes."""

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import IllegalMove
from plyhall_games.core.game import state_after
from tests.support.go_positions import FINISHED, INVADED, KO

CHINESE, JAPANESE = load_game("go:komi=6.5"), load_game("go:rules=japanese")


def after(game, position, moves=""):
    return state_after(game, position, game.split_moves(moves))


@pytest.mark.parametrize(
    ("game", "reason"), [(CHINESE, "area (B+2.5)"), (JAPANESE, "territory (B+3.5)")]
)
@pytest.mark.parametrize("count", ["dead B7 accept accept", "accept DEAD b7 accept accept"])
def test_a_stone_that_the_players_mark_is_dead(game, reason, count):
    end = after(game, INVADED, f"pass pass {count}")
    assert (game.utility(end), game.end_reason(end)) == ((1, -1), reason)


def test_the_game_ends_only_when_both_accept_the_same_marks():
    state = after(CHINESE, INVADED, "pass pass dead B7 accept alive B7 accept")
    assert (CHINESE.is_end(state), CHINESE.player(state)) == (False, 0)
    assert CHINESE.end_reason(CHINESE.successor(state, "accept")) == "area (W+34.5)"


def test_a_mark_that_changes_nothing_keeps_the_acceptance():
    assert CHINESE.is_end(after(CHINESE, INVADED, "pass pass dead B7 accept dead B7 accept"))


def test_a_mark_takes_its_whole_chain_and_each_stone_offers_the_opposite():
    state = after(CHINESE, INVADED, "pass pass dead F5")
    assert CHINESE.score(state).dead == tuple(f"F{row}" for row in range(1, 10))
    assert {"alive F1", "dead E1", "dead B7"} < set(CHINESE.actions(state))
    assert len(CHINESE.actions(state)) == 19 + 2


def test_marking_must_end():
    state = after(CHINESE, INVADED, "pass pass" + " dead B7 alive B7" * 40 + " dead B7")
    assert CHINESE.actions(state) == ["accept", "resume"]
    with pytest.raises(IllegalMove, match="used all your marks"):
        CHINESE.parse_move(state, "alive B7")


def test_prisoners_count_under_japanese_rules_and_stay_in_the_position():
    state = after(JAPANESE, INVADED, "A7 pass C7 pass B8 pass B6 pass pass")
    assert JAPANESE.position_text(state).endswith("proposed prisoners=1,0")
    score = JAPANESE.score(JAPANESE.parse_position(JAPANESE.position_text(state)))
    assert (score.territory, score.stones, score.result) == ((32, 27), (1, 0), "W+0.5")


@pytest.mark.parametrize(
    ("top", "in_seki"),
    [
        pytest.param("1X1O1OX2/XXXOOOX2/OOOXXXX2", 2, id="an eye each"),
        pytest.param("1XXX1OX2/OOOOOOX2/XXXXXXX2", 0, id="no eyes"),
    ],
)
def test_the_eyes_of_a_seki_count_only_by_area(top, in_seki):
    position = f"{top}/OOOOOOXXX/1O1O1OX2/OOOOOOX2/XXXXXXX2/9/9 b"
    area, territory = (g.score(after(g, position), dead=()).territory for g in (CHINESE, JAPANESE))
    assert sum(area) - sum(territory) == in_seki


def test_a_double_ko_seki_has_no_territory():
    state = after(JAPANESE, "1XOOOX3/XXXXOXX2/1XOXOOX2/XO1O1OX2/OOOOOOX2/XXXXXXX2/9/9/9 b")
    assert JAPANESE.score(state, dead=()).territory == (40, 0)


def test_a_false_eye_that_must_be_filled_is_no_territory():
    state = after(JAPANESE, "3X1X1O1/3XXOOO1/3XO4/3XO4/3XO4/3XO4/3XO4/3XO4/3XO4 b")
    assert JAPANESE.score(state, dead=()).territory[0] == 27


def test_a_neutral_point_left_open_makes_no_seki():
    state = after(JAPANESE, "3X1O3/3X1O3/3X1O3/3X1O3/3X1O3/3X1O3/3X1O3/3X1O3/3X1O3 b")
    assert JAPANESE.score(state, dead=()).territory == (27, 27)


def test_japanese_rules_forbid_only_retaking_a_ko_at_once():
    assert "D5" not in JAPANESE.actions(after(JAPANESE, KO, "E5"))
    assert "D5" in JAPANESE.actions(after(JAPANESE, KO, "E5 pass pass resume"))
    assert "B1" in JAPANESE.actions(after(JAPANESE, "9/9/9/9/9/9/9/XOO6/1X1O5 b", "C1 A1"))


def test_a_triple_ko_has_no_result():
    position = "1XO6/XO1O5/1XO6/1XO6/X1XO5/1XO6/1XO6/XO1O5/1XO6 b"
    cycle = "C8 B5 C2 B8 C5 B2 "
    assert not JAPANESE.is_end(after(JAPANESE, position, cycle))
    end = after(JAPANESE, position, cycle * 2)
    assert (JAPANESE.utility(end), JAPANESE.end_reason(end)) == ((0, 0), "no result (repetition)")


def test_under_japanese_rules_a_refusal_never_makes_a_player_pay_for_capturing():
    refusal = "pass pass dead B7 accept resume "
    assert "accept" in JAPANESE.actions(after(JAPANESE, INVADED, refusal + "pass pass"))
    captured = "A7 pass C7 pass B8 pass B6 pass pass resume pass pass"
    assert JAPANESE.end_reason(after(JAPANESE, INVADED, 2 * refusal + captured)).endswith("B+3.5)")


def test_the_board_shows_the_marks_and_the_count():
    view = JAPANESE.view(after(JAPANESE, FINISHED, "pass pass accept"))
    assert {cell.name for cell in view.cells if cell.alert} == {"A7", "H3"}
    assert view.notes[:3] == (
        "Black 34, White 34.5: W+0.5",
        "Territory 33 and 27",
        "Prisoners 1 and 1, komi 6.5",
    )
