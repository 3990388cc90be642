"""What the engine hands to an algorithm. Each one is a module with `think(task) -> SearchResult`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from plyhall_ai.core.control import SearchControl
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import AnyGame, state_after
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult

_Kept = TypeVar("_Kept")


class WorkerCache:
    """What stays warm from job to job. Only one thing does, so a worker's size is bounded."""

    def __init__(self, size_in_bytes: int) -> None:
        self.size_in_bytes = size_in_bytes
        self._key: Hashable = None
        self._kept: Any = None

    def keep(self, key: Hashable, make: Callable[[], _Kept]) -> _Kept:
        """What the last job kept under this key, or else a new one in its place."""
        if self._kept is None or key != self._key:
            self._kept = None  # Freed before its successor is made.
            self._key, self._kept = key, make()
        kept: _Kept = self._kept
        return kept


@dataclass
class SearchContext:
    job: Job
    game: AnyGame
    budget: SearchControl
    """Holds the job's time and nodes. An algorithm adds its level's limit with `limit_nodes`."""
    memory: WorkerCache
    report: Callable[[SearchResult], None]

    @cached_property
    def state(self) -> Hashable:
        """Only a game without secrets has one: a job holds just what its seat has seen."""
        try:
            state: Hashable = state_after(self.game, self.job.position, self.job.moves)
        except GameError as error:
            raise JobFailed(str(error)) from error
        if self.game.is_end(state):
            raise JobFailed(f"the game is over: {self.game.end_reason(state)}")
        return state

    @cached_property
    def moves(self) -> list[str]:
        """The moves to choose from: the job's candidates, or if none is legal, all."""
        legal = [self.game.move_text(self.state, each) for each in self.game.actions(self.state)]
        return [move for move in legal if move in self.job.candidates] or legal
