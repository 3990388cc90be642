"""Pairs a game with a search of its own that plays perfectly wherever it has the time."""

from collections.abc import Callable

from plyhall_ai.checkers.proving import proven_thought as prove_checkers
from plyhall_ai.connect4.proving import proven_thought as prove_connect4
from plyhall_ai.task import Task
from plyhall_games.checkers.game import Checkers
from plyhall_games.connect4.game import Connect4
from plyhall_protocol.jobs import Thought
from plyhall_protocol.parts import FULL_STRENGTH

_PROVERS: dict[type, Callable[[Task], Thought | None]] = {
    Checkers: prove_checkers,
    Connect4: prove_connect4,
}


def proven_thought(task: Task) -> Thought | None:
    """None leaves the task, and some of its budget, to the ordinary search.

    A lower level or a fixed depth asks for less than the truth, so nothing is tried for those.
    """
    prove = _PROVERS.get(type(task.game))
    if prove is None or task.job.level != FULL_STRENGTH or task.job.limits.depth is not None:
        return None
    return prove(task)
