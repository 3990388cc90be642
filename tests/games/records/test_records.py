import gzip
import io
import json

import chess.pgn
import pytest

from plyhall_games.builtin.chess.formats import pgn_writer
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_book, read_problems
from plyhall_games.record_formats import format_named, read_games
from plyhall_games.records import jsonl
from plyhall_games.records.record import Ply, Record
from tests.support import needs
from tests.support.record_files import PGN, gist


@pytest.mark.parametrize(
    "data",
    [
        PGN.encode(),
        PGN.replace("\n", "\r\n").encode("utf-8-sig"),
        PGN.replace("\n", "\r").encode("latin-1"),
        PGN.encode("utf-16"),
        PGN.replace("\n", "\n\n\n").encode(),
        PGN.replace("\n\n", "\n").strip().encode() + b"\x1a",
        PGN.replace("\n", " ").encode(),
        PGN.replace("White", "WHITE").replace("Qh4", "qh4").replace("O-O", "0-0").encode(),
        PGN.replace('[Event "Two', '\ufeff[Event "Two').replace(" 0-1\n", "\n").encode(),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("name", ["games.PGN", "games.txt"])
def test_pgn_reads_the_same_however_it_was_saved(tmp_path, data, name):
    (path := tmp_path / name).write_bytes(data)
    assert gist(path) == [
        (["Müller", 'O"Neil'], ["f2f3", "e7e5", "g2g4", "d8h4"], [0, 1]),
        (["?", "?"], ["e1g1", "e8d7"], None),
    ]


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        ("1. e4 e5\n2. Ke3 *", "4: move 2: 'Ke3' is not a legal move"),
        ("1. e4 banana *", "3: move 1: 'banana' is not a chess move"),
        ("1. e4 {never closed\n", "3: this comment is never closed"),
        ("1. e4 (1. d4 *", "3: this variation is never closed"),
        ("1. e4 } *", "3: '}' does not belong here"),
        ("", "1: these tags have no moves"),
        ('[Variant "Atomic"] 1. e4 *', "1: the variant 'Atomic'"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"] *', "1: invalid FEN: White needs one king"),
    ],
)
def test_a_bad_game_is_reported_by_line_and_the_rest_load(tmp_path, bad, complaint):
    (path := tmp_path / "a.pgn").write_text(f'[Event "Bad"]\n\n{bad}\n{PGN}', "utf-8")
    fault, *rest = gist(path)
    assert fault.startswith(complaint)
    assert [len(moves) for _, moves, _ in rest] == [4, 2]


def test_a_game_that_was_played_on_past_a_repetition_is_read_whole(tmp_path):
    (path := tmp_path / "a.pgn").write_text("Nf3 Nf6 Ng1 Ng8 " * 3 + "e4 1-0")
    assert len(next(read_games(path)).steps) == 13


def test_what_is_written_is_strict_and_reads_back(tmp_path):
    moves = [
        Ply("f2f3", book=True),
        Ply("e7e5", seconds=0.25, clock=59.75, score=40, depth=9),
        Ply("g2g4", seconds=1, clock=3601, score=-29998, win_in=-2, depth=3),
        Ply("d8h4", seconds=0, clock=59.75, score=29999, win_in=1),
    ]
    names = ['a "b"] \\', "=1+1\n2"]
    record = Record(
        format=1, game="chess", players=names, moves=moves, scores=[0, 1], reason="checkmate"
    )
    text = pgn_writer.write(record)
    assert max(map(len, text.splitlines())) < 80
    theirs = chess.pgn.read_game(io.StringIO(text))
    assert list(theirs.headers)[:7] == [
        "Event",
        "Site",
        "Date",
        "Round",
        "White",
        "Black",
        "Result",
    ]
    assert [str(node.eval() and node.eval().white()) for node in theirs.mainline()] == [
        "None",
        "-40",
        "#-1",
        "None",
    ]

    (tmp_path / "a.pgn").write_text(text)
    read = next(read_games(tmp_path / "a.pgn")).record
    assert read.players == ['a "b"] \\', "=1+1 2"]
    assert [(ply.clock, ply.score, ply.win_in) for ply in read.moves[1:3]] == [
        (59.75, 40, None),
        (3601, None, -2),
    ]
    (tmp_path / "a.jsonl").write_text(jsonl.write(record))
    assert next(read_games(tmp_path / "a.jsonl")).record == record


def test_json_lines_report_each_bad_line(tmp_path):
    good = '{"format":1,"game":"connect4","players":["a","b"],"moves":[{"move":"4"}],"later":1}'
    lines = [
        good,
        "{",
        "",
        good.replace('"4"', '"9"'),
        good.replace(":1,", ":2,"),
        "[" * 9999,
        good,
    ]
    (path := tmp_path / "a.jsonl").write_text("\r\n".join(lines))
    found = gist(path)
    assert [each[:2] for each in found[1:-1]] == ["2:", "4:", "5:", "6:"]
    assert "newer plyhall" in found[3]
    assert found[0] == found[-1] == (["a", "b"], ["4"], None)


@pytest.mark.parametrize(
    ("rest", "counters", "best"),
    [
        ("", "0 1", []),
        (" 3 20", "3 20", []),
        (' bm exd6 Kd1; id "a; b";', "0 1", ["e5d6", "e1d1"]),
        (" 0 7 BM exd6;", "0 7", ["e5d6"]),
        (" hmvc 2; fmvn 9;", "2 9", []),
        (" 0 1;D1 7 ;D2 30", "0 1", []),
    ],
)
def test_epd_takes_four_or_six_fields_and_keeps_en_passant(tmp_path, rest, counters, best):
    fields = "4k3/8/8/3pP3/8/8/8/4K3 w - d6"
    (path := tmp_path / "a.epd").write_text(f"# a remark\n\n{fields}{rest}\r\n")
    (problem,) = read_problems(path, "chess")
    assert (problem.position, problem.best, problem.line) == (f"{fields} {counters}", best, 3)


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("a.pgn", gzip.compress(PGN.encode())[:-9], "a.pgn: cannot unpack it"),
        ("a.pgn.gz", gzip.compress(PGN.encode()), "a.pgn.gz:1: the game is already over"),
        ("a.pgn.7z", b"7z\xbc\xaf\x27\x1c", "it is compressed; unpack it first"),
        ("a.pgn", PGN.encode(), "a.pgn:1: the game is already over"),
        ("a.pgn", b"1. e4 *\n1. e5 *", "a.pgn:2: move 1"),
        ("a.pgn", b"\n", "no games"),
        ("a.epd", b"4k3/8/8/8/8/8/8/4K2R w K -\nnonsense", "a.epd:2: invalid FEN"),
        ("a.bin", b"\x01\x00\x02", "not a text file"),
    ],
)
def test_a_book_is_read_or_refused_whole(tmp_path, name, data, complaint):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(BadFile, match=complaint):
        read_book(path, "chess")


