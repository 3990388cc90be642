"""A client's copy of one table, as a seat or a spectator sees it."""

import asyncio
import time
from collections.abc import AsyncIterator
from functools import partial
from typing import Any, Self

from msgspec.structs import replace

from plyhall_clients.net.connection import (
    Connection,
    ConnectionEvent,
    ConnectionState,
    Failure,
    Listener,
)
from plyhall_protocol import time_controls
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.replies import ServerMessage, Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_protocol.time_controls import Reading
from plyhall_protocol.types import DAY, Clock, Evaluation, OfferKind, TableInfo

OpenRequest = requests.Create | requests.Seek | requests.Join | requests.Watch | requests.Rematch


def seat_of(name: str | None, info: TableInfo) -> int | None:
    """The seat that a user has taken, or that is kept for them."""
    for index, seat in enumerate(info.seats):
        if name and seat.kind == "user" and name_key(seat.name or "") == name_key(name):
            return index
    return None


def has_days(info: TableInfo) -> bool:
    """Whether a table has a correspondence clock."""
    return info.clock is not None and info.clock.per_move >= DAY and not info.match


def require_clock(connection: Connection, clock: Clock | None) -> None:
    """Raises `UserError` if the server would ignore part of a time control."""
    if clock and clock.moves:
        connection.require(Feature.MATCH_CLOCKS, "clocks such as 40/60")
    if clock and (clock.period or clock.delay):
        connection.require(Feature.OVERTIME, "byo-yomi, Canadian or delay clocks")


