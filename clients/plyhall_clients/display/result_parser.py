"""Parses the result of a tournament's game, as an organiser writes it."""

from collections.abc import Sequence

from plyhall_clients.errors import UserError
from plyhall_protocol.text import name_key

_DRAWS = ("draw", "=", "½-½", "1/2-1/2", "1/2", "½", "0.5-0.5", "0,5-0,5", ".5-.5", "=-=")
_DASHES = str.maketrans("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}:", "----")


def parse_result(words: Sequence[str], players: Sequence[str]) -> tuple[float, ...]:
    """Reads `1-0`, `0-1`, `draw`, or names from first to last, with `=` between any who tie.

    It returns a number for each seat, where higher is better. Those who are not named come last.
    """
    text = "".join(words).lower().translate(_DASHES)
    if not any(name_key(player) == text for player in players):
        if text in _DRAWS:
            return (0,) * len(players)
        if text in ("1-0", "0-1") and len(players) == 2:
            return int(text[0]), int(text[2])
    scores = [0] * len(players)
    for place, word in enumerate(words):
        for name in [word] if word in players else word.split("="):
            scores[seat_named(name, players)] = len(words) - place
    return tuple(scores)


def seat_named(name: str, players: Sequence[str]) -> int:
    keys = list(map(name_key, players))
    if name_key(name) not in keys:
        raise UserError(
            f"{name[:40]!r} is neither a result nor one of {', '.join(players)}; write 1-0, 0-1, "
            "draw or the winner's name, or --absent PLAYER for a forfeit"
        )
    return keys.index(name_key(name))
