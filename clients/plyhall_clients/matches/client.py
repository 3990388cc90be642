"""Asks the server for a match, and plays the seats of the programs that run here."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import dataclass, field

from plyhall_clients.bots.driver import play_seat
from plyhall_clients.bots.seating import ForfeitReport, OnForfeit
from plyhall_clients.errors import UserError
from plyhall_clients.matches.local_game import is_local_game, play_local_game
from plyhall_clients.net.connection import Connection, ConnectionEvent, ConnectionState, Failure
from plyhall_clients.players.engine_pool import EnginePool
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.codec import MAX_ITEMS, encode
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.matches import Opening
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import TableInfo

_BOOK_BYTES_PER_MESSAGE = 30_000
_MAX_CRASHES_IN_A_ROW = 3


@dataclass
class MatchClient:
    """Starts or resumes a match, and plays each local seat that the server offers."""

    connection: Connection
    start: requests.StartMatch
    make_book: Callable[[], Awaitable[list[Opening]]]
    """Called only for a new match: the server keeps the book."""
    pool: EnginePool
    on_forfeit: OnForfeit
    must_not_crash: Collection[str] = ()
    """The players whose repeated crashes stop the match, as its result would mean nothing."""
    error: UserError | None = None
    """Why the match was stopped, if one of them kept crashing."""
    _crashes: Counter[str] = field(default_factory=Counter)
    _has_begun: bool = False
    _is_stopping: bool = False
    _events: asyncio.Queue[ConnectionEvent] = field(default_factory=asyncio.Queue)
    _seats: dict[tuple[str, tuple[int, ...]], asyncio.Task[None]] = field(default_factory=dict)

    async def run(self, on_progress: Callable[[replies.MatchReport], None]) -> replies.MatchReport:
        stop_listening = self.connection.listen(self._events.put_nowait)
        try:
            report = await self._begin()
            while not (report.finished or report.stopped):
                on_progress(report)
                report = await self._next_report()
            await asyncio.gather(*self._seats.values())
            return report
        finally:
            stop_listening()
            seats = list(self._seats.values())
            for seat in seats:
                seat.cancel()
            await asyncio.gather(*seats, return_exceptions=True)

    def stop(self) -> bool:
        """Asks that no more games begin. Returns false if that is too early, or asked already."""
        is_offered = Feature.MATCH_CONTROL in self.connection.welcome.features
        if self._is_stopping or not (self._has_begun and is_offered):
            return False
        self._is_stopping = True
        self._send_stop()
        return True

    def _send_stop(self) -> None:
        self.connection.ask(requests.StopMatch(name=self.start.name), lambda _: None)

    async def _begin(self) -> replies.MatchReport:
        book: list[Opening] = []
        while True:
            try:
                for part in _in_parts(book):
                    await self.connection.request(part, replies.Done)
                report = await self.connection.request(self.start, replies.MatchReport)
            except RequestError as error:
                if error.code != ErrorCode.BOOK_NEEDED:
                    raise
                book = book or await self.make_book()
            else:
                self._has_begun = True
                if self._is_stopping:  # The connection was lost while the match was stopping.
                    self._send_stop()
                return report

    async def _next_report(self) -> replies.MatchReport:
        while True:
            match await self._events.get():
                case replies.MatchReport() as report:
                    return report
                case replies.Invitation(local=True, info=info, seat=seat):
                    can_time = Feature.TIMED_MOVES in self.connection.welcome.features
                    seats = (0, 1) if can_time and is_local_game(info) else (seat,)
                    if (info.table, seats) not in self._seats:
                        play = self._play(info, seats)
                        self._seats[info.table, seats] = asyncio.create_task(play)
                case ConnectionState(up=True):
                    return await self._begin()
                case replies.Error(code=code, message=message):
                    raise RequestError(code, message)
                case Failure(error=error):
                    raise error

    async def _play(self, info: TableInfo, seats: tuple[int, ...]) -> None:
        names, forfeits = [info.seats[seat].name or "" for seat in seats], list[ForfeitReport]()
        connection, settings = self.connection, self.start.settings
        try:
            async with contextlib.AsyncExitStack() as stack:
                players = [await stack.enter_async_context(self.pool.acquire(n)) for n in names]
                if len(seats) == 1:
                    await play_seat(connection, info, seats[0], players[0], forfeits.append)
                else:
                    await play_local_game(connection, info, players, settings, forfeits.append)
            for forfeit in forfeits:
                self.on_forfeit(forfeit)
            for seat, name in zip(seats, names, strict=True):
                if name in self.must_not_crash:
                    self._count_crashes(name, [each for each in forfeits if each.seat == seat])
        except Exception as error:
            self._events.put_nowait(Failure(error))
        finally:
            del self._seats[info.table, seats]

    def _count_crashes(self, name: str, forfeits: list[ForfeitReport]) -> None:
        crash = next((each for each in forfeits if each.reason == "crash"), None)
        self._crashes[name] = self._crashes[name] + 1 if crash else 0
        if crash and self._crashes[name] >= _MAX_CRASHES_IN_A_ROW and not self.error:
            self.error = UserError(
                f"the match was stopped, as {name} crashed in {_MAX_CRASHES_IN_A_ROW} games in a "
                f"row ({crash.detail}); mend it, or add --forfeit-broken to play on"
            )
            if not (self._is_stopping or self.stop()):
                raise self.error


def _in_parts(book: list[Opening]) -> Iterator[requests.AddOpenings]:
    first = size = 0
    for count, opening in enumerate(book, start=1):
        size += len(encode(opening))
        if size >= _BOOK_BYTES_PER_MESSAGE or count - first == MAX_ITEMS or count == len(book):
            yield requests.AddOpenings(first=first, openings=tuple(book[first:count]))
            first, size = count, 0
