"""Carries out jobs in this process."""

from collections.abc import Callable

from plyhall_ai.alphabeta.budget import Budget
from plyhall_ai.suitability import Algorithm, algorithm_for, refusal
from plyhall_ai.task import Memory, Task
from plyhall_games.errors import GameError
from plyhall_games.registry import load_game
from plyhall_protocol.jobs import DEFAULT_TABLE_MEGABYTES, Job, JobFailed, Thought


class Engine:
    """Hands each job to the algorithm that its game's facts call for."""

    def __init__(self, table_megabytes: int = DEFAULT_TABLE_MEGABYTES) -> None:
        self._memory = Memory(table_megabytes * 2**20)

    def think(
        self,
        job: Job,
        report: Callable[[Thought], None] = lambda _: None,
        budget: Budget | None = None,
    ) -> Thought:
        """Pass the job's `budget_for` to be able to stop it from outside. Raises `JobFailed`."""
        budget = budget or budget_for(job)
        try:
            game = load_game(job.game)
        except GameError as error:
            raise JobFailed(str(error)) from error
        if reason := refusal(game.facts, job.style):
            raise JobFailed(reason)
        think = _player_for(algorithm_for(game, job.style))
        try:
            return think(Task(job, game, budget, self._memory, report))
        except GameError as error:
            raise JobFailed(str(error)) from error
        except MemoryError as error:
            raise JobFailed(f"{error}; lower --table-mb") from error


def _player_for(algorithm: Algorithm) -> Callable[[Task], Thought]:
    """Imports it on first use, so that a worker loads only what its games need."""
    match algorithm:
        case "alphabeta":
            from plyhall_ai.alphabeta.thinking import think
        case "expectimax":
            from plyhall_ai.expectimax.thinking import think
        case "mcts":
            from plyhall_ai.mcts.thinking import think
        case "multiplayer":
            from plyhall_ai.multiplayer.thinking import think
        case "hidden":
            from plyhall_ai.hidden.thinking import think
        case "exploit":
            from plyhall_ai.exploit.thinking import think
    return think


def budget_for(job: Job) -> Budget:
    """Its time runs from now."""
    return Budget(job.limits.seconds, job.limits.nodes)
