"""Hold'em, line by line."""

import re


def test_a_game_is_told_as_a_dealer_calls_it_and_can_be_sat_out(shell):
    script = "moves\nraise 150\n3bb\nhistory\nsitout\n"
    output = shell.run(
        "play", "holdem:hands=3", "--vs", "random", "--as", "ann", input=script
    ).stdout
    assert re.search(r"ann \(you, button, to act\): 9,950 chips, bet 50, \w\w \w\w\n", output)
    assert "  random: 9,900 chips, bet 100\n" in output
    prompt = "Your move: fold, call 50 or raise to any amount from 200 to 10,000."
    assert f"Pot odds 3 to 1: a call needs 25% equity.\n{prompt}" in output
    assert "Not played: you cannot raise to 150" in output
    assert output.count("ann raises to 300.") == 2  # As it happened, and in the history.
    assert "You sit out." in output
    assert "Hand 3 of 3, blinds 50/100. ann has the button." in output
    assert "after 3 hands" in output
