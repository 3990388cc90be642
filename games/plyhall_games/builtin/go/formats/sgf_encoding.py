"""Finds the encoding of an SGF file that is not in Unicode."""

import codecs
import contextlib
import re
from collections.abc import Iterator

from plyhall_games.core.text_files import BadFile, Source

_CHARSET = re.compile(rb"CA\s*\[\s*(?:x-)?([\w-]{3,20})\s*\]", re.IGNORECASE)
# Files that name one of these standards are written in Windows' extension of it.
_EXTENSIONS = {
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "gb2312": "gb18030",
    "gbk": "gb18030",
}
# Kana and common kanji begin with bytes that Chinese and Korean standards leave unused.
_JAPANESE = re.compile(rb"[\x81-\x9f][\x80-\xfc][\x81-\x9f]|[\x81-\x9f][@-~][\x81-\x9f][\x80-\xfc]")
_TWO_BYTES = re.compile(rb"[\x81-\xfe][@-\xfe]")
_EAST_ASIAN_WORD = re.compile(rb"[\x81-\xfe]{3}|(?:[\x81-\xfe][@-\xfe]){3}")
# Each standard's block of everyday characters, and its punctuation. The blocks overlap, so the
# narrowest comes first. A general detector needs more text than two names.
_EVERYDAY = {
    "cp949": re.compile(rb"[\xa1\xa3\xb0-\xc8][\xa1-\xfe]"),
    "gb18030": re.compile(rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]"),
    "euc_jp": re.compile(rb"[\xa1\xa3-\xa5\xb0-\xcf][\xa1-\xfe]"),
    "cp950": re.compile(rb"[\xa1\xa4-\xc6][@-~\xa1-\xfe]"),
}
_MIN_EVERYDAY_SHARE = 0.7
_MIN_SHARE_NOT_UTF_8 = 0.2
# The second byte of a character, read as a backslash, would hide the next property or move.
_HIDDEN_END = re.compile(rb"[\x81-\xfe]\\\]\s*;?\s*[A-Z]{1,2}\[")


def encoding_of(path: Source, head: bytes) -> str | None:
    """The one that `CA` names, or else the East Asian one that fits, if any. Raises `BadFile`."""
    if declared := _declared(head):
        return declared
    for name in _likely_encodings(head):
        with contextlib.suppress(UnicodeError):
            codecs.getincrementaldecoder(name)().decode(head)
            return name
    if hidden := _HIDDEN_END.search(head):
        line = head.count(b"\n", 0, hidden.start()) + 1
        remedy = "add CA[Shift_JIS], CA[GBK] or CA[Big5] after the first (;"
        raise BadFile(path, line, f"it is not in UTF-8 and names no encoding; {remedy}")
    return None


def _likely_encodings(head: bytes) -> Iterator[str]:
    """The likeliest first. There is none for UTF-8 with a few bad bytes, or for Latin accents."""
    high_bytes = sum(byte > 0x7F for byte in head)
    if head.decode(errors="replace").count("\ufffd") < high_bytes * _MIN_SHARE_NOT_UTF_8:
        return
    if _JAPANESE.search(head):
        yield "cp932"
    if _EAST_ASIAN_WORD.search(head):
        characters = _TWO_BYTES.findall(head)
        counts = {
            name: sum(1 for each in characters if block.match(each))
            for name, block in _EVERYDAY.items()
        }
        enough = (name for name in counts if counts[name] >= _MIN_EVERYDAY_SHARE * len(characters))
        yield from sorted(enough, key=lambda name: (not _has_rank(head, name), -counts[name]))


def _has_rank(head: bytes, encoding: str) -> bool:
    """Whether it has the word dan, which most records do, and which is rare in a wrong reading."""
    return ("단" if encoding == "cp949" else "段").encode(encoding) in head


def _declared(head: bytes) -> str | None:
    """The `CA` property, if it names an encoding that extends ASCII."""
    with contextlib.suppress(LookupError, UnicodeError):
        name = (
            codecs.lookup(match[1].decode()).name if (match := _CHARSET.search(head)) else "utf-8"
        )
        if b"(;[]".decode(name, "replace") == "(;[]":
            return None if name == "utf-8" else _EXTENSIONS.get(name, name)
    return None
