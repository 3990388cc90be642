"""Pairs a game with a search of its own that plays perfectly wherever it has the time."""

import importlib

from plyhall_ai.task import Task
from plyhall_protocol.jobs import Thought
from plyhall_protocol.parts import FULL_STRENGTH

# By the module of the rules. Each has a `proven_thought`, and is imported only for its own game.
_PROVERS = {
    "plyhall_games.checkers.game": "plyhall_ai.checkers.proving",
    "plyhall_games.connect4.game": "plyhall_ai.connect4.proving",
}


def proven_thought(task: Task) -> Thought | None:
    """None leaves the task, and some of its budget, to the ordinary search.

    A lower level or a fixed depth asks for less than the truth, so nothing is tried for those.
    """
    prover = _PROVERS.get(type(task.game).__module__)
    if prover is None or task.job.level != FULL_STRENGTH or task.job.limits.depth is not None:
        return None
    thought: Thought | None = importlib.import_module(prover).proven_thought(task)
    return thought
