"""Finds the encoding of an SGF file that is not in Unicode."""

import codecs
import contextlib
import re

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
# The second byte of a character, read as a backslash, would hide the next property or move.
_HIDDEN_END = re.compile(rb"[\x81-\xfe]\\\]\s*;?\s*[A-Z]{1,2}\[")


def encoding_of(path: Source, head: bytes) -> str | None:
    """The one that `CA` names, or else Shift_JIS if the text is Japanese. Raises `BadFile`."""
    if declared := _declared(head):
        return declared
    if _JAPANESE.search(head):
        with contextlib.suppress(UnicodeError):
            codecs.getincrementaldecoder("cp932")().decode(head)
            return "cp932"
    if hidden := _HIDDEN_END.search(head):
        line = head.count(b"\n", 0, hidden.start()) + 1
        remedy = "add CA[Shift_JIS], CA[GBK] or CA[Big5] after the first (;"
        raise BadFile(path, line, f"it is not in UTF-8 and names no encoding; {remedy}")
    return None


def _declared(head: bytes) -> str | None:
    """The `CA` property, if it names an encoding that extends ASCII."""
    with contextlib.suppress(LookupError, UnicodeError):
        name = (
            codecs.lookup(match[1].decode()).name if (match := _CHARSET.search(head)) else "utf-8"
        )
        if b"(;[]".decode(name, "replace") == "(;[]":
            return None if name == "utf-8" else _EXTENSIONS.get(name, name)
    return None
