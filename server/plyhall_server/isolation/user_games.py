"""Loads users' games in rules processes, and registers stand-ins under their names."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from plyhall_games.builtin.discovery import import_all_games
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import AnyGame
from plyhall_games.core.registry import FACTORIES, GameFactory, shared_instance
from plyhall_games.core.spec import name_in
from plyhall_games.openspiel import factory as openspiel
from plyhall_games.plugins.discovery import LOADERS, find_plugins
from plyhall_games.plugins.environment import inherited_files
from plyhall_server.common.limits import ServerLimits
from plyhall_server.isolation.game import IsolatedGame, run_rules
from plyhall_server.isolation.pool import RulesPool

logger = logging.getLogger(__name__)

_default_rules: dict[str, AnyGame] = {}


@contextlib.asynccontextmanager
async def isolated_user_games(limits: ServerLimits) -> AsyncIterator[None]:
    """Within the block, the catalog gives a stand-in for each user's game that is not loaded yet.

    A written-out tree is data and no code, so it stays in this process.
    """
    import_all_games()
    find_plugins()
    trees = {file.name for file in inherited_files() if Path(file.path).suffix.lower() != ".py"}
    loaders = {name: LOADERS.pop(name) for name in LOADERS.keys() - FACTORIES.keys() - trees}
    pools = {name: RulesPool(name, limits) for name in loaders}
    try:
        await asyncio.gather(*(_register(*each) for each in pools.items()))
        if openspiel.NAME not in FACTORIES:
            pools[openspiel.NAME] = _register_openspiel(limits)
        yield
    finally:
        for name, pool in pools.items():
            pool.close()
            FACTORIES.pop(name, None)
            _default_rules.pop(name, None)
            shared_instance.cache_clear()
        LOADERS.update(loaders)


def default_rules(spec: str) -> AnyGame | None:
    """If the game is isolated, its stand-in with the default options."""
    return _default_rules.get(name_in(spec).lower())


async def load_rules(spec: str) -> AnyGame:
    """`load_game`, without waiting on the event loop for a user's constructor."""
    isolated = default_rules(spec)
    return await run_rules(isolated, load_game, spec) if isolated else load_game(spec)


def _register_openspiel(limits: ServerLimits) -> RulesPool:
    """Most servers are never asked for it, so its process waits for the first request."""
    name, facts, pool = openspiel.NAME, openspiel.FACTORY.facts, RulesPool(openspiel.NAME, limits)
    pool.add_idle_process()
    FACTORIES[name] = GameFactory(facts, partial(IsolatedGame, pool, name, None))
    _default_rules[name] = IsolatedGame(pool, name, facts)
    return pool


async def _register(name: str, pool: RulesPool) -> None:
    try:
        facts = await pool.add_process()
        FACTORIES[name] = GameFactory(facts, partial(IsolatedGame, pool, name, None))
        _default_rules[name] = await pool.run(partial(load_game, name))
    except GameError as error:
        FACTORIES.pop(name, None)
        logger.warning("leaving out the game %s: %s", name, error)
