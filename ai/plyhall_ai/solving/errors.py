"""Why a game gets no solution."""

from plyhall_games.errors import GameError


class Unsolvable(GameError):
    """No method here suits the game, or it is too large. The message names the cause."""
