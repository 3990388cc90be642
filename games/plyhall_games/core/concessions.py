"""Games that were released before they had concessions, which their bots would not understand."""

from plyhall_games.core.game import AnyGame


class GainedConcessions:
    """A mix-in for such a game. It is no fact, because a user's game never needs it."""

    predates_concessions = False
    """Whether bots were written for the game, with these options, before it had concessions."""


def predates_concessions(game: AnyGame) -> bool:
    """Whether programs are sent no concession, and may still agree a draw."""
    return isinstance(game, GainedConcessions) and game.predates_concessions
