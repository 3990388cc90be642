import itertools
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plyhall_games.builtin.backgammon import notation
from plyhall_games.checks.perft import perft
from plyhall_games.core.errors import (
    AmbiguousMove,
    IllegalMove,
    InvalidMove,
    InvalidPosition,
    MalformedMove,
)
from plyhall_games.core.game import CHANCE, state_after
from tests.support import needs
from tests.support.backgammon import GAME, gnubg, position, random_game

START_ID = "4HPwATDgc/ABMA"
CLOSED_BOARD = dict.fromkeys(range(1, 7), 2)


def test_random_games_agree_with_openspiel():
    needs.module("pyspiel")
    from benchmarks.oracles.backgammon import agreed_result

    rng = random.Random(1)
    assert {abs(agreed_result(rng)) for _ in range(8)} == {1, 2, 3}


def test_the_opening_roll_says_who_begins_and_later_rolls_have_their_odds():
    start = GAME.initial_state()
    assert (GAME.player(start), len(GAME.actions(start))) == (CHANCE, 30)
    assert [GAME.player(GAME.successor(start, roll)) for roll in ("31", "13")] == [0, 1]
    with pytest.raises(IllegalMove, match="never a double"):
        GAME.parse_move(start, "44")
    later = state_after(GAME, None, ["31", "8/5 6/5"])
    odds = dict(zip(GAME.actions(later), GAME.probabilities(later), strict=True))
    assert (len(odds), sum(odds.values()), 36 * odds["65"], 36 * odds["66"]) == (21, 1, 2, 1)


def test_perft_counts_rolls_and_distinct_plays():
    assert perft(GAME, GAME.initial_state(), 1) == 30
    assert perft(GAME, GAME.parse_position(f"{START_ID}:31"), 1) == 16
    assert perft(GAME, GAME.parse_position(f"{START_ID}:-"), 2) == 447


@pytest.mark.parametrize(
    ("own", "other", "dice", "plays"),
    [
        pytest.param({25: 1, 8: 2}, CLOSED_BOARD, "65", ["pass"], id="closed out"),
        pytest.param({25: 2, 8: 1}, {6: 2}, "61", ["bar/24"], id="the bar comes first"),
        pytest.param({24: 1}, {12: 2}, "65", ["24/18"], id="the higher of either"),
        pytest.param({24: 1, 8: 1}, {12: 2, 22: 2}, "65", ["24/19 8/2"], id="both if possible"),
        pytest.param({24: 1}, {13: 2}, "44", ["24/16"], id="a double cut short"),
        pytest.param({4: 1, 2: 2}, {6: 1}, "65", ["4/off 2/off"], id="too high a die"),
        pytest.param({7: 1, 1: 1}, {6: 1}, "61", ["7/off"], id="home first"),
        pytest.param({6: 1}, {20: 1}, "61", ["6/5*/off"], id="both dice to the last"),
    ],
)
def test_the_rules_of_movement(own, other, dice, plays):
    assert sorted(GAME.actions(position(own, other, dice))) == plays


def test_a_play_is_written_out_only_when_it_is_read(monkeypatch):
    written = []
    monkeypatch.setattr(notation, "play_text", lambda *_: written.append(1) or 1)
    plays = GAME.actions(state_after(GAME, None, ["31"]))
    assert (len(plays), len(plays[:3]), written) == (16, 3, [])
    assert [plays[-1]] == written == [1]


@pytest.mark.parametrize(
    ("loser", "points", "reason"),
    [
        ({24: 14}, 1, "bearing off"),
        ({18: 15}, 2, "gammon"),
        ({19: 1, 6: 14}, 3, "backgammon"),
        ({25: 1, 6: 14}, 3, "backgammon"),
    ],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_points_and_that_resigning_saves_none(loser, points, reason, seat):
    last_turn = position({2: 1}, loser, "65", seat)
    end = GAME.successor(last_turn, "2/off")
    assert (GAME.utility(end)[seat], GAME.end_reason(end)) == (points, reason)
    assert GAME.forfeit(last_turn, 1 - seat, "resignation") == GAME.utility(end)


@pytest.mark.parametrize(
    ("moves", "text", "play"),
    [
        ("31", "6/5, 8/5", "8/5 6/5"),
        ("31", "8-5 6-5", "8/5 6/5"),
        ("65", "24/18 18/13", "24/13"),
        ("65", "24/18/13", "24/13"),
        ("21 6/5 13/11 44", "24/20* 24/20 8/4 (2)", "24/20*(2) 8/4(2)"),
        ("21 6/5 13/11 41", "24/20 24/23", "24/23 24/20*"),
        ("21 6/5 13/11 41 24/20 24/23 32", "Bar/22 13/11", "bar/22 13/11"),
        ("21 6/5 13/11 41 24/20 24/23 32", "25/20", "bar/20"),
    ],
)
def test_a_play_has_many_spellings_and_one_name(moves, text, play):
    assert GAME.parse_move(state_after(GAME, None, GAME.split_moves(moves)), text) == play


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("8/5", IllegalMove, "play all that you can of 31"),
        ("13/12 13/10", IllegalMove, "point 12 is blocked"),
        ("9/6 6/5", IllegalMove, "too few checkers on 9"),
        ("5/8 5/6", IllegalMove, "from 24 towards 1"),
        ("pass", IllegalMove, "play all"),
        ("8/5 26/25", MalformedMove, "write one as"),
        ("", MalformedMove, "write one as"),
    ],
)
def test_a_bad_play_names_its_fault(text, error, cause):
    with pytest.raises(error, match=cause):
        GAME.parse_move(state_after(GAME, None, ["31"]), text)


