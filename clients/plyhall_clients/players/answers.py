"""A bot's answer to a turn, which is the same whether it is Python or any other language."""

import math
from typing import Any

import msgspec

from plyhall_clients.players.player import PlayerError, PlayResult
from plyhall_protocol.text import printable
from plyhall_protocol.types import MAX_LINE_MOVE_LENGTH, MAX_LINE_PLIES, Evaluation

_MAX_SCORE = 10**6
_MAX_DEPTH = 999


class _Answer(msgspec.Struct):
    move: str | int | None = None
    score: float | None = None
    depth: int | None = None
    line: list[str | int] | None = None
    resign: bool = False


def read_answer_line(text: str) -> PlayResult:
    """Reads a JSON object, a JSON string or a bare move. Raises `PlayerError`."""
    if not text.startswith(("{", '"')):
        return PlayResult(text)
    try:
        value = msgspec.json.decode(text)
    except (ValueError, RecursionError):
        raise PlayerError("illegal move", f"its answer {text[:100]!r} is not JSON") from None
    return PlayResult(value) if isinstance(value, str) else read_answer(value)


def read_answer(fields: Any) -> PlayResult:
    """Raises `PlayerError`. A score or a line that is too large is cut, as it decides no game."""
    try:
        answer = msgspec.convert(fields, _Answer)
    except msgspec.ValidationError as error:
        raise PlayerError("illegal move", f"its answer is not valid: {error}") from None
    if answer.move is None and not answer.resign:
        raise PlayerError("illegal move", 'its answer has no "move"')
    evaluation = None
    if answer.score is not None and not math.isnan(answer.score):
        score = round(max(-_MAX_SCORE, min(answer.score, _MAX_SCORE)))
        evaluation = Evaluation(score, max(0, min(answer.depth or 0, _MAX_DEPTH)))
    moves = (answer.line or [])[:MAX_LINE_PLIES]
    line = tuple(printable(str(move)[:MAX_LINE_MOVE_LENGTH]) for move in moves)
    return PlayResult(str(answer.move), evaluation, answer.resign, line)
