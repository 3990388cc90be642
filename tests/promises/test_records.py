"""Files that a release wrote must always read. Never edit or remake those in records/."""

import json
from pathlib import Path

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_games.record_formats import RECORD_SUFFIXES, read_games
from plyhall_games.records import jsonl
from plyhall_games.records.record import score_text

RECORDS = Path(__file__).parent / "records"
# For each game in the files: its spec, its plies, the last position and the result.
CHESS = [
    ("chess", 4, "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3", "0-1"),
    ("chess", 3, "1N6/3k4/8/8/8/8/8/5RK1 b - - 0 2", "*"),
]
CHECKERS = [
    ("checkers", 4, "B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12", "1-0"),
    ("checkers", 2, "W:WK30:B10", "1/2-1/2"),
]
GO = [
    ("go", 9, "9/9/9/9/4X4/3X5/9/9/9 w - agreed", "1-0"),
    (
        "go:handicap=2,komi=0.5,size=13",
        2,
        "13/13/13/3X5X3/13/13/13/13/13/3X5O3/13/13/13 w - play",
        "1-0",
    ),
]
BACKGAMMON = [
    ("backgammon", 6, "sOfgQSDgc/AFIA:-:black", "1-0"),
    ("backgammon", 2, "AAAAAgAAAAAAAA:-:black", "1-0"),
]
THE_REST = [
    ("tictactoe", 5, None, "1-0"),
    ("connect4", 3, "1212121", "1-0"),
    (
        "chinese-checkers:players=3",
        2,
        "1/2/3/4/9GGGG/9GGG/9GG/9G/9/10/11/12/5R7/1RRR/RRR/RR/R G 1 --Y",
        "*",
    ),
    ("king-jack:hands=1", 3, None, "1-0"),
    ("kuhn:hands=2", 8, None, "1-0"),
    ("leduc:hands=1", 10, None, "0-1"),
    ("chocolates", 2, None, "1/2-1/2"),
]
CHESS960 = ("chess:variant=960", 2, "2krr3/pp2p3/8/8/8/8/4P3/1R3RKR w - - 2 2", "0-1")
GAMES = {
    "games.pgn": CHESS,
    "games.pdn": CHECKERS,
    "games.sgf": GO,
    "games.mat": BACKGAMMON,
    "games.jsonl": CHESS + CHECKERS + GO + BACKGAMMON + THE_REST,
    "chess960.pgn": [CHESS960],
    "cube.mat": [("backgammon:match=3", 14, "4HPwATDgc/ABMA:cCtgADAAEAAE", "0-1")],
    "holdem.phhs": [
        ("holdem:hands=1,players=3", 11, None, "0-1/2-1"),
        ("holdem:hands=1,players=3", 19, None, "1-1/2-0"),
    ],
    "variants.jsonl": [
        ("holdem:ante=10,hands=2,players=3", 30, None, "1/2-0-1"),
        ("backgammon:match=3", 14, "4HPwATDgc/ABMA:MAFuACAAEAAE", "0-1"),
        CHESS960,
    ],
}
GAMES["hand.phh"] = GAMES["holdem.phhs"][:1]


def summary(played):
    _, record, steps = played
    position = load_game(record.game).position_text(steps[-1].state)
    return record.game, len(steps), position, score_text(record.scores)


def holds(new, old):
    """Whether `new` is `old`, but for keys that it adds."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", GAMES)
def test_a_file_replays_to_the_same_positions(name):
    assert list(map(summary, read_games(RECORDS / name))) == GAMES[name]


def test_every_format_has_a_file():
    assert {Path(name).suffix for name in GAMES} == set(RECORD_SUFFIXES)


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.jsonl")), ids=lambda path: path.name)
def test_json_lines_keep_every_key_and_are_written_with_it(path):
    for line, played in zip(path.read_bytes().splitlines(), read_games(path), strict=True):
        assert holds(json.loads(jsonl.write(played.record)), json.loads(line))


def test_moves_are_spelt_and_ends_are_judged_as_they_were():
    for _, record, steps in read_games(RECORDS / "games.jsonl"):
        game = load_game(record.game)
        for step, ply in zip(steps, record.moves[1:], strict=False):
            assert game.move_text(step.state, game.parse_move(step.state, ply.move)) == ply.move
        if game.is_end(end := steps[-1].state):
            assert (list(game.utility(end)), game.end_reason(end)) == (
                record.utilities,
                record.reason,
            )


def test_accepting_gos_first_marks_gives_the_score_that_it_did():
    for line in (RECORDS / "go-counts.tsv").read_text().splitlines():
        size, position, reason = line.split("\t")
        game = load_game(f"go:size={size}")
        end = state_after(game, position, ["pass", "pass", "accept", "accept"])
        assert game.end_reason(end) == reason


def test_marks_and_a_free_handicap_replay_under_japanese_rules():
    (played,) = read_games(RECORDS / "go-marks.sgf")
    game = load_game(played.record.game)
    assert game.spec == "go:handicap=2,komi=0.5,placement=free,rules=japanese,size=5"
    assert game.end_reason(played.steps[-1].state) == "territory (B+22.5)"
