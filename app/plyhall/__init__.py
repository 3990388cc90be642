"""plyhall's public API. The `plyhall_*` packages beside it are internal."""

from plyhall.online import connect
from plyhall_clients.bots.bot import Bot, Turn
from plyhall_games.errors import InvalidMove, InvalidPosition
from plyhall_games.game import CHANCE, Facts, Game
from plyhall_games.registry import load_game

__all__ = [
    "CHANCE",
    "Bot",
    "Facts",
    "Game",
    "InvalidMove",
    "InvalidPosition",
    "Turn",
    "connect",
    "load_game",
]
