"""What can be wrong with a game's name, a position or a move. Each message names the cause."""

from typing import Final

FAULT_IN_THE_GAME: Final = "an error in the game"


class GameError(ValueError):
    """The base of every error in input to the rules."""


class UnknownGame(GameError):
    """No game has this name, or it has no such option."""


class FaultyGame(GameError):
    """A user's game raised. The message's prefix identifies this error across a network."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{FAULT_IN_THE_GAME}: {cause}")


class InvalidPosition(GameError):
    """The text is not a position that can arise in this game."""


class InvalidMove(GameError):
    """The text does not name exactly one legal move."""


class MalformedMove(InvalidMove):
    """The text is not written as a move of this game."""


class IllegalMove(InvalidMove):
    """The move is well written, but the rules forbid it here."""


class AmbiguousMove(InvalidMove):
    """The text fits more than one legal move."""


def quoted(text: str, limit: int = 40) -> str:
    """Someone's input, made short and free of control characters, for use in a message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
