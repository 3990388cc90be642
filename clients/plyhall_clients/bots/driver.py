"""Plays one seat with a player. A failure of the player forfeits that game and no other."""

import asyncio
import traceback
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from plyhall_clients.net.connection import Connection, ConnectionEvent, Failure
from plyhall_clients.net.remote_table import OpenRequest, RemoteTable, has_days
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.player import Player, PlayerError, PlayResult
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode
from plyhall_protocol.text import printable
from plyhall_protocol.types import Departure, Result, TableInfo

MOVE_TIMEOUT_SECONDS = 120
"""In a game without a clock, a player that takes longer over a move is taken to have hung."""

_BAD_MOVES = (ErrorCode.ILLEGAL_MOVE, ErrorCode.MALFORMED_MOVE, ErrorCode.AMBIGUOUS_MOVE)
_NOT_FORFEITS = ("resignation", "aborted")


class ForfeitReport(NamedTuple):
    """Why a player forfeited a game."""

    info: TableInfo
    seat: int
    reason: str
    detail: str
    report: str
    """Its traceback, or the last lines of its engine log."""


OnForfeit: TypeAlias = Callable[[ForfeitReport], None]


async def play_seat(
    connection: Connection, opener: OpenRequest, player: Player, on_forfeit: OnForfeit
) -> RemoteTable:
    """Plays until the game is over. Raises `RequestError` if the seat is refused or lost."""
    # The program gets ready before it sits down, so that starting up costs it no time.
    failure = await _get_ready(player)
    table = await RemoteTable.open(connection, opener)
    driver = _Driver(table, player, failure)
    try:
        await driver.play()
    finally:
        table.close()
    result = table.state.result
    if result and table.seat is not None and (fault := _fault(result, table.seat)):
        report = driver.failure.report if driver.failure else ""
        report = report or "\n".join(player.log_lines())
        on_forfeit(ForfeitReport(table.info, table.seat, fault.reason, fault.detail, report))
        await player.close()
    return table


def _fault(result: Result, seat: int) -> Result | Departure | None:
    """The record of this seat's forfeit, if it forfeited."""
    forfeit = next((each for each in result.departures if each.seat == seat), None)
    cause = forfeit or (result if seat in result.by else None)
    return cause if cause and cause.reason not in _NOT_FORFEITS else None


async def _get_ready(player: Player) -> PlayerError | None:
    try:
        await player.begin_game()
    except PlayerError as failure:
        await player.close()
        return failure
    return None


class _Driver:
    """Asks a player for its moves. `_handle_event` wakes `play` only when it has work."""

    def __init__(self, table: RemoteTable, player: Player, failure: PlayerError | None) -> None:
        self.failure = failure
        self._table = table
        self._player = player
        self._is_ready = failure is None
        self._is_choosing = False
        self._turn_taken = 0
        self._seat_lost: Exception | None = None
        self._has_work = asyncio.Event()
        self._interruption = asyncio.timeout(None)

    async def play(self) -> None:
        self._table.forward_to(self._handle_event)
        while not self._has_ended():
            try:
                async with asyncio.timeout(None) as self._interruption:
                    await self._take_turns()
            except TimeoutError:
                pass  # `_handle_event` has cancelled the move.
            except PlayerError as failure:
                self._forfeit(failure)
            finally:
                if self._is_choosing:  # The player has failed, or may never stop by itself.
                    self._is_choosing = self._is_ready = False
                    await self._player.close()
        if self._seat_lost:
            raise self._seat_lost

    def _handle_event(self, event: ConnectionEvent) -> None:
        table = self._table
        if isinstance(event, Failure):
            self._seat_lost = event.error
        elif isinstance(event, replies.Error) and event.code in _BAD_MOVES:
            self._forfeit(PlayerError("illegal move", event.message))
        elif isinstance(event, replies.Update) and event.offers:
            for kind in table.offers_to_me():
                accepts = kind == "resume" or (kind == "takeback" and not table.info.rated)
                table.act_without_reply(requests.Answer, kind=kind, accept=accepts)
        if not self._is_choosing:
            if table.state.legal or self._has_ended():
                self._has_work.set()
        elif self._is_move_obsolete() and not self._interruption.expired():
            self._interruption.reschedule(0)

    def _has_ended(self) -> bool:
        return self._table.is_over or self._seat_lost is not None

    def _is_move_obsolete(self) -> bool:
        """Whether the move being chosen is no longer wanted."""
        return self._has_ended() or self._table.state.turn != self._turn_taken

    async def _take_turns(self) -> None:
        table = self._table
        while not self._has_ended():
            if table.is_my_turn and table.state.turn != self._turn_taken:
                self._turn_taken = table.state.turn
                await self._take_turn()
            else:
                self._has_work.clear()
                await self._has_work.wait()

    async def _take_turn(self) -> None:
        table = self._table
        self._is_choosing = True
        if not self._is_ready:
            if self.failure:
                raise self.failure
            await self._player.begin_game()
            self._is_ready = True
        result = await _choose(self._player, table)
        self._is_choosing = False
        if result.resigns:
            table.act_without_reply(requests.Resign)
        else:
            table.move(printable(result.move.strip()), result.evaluation, self._turn_taken)

    def _forfeit(self, failure: PlayerError) -> None:
        self.failure = failure
        detail = printable(str(failure)[:500])
        self._table.act_without_reply(requests.Resign, reason=failure.reason, detail=detail)


async def _choose(player: Player, table: RemoteTable) -> PlayResult:
    """Asks the player for a move, turning every failure into a `PlayerError`."""
    try:
        if table.info.match or (table.state.ticking and not has_days(table.info)):
            return await player.choose(_turn_at(table))
        async with asyncio.timeout(MOVE_TIMEOUT_SECONDS):
            return await player.choose(_turn_at(table))
    except TimeoutError:
        raise PlayerError("no answer", f"no move within {MOVE_TIMEOUT_SECONDS} s") from None
    except PlayerError:
        raise
    except Exception as error:
        raise PlayerError("crash", repr(error), traceback.format_exc()) from None


def _turn_at(table: RemoteTable) -> Turn:
    assert table.seat is not None
    clock, clocks = table.info.clock, table.clocks()
    if has_days(table.info):  # A program that took its days would keep a core for that long.
        clock = clocks = None
    return Turn(
        game=table.info.game,
        seat=table.seat,
        position=table.state.position,
        legal_moves=table.state.legal,
        history=tuple(table.history),
        start=table.info.start,
        clocks=tuple(clocks) if clocks else None,
        increment=clock.increment if clock else 0,
        per_move=clock.per_move if clock else 0,
    )
