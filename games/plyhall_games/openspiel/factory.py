"""The catalog's entry for OpenSpiel. It imports OpenSpiel only when a game is asked for."""

from importlib.util import find_spec
from typing import Final

from plyhall_games.core.game import AnyGame, Facts
from plyhall_games.core.registry import GameFactory

NAME: Final = "openspiel"


def is_installed() -> bool:
    return find_spec("pyspiel") is not None


def _make(game: str) -> AnyGame:
    if not is_installed():
        raise ValueError(
            "OpenSpiel is not installed; add it with: pip install 'plyhall[openspiel]'"
        )
    from plyhall_games.openspiel.loading import load

    return load(game, FACTORY.facts)


FACTORY: Final = GameFactory(Facts(name=NAME, title="OpenSpiel", options={"game": ""}), _make)
