"""Finds a game by its spec, among the built-in games and then among users' own.

A spec is never a path, so nothing that a client sends can make a server run a file.
"""

import logging
from typing import cast

from plyhall_games.builtin.discovery import import_all_games, import_game
from plyhall_games.core.errors import GameError, UnknownGame, quoted
from plyhall_games.core.game import AnyGame, Facts
from plyhall_games.core.registry import FACTORIES, shared_instance
from plyhall_games.core.spec import HasEquivalentSpecs, name_in, normalise
from plyhall_games.openspiel import factory as openspiel
from plyhall_games.plugins.discovery import CONTENT_HASHES, LOADERS, find_plugins, load_plugin
from plyhall_games.plugins.discovery import register_file as register_file

logger = logging.getLogger(__name__)


def load_game(spec: str) -> AnyGame:
    """The rules of a game, such as `chess`. Raises `UnknownGame`."""
    return shared_instance(canonical_spec(spec))


def canonical_spec(spec: str) -> str:
    """The one spelling of a spec: options sorted, and left out where they have their default."""
    name = name_in(spec).lower()
    if not is_known(name):
        raise UnknownGame(f"no game is named {quoted(name_in(spec))}; {_remedy(name)}")
    if name not in FACTORIES:
        load_plugin(name)
    facts, make = FACTORIES[name]
    spec = normalise(spec, facts)
    if isinstance(make, type) and issubclass(make, HasEquivalentSpecs):
        return cast(HasEquivalentSpecs, shared_instance(spec)).spec
    return spec


def is_known(name: str) -> bool:
    if name == openspiel.NAME:
        FACTORIES.setdefault(name, openspiel.FACTORY)
    if name not in FACTORIES:
        import_game(name)
    if name not in FACTORIES and name not in LOADERS:
        find_plugins()
    return name in FACTORIES or name in LOADERS


def known_games() -> list[Facts]:
    """Every game's facts, the most prominent first. One that fails to load is only logged.

    OpenSpiel is left out, as it is no one game.
    """
    import_all_games()
    find_plugins()
    for name in [name for name in LOADERS if name not in FACTORIES]:
        try:
            load_plugin(name)
        except GameError as error:
            logger.warning("leaving out the game %s: %s", name, error)
    facts = [factory.facts for name, factory in FACTORIES.items() if name != openspiel.NAME]
    return sorted(facts, key=lambda each: (-each.prominence, each.name))


def content_hash(name: str) -> str:
    """The hash of the file that a game came from, or nothing for an installed game."""
    find_plugins()
    return CONTENT_HASHES.get(name, "")


def _remedy(name: str) -> str:
    if "@" in name:
        return "it was played from a file, and needs that very version of it"
    names = {*FACTORIES, *LOADERS} - {openspiel.NAME}
    return f"try {', '.join(sorted(each for each in names if '@' not in each))}"
