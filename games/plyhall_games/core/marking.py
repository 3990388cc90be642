"""Games that end with the players marking the board until they agree, as on dead stones in Go."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from plyhall_games.core.game import AnyGame


class Marking:
    """A mix-in for such a game. A mark is an ordinary action, after which its maker moves again.

    The AI's line in a state that `awaits_proposal` begins with all the marks that it would make.
    """

    predates_marks = False
    """Whether bots were written for the game, with these options, before it had marks."""

    @abstractmethod
    def is_mark(self, move: str) -> bool: ...

    @abstractmethod
    def awaits_proposal(self, state: Any) -> bool:
        """Whether the mover may mark, and nobody has yet."""


def without_marks(game: AnyGame, actions: Sequence[Any]) -> Sequence[Any]:
    """What a random player chooses from. Random marks would be false claims, not weak moves."""
    if isinstance(game, Marking):
        return [action for action in actions if not game.is_mark(action)]
    return actions
