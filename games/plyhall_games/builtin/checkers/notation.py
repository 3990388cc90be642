"""Moves as people write them: `11-15`, `22x15x6`, or a jump by its ends alone, `22x6`."""

import re
from collections.abc import Sequence

from plyhall_games.core.errors import IllegalMove, MalformedMove, quoted
from plyhall_games.core.typography import plain

_MOVE = re.compile(r"[0-9]{1,2}(?:(?:\s*[-x:]\s*|\s+)[0-9]{1,2}){1,9}", re.I)


def squares_of(move: str) -> tuple[str, ...]:
    return tuple(re.findall("[1-9][0-9]?", move))


def moves_named(text: str, legal: Sequence[str]) -> list[str]:
    """The legal moves, one at least, that `text` could mean. Raises `InvalidMove`."""
    text = plain(text.strip())
    if text in legal:
        return [text]
    if not legal:
        raise IllegalMove("the game is over")
    if not _MOVE.fullmatch(text) or len(named := squares_of(text)) < 2:
        raise MalformedMove(f"{quoted(text)} is not a move; write one like 11-15 or 22x15x6")
    exact = [move for move in legal if squares_of(move) == named]
    if fitting := exact or [move for move in legal if _passes_through(squares_of(move), named)]:
        return fitting
    choice = "you must jump:" if "x" in legal[0] else "choose from"
    listed = ", ".join(sorted(legal, key=lambda move: list(map(int, squares_of(move)))))
    raise IllegalMove(f"{quoted(text)} is not a legal move; {choice} {listed}")


def _passes_through(path: Sequence[str], named: Sequence[str]) -> bool:
    between = iter(path[1:-1])
    has_same_ends = (path[0], path[-1]) == (named[0], named[-1])
    return has_same_ends and all(square in between for square in named[1:-1])
