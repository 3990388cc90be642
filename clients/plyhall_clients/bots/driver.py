"""Plays one seat with a program. Whatever the program does costs that game at most."""

import asyncio
import contextlib
import traceback
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from plyhall_clients.bots.bot import Turn
from plyhall_clients.bots.mover import Mover, MoverFailed
from plyhall_clients.connection import Connection
from plyhall_clients.remote_table import Opener, RemoteTable
from plyhall_protocol import replies, requests
from plyhall_protocol.errors import Code, Refusal
from plyhall_protocol.parts import Departure, Result, TableInfo
from plyhall_protocol.text import printable

SECONDS_WITHOUT_A_CLOCK = 120
"""Where the server would wait for hours, a program that takes longer is taken to have hung."""

_BAD_MOVES = (Code.ILLEGAL_MOVE, Code.MALFORMED_MOVE, Code.AMBIGUOUS_MOVE)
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
    driver = _Driver(mover)
    # The program gets ready before it sits down, so that starting up costs it no time.
    await driver.prepare()
    table = await RemoteTable.open(connection, opener)
    try:
        await driver.play(table)
    finally:
        table.close()
        await driver.stop_thinking()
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


class _Driver:
    def __init__(self, mover: Mover) -> None:
        self.failure: MoverFailed | None = None
        self._mover = mover
        self._is_prepared = False
        self._is_choosing = False
        self._turn_taken = 0
        self._thinking: asyncio.Task[None] | None = None

    async def prepare(self) -> None:
        try:
            await self._mover.begin_game()
            self._is_prepared = True
        except MoverFailed as failure:
            self.failure = failure
            await self._mover.close()

    async def play(self, table: RemoteTable) -> None:
        async for news in table:
            if table.is_over:
                return
            if isinstance(news, replies.Error) and news.code in _BAD_MOVES:
                await self._forfeit(table, MoverFailed("illegal move", news.message))
            for kind in table.offers_to_me() if not table.has_unread_news else ():
                grants = kind == "takeback" and not table.info.rated
                with contextlib.suppress(Refusal):  # It may have been withdrawn.
                    await table.act(requests.Answer, kind=kind, accept=grants)
            turn = table.state.turn
            if turn != self._turn_taken:
                await self.stop_thinking()
                if table.is_my_turn and table.state.turn == turn:
                    self._turn_taken = turn
                    self._thinking = asyncio.create_task(self._take_turn(table, turn))

    async def stop_thinking(self) -> None:
        """A program that is interrupted is killed, as it may never stop by itself."""
        thinking, self._thinking = self._thinking, None
        if thinking and not thinking.done():
            thinking.cancel()
            await asyncio.wait([thinking])
        if self._is_choosing:
            self._is_choosing = self._is_prepared = False
            await self._mover.close()

    async def _take_turn(self, table: RemoteTable, turn: int) -> None:
        server_keeps_time = table.info.match or table.state.ticking
        self._is_choosing = True
        if not self._is_prepared and not self.failure:
            await self.prepare()
        try:
            if self.failure:
                raise self.failure
            async with asyncio.timeout(None if server_keeps_time else SECONDS_WITHOUT_A_CLOCK):
                decision = await self._mover.choose(_turn_at(table))
        except TimeoutError:
            late = MoverFailed("no answer", f"no move within {SECONDS_WITHOUT_A_CLOCK} s")
            await self._forfeit(table, late)
        except MoverFailed as failure:
            await self._forfeit(table, failure)
        except Exception as error:  # Nobody awaits this task, so the game would just hang.
            await self._forfeit(table, MoverFailed("crash", repr(error), traceback.format_exc()))
        else:
            self._is_choosing = False
            if decision.resigns:
                with contextlib.suppress(Refusal):  # The game may just have ended in another way.
                    await table.act(requests.Resign)
            else:
                table.move(printable(decision.move.strip()), decision.evaluation, turn)

    async def _forfeit(self, table: RemoteTable, failure: MoverFailed) -> None:
        self.failure = failure
        with contextlib.suppress(Refusal):  # The game may just have ended in another way.
            await table.act(
                requests.Resign, reason=failure.reason, detail=printable(str(failure)[:500])
            )


def _turn_at(table: RemoteTable) -> Turn:
    assert table.seat is not None
    clock, clocks = table.info.clock, table.clocks()
    return Turn(
        game=table.info.game,
        seat=table.seat,
        position=table.state.position,
        legal_moves=table.state.legal,
        history=tuple([move.move for move in table.moves]),
        start=table.info.start,
        clocks=tuple(clocks) if clocks else None,
        increment=clock.increment if clock else 0,
        per_move=bool(clock and clock.per_move),
    )
