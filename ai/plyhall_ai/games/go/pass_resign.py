"""When to pass, accept a count, play on or resign."""

from functools import cached_property

from msgspec.structs import replace

from plyhall_ai.games.go.ownership import Outlook, sensible_moves
from plyhall_ai.search.mcts.pass_resign import PassResignPolicy
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import Phase
from plyhall_games.builtin.go.score import moves_against
from plyhall_protocol.jobs.job import Job, SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_LATE = 0.3  # The part of the board that stones cover.
# The weaker the opponent is likely to be, the more mistakes are to come that playouts do not make.
_LATER_FOR_A_HANDICAP_STONE = 0.03
_LATER_FOR_A_LEVEL = 0.04
_NEARLY_FINISHED = 0.1  # The part of the board that is still open.
_TOO_SHORT_FOR_AN_OUTLOOK = 0.02  # Seconds.
_WORTH_PLAYING_ON = 0.3  # The chances in a playout.
_HOPELESS_CHANCES = 0.08
_HOPELESS_SCORE = -450  # A share of 7%.
_NO_CHANCES = 0.02
_DEPTH_OF_A_SOUND_SCORE = 9  # About 4,000 simulations.


class GoManners(PassResignPolicy):
    def __init__(self, game: Go, state: bytes, job: Job) -> None:
        self._game, self._state = game, state
        self._position = game.position(state)
        self._setup = self._position.setup()
        self._phase = self._setup.phase
        self._area = game.size**2
        self._was_disputed = self._phase.is_disputed or "resume" in job.moves
        covered = 1 - self._setup.stones.count(".") / self._area
        seconds = job.limits.seconds
        is_hurried = seconds is not None and seconds < _TOO_SHORT_FOR_AN_OUTLOOK
        self._may_end = self._phase != Phase.PLAY or (covered >= _LATE and not is_hurried)
        handicap = game.handicap if self._setup.seat else 0
        delay = _LATER_FOR_A_HANDICAP_STONE * handicap + _LATER_FOR_A_LEVEL * (
            FULL_STRENGTH - job.level
        )
        self._may_resign = covered >= _LATE + delay

    def courtesies(self, moves: list[str]) -> list[str]:
        """A winner passes; but once a count has been refused, it first captures what is dead."""
        if self._phase.is_review or not self._may_end or self._outlook.lead <= 0:
            return []
        if not (self._is_finished or (self._phase != Phase.PLAY and self._is_nearly_finished)):
            return []
        if self._was_disputed:
            proposal = self._game.proposal(self._state)
            if captures := moves_against(self._setup, proposal.dead, moves):
                return captures
        return ["pass"] if "pass" in moves and self._can_afford_to_pass else []

    def choices(self, moves: list[str]) -> list[str]:
        if self._phase.is_review:
            is_content = self._outlook.lead > 0 or self._outlook.chances < _WORTH_PLAYING_ON
            answer = "accept" if is_content else "resume"
            return [answer] if answer in moves else moves
        has_work = not sensible_moves(self._position).isdisjoint(moves)
        may_pass = not has_work or (self._is_nearly_finished and self._can_afford_to_pass)
        return [move for move in moves if move != "pass" or may_pass] or moves

    def conclude(self, thought: SearchResult, moves: list[str]) -> SearchResult:
        """A loser who has nothing left to play for passes, and sees the game counted."""
        if self._phase.is_review or not self._may_end or not self._is_hopeless(thought):
            return thought
        is_over = self._is_finished or (self._phase != Phase.PLAY and self._is_nearly_finished)
        if is_over and "pass" in moves:
            return replace(thought, move="pass", pv=("pass",))
        return replace(thought, resigns=self._may_resign and not self._is_nearly_finished)

    def _is_hopeless(self, thought: SearchResult) -> bool:
        """A short search is never sure of much, so then the outlook must be."""
        if thought.depth < _DEPTH_OF_A_SOUND_SCORE and self._outlook.chances <= _NO_CHANCES:
            return thought.score < 0
        return thought.score <= _HOPELESS_SCORE and self._outlook.chances <= _HOPELESS_CHANCES

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self._position)

    @property
    def _is_finished(self) -> bool:
        return self._may_end and not self._outlook.open_points

    @property
    def _is_nearly_finished(self) -> bool:
        return self._may_end and self._outlook.open_points <= _NEARLY_FINISHED * self._area

    @property
    def _can_afford_to_pass(self) -> bool:
        """Only in a dispute can a pass bring a count that may not be refused."""
        if not self._phase.is_disputed:
            return True
        return self._game.score(self._state).lead * (-1 if self._setup.seat else 1) > 0
