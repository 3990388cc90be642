import json
from collections import Counter

from tests.support import needs
from tests.support.chess960 import SPEC


def starts_of(shell, name, *flags):
    flags = ["--games", 8, "--max-plies", 2, "--name", name, "--out", f"{name}.jsonl", *flags]
    shell.json("match", SPEC, "random", "random", *flags)
    lines = (shell.folder / f"{name}.jsonl").read_text().splitlines()
    return Counter(json.loads(line)["start"] for line in lines)


def test_a_match_draws_one_start_for_each_pair_from_its_seed(shell):
    starts = starts_of(shell, "a", "--seed", 1)
    assert list(starts.values()) == [2] * 4
    assert starts_of(shell, "b", "--seed", 1, "--no-book") == starts
    assert starts_of(shell, "c", "--seed", 2) != starts


def test_the_ai_plays_stockfish_from_a_book(shell):
    (shell.folder / "book.epd").write_text("rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga -\n")
    flags = ["--games", 2, "--depth", 6, "--max-plies", 30, "--book", "book.epd", "--out", "g.pgn"]
    (report,) = shell.json("match", SPEC, "ai", f"uci:{needs.program('stockfish')}", *flags)
    assert (report["games"], report["forfeits"]) == (2, 0)
    assert '[Variant "Chess960"]' in (shell.folder / "g.pgn").read_text()
