"""plyhall's public API. Its submodules, and the `plyhall_*` packages, are internal."""

from plyhall.online import connect
from plyhall_clients.bots.bot import Bot, Turn
from plyhall_games.errors import InvalidMove, InvalidPosition
from plyhall_games.game import CHANCE, Facts, Game
from plyhall_games.grids import grid_view
from plyhall_games.registry import load_game
from plyhall_games.view import MoveView, View

__all__ = [
    "CHANCE",
    "Bot",
    "Facts",
    "Game",
    "InvalidMove",
    "InvalidPosition",
    "MoveView",
    "Turn",
    "View",
    "connect",
    "grid_view",
    "load_game",
]
