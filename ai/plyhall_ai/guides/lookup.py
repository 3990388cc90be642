"""Pairs a game with its guide."""

from collections.abc import Callable, Hashable
from typing import Any

from plyhall_ai.guides.chess import ChessGuide
from plyhall_ai.guides.connect4 import Connect4Guide
from plyhall_ai.guides.guide import Guide
from plyhall_ai.guides.plain import PlainGuide
from plyhall_ai.guides.tictactoe import TicTacToeGuide
from plyhall_games.chess.position import ChessPosition
from plyhall_games.compiled_game import CompiledGame
from plyhall_games.connect4.position import Connect4Position
from plyhall_games.position import Position
from plyhall_games.registry import AnyGame
from plyhall_games.tictactoe.position import TicTacToePosition

_GUIDES: dict[type[Position], Callable[[Any], Guide]] = {
    ChessPosition: ChessGuide,
    Connect4Position: Connect4Guide,
    TicTacToePosition: TicTacToeGuide,
}


def guide_for(game: AnyGame, state: Hashable) -> Guide:
    """A guide with a position of its own, standing at `state`."""
    if not isinstance(game, CompiledGame):
        return PlainGuide(game, state)
    assert isinstance(state, bytes)
    position = game.position(state)
    return _GUIDES.get(type(position), Guide)(position)
