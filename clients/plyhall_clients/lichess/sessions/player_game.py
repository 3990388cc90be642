"""One player's game, from the challenge to the end, and the streams that follow it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.ndjson_stream import NdjsonStream
from plyhall_clients.lichess.translation import serializers
from plyhall_clients.lichess.translation.mapping import Json, is_real_time
from plyhall_clients.lichess.translation.user_cache import UserCache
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
    error: asyncio.Future[str | None]


class PlayerGame:
    """One seat at one table.

    `update` and `moves` are what the streams have been sent; `table` may be a little ahead. Create
    it with no `await` since the table was created, and pass the table's events to `handle_event`.
    """

    def __init__(self, table: RemoteTable, users: UserCache, *, is_seek: bool = False) -> None:
        assert table.seat is not None
        self.table, self.id, self.seat = table, table.id, table.seat
        self.update = table.state
        self.moves = list(table.history)
        self.chat: list[Json] = []
        self.streams: set[NdjsonStream] = set()
        self.is_seek = is_seek
        self.decline_reason = "generic"
        self.is_announced = False
        self._users = users
        self._settled_listeners: list[Callable[[], None]] = []
        self._pending: _PendingMove | None = None
        self._record_chat(table.state)

    @property
    def is_own_challenge(self) -> bool:
        return self.update.status == "waiting" and not self.is_seek and not self.table.info.match

    @property
    def has_begun(self) -> bool:
        """Whether to report the game as started.

        A match game that only this seat accepted is reported as started and then aborted, because a
        bot keeps a slot for an accepted challenge until it has seen that game end.
        """
        info = self.table.info
        is_due = bool(info.match) and info.seats[self.seat].taken
        return self.update.status != "waiting" and (
            is_due or all(each.taken for each in info.seats)
        )

    @property
    def expires(self) -> bool:
        """Whether it is a real-time challenge to a named player, which expires as on Lichess."""
        info = self.table.info
        is_named = info.seats[1 - self.seat].name is not None
        return self.is_own_challenge and is_named and is_real_time(info.clock)

    @property
    def is_unattended(self) -> bool:
        """Whether it is a real-time game that no stream is following."""
        return self.is_announced and not self.streams and is_real_time(self.table.info.clock)

    def summary(self) -> Json:
        return serializers.player_game(self.table.info, self.update, self.moves, self._users)

    def attach(self, stream: NdjsonStream) -> None:
        state = self._state(fresh_clocks=self.update is self.table.state)
        stream.send(serializers.game_full(self.table.info, state, self._users))
        self.streams.add(stream)
        if self.update.status == "over":
            stream.finish()

    def when_settled(self, callback: Callable[[], None]) -> None:
        """Calls `callback` once the table is no longer waiting for a player."""
        self._settled_listeners.append(callback)
        if self.update.status != "waiting":
            self._notify_settled()

    def handle_event(self, event: object) -> None:
        if isinstance(event, Update) and event is not self.update:
            self._apply(event)
        elif isinstance(event, replies.Error):
            self._finish_move(event.message)

    def close(self) -> None:
        self._notify_settled()
        self._finish_move("the game is over" if self.table.is_over else "the seat was lost")
        for stream in self.streams:
            if self.update.status == "over":
                stream.finish()
            else:
                stream.abort()

    async def move(self, text: str, *, offering_draw: bool) -> None:
        """Plays a move, and returns once the server has stored it.

        Only a legal move is passed on, since an illegal one would forfeit a match game. A repeated
        request therefore does no harm: no chess move is legal on two turns running.
        """
        if not self._pending and not self.table.state.legal and not self.table.is_over:
            await self.catch_up()
        if not self._pending or self._pending.text != text:
            self._send_move(text, offering_draw=offering_draw)
        assert self._pending is not None
        if error := await asyncio.shield(self._pending.error):
            raise ApiError(400, error)

    async def negotiate(self, kind: OfferKind, *, agrees: bool) -> None:
        if agrees:
            await self.table.act(requests.Offer, kind=kind)
            return
        try:
            await self.table.act(requests.Answer, kind=kind, accept=False)
        except RequestError as error:
            if error.code != ErrorCode.NOT_ALLOWED:  # Declining no offer is harmless.
                raise

    def _send_move(self, text: str, *, offering_draw: bool) -> None:
        move, table = self._legal_move(text), self.table
        accepts_draw = offering_draw and "draw" in table.offers_to_me()
        outcome = asyncio.get_running_loop().create_future()
        self._pending = _PendingMove(text, table.state.turn, accepts_draw, outcome)
        if offering_draw:
            # The offer goes first, so that the opponent knows of it when its turn begins.
            table.act_without_reply(requests.Offer, kind="draw")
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
        """Fetches the latest update, as the opponent's move may not have arrived yet."""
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
                self._broadcast(serializers.chat_line(self._name(event.seat), event.text))
        self._record_chat(update)
        self._check_pending_move(update)
        for kind in {"adjourn", "resume"}.intersection(self.table.offers_to_me()):
            # Lichess has no adjourning, so its clients could not answer.
            self.table.act_without_reply(requests.Answer, kind=kind, accept=kind == "resume")
        if before.status == "waiting" and update.status != "waiting":
            self._notify_settled()
        # A bot may search again at each state, so one is sent only if something in it has changed.
        if (update.turn, update.status, update.offers) != (
            before.turn,
            before.status,
            before.offers,
        ):
            self._broadcast(self._state(fresh_clocks=False))

    def _notify_settled(self) -> None:
        while self._settled_listeners:
            self._settled_listeners.pop()()

    def _check_pending_move(self, update: Update) -> None:
        if not (pending := self._pending):
            return
        turns = [event.turn for event in update.events if isinstance(event, replies.Moved)]
        if pending.turn in turns or (pending.accepts_draw and update.status == "over"):
            self._finish_move(None)
        elif update.turn > pending.turn:
            self._finish_move("a move was taken back first")

    def _record_chat(self, update: Update) -> None:
        said = [event for event in update.events if isinstance(event, replies.Said)]
        self.chat += [{"user": self._name(each.seat), "text": each.text} for each in said]

    def _name(self, seat: int) -> str:
        return self.table.info.seats[seat].full_name or "?"

    def _state(self, *, fresh_clocks: bool) -> Json:
        clocks = self.table.clocks() if fresh_clocks else self.update.clocks
        return serializers.game_state(self.table.info, self.update, self.moves, clocks)

    def _broadcast(self, message: Json) -> None:
        for stream in self.streams:
            stream.send(message)

    def _finish_move(self, error: str | None) -> None:
        if self._pending:
            self._pending.error.set_result(error)
            self._pending = None


def _has_king_at(fen: str, square: str) -> bool:
    """Whether `square` is e1 or e8 and holds a king."""
    ranks = fen.partition(" ")[0].split("/")
    rank = {"e1": ranks[-1], "e8": ranks[0]}.get(square, "8")
    return "".join("." * int(each) if each.isdigit() else each for each in rank)[4] in "Kk"
