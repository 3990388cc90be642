"""Imports the built-in games, which register themselves. Each package here has a `game` module."""

import functools
import importlib
from pathlib import Path

from plyhall_games.core.registry import FACTORIES


def import_game(name: str) -> None:
    """Imports the package of that name if there is one, and otherwise all of them."""
    if module := _modules().get(name):
        importlib.import_module(module, __package__)
    if name not in FACTORIES:
        import_all_games()


@functools.cache
def import_all_games() -> None:
    for module in _modules().values():
        importlib.import_module(module, __package__)


@functools.cache
def _modules() -> dict[str, str]:
    packages = sorted(module.parent.name for module in Path(__file__).parent.glob("*/game.py"))
    return {package.replace("_", "-"): f".{package}.game" for package in packages}
