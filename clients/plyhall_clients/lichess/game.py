"""One seat at one table, from the challenge to the end, and the streams that follow it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from plyhall_clients.lichess import serializers
from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.mapping import Json, is_real_time
from plyhall_clients.lichess.ndjson_stream import Feed
from plyhall_clients.lichess.user_cache import Directory
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.replies import Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import OfferKind

_CASTLING_BY_ROOK = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}


class _PendingMove(NamedTuple):
    text: str
    turn: int
    accepts_draw: bool
    complaint: asyncio.Future[str | None]


class Game:
    """`update` and `moves` are what the streams have been told; `table` may be a little ahead.

    Make it with no `await` since the table was made, and then let it `hear` the table's news.
    """

    def __init__(self, table: RemoteTable, directory: Directory, *, is_seek: bool = False) -> None:
        assert table.seat is not None
        self.table, self.id, self.seat = table, table.id, table.seat
        self.update = table.state
        self.moves = list(table.history)
        self.chat: list[Json] = []
        self.feeds: set[Feed] = set()
        self.is_seek = is_seek
        self.decline_reason = "generic"
        self.is_announced = False
        self._directory = directory
        self._on_settled: Callable[[], None] = lambda: None
        self._pending: _PendingMove | None = None
        self._note_chat(table.state)

    @property
    def is_own_challenge(self) -> bool:
        return self.update.status == "waiting" and not self.is_seek and not self.table.info.match

    @property
    def has_begun(self) -> bool:
        """A match's game that only this seat accepted is told as begun and aborted.

        A bot keeps a place for a challenge that it has accepted, until it has seen that game end.
        """
        info = self.table.info
        is_due = bool(info.match) and info.seats[self.seat].taken
        return self.update.status != "waiting" and (
            is_due or all(each.taken for each in info.seats)
        )

    @property
    def expires(self) -> bool:
        """As on Lichess, a challenge to a named player in real time does not stand for long."""
        info = self.table.info
        is_named = info.seats[1 - self.seat].name is not None
        return self.is_own_challenge and is_named and is_real_time(info.clock)

    @property
    def is_unattended(self) -> bool:
        """With days for a move, a bot comes and goes as it likes."""
        return self.is_announced and not self.feeds and is_real_time(self.table.info.clock)

    def summary(self) -> Json:
        return serializers.own_game(self.table.info, self.update, self.moves, self._directory)

    def attach(self, feed: Feed) -> None:
        state = self._state(fresh_clocks=self.update is self.table.state)
        feed.send(serializers.game_full(self.table.info, state, self._directory))
        self.feeds.add(feed)
        if self.update.status == "over":
            feed.finish()

    def when_settled(self, callback: Callable[[], None]) -> None:
        """Calls back once the table is no longer waiting for a player."""
        self._on_settled = callback
        if self.update.status != "waiting":
            callback()

    def hear(self, news: object) -> None:
        if isinstance(news, Update) and news is not self.update:
            self._apply(news)
        elif isinstance(news, replies.Error):
            self._settle_move(news.message)

    def close(self) -> None:
        self._on_settled()
        self._settle_move("the game is over" if self.table.is_over else "the seat was lost")
        for feed in self.feeds:
            if self.update.status == "over":
                feed.finish()
            else:
                feed.cut()

    async def move(self, text: str, *, offering_draw: bool) -> None:
        """Returns once it is stored. Only a legal move is passed on: in a match, others forfeit.

        So a repeated move does no harm, for no move in chess is legal on two turns running.
        """
        if not self._pending and not self.table.state.legal and not self.table.is_over:
            await self.catch_up()
        if not self._pending or self._pending.text != text:
            self._send_move(text, offering_draw=offering_draw)
        assert self._pending is not None
        if complaint := await asyncio.shield(self._pending.complaint):
            raise ApiError(400, complaint)

    async def negotiate(self, kind: OfferKind, *, agrees: bool) -> None:
        if agrees:
            await self.table.act(requests.Offer, kind=kind)
            return
        try:
            await self.table.act(requests.Answer, kind=kind, accept=False)
        except RequestError as refusal:
            if refusal.code != ErrorCode.NOT_ALLOWED:  # With nothing on offer, no is no change.
                raise

    def _send_move(self, text: str, *, offering_draw: bool) -> None:
        move, table = self._legal_move(text), self.table
        accepts_draw = offering_draw and "draw" in table.offers_to_me()
        outcome = asyncio.get_running_loop().create_future()
        self._pending = _PendingMove(text, table.state.turn, accepts_draw, outcome)
        if offering_draw:
            # Ahead of the move, so that the opponent knows of it when it begins to think.
            table.act_unheeded(requests.Offer, kind="draw")
        table.move(move)

    def _legal_move(self, text: str) -> str:
        state = self.table.state
        if self.table.is_over:
            raise ApiError(400, "the game is over")
        if self._pending or not state.legal:
            raise ApiError(400, "it is not your turn")
        move = text.lower()
        if move not in state.legal and _has_king_at(state.position or "", move[:2]):
            move = _CASTLING_BY_ROOK.get(move, move)
        if move not in state.legal:
            raise ApiError(400, f"{text[:10]!r} is not a legal move; write moves like e2e4")
        return move

    async def catch_up(self) -> None:
        """The opponent may have had its move acknowledged before that move reached this seat."""
        again = requests.Join(table=self.id, seat=self.seat, after=self.table.state.sequence)
        await self.table.connection.request(again, Update)

    def _apply(self, update: Update) -> None:
        before, self.update = self.update, update
        for event in update.events:
            if isinstance(event, replies.Moved):
                self.moves.append(event.move)
            elif isinstance(event, replies.TookBack):
                del self.moves[-event.plies :]
            elif isinstance(event, replies.Said):
                self._tell(serializers.chat_line(self._name(event.seat), event.text))
        self._note_chat(update)
        self._look_for_pending_move(update)
        if before.status == "waiting" != update.status:
            self._on_settled()
        # A bot may think anew at each state, so one is sent only if something in it has changed.
        if (update.turn, update.status, update.offers) != (
            before.turn,
            before.status,
            before.offers,
        ):
            self._tell(self._state(fresh_clocks=False))

    def _look_for_pending_move(self, update: Update) -> None:
        if not (pending := self._pending):
            return
        turns = [event.turn for event in update.events if isinstance(event, replies.Moved)]
        if pending.turn in turns or (pending.accepts_draw and update.status == "over"):
            self._settle_move(None)
        elif update.turn > pending.turn:
            self._settle_move("a move was taken back first")

    def _note_chat(self, update: Update) -> None:
        said = [event for event in update.events if isinstance(event, replies.Said)]
        self.chat += [{"user": self._name(each.seat), "text": each.text} for each in said]

    def _name(self, seat: int) -> str:
        return self.table.info.seats[seat].name or "?"

    def _state(self, *, fresh_clocks: bool) -> Json:
        clocks = self.table.clocks() if fresh_clocks else self.update.clocks
        return serializers.game_state(self.table.info, self.update, self.moves, clocks)

    def _tell(self, message: Json) -> None:
        for feed in self.feeds:
            feed.send(message)

    def _settle_move(self, complaint: str | None) -> None:
        if self._pending:
            self._pending.complaint.set_result(complaint)
            self._pending = None


def _has_king_at(fen: str, square: str) -> bool:
    """Only a king's own first square is asked about."""
    ranks = fen.partition(" ")[0].split("/")
    rank = {"e1": ranks[-1], "e8": ranks[0]}.get(square, "8")
    return "".join("." * int(each) if each.isdigit() else each for each in rank)[4] in "Kk"
