"""Both checkers games from the command line: matches, books, records and ratings."""

import json
from collections import Counter

from tests.support.tables import THREE

QUITTER = """
import plyhall

class Quitter(plyhall.Bot):
    def move(self, turn):
        return turn.legal_moves[0] if len(turn.history) < 6 else "nonsense"
"""


def test_ballots_are_played_from_both_sides_and_written_as_pdn(shell):
    (shell.folder / "ballots.tsv").write_text("moves\n9-13 21-17 5-9\n11-15 23-19 8-11\n")
    flags = [
        "--games",
        4,
        "--book",
        "ballots.tsv",
        "--tc",
        "60+1",
        "--out",
        "games.pdn",
        "--seed",
        1,
    ]
    (report,) = shell.json("match", "checkers", "ai:level=4", "random", *flags)
    assert (report["games"], report["forfeits"], report["players"][0]["wins"]) == (4, 0, 4)
    text = (shell.folder / "games.pdn").read_text()
    assert text.count("1. 9-13 {book} 21-17 {book} 2. 5-9 {book}") == 2
    assert "[%clk " in text
    results = Counter(game["result"] for game in shell.json("replay", "games.pdn"))
    assert results == {"1-0": 2, "0-1": 2}


def test_three_seats_rotate_are_rated_and_play_on_past_a_forfeit(shell):
    (shell.folder / "quitter.py").write_text(QUITTER)
    players = [
        "ai:level=4,style=paranoid,name=good",
        "ai:level=1,name=poor",
        "py:quitter.py,name=q",
    ]
    flags = ["--games", 3, "--no-book", "--rated", "--seed", 1, "--out", "games.jsonl"]
    (report,) = shell.json("match", THREE, *players, *flags)
    assert ([each["score"] for each in report["players"]], report["forfeits"]) == ([1, 0.5, 0], 3)
    games = list(map(json.loads, (shell.folder / "games.jsonl").read_text().splitlines()))
    for seat in range(3):
        assert {game["players"][seat] for game in games} == {"good", "poor", "q"}
    assert {game["reason"] for game in games} == {"goal filled"}
    replayed = shell.json("replay", "games.jsonl")
    assert [each["plies"] for each in replayed] == [len(game["moves"]) for game in games]
    ratings = shell.json("ratings")
    assert [(each["game"], each["games"]) for each in ratings] == [(THREE, 3)] * 3
    assert ratings[0]["rating"] > ratings[1]["rating"] > ratings[2]["rating"]
