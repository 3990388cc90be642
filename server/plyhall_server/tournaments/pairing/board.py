"""What a format returns when it pairs a round."""

from typing import NamedTuple

from plyhall_server.tournaments.core.events import ByeKind


class Unpairable(Exception):
    """No legal pairing exists. The message says why."""


class Board(NamedTuple):
    """A pairing that has no number yet. The fields are those of `Pairing`."""

    players: tuple[str, ...]
    bye: ByeKind | None = None
    bye_score: float = 0
    tie: int | None = None
    leg: int = 0
