"""Hold'em, line by line."""

import re

FOLDED_ACES = """\
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [10000, 10000]
actions = ["d dh p1 ????", "d dh p2 AsAh", "p2 cbr 300", "p1 cbr 900", "p2 f"]
players = ["bob", "ann"]
"""


def test_a_seat_whose_cards_were_never_seen_has_no_accuracy(shell):
    (shell.folder / "hand.phh").write_text(FOLDED_ACES)
    (review,) = shell.json("review", "hand.phh", "--nodes", 300)
    assert sorted(map(type, review["accuracy"]), key=str) == [type(None), float]


def test_a_game_is_told_as_a_dealer_calls_it_and_can_be_sat_out(shell):
    script = "help\nmoves\nraise 150\nhistory\n3bb\nsitout\n"
    output = shell.run(
        "play", "holdem:hands=3", "--vs", "random", "--as", "ann", input=script
    ).stdout
    assert re.search(r"ann \(you, button, to act\): 9,950 chips, bet 50, \w\w \w\w\n", output)
    assert "  random: 9,900 chips, bet 100\n" in output
    prompt = "Your move: fold, call 50 or raise to any amount from 200 to 10,000."
    assert f"Pot odds 3 to 1: a call needs 25% equity.\n{prompt}" in output
    assert "Not played: you cannot raise to 150" in output
    assert output.count("ann posts the small blind") == 3  # In hands 1 and 3, and in the history.
    assert "ann raises to 300." in output
    assert ("  sitout " in output, "  flip " in output) == (True, False)
    assert "list the moves of this hand and the last" in output
    assert "You sit out." in output
    assert "Hand 3 of 3, blinds 50/100. ann has the button." in output
    assert "after 3 hands" in output


def test_a_hand_history_is_reviewed_decision_by_decision(shell, tmp_path):
    (path := tmp_path / "aces.phh").write_text(FOLDED_ACES, "utf-8")
    script = "forward\ntry\nnext\ntry\nfold\n1000\npot\nforward\nhistory\ngo x\ngo 1\nmoves\n"
    output = shell.run("review", path, "--plain", "--nodes", "300", input=script).stdout
    assert re.search(r"ann: gave up \d+\.\d BB\.\n", output)
    assert "bob: no decision judged." in output
    assert re.search(r"Hand 1, As Ah, ann: fold was a blunder, .*\n.*\n  >fold +0.0 +0%", output)
    assert "bob: raise to 900 is not judged.\nNot done: this decision is not judged" in output
    assert re.search(r"fold costs .*: a blunder.\nNot done: .*1000", output)
    assert ">raise to 2,700" in output
    assert re.search(r"ann folds\. \?\? -\d+\.\d BB\n", output)
    assert "Not done: give a hand's number" in output
    assert "The choices: fold, call 50 or raise to any amount from 200 to 10,000." in output
