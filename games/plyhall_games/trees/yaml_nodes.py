"""Reads YAML, and so JSON, keeping each value's line and the exact spelling of its numbers."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from plyhall_games.core.errors import quoted
from plyhall_games.core.text_files import BadFile
from plyhall_games.trees.tree import MAX_DEPTH, MAX_NODES

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TOO_DEEP = f"it is nested over {MAX_DEPTH:,} levels deep"
_MAX_VALUES = 4 * MAX_NODES
_CHARACTERS_QUOTED = 16
_NO_SPACE_AFTER_COLON = "a colon needs a space after it"

# YAML has other uses for the marks in `[2, ?]` and `[(1, 2)]`, so they pass through it escaped.
_QUESTION_MARK, _COMMA = "\U000f0001", "\U000f0002"
_VECTOR = re.compile(r"\([-+\d\s.,/eE\N{MINUS SIGN}\N{EN DASH}]*\)")
# The fence that comes along when a tree is pasted, and the comments that people put in JSON.
_FENCE_OR_COMMENT = re.compile(r"^(```\w* *|[ \t]*//.*)$", re.MULTILINE)
_TAB_INDENT = re.compile(r"^ *\t[ \t]*[^\s#]", re.MULTILINE)
_SPACE_INDENT = re.compile(r"^ [ \t]*[^\s#]", re.MULTILINE)
_SURROGATE_PAIR = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


class Value(Struct, gc=False):
    """Text, or a list, or a mapping, which is a list with a key for each of its values."""

    line: int
    text: str | None = None
    values: tuple["Value", ...] = ()
    keys: tuple[str, ...] | None = None

    def entries(self) -> list[tuple[str, "Value"]]:
        return list(zip(self.keys or (), self.values, strict=False))


def parse_document(text: str, source: Path) -> Value:
    """Reads one YAML or JSON document. Raises `BadFile`."""
    text = _FENCE_OR_COMMENT.sub("", text)
    _refuse_mixed_indentation(text, source)
    escaped = _escaped(text)
    composer = _Composer(source)
    try:
        for event in yaml.parse(escaped, _LOADER):
            composer.take(event)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, source, escaped.rstrip().split("\n")) from None
    except yaml.reader.ReaderError as error:
        line = escaped.count("\n", 0, escaped.find(chr(error.character))) + 1
        raise BadFile(source, line, "there is a control character here") from None
    except UnicodeEncodeError as error:  # A command line may hold bytes that are not text.
        line = escaped.count("\n", 0, error.start) + 1
        raise BadFile(source, line, "this is not UTF-8 text") from None
    return composer.document()


def _refuse_mixed_indentation(text: str, source: Path) -> None:
    """Refuses tabs mixed with spaces, since a wrong guess at a tab's width gives another tree."""
    tab = _TAB_INDENT.search(text)
    if tab and _SPACE_INDENT.search(text) and not text.lstrip().startswith(("[", "{")):
        line = text.count("\n", 0, tab.start()) + 1
        raise BadFile(source, line, "this line is indented by a tab and others by spaces; use one")


def _escaped(text: str) -> str:
    text = _VECTOR.sub(lambda vector: vector[0].replace(",", _COMMA), text)
    # JSON spells an emoji as two escapes, which YAML refuses.
    text = _SURROGATE_PAIR.sub(
        lambda pair: bytes.fromhex(pair[1] + pair[2]).decode("utf-16be"), text
    )
    return text.replace("?", _QUESTION_MARK).expandtabs(4)


def _unescaped(text: str) -> str:
    return text if text.isascii() else text.replace(_QUESTION_MARK, "?").replace(_COMMA, ",")


def _syntax_error(error: yaml.MarkedYAMLError, source: Path, lines: list[str]) -> BadFile:
    mark = error.problem_mark
    line = min(mark.line + 1, len(lines)) if mark else None
    if "nesting depth" in str(error.problem):  # Some builds of libyaml have the same limit.
        return BadFile(source, line, _TOO_DEEP)
    lacks_space = error.problem == "found unexpected ':'"
    cause = _NO_SPACE_AFTER_COLON if lacks_space else f"this is not YAML or JSON: {error.problem}"
    # A whole tree is often one line, so its number alone does not find the slip.
    if mark and mark.line < len(lines) and (before := lines[mark.line][: mark.column].strip()):
        cause += f" (after {quoted(_unescaped(before[-_CHARACTERS_QUOTED:]))})"
    if error.context_mark and error.context_mark.line + 1 != line:
        cause += f", in what begins on line {error.context_mark.line + 1}"
    return BadFile(source, line, cause)


@dataclass(slots=True)
class _OpenCollection:
    line: int = 1
    anchor: str | None = None
    count_before: int = 0
    values: list[Value] = field(default_factory=list)


class _Composer:
    """Builds values from parser events. PyYAML's composer recurses, and crashes on a deep file."""

    def __init__(self, source: Path) -> None:
        self._source = source
        self._open = [_OpenCollection()]
        self._anchors: dict[str, tuple[Value, int]] = {}
        self._count = 0

    def take(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            self._add(Value(line, _unescaped(event.value)), event.anchor, self._count)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self._open) > MAX_DEPTH:
                raise BadFile(self._source, line, _TOO_DEEP)
            self._open.append(_OpenCollection(line, event.anchor, self._count))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._finish(self._open.pop(), isinstance(event, yaml.MappingEndEvent))
        elif isinstance(event, yaml.AliasEvent):
            self._repeat(event.anchor or "", line)

    def document(self) -> Value:
        documents = [value for value in self._open[0].values if value.text != ""]
        if not documents:
            raise BadFile(self._source, None, "it is empty")
        if len(documents) > 1:
            raise BadFile(self._source, documents[1].line, "a second document begins here")
        return documents[0]

    def _finish(self, collection: _OpenCollection, is_mapping: bool) -> None:
        values, keys = collection.values, None
        if is_mapping:
            for key, value in zip(values[::2], values[1::2], strict=True):
                self._check_entry(key, value)
            keys, values = tuple(key.text or "" for key in values[::2]), values[1::2]
        finished = Value(collection.line, None, tuple(values), keys)
        self._add(finished, collection.anchor, collection.count_before)

    def _check_entry(self, key: Value, value: Value) -> None:
        if key.text is None:
            cause = "only a name can come before a colon, and a list goes in square brackets"
            raise BadFile(self._source, key.line, cause)
        if value.text == "" and ":" in key.text:
            raise BadFile(self._source, key.line, f"{_NO_SPACE_AFTER_COLON}, in {quoted(key.text)}")

    def _repeat(self, anchor: str, line: int) -> None:
        if anchor not in self._anchors:
            raise BadFile(self._source, line, f"the anchor {quoted(anchor)} is not defined above")
        value, size = self._anchors[anchor]
        self._count += size - 1  # Aliases of aliases make a huge tree from a few lines.
        self._add(value, None, self._count)

    def _add(self, value: Value, anchor: str | None, count_before: int) -> None:
        self._count += 1
        if self._count > _MAX_VALUES:
            raise BadFile(self._source, value.line, f"the tree has over {MAX_NODES:,} nodes")
        if anchor:
            self._anchors[anchor] = value, self._count - count_before
        self._open[-1].values.append(value)