def test_a_checker_hits_on_its_way_only_when_it_is_told_to_or_must():
    assert GAME.parse_move(position({13: 1}, {15: 1}, "31"), "13/9") == "13/9"
    assert GAME.parse_move(position({13: 1}, {15: 1}, "31"), "13/10/9") == "13/10*/9"
    assert GAME.parse_move(position({13: 1}, {15: 1, 13: 2}, "31"), "13/9") == "13/10*/9"
    with pytest.raises(AmbiguousMove, match=r"13/10\*/9 or 13/12\*/9"):
        GAME.parse_move(position({13: 1}, {15: 1, 13: 1}, "31"), "13/9")


def test_every_play_reads_back_from_its_name_and_from_its_hops():
    for state, _ in itertools.chain(random_game(1), random_game(2)):
        assert GAME.parse_position(GAME.position_text(state)) == state
        for play in GAME.actions(state) if state.dice else ():
            assert GAME.parse_move(state, play) == play
            shown = GAME.move_view(state, play)
            for steps in (shown.steps, *shown.other_steps) if play != "pass" else ():
                hops = " ".join(map("/".join, zip(steps[::2], steps[1::2], strict=True)))
                assert GAME.parse_move(state, hops) == play


def test_the_picture_holds_every_checker_and_the_dice():
    state = position({25: 1, 6: 7}, {24: 2}, "52", seat=1)
    cells = {cell.name: cell for cell in GAME.view(GAME.observation(state, 1)).cells}
    shown = {name: cell.label for name, cell in cells.items() if cell.label}
    assert shown == {
        "19.5": "7",
        "white-off.5": "13",
        "black-off.5": "7",
        "die.1": "5",
        "die.2": "2",
    }
    assert [cells[name].step for name in ("19.1", "24.2", "black-bar.1")] == ["6", "1", "bar"]
    assert sum(cell.piece is not None for cell in cells.values()) == 1 + 2 + 3 * 5


def test_position_ids_are_those_of_gnu_backgammon(tmp_path):
    states = [state for state, _ in random_game(3) if state.dice][::9]
    commands = ["set player 0 human", "set player 1 human", "new game", "set display off"]
    for state in states:
        points = [state.own[point] - state.other[25 - point] for point in range(1, 25)]
        simple = " ".join(map(str, [state.own[25], *points, state.other[25]]))
        commands += [f"set turn {1 - state.seat}", f"set board simple {simple}"]
        commands += ["set dice {} {}".format(*state.dice), "show board"]
    shown = re.findall(r"Position ID: (\S+)\s+Match ID   : (\S+)", gnubg(tmp_path, *commands))
    assert set(states) <= {GAME.parse_position(":".join(ids)) for ids in shown}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start", "is not a backgammon position"),
        (f"{START_ID}:71", "is not a roll"),
        ("//////////////", "more than 15 checkers"),
        (GAME.position_text(position({24: 1}, {1: 1})), "both sides on point 24"),
        (GAME.position_text(position({}, {1: 1})), "no checkers left"),
        (GAME.position_text(position({1: 1}, {}, "31")), "the game is over"),
        (GAME.position_text(position(*[CLOSED_BOARD | {25: 1}] * 2)), "none can move"),
    ],
)
def test_a_bad_position_names_its_fault(text, cause):
    with pytest.raises(InvalidPosition, match=cause):
        GAME.parse_position(text)


@given(st.text("AAAABgw/+4H", min_size=14, max_size=14), st.text("0123568/*() barof", max_size=14))
def test_any_text_is_refused_or_played(identity, play):
    try:
        state = GAME.parse_position(f"{identity}:22")
    except InvalidPosition:
        state = GAME.parse_position(f"{START_ID}:22")
    try:
        name = GAME.parse_move(state, play)
    except InvalidMove:
        name = GAME.actions(state)[0]
    assert name in GAME.actions(state)
    after = GAME.successor(state, name)
    assert sum(after.own) == sum(after.other) == 15


def test_a_roll_with_thousands_of_plays_is_walked_once_to_draw_them_all(monkeypatch):
    state, walks = GAME.parse_position("AACAqKokSZIAAA:11"), []
    for name in ("every_route", "routes_to"):
        walk = getattr(notation, name)
        monkeypatch.setattr(notation, name, lambda *each, walk=walk: walks.append(1) or walk(*each))
    notation._routes_by_result.cache_clear()
    assert len({GAME.move_view(state, play).steps for play in GAME.actions(state)}) == 2207
    assert len(walks) == 1