class RemoteTable(AsyncIterator[ConnectionEvent]):
    """A table on the server. Iterating yields each event once, even across reconnects."""

    info: TableInfo

    def __init__(
        self,
        connection: Connection,
        first: Update,
        *,
        view: bool,
        opener: OpenRequest | None = None,
    ) -> None:
        self.id = first.table
        self.seat = first.seat
        self.state = first
        self.moves: list[replies.Moved] = []
        self.history: list[str] = []
        """The text of each move, kept ready because a bot is given the whole list every turn."""
        self.leavers: set[int] = set()
        """The seats that have forfeited while the others play on."""
        self.connection = connection
        self._view = view
        self._opener = opener
        self._last_event = 0
        self._updated_at = 0.0
        self._pending_move: requests.Move | None = None
        self._catching_up = False
        self._events: asyncio.Queue[ConnectionEvent] = asyncio.Queue()
        self._notify: Listener = self._events.put_nowait
        self._stop_listening = connection.listen(self._handle_event, self.id)
        self._apply(first)

    @classmethod
    async def open(cls, connection: Connection, request: OpenRequest) -> Self:
        """Raises `RequestError`."""
        if isinstance(request, requests.Create | requests.Seek):
            require_clock(connection, request.clock)
            if request.clock and request.clock.per_move >= DAY:
                connection.require(Feature.WAITING_GAMES, "clocks of days")
        make = partial(cls, connection, view=request.view, opener=request)
        table: Self = await connection.request_then(request, make)
        return table

    async def __anext__(self) -> ConnectionEvent:
        """The next event. Raises the error that ended the connection or took the seat away."""
        event = await self._events.get()
        if isinstance(event, Failure):
            raise event.error
        return event

    def forward_to(self, listener: Listener) -> None:
        """Passes events to a callback instead of the iterator, which saves waking a task."""
        self._notify = listener
        while self.has_unread_events:
            listener(self._events.get_nowait())

    @property
    def is_over(self) -> bool:
        return self.state.status == "over"

    @property
    def is_my_turn(self) -> bool:
        return bool(self.state.legal) and not self.has_pending_move

    @property
    def waits_for_me(self) -> bool:
        """Whether a player may leave without losing: it is adjourned, or has a clock of days."""
        return self.state.adjourned or has_days(self.info)

    @property
    def awaits_local_player(self) -> bool:
        """Whether a seat is open on the embedded server, which no other machine can reach."""
        is_open = self.state.status == "waiting" and not all(seat.name for seat in self.info.seats)
        return is_open and self.connection.endpoint.is_embedded

    @property
    def has_pending_move(self) -> bool:
        return self._pending_move is not None

    @property
    def has_unread_events(self) -> bool:
        return not self._events.empty()

    def clocks(self) -> list[float] | None:
        """Each seat's remaining seconds at this moment."""
        state = self.state
        if state.clocks is None:
            return None
        running = state.movers if state.ticking and self.connection.is_up else ()
        elapsed = time.monotonic() - self._updated_at
        return [
            max(0.0, left - elapsed if seat in running else left)
            for seat, left in enumerate(state.clocks)
        ]

    def readings(self, state: Update | None = None) -> list[tuple[Clock, Reading]]:
        """Each seat's time control and its clock's face: now, or as an earlier update had them."""
        clocks, state = state.clocks if state else self.clocks(), state or self.state
        readings = []
        for seat, (left, sent) in enumerate(zip(clocks or (), state.clocks or (), strict=True)):
            control = self.info.clock_of(seat)
            assert control is not None
            elapsed = (state.elapsed[seat] if state.elapsed else 0) + sent - left
            shown = time_controls.reading(control, left, self.period_moves(seat, state), elapsed)
            readings.append((control, shown))
        return readings

    def period_moves(self, seat: int, state: Update) -> int:
        """The moves that a seat has to make in its Canadian period, or 0 before the first."""
        control = self.info.clock_of(seat)
        if not (control and control.period_moves):
            return 0
        made = (move for move in reversed(self.moves) if move.sequence <= state.sequence)
        return next((move.period_moves for move in made if move.seat == seat), 0)

    def join_command(self) -> str:
        """The command line with which a friend joins this table."""
        connection = self.connection
        if connection.endpoint.is_embedded:
            # The friend is on this machine, where the default name is the inviter's own.
            reserved = [seat.name for seat in self.info.seats if seat.name and not seat.taken]
            friend = "friend" if connection.welcome.name != "friend" else "guest"
            return f"plyhall join {self.id} --as {next(iter(reserved), friend)}"
        is_home = connection.endpoint.operator_key is not None
        shared = connection.welcome.address if is_home else None
        return f"plyhall join {self.id} --server {shared or ','.join(connection.endpoint.urls)}"

    def offers_to_me(self) -> list[OfferKind]:
        return [offer.kind for offer in self.state.offers if self.seat not in offer.seats]

    def move(
        self,
        text: str,
        evaluation: Evaluation | None = None,
        turn: int | None = None,
        line: tuple[str, ...] = (),
        *,
        fallback: bool = False,
    ) -> None:
        """Sends a move, and resends it until an update or an `Error` event answers it."""
        turn = self.state.turn if turn is None else turn
        text, seat = text[: requests.MAX_MOVE_LENGTH], self.seat if self.state.waiting_for else None
        self.send_move(
            requests.Move(
                table=self.id,
                turn=turn,
                move=text,
                evaluation=evaluation,
                line=line,
                seat=seat,
                fallback=fallback,
            )
        )

    def send_move(self, message: requests.Move) -> None:
        self._pending_move = message
        if not self._catching_up:
            self.connection.send(self._pending_move)

    async def act(self, action: type[requests.TableRequest], /, **fields: Any) -> None:
        """Sends a request from this seat, such as a resignation. Raises `RequestError`."""
        await self.connection.request(action(table=self.id, seat=self.seat, **fields), replies.Done)

    def act_without_reply(self, action: type[requests.TableRequest], /, **fields: Any) -> None:
        """Like `act`, but ignores the reply, for when an error only means that play moved on."""
        self.connection.ask(action(table=self.id, seat=self.seat, **fields), lambda _: None)

    def close(self) -> None:
        """Stops following the table. The user keeps the seat."""
        self._stop_listening()
        if not self.is_over:
            self.connection.send(requests.Leave(table=self.id, seat=self.seat))

    def _handle_event(self, event: ConnectionEvent) -> None:
        match event:
            case Update():
                if event.seat == self.seat and not self._catching_up:
                    self._apply(event)
            case replies.Error(code=ErrorCode.DISPLACED):
                if event.seat == self.seat:
                    self._fail(RequestError(event.code, event.message))
            case replies.Error():
                pending = self._pending_move
                if pending and pending.turn == event.turn and event.seat in (None, self.seat):
                    self._pending_move = None
                    self._notify(event)
            case ConnectionState(up=up):
                if up and not self.is_over and not self._catching_up:
                    self._catch_up()
                self._notify(event)
            case _:
                self._notify(event)

    def _catch_up(self) -> None:
        self._catching_up = True
        table, after, view = self.id, self._last_event, self._view
        request: requests.Request = requests.Watch(table=table, after=after, view=view)
        if self.seat is not None:
            opener = self._opener
            join = opener if isinstance(opener, requests.Join) else requests.Join(table=table)
            request = replace(join, seat=self.seat, after=after, view=view, marks=True)
        self.connection.ask(request, self._caught_up)

    def _caught_up(self, reply: ServerMessage | Failure) -> None:
        self._catching_up = False
        if isinstance(reply, Update):
            self._apply(reply)
            if self._pending_move:
                self.connection.send(self._pending_move)
        elif isinstance(reply, replies.Error):
            self._fail(RequestError(reply.code, reply.message))

    def _apply(self, update: Update) -> None:
        if update.events and update.events[0].sequence <= self._last_event:
            fresh = [event for event in update.events if event.sequence > self._last_event]
            update = replace(update, events=tuple(fresh))
        for event in update.events:
            self._last_event = event.sequence
            if isinstance(event, replies.Moved):
                self.moves.append(event)
                self.history.append(event.move)
            elif isinstance(event, replies.TookBack):
                del self.moves[-event.plies :], self.history[-event.plies :]
            elif isinstance(event, replies.Left):
                self.leavers.add(event.seat)
        if update.info:
            self.info = update.info
        self.state, self._updated_at = update, time.monotonic()
        is_answered = self.is_over or update.submitted is not None
        if self._pending_move and (self._pending_move.turn != update.turn or is_answered):
            self._pending_move = None
        self._notify(update)

    def _fail(self, error: Exception) -> None:
        self._stop_listening()
        self._notify(Failure(error))
