"""Records, books and positions are read, streaming, from compressed files and zip archives."""

import os
import threading
import tracemalloc
import zipfile

import pytest
from xopen import xopen

from plyhall_games.core.text_files import BadFile, numbered_lines
from plyhall_games.position_files import read_book, read_problems
from plyhall_games.record_formats import read_games
from tests.support.record_files import MAT, PDN, PGN, SGF, gist

KINDS = ["gz", "bz2", "xz", "zst", "zip"]
EPD = "4k3/8/8/8/8/8/8/4K2R w K - bm O-O;\n"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def packed(path, data):
    if path.suffix == ".zip":
        return zipped(path, {path.stem: data})
    with xopen(path, "wb", threads=0) as file:
        file.write(data)
    return path


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
def test_a_compressed_file_reads_as_the_plain_one(tmp_path, kind, encoding):
    for name, text in {"a.pgn": PGN, "a.pdn": PDN, "a.sgf": SGF, "a.mat": MAT, "a": PDN}.items():
        (plain := tmp_path / name).write_text(text, "utf-8")
        assert gist(packed(tmp_path / f"{name}.{kind}", text.encode(encoding))) == gist(plain)


@pytest.mark.parametrize("kind", KINDS)
def test_books_and_positions_may_be_compressed(tmp_path, kind):
    suite = packed(tmp_path / f"a.epd.{kind}", EPD.encode())
    assert [problem.best for problem in read_problems(suite, "chess")] == [["e1g1"]]
    assert len(read_book(suite, "chess")) == 1
    games = packed(tmp_path / f"a.pgn.{kind}", b"e4 e5 *")
    assert read_book(games, "chess") == [(None, ("e2e4", "e7e5"))]
    ballots = packed(tmp_path / f"a.csv.{kind}", b"moves\n11-15 23-19\n")
    assert read_book(ballots, "checkers") == [(None, ("11-15", "23-19"))]


def test_each_member_of_a_zip_has_its_own_format_encoding_and_lines(tmp_path):
    files = {
        "README.txt": "1. Unpack this.",
        "__MACOSX/._a.pgn": b"\0\5\26\7",
        "week/": "",
        "week/a.PGN": '[White "Zoë"] e4 *'.encode("utf-16"),
        "empty.pgn": "",
        "b.sgf": "(;CA[GB2312]PB[吴清源];B[pd])".encode("gb2312"),
        "c.pgn": "\ne5 *",
    }
    chess, go, fault = read_games(zipped(tmp_path / "twic.zip", files))
    assert (chess.record.players[0], go.record.players[0]) == ("Zoë", "吴清源")
    assert "twic.zip/c.pgn:2: move 1" in str(fault)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_cut", [True, False])
def test_a_damaged_archive_is_refused(tmp_path, kind, is_cut):
    path = packed(tmp_path / f"a.pgn.{kind}", PGN.encode())
    data = path.read_bytes()
    path.write_bytes(data[:-30] if is_cut else data[:40] + b"\xff" * 40 + data[80:])
    with pytest.raises(BadFile, match="cannot unpack it"):
        list(read_games(path))


def test_content_decides_the_compression_and_not_the_name(tmp_path):
    (plain := tmp_path / "plain.pgn.gz").write_text(PGN, "utf-8")
    # As pzstd writes it: each frame follows a skippable one that holds its size.
    frame = packed(tmp_path / "a.zst", PGN.encode()).read_bytes()
    skippable = b"\x50\x2a\x4d\x18\4\0\0\0" + len(frame).to_bytes(4, "little")
    (parallel := tmp_path / "lichess.pgn").write_bytes((skippable + frame) * 2)
    assert gist(parallel) == gist(plain) * 2


def test_the_first_game_of_a_huge_file_comes_at_once_and_in_little_memory(tmp_path):
    path = packed(tmp_path / "huge.pgn.zst", b"1. e4 e5 1-0\n" * 1_000_000)
    next(read_games(path))  # Imports the reader.
    path.write_bytes(path.read_bytes() * 400)  # 5 GB of text.
    tracemalloc.start()
    try:
        assert next(read_games(path)).record.scores == [1, 0]
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_compressed_pipe_is_read_once(tmp_path):
    data = packed(tmp_path / "a.gz", PGN.encode()).read_bytes()
    os.mkfifo(pipe := tmp_path / "pipe.pgn")
    threading.Thread(target=pipe.write_bytes, args=[data], daemon=True).start()
    assert gist(pipe) == gist(tmp_path / "a.gz")


@pytest.mark.parametrize("padding", [0, 65_530, 65_531, 200_000])
def test_utf_8_and_latin_1_may_be_joined_anywhere(tmp_path, padding):
    (path := tmp_path / "a").write_bytes(b"\n" * padding + "Renée\n".encode() + b"Ren\xe9e \x80")
    assert [line for _, line in numbered_lines(path) if line] == ["Renée", "Renée €"]
