"""The errors that say why a game cannot be solved."""

from plyhall_games.core.errors import GameError


class Unsolvable(GameError):
    """No method here suits the game, or it is too large. The message names the cause."""


class TooLarge(Unsolvable):
    """The game's tree is too large or too deep, though a subgame might not be."""
