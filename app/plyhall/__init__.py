"""plyhall's public API. Its submodules, and the `plyhall_*` packages, are internal."""

from plyhall.api import connect
from plyhall_clients.players.bot_api import Bot, Choice, GameEnd, GameStart, Turn
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import InvalidMove, InvalidPosition
from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.grids import grid_view
from plyhall_games.core.simultaneous import SimultaneousGame
from plyhall_games.core.view import MoveView, View

__all__ = [
    "CHANCE",
    "Bot",
    "Choice",
    "Facts",
    "Game",
    "GameEnd",
    "GameStart",
    "InvalidMove",
    "InvalidPosition",
    "MoveView",
    "SimultaneousGame",
    "Turn",
    "View",
    "connect",
    "grid_view",
    "load_game",
]
