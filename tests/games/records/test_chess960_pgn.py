import io

import chess.pgn
import pytest

from plyhall_games.builtin.chess.formats import pgn_writer
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_book
from plyhall_games.record_formats import read_games
from plyhall_games.records.record import Ply, Record
from tests.support.chess960 import SPEC

START = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"
CLEARED = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1"


def read(tmp_path, text):
    (path := tmp_path / "game.pgn").write_text(text)
    (played,) = read_games(path)
    return played.record


@pytest.mark.parametrize("name", ["Chess960", "chess 960", "fischerandom", "Fischer Random", "FRC"])
@pytest.mark.parametrize("rights", ["KQkq", "HAha"])
def test_the_variant_tag_as_others_write_it(tmp_path, name, rights):
    fen = CLEARED.replace("KQkq", rights)
    record = read(tmp_path, f'[Variant "{name}"]\n[FEN "{fen}"]\n\n1. O-O O-O-O *')
    assert (record.game, record.start) == (SPEC, CLEARED)
    assert [ply.move for ply in record.moves] == ["b1h1", "b8a8"]


@pytest.mark.parametrize(
    ("fen", "game"),
    [
        (START, SPEC),
        (CLEARED.replace("KQkq", "HAha"), SPEC),
        (CLEARED, "chess"),
        (chess.STARTING_FEN.replace("KQkq", "HAha"), "chess"),
    ],
)
def test_without_a_tag_only_clear_evidence_makes_it_chess960(tmp_path, fen, game):
    assert read(tmp_path, f'[FEN "{fen}"]\n\n1. e4 *').game == game


@pytest.mark.parametrize(
    ("start", "moves"), [(CLEARED, "b1h1 b8a8"), (None, "g1f3 a7a6 g2g3 a6a5 f1g2 a5a4 e1h1")]
)
def test_what_is_written_reads_back_here_and_in_python_chess(tmp_path, start, moves):
    plies = list(map(Ply, moves.split()))
    text = pgn_writer.write(
        Record(format=1, game=SPEC, players=["a", "b"], moves=plies, start=start)
    )
    theirs = chess.pgn.read_game(io.StringIO(text))
    assert (theirs.headers["Variant"], theirs.headers["SetUp"]) == ("Chess960", "1")
    assert "O-O" in text
    assert [move.uci() for move in theirs.mainline_moves()] == moves.split()
    ours = read(tmp_path, text)
    assert (ours.game, [ply.move for ply in ours.moves]) == (SPEC, moves.split())


def test_books(tmp_path):
    (epd := tmp_path / "book.epd").write_text(START.replace("KQkq", "HFhf"))
    (pgn := tmp_path / "book.pgn").write_text(f'[Variant "Chess960"]\n[FEN "{START}"]\n\n1. e4 *')
    assert read_book(epd, SPEC) == [(START, ())]
    assert read_book(pgn, SPEC) == [(START, ("e2e4",))]
    for book in (epd, pgn):
        with pytest.raises(BadFile, match=SPEC):
            read_book(book, "chess")
