"""Streams the lines of a text file, whatever its encoding, line endings and compression."""

import codecs
import contextlib
import io
import math
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path, PurePath
from typing import Any, TypeAlias, TypeVar

from plyhall_games.core.errors import GameError

Source: TypeAlias = Path | zipfile.Path
"""A file on disk, or a member of a zip archive."""
EncodingHint: TypeAlias = Callable[[bytes], str | None]
"""Finds the encoding that a file declares in its first bytes. It is used unless that is Unicode."""
_Item = TypeVar("_Item")

MAX_LINE_LENGTH = 4_000_000
_SAMPLE_BYTES = 2**16
_COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
_ZIP, _SEVEN_ZIP = b"PK\x03\x04", b"7z\xbc\xaf"
_PARALLEL_ZSTD = b"\x50\x2a\x4d\x18"  # Lichess's files begin so, and xopen does not know it.
# The longest start of a sample that ends between two characters, in both UTF-8 and UTF-16.
_WHOLE_CHARACTERS = re.compile(rb"(?:..)+(?<![\x80-\xff])", re.DOTALL)
_PADDING = "\ufeff\0\x1a"  # BOMs inside joined files, and what old tools end a file with.
_PADDING_AROUND_LINES = re.compile(f"(?m)^[{_PADDING}]+|(?<![{_PADDING}])[{_PADDING}]++$")


class BadFile(GameError):
    """An error in a file, written as `file:line: cause`."""

    def __init__(self, path: Source, line: int | None, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")


def content_suffix(path: Source) -> str:
    """The suffix in lower case, without that of any compression: `.pgn` for `games.pgn.zst`."""
    name = PurePath(path.name.lower())
    return PurePath(name.stem).suffix if name.suffix in _COMPRESSION_SUFFIXES else name.suffix


def members(path: Path, suffixes: Collection[str]) -> Iterator[Source]:
    """A zip archive's files with these suffixes, or all if none has one; or else `path` itself."""
    with _reporting_errors(path):
        archive = zipfile.ZipFile(path) if _is_zip(path) else None
    if archive is None:
        yield path
        return
    with archive:
        entries = (zipfile.Path(archive, name) for name in archive.namelist())
        found = [each for each in entries if each.is_file() and not each.name.startswith(".")]
        yield from [each for each in found if content_suffix(each) in suffixes] or found


def numbered_lines(path: Source, max_length: int = MAX_LINE_LENGTH) -> Iterator[tuple[int, str]]:
    """Streams a file's lines, without their endings. Raises `BadFile`."""
    with _reporting_errors(path), _decompressed(path) as data, _decoded(data) as text:
        for number, line in enumerate(iter(lambda: text.readline(max_length + 1), ""), 1):
            if len(line := line.rstrip("\n")) > max_length:
                raise BadFile(path, number, f"the line is over {max_length:,} characters")
            yield number, _checked(path, number, line.strip(_PADDING))


def content_lines(path: Source) -> Iterator[tuple[int, str]]:
    """As `numbered_lines`, but trimmed, and without blank lines and `#` comments."""
    for number, line in numbered_lines(path):
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line


def whole_text(path: Source, max_length: int, hint: EncodingHint | None = None) -> str:
    """A file of at most `max_length` characters, however they fall into lines. Raises `BadFile`."""
    with _reporting_errors(path), _decompressed(path) as data, _decoded(data, hint) as text:
        whole = text.read(max_length + 1)
    if len(whole) > max_length:
        raise BadFile(path, None, f"the file is over {max_length:,} characters")
    if any(mark in whole for mark in _PADDING):
        whole = _PADDING_AROUND_LINES.sub("", whole)
    return _checked(path, 1, whole.removesuffix("\n"))


def require_any(path: Source, what: str, items: Iterator[_Item]) -> Iterator[_Item]:
    """Passes on the items that were read from a file, and raises `BadFile` if there are none."""
    if (first := next(items, None)) is None:
        raise BadFile(path, None, f"it holds no {what}")
    yield first
    yield from items


def _checked(path: Source, first_line: int, text: str) -> str:
    if "\0" in text:
        line = first_line + text.count("\n", 0, text.index("\0"))
        raise BadFile(path, line, "this is not a text file, or is UTF-16 without a BOM")
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _is_zip(path: Path) -> bool:
    """Unlike `zipfile.is_zipfile`, it knows an archive that is cut short, and reads no pipe."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == _ZIP


@contextlib.contextmanager
def _decompressed(path: Source) -> Iterator[io.BufferedReader]:
    from xopen import xopen  # Imported late, as most commands read no file.

    with path.open("rb") as named:
        file: Any = named
        if isinstance(path, Path):
            # Without a name, xopen goes by content. A browser may unpack a .gz and keep its name.
            file = io.BufferedReader(io.FileIO(named.fileno(), closefd=False), _SAMPLE_BYTES)
        magic = file.peek(4)[:4]
        if magic in (_ZIP, _SEVEN_ZIP):
            raise BadFile(path, None, "it is compressed; unpack it first")
        data: Any = xopen(file, "rb", threads=0, format="zst" if magic == _PARALLEL_ZSTD else None)
        is_plain = data is file and isinstance(path, Path)
        yield data if is_plain else io.BufferedReader(data, _SAMPLE_BYTES)


def _decoded(data: io.BufferedReader, hint: EncodingHint | None = None) -> io.TextIOWrapper:
    """The text of a stream. Bytes that do not fit its encoding are read as Windows-1252.

    That is decided byte by byte, because collections join UTF-8 games to Latin-1 ones.
    """
    from charset_normalizer import from_bytes

    head = data.peek()
    sample = whole[0] if (whole := _WHOLE_CHARACTERS.match(head)) else head
    unicode = from_bytes(sample, cp_isolation=["utf_8", "utf_16"], threshold=math.inf).best()
    encoding = unicode.encoding if unicode is not None else (hint and hint(head)) or "utf_8"
    return io.TextIOWrapper(data, encoding, "replace" if encoding == "utf_16" else "plyhall_cp1252")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("plyhall_cp1252", _as_cp1252)


@contextlib.contextmanager
def _reporting_errors(path: Source) -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception as error:  # Each decompressor has its own class of error.
        if isinstance(error, OSError) and error.strerror:
            raise BadFile(path, None, f"cannot read it: {error.strerror}") from None
        cause = f"cannot unpack it ({error}); if it is cut short or damaged, download it again"
        raise BadFile(path, None, cause) from None
