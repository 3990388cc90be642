"""`plyhall review` on backgammon: error rates for plays and for the cube, apart from luck."""

import re

import pytest

from plyhall_games.records import jsonl
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record
from tests.support.backgammon import BLUNDERS

NODES = ("--nodes", 20_000)


def write_game(command, spec, moves):
    record = Record(
        format=RECORD_FORMAT, game=spec, players=["Ann", "Bo"], moves=[*map(Ply, moves)]
    )
    return command.write("game.jsonl", jsonl.write(record))


@pytest.mark.parametrize("spec", ["backgammon:cube=true", "backgammon:match=7"])
def test_plays_and_cube_decisions_have_an_error_rate_each(command, spec):
    (review,) = command.json("review", write_game(command, spec, BLUNDERS), *NODES)
    _, play, obvious_roll, dice, good_play, double, drop = review["moves"]
    assert (play["decision"], play["mark"], play["best"]) == ("play", "blunder", "8/5 6/5")
    assert (obvious_roll["decision"], obvious_roll["equity_loss"]) == (None, 0)
    assert (dice["equity_loss"], dice["luck"] < 0) == (None, True)
    assert (good_play["decision"], good_play["equity_loss"]) == ("play", 0)
    assert (double["decision"], double["mark"], double["best"]) == ("cube", "blunder", "roll")
    assert (drop["decision"], drop["best"], drop["equity_loss"] > 1) == ("cube", "take", True)
    ann, bo = review["error_rates"]
    assert ann["plays"] == pytest.approx(1000 * play["equity_loss"], abs=0.1)
    assert ann["cube"] == pytest.approx(1000 * double["equity_loss"], abs=0.1)
    assert ann["pr"] == pytest.approx((ann["plays"] + ann["cube"]) / 4, abs=0.1)
    assert (bo["plays"], bo["luck"]) == (0, -ann["luck"])


def test_the_report_and_the_annotated_file_speak_of_equity(command):
    write_game(command, "backgammon:match=7", BLUNDERS)
    report = command.run("review", "game.jsonl", *NODES, "--out", "out.jsonl")
    assert re.search(r"Error rate 0.0 in 1 play and \d+\.\d in 1 cube decision, PR \d+", report)
    assert re.search(r"was a blunder. White's equity fell from \+0.\d{3} to -0.\d{3}", report)
    assert "Blunder: the equity falls from" in (command.folder / "out.jsonl").read_text()


def test_a_concession_is_marked_but_is_neither_an_error_rate_nor_luck(command):
    moves = ["31", "concede single", "accept", "42", "8/4 6/4", "roll", "White concedes single"]
    (review,) = command.json("review", write_game(command, "backgammon:match=7", moves), *NODES)
    _, offer, answer, *_, out_of_turn = review["moves"]
    assert (offer["mark"], offer["decision"]) == ("blunder", None)
    assert (answer["mark"], answer["decision"], out_of_turn["luck"]) == (None, None, None)
    assert review["error_rates"][1] is None


def test_the_next_game_of_a_match_is_not_the_reply_to_a_wrong_drop(command):
    path = write_game(command, "backgammon:match=7", [*BLUNDERS, "31", "8/5 6/5"])
    drop = command.json("review", path, *NODES)[0]["moves"][len(BLUNDERS) - 1]
    assert (drop["mark"], drop["line"]) == ("blunder", [])
