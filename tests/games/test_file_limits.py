"""A small compressed file that unpacks to more than a reader's limit is refused."""

import gzip

import pytest

from plyhall_games.core.text_files import BadFile, numbered_lines, whole_text
from plyhall_games.matrices.loading import read_matrix
from plyhall_games.record_formats import read_games
from tests.support.record_files import gist

MEGABYTE = 10**6


def first_game(path):
    if isinstance(found := next(read_games(path)), BadFile):
        raise found


@pytest.mark.parametrize(
    ("suffix", "read", "start", "repeated", "cause"),
    [
        ("csv", read_matrix, "", "\n", "the file is over 10,000,000 characters"),
        ("sgf", first_game, "(;GM[6]", "\n", "the file is over 32,000,000 characters"),
        ("pgn", first_game, "{", "a", "the line is over 4,000,000 characters"),
        ("mat", first_game, " Game 1\n", " 4)\n", "the game is over 10,000 lines"),
        ("mat", first_game, " Game 1\n", " Game 2\n", "must name the players"),
        ("phh", first_game, "a = [", "\n", "the hand is over 100,000 characters"),
    ],
    ids=range(6),
)
def test_ten_gigabytes_are_not_read(tmp_path, suffix, read, start, repeated, cause):
    block = gzip.compress(repeated.encode() * (MEGABYTE // len(repeated)))
    (path := tmp_path / f"a.{suffix}.gz").write_bytes(gzip.compress(start.encode()) + block * 10**4)
    with pytest.raises(BadFile, match=cause):
        read(path)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.sgf", "(;GM[6]" + ";" * 10_000 + ")", "1: the main line is over 10,000 nodes"),
        ("a.phh", "a = 1\n" + "b." * 40_000 + "c = 1", "1: the hand has over 2,000 dots"),
    ],
    ids=range(2),
)
def test_a_game_past_a_limit_is_reported(tmp_path, name, text, cause):
    (path := tmp_path / name).write_text(text)
    assert gist(path) == [cause]


def test_text_may_be_as_long_as_its_limit(tmp_path):
    (path := tmp_path / "a").write_text("abc\n")
    assert list(numbered_lines(path, 3)) == [(1, "abc")]
    assert whole_text(path, 4) == "abc"


def test_a_whole_file_is_cleaned_as_its_lines_are(tmp_path):
    (path := tmp_path / "a").write_bytes("a\N{NO-BREAK SPACE}b\0\r\n\ufeffc\n\x1a".encode())
    assert (
        whole_text(path, 99).split("\n")
        == [line for _, line in numbered_lines(path) if line]
        == ["a b", "c"]
    )
    path.write_bytes(b"a\nb\0c")
    with pytest.raises(BadFile, match=":2: this is not a text file"):
        whole_text(path, 99)
