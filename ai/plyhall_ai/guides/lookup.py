"""Pairs a game with its guide."""

from collections.abc import Callable, Hashable
from typing import Any

from plyhall_ai.checkers.endgames import shipped_endgames
from plyhall_ai.guides.checkers import CheckersGuide
from plyhall_ai.guides.chess import ChessGuide
from plyhall_ai.guides.chinese_checkers import ChineseCheckersGuide
from plyhall_ai.guides.connect4 import Connect4Guide
from plyhall_ai.guides.guide import Guide
from plyhall_ai.guides.plain import PlainGuide
from plyhall_ai.guides.tictactoe import TicTacToeGuide
from plyhall_games.checkers.position import CheckersPosition
from plyhall_games.chess.position import ChessPosition
from plyhall_games.chinese_checkers.position import ChineseCheckersPosition
from plyhall_games.compiled_game import CompiledGame
from plyhall_games.connect4.position import Connect4Position
from plyhall_games.position import Position
from plyhall_games.registry import AnyGame
from plyhall_games.tictactoe.position import TicTacToePosition
from plyhall_protocol.parts import FULL_STRENGTH

GUIDES: dict[type[Position], Callable[[Any], Guide]] = {
    ChessPosition: ChessGuide,
    ChineseCheckersPosition: ChineseCheckersGuide,
    Connect4Position: Connect4Guide,
    TicTacToePosition: TicTacToeGuide,
}


def guide_for(game: AnyGame, state: Hashable, level: int = FULL_STRENGTH) -> Guide:
    """A guide with a position of its own, standing at `state`."""
    if not isinstance(game, CompiledGame):
        return PlainGuide(game, state)
    assert isinstance(state, bytes)
    position = game.position(state)
    if isinstance(position, CheckersPosition):
        # A weaker level that played its endings perfectly would not err like a person.
        return CheckersGuide(position, shipped_endgames() if level == FULL_STRENGTH else None)
    return GUIDES.get(type(position), Guide)(position)
