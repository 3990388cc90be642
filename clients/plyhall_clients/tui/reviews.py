"""What the replay screen needs to know about a finished game."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from plyhall_clients.display import formatting
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import RequestError
from plyhall_protocol.types import Board


@dataclass
class Review:
    """A finished game to step through, from a server or from a file."""

    heading: str
    roles: Sequence[str]
    names: Sequence[str]
    moves: Sequence[replies.Moved]
    result: str
    scores: Sequence[float] | None
    board_after: Callable[[int], Awaitable[Board]]
    analyse_after: Callable[[int], Awaitable[replies.Analysis | None]]
    """Returns `None` for a position that the AI cannot evaluate, such as the last."""
    score_scale: int
    notes: list[str] = field(default_factory=list)


def table_review(table: RemoteTable) -> Review:
    info, result, connection = table.info, table.state.result, table.connection
    assert result is not None

    async def board_after(plies: int) -> Board:
        query = requests.GetBoard(table=table.id, plies=plies)
        return (await connection.request(query, replies.PastBoard)).board

    async def analyse_after(plies: int) -> replies.Analysis | None:
        try:
            query = requests.Review(table=table.id, plies=plies)
            return await connection.request(query, replies.Analysis)
        except RequestError:
            return None

    return Review(
        heading=f"Review: {formatting.terms_text(info)}",
        roles=[seat.role for seat in info.seats],
        names=[formatting.player_name(info, seat) for seat in range(len(info.seats))],
        moves=table.moves,
        result=formatting.result_text(info, result),
        scores=result.scores,
        board_after=board_after,
        analyse_after=analyse_after,
        score_scale=info.score_scale,
    )
