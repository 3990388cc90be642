"""Divides a Smart Game Format file into games of any kind, and reads their nodes."""

import codecs
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias

from sgfmill import sgf_grammar

from plyhall_games.core.errors import quoted
from plyhall_games.core.text_files import BadFile, Source, whole_text

Node: TypeAlias = dict[str, list[str]]

MAX_FILE_CHARACTERS = 32_000_000
MAX_TOKENS = 500_000
MAX_NODES = 10_000
_GAME_START = re.compile(r"\(\s*+(?:;|[A-Z]{1,2}\s*\[)")
# A variation begins as a game does, so after a fault only a node with a game's properties will do.
_ROOT_START = re.compile(r"\(\s*+;?\s*+(?:GM|FF|SZ|CA|AP)\[", re.IGNORECASE)
_TOKEN = re.compile(r"\[(?:[^\\\]]++|\\.)*+\]|(?P<name>[A-Za-z]+)|[;()]|\s+", re.DOTALL)
_PROPERTY = re.compile(r"\s*+[A-Za-z]")
_MOVE = re.compile(r";\s*+[BW]\s*+\[\w{2,10}\]")
_UNCLOSED = "the game has no closing )"
_CHARSET = re.compile(rb"CA\s*\[\s*(?:x-)?([\w-]{3,20})\s*\]", re.IGNORECASE)
# Files that name one of these standards are written in Windows' extension of it.
_EXTENSIONS = {
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "gb2312": "gb18030",
    "gbk": "gb18030",
}
# In East Asian encodings a character's second byte may be that of a backslash, which would hide
# the next property or move, or that of a bracket, which would end a value early.
_SPLIT_CHARACTER = re.compile(rb"[\x81-\xfe](?:\\\]\s*+;?\s*+[A-Z]{1,2}\[|\][\]\x81-\xfe])")


class MainLine(NamedTuple):
    """A game without its variations."""

    nodes: list[Node]
    lines: list[int]
    """The line of the file on which each node begins."""


@dataclass
class _Scan:
    end: int
    last_line: int
    tokens: list[str] = field(default_factory=list)
    node_lines: list[int] = field(default_factory=list)
    fault: str | None = None


def main_lines(path: Source) -> Iterator[tuple[int, MainLine | BadFile]]:
    """Each game with its first line. A bad one is given as its error."""
    text = whole_text(path, MAX_FILE_CHARACTERS, partial(_declared_encoding, path))
    line, counted_to, start = 1, 0, _GAME_START.search(text)
    lacks_bracket = False
    while start:
        line, counted_to = line + text.count("\n", counted_to, start.start()), start.start()
        next_root = _ROOT_START.search(text, start.end()) if lacks_bracket else None
        scan = _scan_game(text, start.start(), next_root.start() if next_root else len(text), line)
        if scan.fault == _UNCLOSED and not lacks_bracket:
            lacks_bracket = True  # The later games were taken for this one's variations.
            continue
        start = (_ROOT_START if scan.fault else _GAME_START).search(text, scan.end)
        if not scan.fault and _MOVE.search(text, scan.end, start.start() if start else len(text)):
            scan.fault = "moves follow the ) that ends the game; remove that bracket"
            start = _ROOT_START.search(text, scan.end)
        if scan.fault:
            place = line if scan.fault == _UNCLOSED else scan.last_line
            yield line, BadFile(path, place, scan.fault)
            continue
        try:
            yield line, _main_line(scan)
        except ValueError as error:
            yield line, BadFile(path, line, str(error))


def _declared_encoding(path: Source, head: bytes) -> str | None:
    """The `CA` property, if it names an encoding that extends ASCII. Raises `BadFile`."""
    with contextlib.suppress(LookupError, UnicodeError):
        name = codecs.lookup(found[1].decode()).name if (found := _CHARSET.search(head)) else None
        if name and name != "utf-8" and b"(;[]".decode(name, "replace") == "(;[]":
            return _EXTENSIONS.get(name, name)
    if split := _SPLIT_CHARACTER.search(head):
        line = head.count(b"\n", 0, split.start()) + 1
        remedy = "add CA[Shift_JIS], CA[GBK] or CA[Big5] after the first (;"
        raise BadFile(path, line, f"it is not in UTF-8 and names no encoding; {remedy}")
    return None


def _scan_game(text: str, start: int, stop: int, line: int) -> _Scan:
    """Finds a game's end and its nodes' lines, and mends lower-case names and missing semicolons.

    sgfmill reports no lines, and takes a name that is all in lower case for an empty one.
    """
    scan, depth = _Scan(start, line), 0
    while (token := _TOKEN.match(text, scan.end, stop)) and len(scan.tokens) < MAX_TOKENS:
        word = token[0]
        scan.end, scan.last_line = token.end(), scan.last_line + word.count("\n")
        scan.tokens.append(word.upper() if token["name"] and word.islower() else word)
        if word == "(" and _PROPERTY.match(text, scan.end):
            scan.tokens.append(";")
        if scan.tokens[-1] == ";":
            scan.node_lines.append(scan.last_line)
        depth += (word == "(") - (word == ")")
        if not depth:
            return scan
    rest = text[scan.end : min(scan.end + 200, stop)].partition("\n")[0]
    if token:
        scan.fault = f"the game is over {MAX_TOKENS:,} names, values and marks"
    elif rest[:1] in ("", "["):
        scan.fault, scan.end = "the game has no closing ]" if rest else _UNCLOSED, stop
    else:
        scan.fault = f"cannot read {quoted(rest)} as SGF"
    return scan


def _main_line(scan: _Scan) -> MainLine:
    tree = sgf_grammar.parse_sgf_game("".join(scan.tokens).encode())
    properties = list(sgf_grammar.main_sequence_iter(tree))
    if len(properties) > MAX_NODES:
        raise ValueError(f"the main line is over {MAX_NODES:,} nodes")
    nodes = [
        {
            name: [sgf_grammar.simpletext_value(value).decode().strip() for value in values]
            for name, values in node.items()
        }
        for node in properties
    ]
    return MainLine(nodes, scan.node_lines[: len(nodes)])  # The main line is written first.
