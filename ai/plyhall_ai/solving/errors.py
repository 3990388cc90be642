"""Why a game gets no solution."""

from plyhall_games.core.errors import GameError


class Unsolvable(GameError):
    """No method here suits the game, or it is too large. The message names the cause."""


class TooLarge(Unsolvable):
    """A part of the game might be small enough."""