def test_a_connect_four_score_is_not_taken_for_more_moves(tmp_path):
    (path := tmp_path / "set").write_text("32164625 11\n")
    assert [problem.position for problem in read_problems(path, "connect4")] == ["32164625"]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("pgn/chesslib/Morphy_UTF8.pgn", 211),
        ("pgn/chesslib/cct131.pgn", 3),
        ("pgn/chesslib/z0.pgn", 1),
        ("pgn/kokopu/misc.pgn", 15),
        ("pgn/pgn-extract/barnes-horton.pgn", 1),
        ("pgn/pgn-extract/odds.pgn", 32),
        ("pgn/pgn-extract/test-repetition.pgn", 12),
        ("pgn/pgn-extract/test-fifty.pgn", 2),
        ("pgn/python-chess/chessbase-empty-line.pgn", 1),
        ("pgn/python-chess/uci-moves.pgn", 1),
        ("pgn/python-chess/kasparov-deep-blue-1997.pgn", 6),
    ],
)
def test_public_pgn_files(name, count):
    games = list(read_games(needs.reference_data(f"chess/{name}")))
    assert [each for each in games if isinstance(each, BadFile) or not each.steps] == []
    assert len(games) == count


@pytest.mark.parametrize(("name", "count"), [("wacnew.epd", 300), ("bratko-kopec.epd", 24)])
def test_public_suites(name, count):
    problems = list(read_problems(needs.reference_data(f"chess/suites/{name}"), "chess"))
    assert len([problem for problem in problems if problem.best and problem.name]) == count


@pytest.mark.parametrize("suffix", ["pgn", "epd"])
def test_public_books(suffix):
    assert (
        len(read_book(needs.reference_data(f"chess/book/8moves_v3_1000.{suffix}"), "chess")) == 1000
    )


@pytest.mark.parametrize(
    ("field", "complaint"),
    [
        ('"scores":[]', "needs 2 scores, not 0"),
        ('"utilities":[1,0,-1]', "needs 2 utilities, not 3"),
        ('"departures":[{"seat":9,"reason":"time","ply":0}]', "has no seat 9"),
    ],
)
def test_a_record_must_fit_its_games_seats(tmp_path, field, complaint):
    line = '{"format":1,"game":"chinese-checkers","players":["a","b"],"moves":[{"move":"j4-k5"}],'
    (path := tmp_path / "a.jsonl").write_text(f"{line}{field}}}")
    assert complaint in gist(path)[0]


def test_a_line_of_tags_that_never_close_is_no_hang(tmp_path):
    (path := tmp_path / "a.pgn").write_text('[a "' * 30_000)
    assert gist(path) == ['1: this tag is not written like [White "Ann"]']


def json_game(tmp_path, **fields):
    fields = {"format": 1, "game": "chess", "players": ["a", "b"], "moves": [], **fields}
    (path := tmp_path / "a.jsonl").write_text(json.dumps(fields))
    return next(read_games(path))


def test_moves_in_json_lines_may_have_any_spelling_and_can_be_written_as_pgn(tmp_path):
    played = json_game(tmp_path, moves=[{"move": "e4"}, {"move": "Nf6"}])
    assert [ply.move for ply in played.record.moves] == ["e2e4", "g8f6"]
    assert "1. e4 Nf6 *" in format_named("pgn").begin_file()(played.record)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"last_turn": {"seat": 2, "seconds": 1}}, "chess has no seat 2 for last_turn"),
        ({"clocks": [{"base": 60}]}, "chess needs 2 clocks, not 1"),
    ],
)
def test_a_field_must_fit_the_seats(tmp_path, fields, cause):
    assert cause in str(json_game(tmp_path, **fields))
