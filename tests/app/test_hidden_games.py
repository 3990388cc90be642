"""Simultaneous, large hidden and OpenSpiel's games, from the command line."""

import json

import pytest

from tests.support import needs
from tests.support.example_games import EXAMPLES
from tests.support.paths import CHECKOUT

GOOFSPIEL, HEARTS = ((EXAMPLES / name).read_text() for name in ("goofspiel.py", "hearts.py"))
DILEMMA = EXAMPLES / "prisoners_dilemma.csv"


@pytest.mark.parametrize(
    ("game", "verdict"),
    [
        ("goofspiel.py:cards=2", "by an equilibrium strategy, and by sampled CFR until"),
        ("prisoners_dilemma.csv:rounds=30", "by an equilibrium strategy"),
        ("goofspiel.py", "by sampled CFR, which is no equilibrium."),
        ("liars_dice.py:dice=3,players=3", "by sampled CFR, which is no equilibrium."),
        ("hearts.py", "by information-set MCTS, which is no equilibrium."),
    ],
)
def test_check_says_truly_how_the_ai_plays(command, game, verdict):
    assert verdict in command.run("check", EXAMPLES / game, "--games", 1).splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "right", "wrong", "complaint"),
    [
        (GOOFSPIEL, "def actions_of", "def options", "Goofspiel must define actions_of()"),
        (GOOFSPIEL, "else (0, 1)", "else (0, 0)", "give distinct seats, or CHANCE alone"),
        (
            GOOFSPIEL,
            "first, second = actions",
            "(first,) = actions",
            "in joint_successor: ValueError",
        ),
        (GOOFSPIEL, "chance=True", "chance=True, hidden_information=True", "define observation()"),
        (HEARTS, "played, seat, points)", "played, seat, (0,) * 4)", "the seat can tell apart"),
    ],
    ids=range(5),
)
def test_check_explains_a_mistake(command, text, right, wrong, complaint):
    assert right in text
    assert complaint in command.complaint(
        "check", command.write("game.py", text.replace(right, wrong))
    )


def test_a_simultaneous_game_is_solved_without_showing_the_other_choice(command):
    solution = command.solve(f"{EXAMPLES / 'goofspiel.py'}:cards=2")
    assert solution["value"] == ["0", "0"]
    assert "rounds must be from 1 to 1,000" in command.complaint("check", f"{DILEMMA}:rounds=0")


def test_an_iterated_dilemma_tournament_is_one_command(shell):
    (shell.folder / "cheat.py").write_text(
        "from plyhall import Bot\nclass Cheat(Bot):\n    def move(self, turn): return 'defect'\n"
    )
    mirror = f"py:{CHECKOUT}/clients/examples/tit_for_tat.py"
    players = f"{mirror},name=one", f"{mirror},name=two", "py:cheat.py"
    printed = shell.run("match", f"{DILEMMA}:rounds=5", *players, "--out", "games.jsonl").stdout
    by_payoff = printed.partition("By payoff")[2].split()
    assert [by_payoff[n : n + 3] for n in (4, 8, 12)] == [
        ["1", "one", "9.50"],
        ["1", "two", "9.50"],
        ["3", "cheat", "9.00"],
    ]
    assert (
        len(json.loads((shell.folder / "games.jsonl").read_text().splitlines()[0])["moves"]) == 10
    )
    printed = shell.run(
        "play", f"{DILEMMA}:rounds=2", "--plain", input="defect\ncooperate\n"
    ).stdout
    assert "unseen until all have chosen" in printed and "(payoffs 1, 6)" in printed


def test_a_match_counts_fallback_moves_and_its_records_mark_them(shell):
    # No history fits, since the observation tells what the rules cannot repeat.
    unrepeatable = "return Observation(own, state.bids, (__import__('os').getpid(),))"
    text = (EXAMPLES / "liars_dice.py").read_text().replace("def sample_state", "def unused")
    text = text.replace(
        "return Observation(own, state.bids, state.rolled if state.is_called else ())", unrepeatable
    )
    (shell.folder / "dice.py").write_text(text)
    flags = "--games", 2, "--movetime", 0.05, "--margin", 60, "--out", "games.jsonl"
    printed = shell.run("match", "dice.py:dice=4", "ai", "random", *flags).stdout
    records = map(json.loads, (shell.folder / "games.jsonl").read_text().splitlines())
    count = sum("fallback" in move for record in records for move in record["moves"])
    assert count and f"Random moves, where the AI could not search: ai {count}" in printed


def test_the_ai_is_refused_at_a_file_whose_states_it_cannot_find(command, shell, monkeypatch):
    monkeypatch.setattr("plyhall_ai.engine.hidden_play.TRIAL_SECONDS", 0.02)
    # Only the true roll fits, since the observation has a hash of all the dice.
    text = (EXAMPLES / "liars_dice.py").read_text().replace("def sample_state", "def unused")
    text = text.replace("state.rolled if state.is_called else ()", "(hash(state.rolled),)")
    game = f"{command.write('dice.py', text)}:dice=5,players=3"
    for arguments in ("play", game), ("match", game, "ai", "random", "random"):
        assert "define sample_state()" in command.complaint(*arguments)
    shell.run("play", game, "--vs", "random", "--plain", input="resign\n")


def test_the_ai_is_refused_at_an_openspiel_game_whose_states_it_cannot_find(shell):
    needs.module("pyspiel")
    game = "openspiel:game=coin_game"
    for arguments in ("play", game, "--plain"), ("match", game, "ai", "random"):
        assert "finds no state that fits" in shell.complaint(*arguments)
    shell.run("play", game, "--vs", "random", "--plain", input="resign\n")


def test_openspiels_games_are_played_and_matched(shell):
    needs.module("pyspiel")
    game = "openspiel:game=hex(num_rows=2,num_cols=2)"
    assert (
        "Hex" in shell.run("play", game, "--vs", "random", "--plain", input="b1\nresign\n").stdout
    )
    flags = "--games", 3, "--nodes", 300
    (report,) = shell.json(
        "match", "openspiel:game=oh_hell(num_tricks_fixed=2)", "ai", "random", "random", *flags
    )
    assert (report["games"], report["forfeits"], report["players"][0]["fallbacks"]) == (3, 0, 0)
