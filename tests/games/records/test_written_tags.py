"""What the writers say of clocks and rules, and the order of PGN's tags."""

import re

import pytest

from plyhall_games.record_formats import format_for_game
from plyhall_games.records.record import LastTurn, Record


def written(game, **fields):
    record = Record(format=1, game=game, players=["a", "b"], moves=[], **fields)
    return format_for_game(game).begin_file()(record)


@pytest.mark.parametrize(
    ("clock", "tag", "properties"),
    [
        ({"base": 10, "increment": 0.1, "per_move": 0.0}, "10+0.1", "OT[0.1 fischer] TM[10]"),
        ({"base": 100, "increment": 0.0, "moves": 0}, "100+0", "TM[100]"),
        ({"base": 0.0, "per_move": 14 * 86400.0}, "1/1209600", "OT[1x1209600 byo-yomi] TM[0]"),
        ({"per_move": 0.00005}, "1/0.00005", "OT[1x0.00005 byo-yomi] TM[0]"),
        ({"base": 60, "moves": 40}, "40/60", "OT[60 more after every 40 moves] TM[60]"),
        (
            {"base": 60, "moves": 40, "increment": 0.5},
            "40/60+0.5",
            "OT[0.5 fischer, 60 more after every 40 moves] TM[60]",
        ),
        (None, "-", ""),
    ],
)
def test_clocks(clock, tag, properties):
    for game in ("chess", "checkers"):
        assert f'[TimeControl "{tag}"]' in written(game, clock=clock)
    assert " ".join(re.findall(r"(?:OT|TM)\[.*?\]", written("go", clock=clock))) == properties


def test_time_odds():
    clocks = [{"base": 60, "increment": 1}, {"per_move": 2}]
    pgn, pdn, sgf = (written(game, clocks=clocks) for game in ("chess", "checkers", "go"))
    assert re.findall(r"\[(\w*TimeControl.*)\]", pgn + pdn) == [
        'BlackTimeControl "1/2"',
        'WhiteTimeControl "60+1"',
        'TimeControlBlack "60+1"',
        'TimeControlWhite "1/2"',
    ]
    assert "OT[Black 60+1, White 1/2]" in sgf


def test_pgn_has_the_seven_tags_and_then_the_rest_in_ascii_order():
    names = re.findall(r"\[(\w+)", written("chess:variant=960", table="t", reason="time"))
    assert names == [
        *("Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "GameId"),
        *("PlyCount", "Reason", "SetUp", "Termination", "TimeControl", "Variant"),
    ]


def test_a_handicap_game_names_rules_that_count_as_we_do():
    assert "RU[NZ]" in written("go:handicap=2")
    assert "RU[Chinese]" in written("go")


@pytest.mark.parametrize(
    ("game", "side"), [("chess", "White"), ("checkers", "Black"), ("go", "Black")]
)
def test_the_time_spent_before_a_resignation(game, side):
    text = written(game, scores=[0, 1], last_turn=LastTurn(seat=0, seconds=20, clock=40))
    assert f"{side} spent 20.000 s on the next turn, and had 40.000 s left." in text
