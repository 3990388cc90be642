"""One piece of thinking, as a message. Any runner, near or far, can carry out the same job."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import Final, Protocol

from msgspec import Struct

from plyhall_protocol.types import FULL_STRENGTH, Evaluation, Style

DEFAULT_TABLE_MEGABYTES: Final = 32


class SearchLimits(Struct, frozen=True, omit_defaults=True):
    """The search ends at the first limit that it meets."""

    seconds: float | None = None
    """The hard deadline, counted from when a worker takes the job."""
    soft_seconds: float | None = None
    """No new depth is begun after about this long, and a forced move is made at once."""
    depth: int | None = None
    nodes: int | None = None


class Job(Struct, frozen=True, omit_defaults=True, tag="job"):
    game: str
    position: str | None = None
    moves: tuple[str, ...] = ()
    """Played from `position`, as the thinking seat saw them. Repetition needs them all."""
    limits: SearchLimits = SearchLimits()
    level: int = FULL_STRENGTH
    seed: int = 0
    thinker: str = ""
    """Jobs with the same thinker may share what they learn; opponents must not."""
    candidates: tuple[str, ...] = ()
    """If any of these moves are legal, the choice is among them alone."""
    style: Style | None = None
    seat: int | None = None
    """Whose move it is, where the moves do not show it: in a game with hidden information."""
    threads: int = 1
    """Alpha-beta uses this many, or as many as its machine has cores."""


class SearchResult(Struct, frozen=True, gc=False):
    """What a search believes after one depth, or at its end."""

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
    """The game is hopeless, and would be long: `move` is only for whoever must play on."""

    @property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.score, self.depth, self.win_in)


class Progress(Struct, frozen=True, tag="progress"):
    thought: SearchResult


class Finished(Struct, frozen=True, tag="finished"):
    thought: SearchResult


class Failed(Struct, frozen=True, tag="failed"):
    reason: str


class Stop(Struct, frozen=True, tag="stop"):
    """Ends the job in hand, which still answers."""


class Ready(Struct, frozen=True, tag="ready"):
    """A worker's first words."""


class JobFailed(Exception):
    """The job cannot be done, and trying again would not help."""


class Priority(IntEnum):
    """Lower goes first."""

    PERSON = 0
    MATCH = 1
    ANALYSIS = 2


class JobExecutor(Protocol):
    """Whatever thinks for a server."""

    @property
    def slots(self) -> int:
        """How many jobs can run at once."""

    @property
    def waiting(self) -> int:
        """How many jobs have no slot yet."""

    def refusal(self, game: str, style: Style | None = None) -> str | None:
        """Why no job for this game could be done, if that is so."""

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
        """Cancelling this stops the search. Raises `JobFailed`.

        Owners of equal priority take turns. `on_start` is called whenever a worker takes the
        job, and may return a job with fresher limits to run in its place.
        A runner that cannot vouch for its workers tries again until `is_legal` passes the move.
        The answer's `seconds` is what the seat is to be charged: no queue or journey is in it.
        """
