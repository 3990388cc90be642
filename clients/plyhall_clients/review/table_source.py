"""The review of a server's table."""

from collections.abc import AsyncIterator, Sequence

from plyhall_clients.display import formatting
from plyhall_clients.display.poker_text import names_for_result
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import RemoteTable, seat_of
from plyhall_clients.review.play_on import ai_in
from plyhall_clients.review.saving import fetch_record_file
from plyhall_clients.review.source import GameOutline
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_protocol.errors import ErrorCode, RequestError


class TableSource:
    """A `ReviewSource` that asks the server."""

    def __init__(self, table: RemoteTable) -> None:
        info, result = table.info, table.state.result
        if result is None:
            raise RequestError(ErrorCode.NOT_ALLOWED, "a game is reviewed once it is over")
        self._table = table.id
        self._connection = table.connection
        self.outline = GameOutline(
            heading=f"Review: {formatting.terms_text(info)}",
            game=info.game,
            roles=[seat.role for seat in info.seats],
            names=[formatting.player_name(info, seat) for seat in range(len(info.seats))],
            moves=table.moves,
            result=formatting.result_text(info, result, names_for_result(info, table.state)),
            score_scale=info.score_scale,
            start=info.start,
            seat=seat_of(table.connection.welcome.name, info),
            opponent=ai_in(info),
            is_poker=bool(table.state.board and table.state.board.poker),
        )

    async def parts(self, after: int) -> AsyncIterator[replies.ReviewPart]:
        self._require_reviews()
        is_last = False
        while not is_last:
            query = requests.GetReview(table=self._table, after=after)
            part = await self._connection.request(query, replies.ReviewPart)
            after, is_last = after + len(part.moves), bool(part.summary)
            yield part

    async def try_move(self, plies: int, move: str) -> ReviewedMove:
        query = requests.TryMove(table=self._table, plies=plies, move=move)
        return (await self._connection.request(query, replies.TriedMove)).move

    async def explore(self, plies: int, moves: Sequence[str], lines: int) -> replies.Exploration:
        connection = self._connection
        if Feature.REVIEWS not in connection.welcome.features and not (moves or lines):
            past = requests.GetBoard(table=self._table, plies=plies)
            return replies.Exploration(
                board=(await connection.request(past, replies.PastBoard)).board
            )
        self._require_reviews()
        query = requests.Explore(table=self._table, plies=plies, moves=tuple(moves), lines=lines)
        return await connection.request(query, replies.Exploration)

    async def annotated_file(self, record_format: str | None) -> replies.RecordFile:
        return await fetch_record_file(self._connection, self._table, record_format, annotated=True)

    async def connection(self) -> Connection:
        return self._connection

    def _require_reviews(self) -> None:
        self._connection.require(Feature.REVIEWS, f"reviews (use plyhall review {self._table})")
