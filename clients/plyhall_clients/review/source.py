"""Where a review comes from: a server's table, or a file that the application analyses."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from plyhall_clients.net.connection import Connection
from plyhall_protocol.client import replies
from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_protocol.types import PlayerRequest


@dataclass
class GameOutline:
    """A finished game, before any analysis."""

    heading: str
    game: str
    roles: Sequence[str]
    names: Sequence[str]
    moves: Sequence[replies.Moved]
    result: str
    score_scale: int
    start: str | None = None
    seat: int | None = None
    """The user's own, if they played."""
    opponent: PlayerRequest | None = None
    """The AI that they played, if any."""
    is_poker: bool = False
    """Whether its boards have `poker`, and its moves a `cost`."""
    notes: list[str] = field(default_factory=list)


class ReviewSource(Protocol):
    """Answers as a server answers the review requests. Raises `RequestError` or `UserError`."""

    outline: GameOutline

    def parts(self, after: int) -> AsyncIterator[replies.ReviewPart]:
        """The review from move `after + 1` on, as it is computed. The last part has the summary."""

    async def try_move(self, plies: int, move: str) -> ReviewedMove: ...

    async def explore(
        self, plies: int, moves: Sequence[str], lines: int
    ) -> replies.Exploration: ...

    async def annotated_file(self, record_format: str | None) -> replies.RecordFile:
        """The record with the finished review in it."""

    async def connection(self) -> Connection:
        """The connection on which to play on against the AI."""
