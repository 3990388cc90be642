"""Plays one seat with a player. A failure of the player forfeits that game and no other."""

import asyncio
import contextlib
import traceback

from msgspec.structs import astuple

from plyhall_clients.bots.seating import OnForfeit, Seating, call_hook
from plyhall_clients.net.connection import Connection, ConnectionEvent, Failure
from plyhall_clients.net.remote_table import RemoteTable, has_days
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.player import Player, PlayerError, PlayResult
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable
from plyhall_protocol.types import OfferKind, TableInfo

MOVE_TIMEOUT_SECONDS = 120
"""In a game without a clock, a player that takes longer over a move is taken to have hung."""

_BAD_MOVES = (ErrorCode.ILLEGAL_MOVE, ErrorCode.MALFORMED_MOVE, ErrorCode.AMBIGUOUS_MOVE)
_OFFERS_FOR_PLAYERS = ("draw", "takeback")


async def play_seat(
    connection: Connection, info: TableInfo, seat: int, player: Player, on_forfeit: OnForfeit
) -> RemoteTable:
    """Plays until the game is over. Raises `RequestError` if the seat is refused or lost."""
    seating = Seating(player, info, seat)
    await seating.get_ready()
    join = requests.Join(table=info.table, seat=seat, observation=True, turns_only=True, marks=True)
    table = await RemoteTable.open(connection, join)
    try:
        await _Driver(table, seating).play()
    finally:
        table.close()
    await seating.finish(table, on_forfeit)
    return table


class _Driver:
    """Asks a player for its moves. `_handle_event` wakes `play` only when it has work."""

    def __init__(self, table: RemoteTable, seating: Seating) -> None:
        self._table = table
        self._seating = seating
        self._seat = seating.seat
        self._player = seating.player
        self._is_choosing = False
        self._turn_taken = 0
        self._seat_lost: Exception | None = None
        self._interruption = asyncio.timeout(None)
        self._loop = asyncio.get_running_loop()
        self._wake_up: asyncio.Future[None] = self._loop.create_future()
        self._controls = [table.info.clock_of(seat) for seat in range(len(table.info.seats))]
        if has_days(table.info):  # A program that took its days would keep a core for that long.
            self._controls = [None for _ in self._controls]
        self._increments = tuple(each.increment for each in self._controls if each) or None

    async def play(self) -> None:
        self._table.forward_to(self._handle_event)
        while not self._has_ended():
            try:
                async with asyncio.timeout(None) as self._interruption:
                    await self._take_turns()
            except TimeoutError:  # `_handle_event` has cancelled the move.
                self._is_choosing = False
                await self._seating.interrupt(self._table.state.result)
            except PlayerError as failure:
                self._is_choosing = False
                self._seating.forfeit(self._table, failure)
                await self._seating.close()
        if self._seat_lost:
            raise self._seat_lost

    def _handle_event(self, event: ConnectionEvent) -> None:
        table = self._table
        if isinstance(event, replies.Update):
            if event.offers and not self._answers_offers():
                for kind in table.offers_to_me():
                    accepts = self._usually_accepts(kind)
                    table.act_without_reply(requests.Answer, kind=kind, accept=accepts)
        elif isinstance(event, Failure):
            self._seat_lost = event.error
        elif isinstance(event, replies.Error) and event.code in _BAD_MOVES:
            self._seating.forfeit(table, PlayerError("illegal move", event.message))
        if self._is_choosing:
            if self._is_move_obsolete() and not self._interruption.expired():
                self._interruption.reschedule(0)
        elif (
            table.state.legal or table.state.offers or self._has_ended()
        ) and not self._wake_up.done():
            self._wake_up.set_result(None)

    def _has_ended(self) -> bool:
        return self._table.is_over or self._seat_lost is not None

    def _is_move_obsolete(self) -> bool:
        """Whether the move being chosen is no longer wanted."""
        return self._has_ended() or self._table.state.turn != self._turn_taken

    def _answers_offers(self) -> bool:
        return self._seating.is_ready and "on_offer" in self._player.hooks

    def _usually_accepts(self, offer: OfferKind) -> bool:
        return offer == "resume" or (offer == "takeback" and not self._table.info.rated)

    async def _take_turns(self) -> None:
        table = self._table
        while not self._has_ended():
            if table.state.offers and await self._answer_offer():
                continue
            if table.is_my_turn and table.state.turn != self._turn_taken:
                self._turn_taken = table.state.turn
                await self._take_turn()
            else:
                self._wake_up = self._loop.create_future()
                await self._wake_up

    async def _answer_offer(self) -> bool:
        """Puts an open offer to a player that answers them, and returns whether there was one."""
        table = self._table
        if not (self._answers_offers() and (offers := table.offers_to_me())):
            return False
        offer, turn = offers[0], table.state.turn
        accepts = None
        if offer in _OFFERS_FOR_PLAYERS:
            accepts = await call_hook(self._player.on_offer(offer, self._turn()), f"a {offer}")
        if table.state.turn == turn:
            accepts = self._usually_accepts(offer) if accepts is None else accepts
            with contextlib.suppress(RequestError):  # Play has moved on.
                await table.act(requests.Answer, kind=offer, accept=accepts)
        return self._has_ended() or table.state.turn != turn or offer not in table.offers_to_me()

    async def _take_turn(self) -> None:
        table, seating = self._table, self._seating
        self._is_choosing = True
        if not (seating.is_ready or seating.failure):
            await seating.get_ready()  # A takeback interrupted its last move.
        if seating.failure and not seating.is_ready:
            raise seating.failure
        result = await self._choose()
        self._is_choosing = False
        # A move would decline an offer that came while the player was thinking.
        if table.state.offers and await self._answer_offer() and self._is_move_obsolete():
            return
        if result.resigns:
            table.act_without_reply(requests.Resign)
        else:
            move = printable(result.move.strip())
            table.move(
                move, result.evaluation, self._turn_taken, result.line, fallback=result.fallback
            )

    async def _choose(self) -> PlayResult:
        """Asks the player for a move, turning every failure into a `PlayerError`."""
        try:
            if self._table.info.match or (self._table.state.ticking and self._controls[self._seat]):
                return await self._player.choose(self._turn())
            async with asyncio.timeout(MOVE_TIMEOUT_SECONDS):
                return await self._player.choose(self._turn())
        except TimeoutError:
            raise PlayerError("no answer", f"no move within {MOVE_TIMEOUT_SECONDS} s") from None
        except PlayerError:
            raise
        except Exception as error:
            raise PlayerError("crash", repr(error), traceback.format_exc()) from None

    def _turn(self) -> Turn:
        table, control = self._table, self._controls[self._seat]
        state, clocks = table.state, table.clocks() if control else None
        return Turn(
            game=table.info.game,
            seat=self._seat,
            position=state.position,
            legal_moves=state.legal,
            history=tuple(table.history),
            start=table.info.start,
            clocks=tuple(clocks) if clocks else None,
            increment=control.increment if control else 0,
            per_move=control.per_move if control else 0,
            moves_to_go=state.moves_to_go,
            increments=self._increments,
            raise_range=state.raise_range,
            _observation_json=state.observation,
            _clock_fields=astuple(control) if control else (),
            _period_moves=table.period_moves(self._seat, state),
        )
