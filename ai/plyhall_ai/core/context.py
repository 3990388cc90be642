"""The `SearchContext` that the engine passes to a player's `choose_move`."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from plyhall_ai.core.control import SearchControl
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import AnyGame, state_after
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult

_Kept = TypeVar("_Kept")


class WorkerCache:
    """Keeps one object, such as a transposition table, from job to job, which bounds memory."""

    def __init__(self, size_in_bytes: int) -> None:
        self.size_in_bytes = size_in_bytes
        self._key: Hashable = None
        self._kept: Any = None

    def keep(self, key: Hashable, make: Callable[[], _Kept]) -> _Kept:
        """The object that the last job kept under this key, or else a new one in its place."""
        if self._kept is None or key != self._key:
            self._kept = None  # Freed before its successor is made.
            self._key, self._kept = key, make()
        kept: _Kept = self._kept
        return kept


@dataclass
class SearchContext:
    """One job, with its game, its limits, the worker's cache and a callback for progress."""

    job: Job
    game: AnyGame
    control: SearchControl
    """Holds the job's time and nodes. An algorithm adds its level's limit with `limit_nodes`."""
    worker_cache: WorkerCache
    report: Callable[[SearchResult], None]
    is_on_rating_scale: bool = False
    """Whether the job asks for a rating within its game's scale, and so must play as measured."""

    @cached_property
    def state(self) -> Hashable:
        """The state to search. A game with hidden information has none, only an observation."""
        return state_to_search(self.game, self.job)

    @cached_property
    def moves(self) -> list[str]:
        """The moves to choose from: the job's candidates, or if none is legal, all."""
        legal = [self.game.move_text(self.state, each) for each in self.game.actions(self.state)]
        return [move for move in legal if move in self.job.candidates] or legal

    def make_result(
        self, line: Sequence[str], score: int, win_in: int | None, depth: int
    ) -> SearchResult:
        """The result for a best line, with the nodes and the time that have been spent so far."""
        spent = self.control.nodes, self.control.elapsed()
        return SearchResult(line[0], score, win_in, depth, *spent, tuple(line))


def continues(job: Job, before: Job) -> bool:
    """Whether the job is a later position of the same game as the job before."""
    return (
        (job.game, job.position, job.affinity_key)
        == (before.game, before.position, before.affinity_key)
        and len(job.moves) > len(before.moves)
        and job.moves[: len(before.moves)] == before.moves
    )


def state_to_search(game: AnyGame, job: Job) -> Hashable:
    """The state after the job's moves. Raises `JobFailed` if one is wrong, or the game is over."""
    try:
        state: Hashable = state_after(game, job.position, job.moves)
    except GameError as error:
        raise JobFailed(str(error)) from error
    if game.is_end(state):
        raise JobFailed(f"the game is over: {game.end_reason(state)}")
    return state
