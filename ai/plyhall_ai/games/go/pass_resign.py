"""When the Go AI passes, accepts a count, plays on or resigns."""

from functools import cached_property
from typing import Protocol

from msgspec.structs import replace

from plyhall_ai.games.go.counting import answer_count
from plyhall_ai.games.go.dead_stones import dead_stones
from plyhall_ai.games.go.ownership import OwnershipEstimate, sensible_moves
from plyhall_ai.search.mcts.pass_resign import PassResignPolicy
from plyhall_games.builtin.go.disputes import must_capture
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import Phase
from plyhall_games.builtin.go.score import moves_beside_dead_stones
from plyhall_protocol.jobs.job import Job, SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_MIN_COVERAGE_TO_END = 0.3  # The fraction of the board that stones cover before a game may end.
# Resignation comes later against a likely weak opponent, whose mistakes rollouts do not foresee.
_DELAY_PER_HANDICAP_STONE = 0.03
_DELAY_PER_LEVEL = 0.04
_NEARLY_FINISHED = 0.1  # The fraction of the board that is still open.
_MIN_SECONDS_TO_ESTIMATE = 0.02
_MIN_WIN_RATE_TO_RESUME = 0.3
_HOPELESS_WIN_RATE = 0.08
_HOPELESS_SCORE = -450  # A win rate of 7%.
_LOST_WIN_RATE = 0.02
_MIN_RELIABLE_DEPTH = 9  # About 4,000 simulations.


class Estimate(Protocol):
    """What the playouts or the network make of a board, for the seat to move."""

    @property
    def lead(self) -> float:
        """In points, by the count that would be proposed now."""

    @property
    def win_rate(self) -> float: ...

    @property
    def open_points(self) -> int:
        """How many points are still to be taken, or might change hands."""


class GoPassResignPolicy(PassResignPolicy):
    """Ends a game as a person would, judging by the estimated ownership of the points."""

    def __init__(self, game: Go, state: bytes, job: Job, estimate: Estimate | None = None) -> None:
        """Without an estimate, it makes one from playouts when it first needs one."""
        self._game, self._state, self._job, self._given_estimate = game, state, job, estimate
        self._position = game.position(state)
        self._setup = self._position.setup()
        self._phase = self._setup.phase
        self._area = game.size**2
        self._was_disputed = must_capture(game, state, job.moves)
        covered = 1 - self._setup.stones.count(".") / self._area
        seconds = job.limits.seconds
        is_hurried = seconds is not None and seconds < _MIN_SECONDS_TO_ESTIMATE
        self._may_end = self._phase != Phase.PLAY or (
            covered >= _MIN_COVERAGE_TO_END and not is_hurried
        )
        handicap = game.handicap if self._setup.seat else 0
        levels_below = FULL_STRENGTH - job.level
        delay = _DELAY_PER_HANDICAP_STONE * handicap + _DELAY_PER_LEVEL * levels_below
        self._may_resign = covered >= _MIN_COVERAGE_TO_END + delay

    def ending_moves(self, moves: list[str]) -> list[str]:
        """A winner passes; but once a count has been refused, it first captures what is dead."""
        if self._phase.is_review or not self._may_end or self._estimate.lead <= 0:
            return []
        if not self.is_finished:
            return []
        if self._was_disputed:
            dead = dead_stones(self._game, self._state)
            if captures := moves_beside_dead_stones(self._setup, dead, moves):
                return captures
        return ["pass"] if "pass" in moves and self._can_afford_to_pass else []

    def moves_to_search(self, moves: list[str]) -> list[str]:
        if self._phase.is_review:
            return self._answer[-1:]  # The search only gives it a score.
        has_sensible_move = not sensible_moves(self._position).isdisjoint(moves)
        # Under Japanese rules a needless stone costs a point, and the network can weigh that.
        weighs_pass = self._given_estimate is not None and self._game.is_japanese and self._may_end
        is_late = weighs_pass or self._is_nearly_finished
        may_pass = not has_sensible_move or (is_late and self._can_afford_to_pass)
        return [move for move in moves if move != "pass" or may_pass] or moves

    def maybe_resign(self, result: SearchResult, moves: list[str]) -> SearchResult:
        """A loser who has nothing left to play for passes, and sees the game counted."""
        if self._phase.is_review:
            line = self._answer if self._answer[0] in moves else moves[:1]
            return replace(result, move=line[0], pv=tuple(line))
        if not self._may_end or not self._is_hopeless(result):
            return result
        if self.is_finished and "pass" in moves:
            return replace(result, move="pass", pv=("pass",))
        return replace(result, resigns=self._may_resign and not self._is_nearly_finished)

    def _is_hopeless(self, result: SearchResult) -> bool:
        """Whether the game is lost. A short search is unsure, so the rollouts must be sure."""
        if result.depth < _MIN_RELIABLE_DEPTH and self._estimate.win_rate <= _LOST_WIN_RATE:
            return result.score < 0
        return result.score <= _HOPELESS_SCORE and self._estimate.win_rate <= _HOPELESS_WIN_RATE

    @cached_property
    def _answer(self) -> list[str]:
        has_chances = self._estimate.win_rate >= _MIN_WIN_RATE_TO_RESUME
        return answer_count(self._game, self._state, self._job, wants_to_play_on=has_chances)

    @cached_property
    def _estimate(self) -> Estimate:
        return self._given_estimate or OwnershipEstimate(self._position)

    @property
    def is_finished(self) -> bool:
        if self._phase != Phase.PLAY:
            return self._is_nearly_finished
        return self._may_end and not self._estimate.open_points

    @property
    def _is_nearly_finished(self) -> bool:
        return self._may_end and self._estimate.open_points <= _NEARLY_FINISHED * self._area

    @property
    def _can_afford_to_pass(self) -> bool:
        """Only in a dispute can a pass bring a count that may not be refused."""
        if not self._phase.is_disputed:
            return True
        return self._game.score(self._state).lead * (-1 if self._setup.seat else 1) > 0
