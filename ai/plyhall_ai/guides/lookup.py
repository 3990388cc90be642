"""Pairs a game with its guide, which is imported only then: a job's clock is already running."""

from collections.abc import Callable, Hashable
from typing import Any

from plyhall_ai.guides.guide import Guide
from plyhall_games.compiled_game import CompiledGame
from plyhall_games.registry import AnyGame
from plyhall_protocol.parts import FULL_STRENGTH


def guide_for(game: AnyGame, state: Hashable, level: int = FULL_STRENGTH) -> Guide:
    """A guide with a position of its own, standing at `state`."""
    if not isinstance(game, CompiledGame):
        from plyhall_ai.guides.plain import PlainGuide

        return PlainGuide(game, state)
    assert isinstance(state, bytes)
    position = game.position(state)
    make = GUIDES.get(type(position).__name__)
    return make(position, level) if make else Guide(position)


def _checkers(position: Any, level: int) -> Guide:
    from plyhall_ai.checkers.endgames import shipped_endgames
    from plyhall_ai.guides.checkers import CheckersGuide

    # A weaker level that played its endings perfectly would not err like a person.
    return CheckersGuide(position, shipped_endgames() if level == FULL_STRENGTH else None)


def _chess(position: Any, _level: int) -> Guide:
    from plyhall_ai.guides.chess import ChessGuide

    return ChessGuide(position)


def _chinese_checkers(position: Any, _level: int) -> Guide:
    from plyhall_ai.guides.chinese_checkers import ChineseCheckersGuide

    return ChineseCheckersGuide(position)


def _connect4(position: Any, _level: int) -> Guide:
    from plyhall_ai.guides.connect4 import Connect4Guide

    return Connect4Guide(position)


def _tictactoe(position: Any, _level: int) -> Guide:
    from plyhall_ai.guides.tictactoe import TicTacToeGuide

    return TicTacToeGuide(position)


GUIDES: dict[str, Callable[[Any, int], Guide]] = {
    "CheckersPosition": _checkers,
    "ChessPosition": _chess,
    "ChineseCheckersPosition": _chinese_checkers,
    "Connect4Position": _connect4,
    "TicTacToePosition": _tictactoe,
}
"""By the name of the position's class."""
