"""What happens to a player before its first move and after its last."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias, TypeVar

from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.players.bot_api import GameEnd, GameStart
from plyhall_clients.players.player import HOOK_SECONDS, Player, PlayerError
from plyhall_protocol.client import requests
from plyhall_protocol.text import printable
from plyhall_protocol.types import Departure, Result, TableInfo

_NOT_FORFEITS = ("resignation", "aborted")

_Answer = TypeVar("_Answer")


class ForfeitReport(NamedTuple):
    """Why a player forfeited a game."""

    info: TableInfo
    seat: int
    reason: str
    detail: str
    report: str
    """Its traceback, its stack if it hung, or the last lines of its engine log."""
    has_lost: bool = True
    """False if it failed only on hearing the result."""


OnForfeit: TypeAlias = Callable[[ForfeitReport], None]


class Seating:
    """A player in one seat of one game, and how it has failed, if it has."""

    def __init__(self, player: Player, info: TableInfo, seat: int) -> None:
        self.player = player
        self.seat = seat
        self.is_ready = False
        self.failure: PlayerError | None = None
        self._info = info

    async def get_ready(self) -> None:
        """Starts the player. Call it before joining, so that starting up costs no time."""
        try:
            await self.player.begin_game()
            if "on_game_start" in self.player.hooks:
                names = tuple(each.name or "" for each in self._info.seats)
                start = GameStart(game=self._info.game, seat=self.seat, players=names)
                await call_hook(self.player.on_game_start(start), "the game's start")
            self.is_ready = True
        except PlayerError as failure:
            self.failure = failure
            await self.close()

    def forfeit(self, table: RemoteTable, failure: PlayerError) -> None:
        self.failure = failure
        detail = printable(str(failure)[:500])
        table.act_without_reply(requests.Resign, reason=failure.reason, detail=detail)

    async def close(self) -> None:
        self.is_ready = False
        await self.player.close()

    async def interrupt(self, result: Result | None) -> None:
        """Follows a cancelled move. A bot that wants the result is given time to finish it."""
        if not result or "on_game_end" not in self.player.hooks or self._fault(result):
            await self.close()

    async def finish(self, table: RemoteTable, on_forfeit: OnForfeit) -> None:
        """Tells the player the result, and reports its forfeit."""
        if (result := table.state.result) is None:
            return
        late_failure = await self._tell_result(table, result)
        if fault := self._fault(result):
            report = self._report(self.failure)
            on_forfeit(ForfeitReport(table.info, self.seat, fault.reason, fault.detail, report))
            await self.close()
        elif late_failure:
            cause = late_failure.reason, str(late_failure), self._report(late_failure)
            on_forfeit(ForfeitReport(table.info, self.seat, *cause, has_lost=False))

    async def _tell_result(self, table: RemoteTable, result: Result) -> PlayerError | None:
        if not (self.is_ready and "on_game_end" in self.player.hooks):
            return None
        end = GameEnd(
            game=table.info.game,
            seat=self.seat,
            history=tuple(table.history),
            reason=result.reason,
            scores=result.scores,
            utilities=result.utilities,
        )
        try:
            await call_hook(self.player.on_game_end(end), "the game's end")
        except PlayerError as failure:
            await self.close()
            return failure
        return None

    def _fault(self, result: Result) -> Result | Departure | None:
        """The record of this seat's forfeit, if it forfeited."""
        forfeit = next((each for each in result.departures if each.seat == self.seat), None)
        cause = forfeit or (result if self.seat in result.by else None)
        return cause if cause and cause.reason not in _NOT_FORFEITS else None

    def _report(self, failure: PlayerError | None) -> str:
        return (failure.report if failure else "") or "\n".join(self.player.log_lines())


async def call_hook(call: Awaitable[_Answer], about: str) -> _Answer:
    """Awaits one of a player's hooks. Raises `PlayerError` if it takes too long."""
    try:
        async with asyncio.timeout(HOOK_SECONDS):
            return await call
    except TimeoutError:
        raise PlayerError("no answer", f"it took over {HOOK_SECONDS} s over {about}") from None
