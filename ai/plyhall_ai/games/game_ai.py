"""The interface through which the generic searches get their knowledge of a game."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from plyhall_games.registry import AnyGame
from plyhall_protocol.parts import FULL_STRENGTH

if TYPE_CHECKING:
    from plyhall_ai.expectimax.tree import Tree
    from plyhall_ai.guides.guide import Guide
    from plyhall_ai.guides.seats import SeatsGuide
    from plyhall_ai.mcts.guide import PlayoutGuide
    from plyhall_ai.mcts.manners import Manners
    from plyhall_ai.task import Task
    from plyhall_protocol.jobs import Thought

_Game = TypeVar("_Game", bound=AnyGame)


class BenchPosition(NamedTuple):
    """A position that `plyhall bench` searches. With no depth, it is searched until solved."""

    depth: int | None
    moves: str = ""
    position: str | None = None


class GameAI(Generic[_Game]):
    """The evaluators and the solver of one game. The defaults suit any game in plain Python.

    Each default imports its adapter only when called, because a job's clock is already running.
    """

    bench_positions: tuple[BenchPosition, ...] = (BenchPosition(depth=6),)

    def __init__(self, game: _Game) -> None:
        self.game = game

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> Guide:
        """The evaluator for alpha-beta, with a position of its own that stands at `state`."""
        from plyhall_ai.guides.plain import PlainGuide

        return PlainGuide(self.game, state)

    def multiplayer_evaluator(self, state: Hashable) -> SeatsGuide:
        """The evaluator for max^n and the paranoid search."""
        from plyhall_ai.multiplayer.plain import PlainSeatsGuide

        return PlainSeatsGuide(self.game, state)

    def stochastic_position(self, state: Hashable) -> Tree:
        """The position for expectiminimax."""
        from plyhall_ai.expectimax.plain import PlainTree

        return PlainTree(self.game, state)

    def rollout_policy(self, task: Task) -> PlayoutGuide:
        """The rollout policy for Monte Carlo tree search."""
        from plyhall_ai.mcts.plain import PlainPlayoutGuide

        size_in_bytes = task.memory.size_in_bytes // 4
        return PlainPlayoutGuide(self.game, task.state, task.job.seed, size_in_bytes)

    def pass_resign_policy(self, task: Task) -> Manners:
        """When Monte Carlo tree search passes, accepts a score or resigns."""
        from plyhall_ai.mcts.manners import Manners

        return Manners()

    def solve(self, task: Task) -> Thought | None:
        """A proven best move, or None to leave what remains of the limits to alpha-beta."""
        return None
