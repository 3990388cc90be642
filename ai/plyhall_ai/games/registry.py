"""The one table from a game to its AI.

Each entry imports its game's folder only when called, so a worker loads no other game.
"""

import contextlib
from collections.abc import Callable
from typing import Any, TypeAlias

from plyhall_ai.games.game_ai import GameAI
from plyhall_games.catalog import load_game
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.game import AnyGame, Facts
from plyhall_protocol.jobs.job import JobFailed

_AIClass: TypeAlias = type[GameAI[Any]]
_SLOW_TO_LOAD = ("backgammon", "chess")


def ai_for(game: AnyGame) -> GameAI[Any]:
    """A game in plain Python gets the generic AI. A compiled game must have an entry."""
    name = game.facts.name
    if name in GAME_AIS or isinstance(game, CompiledGame):
        return GAME_AIS[name]()(game)
    return GameAI(game)


def has_utility_scores(facts: Facts) -> bool:
    """Whether the game has no AI of its own, so that scores are hundredths of its utility."""
    return facts.name not in GAME_AIS


def warm_up_ais() -> None:
    """Loads the large files. One that is damaged is reported by the job that needs it."""
    for name in _SLOW_TO_LOAD:
        with contextlib.suppress(JobFailed):
            ai_for(load_game(name)).warm_up()


def _backgammon() -> _AIClass:
    from plyhall_ai.games.backgammon.ai import BackgammonAI

    return BackgammonAI


def _checkers() -> _AIClass:
    from plyhall_ai.games.checkers.ai import CheckersAI

    return CheckersAI


def _chess() -> _AIClass:
    from plyhall_ai.games.chess.ai import ChessAI

    return ChessAI


def _chinese_checkers() -> _AIClass:
    from plyhall_ai.games.chinese_checkers.ai import ChineseCheckersAI

    return ChineseCheckersAI


def _connect4() -> _AIClass:
    from plyhall_ai.games.connect4.ai import Connect4AI

    return Connect4AI


def _go() -> _AIClass:
    from plyhall_ai.games.go.ai import GoAI

    return GoAI


def _tictactoe() -> _AIClass:
    from plyhall_ai.games.tictactoe.ai import TicTacToeAI

    return TicTacToeAI


GAME_AIS: dict[str, Callable[[], _AIClass]] = {
    "backgammon": _backgammon,
    "checkers": _checkers,
    "chess": _chess,
    "chinese-checkers": _chinese_checkers,
    "connect4": _connect4,
    "go": _go,
    "tictactoe": _tictactoe,
}
"""By the name in the game's facts."""
