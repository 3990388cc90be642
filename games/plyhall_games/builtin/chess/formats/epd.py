"""EPD: four fields of FEN and then operations. Files that hold whole FENs are read as well."""

import re

GAME = "chess"
SUFFIX = ".epd"

_POSITION = re.compile(r"((?:[^\s;]+\s+){3}[^\s;]+)((?:\s+\d+(?![^\s;])){0,2})(.*)")
_WORD_OR_END = re.compile(r'"([^"]*)"|([^\s;,]+)|;')


def split(line: str) -> tuple[str, dict[str, list[str]]]:
    """The line's FEN, still to be checked, and each operation's operands."""
    match = _POSITION.fullmatch(line)
    if match is None:
        return line, {}
    fields, counters, rest = match.groups()
    operations: dict[str, list[str]] = {}
    operands: list[str] | None = None
    for token in _WORD_OR_END.finditer(rest):
        word = token[2] or token[1]
        if word is None:
            operands = None
        elif operands is None:
            operands = operations.setdefault(word.lower(), [])
        else:
            operands.append(word)
    if not counters:
        counters = " ".join(
            ["", *(operations.get("hmvc") or "0"), *(operations.get("fmvn") or "1")]
        )
    return fields + counters, operations
