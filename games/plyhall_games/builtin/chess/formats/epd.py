"""EPD: four fields of FEN and then operations. Files that hold whole FENs are read as well."""

import re

from plyhall_games.builtin.chess.fen import without_stale_rights
from plyhall_games.builtin.chess.formats.variant import needs_chess960
from plyhall_games.core.typography import plain

GAME = "chess"
SUFFIX = ".epd"

_POSITION = re.compile(r"((?:[^\s;]++\s++){3}[^\s;]++)((?:\s++\d++(?![^\s;])){0,2})(.*)")
_RANKS = re.compile(r"(?:/[1-8PNBRQKpnbrqk]+){3}")
# The second form is for a string that ends in a backslash, which its writer did not escape.
_WORD_OR_END = re.compile(r'"((?:[^"\\]|\\.){0,1000})"(?![^\s;,])|["“]([^"“”]*+)["”]|([^\s;,]+)|;')
_ESCAPE = re.compile(r'\\([\\"])')
# These begin an operation even where the semicolon before them is missing.
_OPCODES = {"acd", "acn", "acs", "am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pm", "pv"}
_DETACHED_PROMOTION = re.compile(r"(?<=[a-h][18]) ?= ?(?=[NBRQ]\b)")
_NOT_A_MOVE = re.compile(r"(?<!\S)(?:\d+\.+|(?:[+#!?]+|e\.?p\.?|or)(?!\S))")


def could_be_position(line: str) -> bool:
    return bool(_RANKS.search(line))


def split(line: str, *, chess960: bool = False) -> tuple[str, dict[str, list[str]]]:
    """The line's FEN, still to be checked, and each operation's operands. Raises `GameError`."""
    match = _POSITION.fullmatch(line)
    if match is None:
        return line, {}
    fields, counters, rest = match.groups()
    operations = _operations(rest)
    for opcode in operations.keys() & {"bm", "am"}:
        moves = _DETACHED_PROMOTION.sub("=", plain(" ".join(operations[opcode])))
        operations[opcode] = _NOT_A_MOVE.sub("", moves).split()
    if not counters:
        counters = " ".join(
            ["", *(operations.get("hmvc") or "0"), *(operations.get("fmvn") or "1")]
        )
    fen = fields + counters
    # The rights of a Chess960 start are not stale: it is the game that was named wrongly.
    is_misnamed = not chess960 and needs_chess960(fen)
    return fen if is_misnamed else without_stale_rights(fen, chess960=chess960), operations


def _operations(text: str) -> dict[str, list[str]]:
    operations: dict[str, list[str]] = {}
    operands: list[str] | None = None
    for token in _WORD_OR_END.finditer(text):
        word = token[token.lastindex or 0]
        if token[0] == ";":
            operands = None
        elif operands is None or (operands and token[3] in _OPCODES):
            operands = operations.setdefault(word.lower(), [])
        else:
            operands.append(_ESCAPE.sub(r"\1", word) if token[1] else word)
    return operations
