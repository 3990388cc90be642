"""The AI level that a person plays against until they choose one."""

from plyhall_protocol.types import FULL_STRENGTH, GameInfo

DEFAULT_LEVEL = 4


def default_level(game: GameInfo) -> int:
    """The game's default level. At cards it is full strength, as luck lets a beginner win."""
    return FULL_STRENGTH if game.hidden_information else DEFAULT_LEVEL
