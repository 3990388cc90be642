import os
import random
import shutil

import chess
import chess.engine
import chess.syzygy
import pytest

from tests.support.needs import reference_data
from tests.support.processes import COMMAND

LIMIT = chess.engine.Limit(depth=2)
BISHOP_AND_KNIGHT = "8/8/8/4k3/8/8/8/KBN5 w - - {} 90"


@pytest.fixture(scope="module")
def folder():
    return reference_data("chess/syzygy")


@pytest.fixture(scope="module")
def tables(folder):
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        yield tables


@pytest.fixture(scope="module")
def engine(folder):
    with chess.engine.SimpleEngine.popen_uci([*COMMAND, "uci"]) as engine:
        engine.configure({"Hash": 1, "SyzygyPath": f"/no/such/folder{os.pathsep}{folder}"})
        yield engine


def test_both_sides_play_the_distance_that_the_table_gives(engine, tables):
    board = chess.Board(BISHOP_AND_KNIGHT.format(0))
    plies = tables.probe_dtz(board)
    while not board.is_game_over(claim_draw=True):
        board.push(engine.play(board, LIMIT).move)
    assert board.is_checkmate() and len(board.move_stack) in (plies, plies + 1)


def test_a_win_counts_only_within_the_fifty_moves(engine, tables):
    plies = tables.probe_dtz(chess.Board(BISHOP_AND_KNIGHT.format(0)))
    in_time, late = (
        engine.analyse(chess.Board(BISHOP_AND_KNIGHT.format(clock - plies)), LIMIT)
        for clock in (99, 102)
    )
    assert in_time["score"].relative.score() > 19_000 and in_time["tbhits"] > 0
    assert late["score"].relative.score() == 0


def test_it_avoids_a_third_repetition_when_winning(engine):
    board = chess.Board("8/8/8/4k3/8/8/8/KR6 b - - 0 1")
    for move in ["e5e6", "b1b2", "e6e5", "b2b1", "e5e6", "b1b2", "e6e5"]:
        board.push_uci(move)
    lines = engine.analyse(board, LIMIT, multipv=99)
    assert lines[0]["score"].relative.score() > 19_000
    assert (lines[-1]["pv"][0].uci(), lines[-1]["score"].relative.score()) == ("b2b1", 0)


def test_multipv_follows_the_tables(engine):
    lines = engine.analyse(chess.Board("8/8/8/4k3/3R4/8/8/K7 w - - 0 1"), LIMIT, multipv=99)
    scores = [line["score"].relative.score() for line in lines]
    assert scores == sorted(scores, reverse=True) and scores[0] > 19_000 and scores[-1] == 0


@pytest.mark.parametrize("suffix", ["rtbw", "rtbz"])
@pytest.mark.parametrize("damage", ["missing", "empty", "cut", "noise"])
def test_a_bad_table_never_loses_the_move(engine, folder, tmp_path, suffix, damage):
    copies = tmp_path / "My  Tables"
    copies.mkdir()
    for table in folder.glob("KRvK.*"):
        shutil.copyfile(table, copies / table.name)
    data = (path := copies / f"KRvK.{suffix}").read_bytes()
    path.unlink()
    noise = data[:16] + random.Random(0).randbytes(len(data) - 16)
    if damage != "missing":
        path.write_bytes({"empty": b"", "cut": data[:80], "noise": noise}[damage])
    board = chess.Board("8/8/8/4k3/3R4/8/8/K7 w - - 0 1")
    played = engine.play(board, LIMIT, options={"SyzygyPath": str(copies)})
    assert played.move.from_square == chess.D4
