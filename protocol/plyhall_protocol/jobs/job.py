"""A search job, its result, and the interface of whatever runs jobs."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import Final, Protocol

from msgspec import Struct, field

from plyhall_protocol.types import FULL_STRENGTH, Equity, Evaluation, Style, WorkerStatus

DEFAULT_TABLE_MEGABYTES: Final = 32
MAX_MULTI_PV: Final = 256


class SearchLimits(Struct, frozen=True, omit_defaults=True):
    """Limits on a search, which ends at the first one that it reaches."""

    seconds: float | None = None
    """The hard deadline, counted from when a worker takes the job."""
    soft_seconds: float | None = None
    """No new depth is begun after about this long, and a forced move is made at once."""
    depth: int | None = None
    nodes: int | None = None


class Job(Struct, frozen=True, omit_defaults=True, tag="job"):
    """A request to search one position. It is a message, so any worker can run it."""

    game: str
    position: str | None = None
    moves: tuple[str, ...] = ()
    """Played from `position`, as the searching seat saw them. Repetition rules need them all."""
    limits: SearchLimits = SearchLimits()
    level: int = FULL_STRENGTH
    seed: int = 0
    affinity_key: str = field(default="", name="thinker")
    """Jobs with the same key may share a transposition table, so opponents need different keys."""
    candidates: tuple[str, ...] = ()
    """If any of these moves are legal, the choice is among them alone."""
    style: Style | None = None
    seat: int | None = None
    """Whose move it is, where the moves do not show it: in a game with hidden information."""
    threads: int = 1
    """Alpha-beta uses this many, or as many as its machine has cores."""
    multi_pv: int | None = None
    """How many of the best moves to find. Only alpha-beta, backgammon and hold'em can."""
    observation: str | None = None
    """With hidden information, what the seat knows after `moves`, as JSON."""
    movers: tuple[int, ...] = ()
    """With hidden information, the seat that made each of `moves`, if the sender knows."""
    elo: int | None = None
    """A rating to play at, on the game's scale. It takes the place of `level`."""


class Line(Struct, frozen=True, gc=False):
    """One of the best moves. Its fields mean what those of a `SearchResult` do."""

    score: int
    win_in: int | None
    pv: tuple[str, ...]
    probability: float | None = None
    """How often a mixed strategy makes the move."""

    @property
    def move(self) -> str:
        return self.pv[0]


class SearchResult(Struct, frozen=True, gc=False):
    """The best move and its score, after one depth or at the end of a search."""

    move: str
    score: int
    """For the mover, in the game's own unit: hundredths of a pawn in chess."""
    win_in: int | None
    """Plies to a proven end: above 0 the mover wins, below 0 loses, and 0 is a draw."""
    depth: int
    nodes: int
    seconds: float
    pv: tuple[str, ...]
    resigns: bool = False
    """The AI would resign here. `move` is for callers that must play on."""
    lines: tuple[Line, ...] = ()
    """Best first, if the job asked for more than one."""
    fallback: bool = False
    """The AI could not search, and `move` is a random one."""
    equity: Equity | None = None

    @property
    def best_lines(self) -> tuple[Line, ...]:
        """`lines`, or else the only line."""
        return self.lines or (Line(self.score, self.win_in, self.pv),)

    @property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.score, self.depth, self.win_in)


class JobFailed(Exception):
    """The job cannot be done, and trying again would not help."""


class Priority(IntEnum):
    """How urgent a job is. Lower values run first."""

    PERSON = 0
    MATCH = 1
    ANALYSIS = 2


class JobExecutor(Protocol):
    """Runs search jobs for a server or a bot."""

    @property
    def slots(self) -> int:
        """How many jobs can run at once."""

    @property
    def waiting(self) -> int:
        """How many jobs have no slot yet."""

    def worker_statuses(self, local_name: str) -> tuple[WorkerStatus, ...]:
        """Each remote worker, and the local processes together under `local_name`."""

    def refusal(self, game: str, style: Style | None = None, elo: int | None = None) -> str | None:
        """Why no job for this game could be done, if that is so."""

    def level_ratings(self, game: str) -> tuple[int, ...]:
        """The estimated rating of each level, if the game has a rating scale."""

    async def run(
        self,
        job: Job,
        *,
        priority: Priority = ...,
        owner: Hashable = ...,
        on_start: Callable[[], Job | None] | None = ...,
        on_progress: Callable[[SearchResult], None] | None = ...,
        is_legal: Callable[[str], bool] | None = ...,
    ) -> SearchResult:
        """Runs a job. Cancelling the call stops the search. Raises `JobFailed`.

        Owners of equal priority take turns. `on_start` is called whenever a worker takes the
        job, and may return a job with fresher limits to run in its place.
        A move that `is_legal` rejects counts as a failure, and another machine gets the job.
        The result's `seconds` is the time to charge the seat, without queueing or network time.
        """
