"""Plays one seat with a program. Whatever the program does costs that game at most."""

import asyncio
import traceback
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from plyhall_clients.net.connection import Connection, Failure, News
from plyhall_clients.net.remote_table import Opener, RemoteTable
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.player import Mover, PlayerError, PlayResult
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode
from plyhall_protocol.text import printable
from plyhall_protocol.types import Departure, Result, TableInfo

SECONDS_WITHOUT_A_CLOCK = 120
"""Where the server would wait for hours, a program that takes longer is taken to have hung."""

_BAD_MOVES = (ErrorCode.ILLEGAL_MOVE, ErrorCode.MALFORMED_MOVE, ErrorCode.AMBIGUOUS_MOVE)
_BLAMELESS = ("resignation", "aborted")


class Incident(NamedTuple):
    """A game that a program threw away."""

    info: TableInfo
    seat: int
    reason: str
    detail: str
    report: str
    """Its traceback, or its last dialogue."""


OnIncident: TypeAlias = Callable[[Incident], None]


async def play_seat(
    connection: Connection, opener: Opener, mover: Mover, on_incident: OnIncident
) -> RemoteTable:
    """Returns when the game is over. Raises `Refusal` if the seat cannot be had or kept."""
    # The program gets ready before it sits down, so that starting up costs it no time.
    failure = await _get_ready(mover)
    table = await RemoteTable.open(connection, opener)
    driver = _Driver(table, mover, failure)
    try:
        await driver.play()
    finally:
        table.close()
    result = table.state.result
    if result and table.seat is not None and (fault := _fault(result, table.seat)):
        report = driver.failure.report if driver.failure else ""
        report = report or "\n".join(mover.last_dialogue())
        on_incident(Incident(table.info, table.seat, fault.reason, fault.detail, report))
        await mover.close()
    return table


def _fault(result: Result, seat: int) -> Result | Departure | None:
    """What tells how a seat threw the game away, if it did."""
    departure = next((each for each in result.departures if each.seat == seat), None)
    cause = departure or (result if seat in result.by else None)
    return cause if cause and cause.reason not in _BLAMELESS else None


async def _get_ready(mover: Mover) -> PlayerError | None:
    try:
        await mover.begin_game()
    except PlayerError as failure:
        await mover.close()
        return failure
    return None


class _Driver:
    """`_hear` takes each piece of news as it comes, and wakes `play` only if that has work."""

    def __init__(self, table: RemoteTable, mover: Mover, failure: PlayerError | None) -> None:
        self.failure = failure
        self._table = table
        self._mover = mover
        self._is_ready = failure is None
        self._is_choosing = False
        self._turn_taken = 0
        self._seat_lost: Exception | None = None
        self._has_work = asyncio.Event()
        self._interruption = asyncio.timeout(None)

    async def play(self) -> None:
        self._table.forward_to(self._hear)
        while not self._has_ended():
            try:
                async with asyncio.timeout(None) as self._interruption:
                    await self._take_turns()
            except TimeoutError:
                pass  # `_hear` has called the turn off.
            except PlayerError as failure:
                self._forfeit(failure)
            finally:
                if self._is_choosing:  # It has failed, or may never stop by itself.
                    self._is_choosing = self._is_ready = False
                    await self._mover.close()
        if self._seat_lost:
            raise self._seat_lost

    def _hear(self, news: News) -> None:
        table = self._table
        if isinstance(news, Failure):
            self._seat_lost = news.error
        elif isinstance(news, replies.Error) and news.code in _BAD_MOVES:
            self._forfeit(PlayerError("illegal move", news.message))
        elif isinstance(news, replies.Update) and news.offers:
            for kind in table.offers_to_me():
                grants = kind == "takeback" and not table.info.rated
                table.act_unheeded(requests.Answer, kind=kind, accept=grants)
        if not self._is_choosing:
            if table.state.legal or self._has_ended():
                self._has_work.set()
        elif self._is_overtaken() and not self._interruption.expired():
            self._interruption.reschedule(0)

    def _has_ended(self) -> bool:
        return self._table.is_over or self._seat_lost is not None

    def _is_overtaken(self) -> bool:
        """Whether the move that the program is choosing is wanted no more."""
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
            await self._mover.begin_game()
            self._is_ready = True
        decision = await _choose(self._mover, table)
        self._is_choosing = False
        if decision.resigns:
            table.act_unheeded(requests.Resign)
        else:
            table.move(printable(decision.move.strip()), decision.evaluation, self._turn_taken)

    def _forfeit(self, failure: PlayerError) -> None:
        self.failure = failure
        detail = printable(str(failure)[:500])
        self._table.act_unheeded(requests.Resign, reason=failure.reason, detail=detail)


async def _choose(mover: Mover, table: RemoteTable) -> PlayResult:
    """Raises nothing but `PlayerError`."""
    try:
        if table.info.match or table.state.ticking:  # The server keeps the time.
            return await mover.choose(_turn_at(table))
        async with asyncio.timeout(SECONDS_WITHOUT_A_CLOCK):
            return await mover.choose(_turn_at(table))
    except TimeoutError:
        raise PlayerError("no answer", f"no move within {SECONDS_WITHOUT_A_CLOCK} s") from None
    except PlayerError:
        raise
    except Exception as error:
        raise PlayerError("crash", repr(error), traceback.format_exc()) from None


def _turn_at(table: RemoteTable) -> Turn:
    assert table.seat is not None
    clock, clocks = table.info.clock, table.clocks()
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
