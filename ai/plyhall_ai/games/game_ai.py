"""The interface through which the generic searches get their knowledge of a game."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from plyhall_games.core.game import AnyGame
from plyhall_protocol.types import FULL_STRENGTH

if TYPE_CHECKING:
    from plyhall_ai.core.context import SearchContext
    from plyhall_ai.search.alphabeta.evaluator import Evaluator
    from plyhall_ai.search.expectimax.stochastic_position import StochasticPosition
    from plyhall_ai.search.mcts.pass_resign import PassResignPolicy
    from plyhall_ai.search.mcts.rollout_policy import RolloutPolicy
    from plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator
    from plyhall_protocol.jobs.job import SearchResult

_Game = TypeVar("_Game", bound=AnyGame)


class BenchPosition(NamedTuple):
    """A position that `plyhall bench` searches. With no depth, it is searched until solved."""

    depth: int | None
    moves: str = ""
    position: str | None = None


class BookMove(NamedTuple):
    """A move of an opening book. It is chosen in proportion to its weight."""

    move: str
    weight: int
    score: int


class GameAI(Generic[_Game]):
    """The evaluators and the solver of one game. The defaults suit any game in plain Python.

    Each default imports its adapter only when called, because a job's clock is already running.
    """

    bench_positions: tuple[BenchPosition, ...] = (BenchPosition(depth=6),)
    winning_score: int | None = None
    """A lead so great that a limited strength stops erring, and finishes the game."""
    finds_best_lines = False
    """Whether `own_search` can give several lines."""

    def __init__(self, game: _Game) -> None:
        self.game = game

    def warm_up(self) -> None:
        """Loads what the first search would otherwise load on a player's clock."""

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> Evaluator:
        """The evaluator for alpha-beta, with a position of its own that stands at `state`."""
        from plyhall_ai.search.alphabeta.python_game import PythonGameEvaluator

        return PythonGameEvaluator(self.game, state)

    def multiplayer_evaluator(self, state: Hashable) -> MultiplayerEvaluator:
        """The evaluator for max^n and the paranoid search."""
        from plyhall_ai.search.multiplayer.python_game import PythonGameMultiplayerEvaluator

        return PythonGameMultiplayerEvaluator(self.game, state)

    def stochastic_position(self, state: Hashable) -> StochasticPosition:
        """The position for expectiminimax."""
        from plyhall_ai.search.expectimax.python_game import PythonGameStochasticPosition

        return PythonGameStochasticPosition(self.game, state)

    def own_search(self, context: SearchContext) -> SearchResult | None:
        """The result of a search that only this game has, or None to leave it to the shared one."""
        return None

    def rollout_policy(self, context: SearchContext) -> RolloutPolicy:
        """The rollout policy for Monte Carlo tree search."""
        from plyhall_ai.search.mcts.python_game import PythonGameRolloutPolicy

        size_in_bytes = context.worker_cache.size_in_bytes // 4
        return PythonGameRolloutPolicy(self.game, context.state, context.job.seed, size_in_bytes)

    def pass_resign_policy(self, context: SearchContext) -> PassResignPolicy:
        """When Monte Carlo tree search passes, accepts a score or resigns."""
        from plyhall_ai.search.mcts.pass_resign import PassResignPolicy

        return PassResignPolicy()

    def solve(self, context: SearchContext) -> SearchResult | None:
        """A proven best move, or None to let alpha-beta search within the remaining limits."""
        return None

    def book_moves(self, state: Hashable) -> list[BookMove]:
        """The moves with which a limited strength varies its opening."""
        return []
