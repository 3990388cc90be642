"""Reads text as people really save it: any line ending, a BOM or none, UTF-8, UTF-16 or Latin-1."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

from plyhall_games.core.errors import GameError

MAX_LINE_LENGTH = 4_000_000
_PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf")
_PADDING = "\ufeff\0\x1a"  # BOMs inside joined files, and what old tools end a file with.


class BadFile(GameError):
    """Says where, as `file:line: cause`."""

    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")


def _as_windows_latin(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("plyhall_latin", _as_windows_latin)


def numbered_lines(
    path: Path, longest: int = MAX_LINE_LENGTH, encoding: str = "utf-8"
) -> Iterator[tuple[int, str]]:
    """Streams a file's lines, without their endings. Raises `BadFile`."""
    try:
        with path.open("rb") as raw:
            head = raw.peek(8)
            if head.startswith(_PACKED):
                raise BadFile(path, None, "it is compressed; unpack it first")
            wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            encoding, errors = ("utf-16", "replace") if wide else (encoding, "plyhall_latin")
            text = io.TextIOWrapper(raw, encoding, errors)
            for number, line in enumerate(iter(lambda: text.readline(longest), ""), 1):
                if len(line) == longest:
                    raise BadFile(path, number, f"the line is over {longest} characters")
                line = line.rstrip("\n").strip(_PADDING).replace("\N{NO-BREAK SPACE}", " ")
                if "\0" in line:
                    raise BadFile(path, number, "this is not a text file")
                yield number, line
    except OSError as error:
        raise BadFile(path, None, f"cannot read it: {error.strerror}") from None


def content_lines(path: Path) -> Iterator[tuple[int, str]]:
    """As `numbered_lines`, but trimmed, and without blank lines and `#` comments."""
    for number, line in numbered_lines(path):
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line


def whole_text(path: Path, longest: int, encoding: str = "utf-8") -> str:
    """A file of at most `longest` characters, however they fall into lines. Raises `BadFile`."""
    lines, length = [], 0
    for number, line in numbered_lines(path, longest, encoding):
        lines.append(line)
        length += len(line) + 1
        if length > longest:
            raise BadFile(path, number, f"the file is over {longest:,} characters")
    return "\n".join(lines)
