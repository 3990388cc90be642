"""Asks the server for a match, and plays the seats of the programs that run here."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field

from plyhall_clients.bots.driver import OnForfeit, play_seat
from plyhall_clients.net.connection import Connection, ConnectionEvent, ConnectionState, Failure
from plyhall_clients.players.engine_pool import EnginePool
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.codec import MAX_ITEMS, encode
from plyhall_protocol.client.matches import Opening
from plyhall_protocol.errors import ErrorCode, RequestError

_BOOK_BYTES_PER_MESSAGE = 30_000


@dataclass
class MatchClient:
    """Starts or resumes a match, and plays each local seat that the server offers."""

    connection: Connection
    start: requests.StartMatch
    make_book: Callable[[], Awaitable[list[Opening]]]
    """Called only for a new match: the server keeps the book."""
    pool: EnginePool
    on_forfeit: OnForfeit
    _events: asyncio.Queue[ConnectionEvent] = field(default_factory=asyncio.Queue)
    _seats: dict[tuple[str, int], asyncio.Task[None]] = field(default_factory=dict)

    async def run(self, on_progress: Callable[[replies.MatchReport], None]) -> replies.MatchReport:
        stop_listening = self.connection.listen(self._events.put_nowait)
        try:
            report = await self._begin()
            while not report.finished:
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

    async def _begin(self) -> replies.MatchReport:
        book: list[Opening] = []
        while True:
            try:
                for part in _in_parts(book):
                    await self.connection.request(part, replies.Done)
                return await self.connection.request(self.start, replies.MatchReport)
            except RequestError as error:
                if error.code != ErrorCode.BOOK_NEEDED:
                    raise
                book = book or await self.make_book()

    async def _next_report(self) -> replies.MatchReport:
        while True:
            match await self._events.get():
                case replies.MatchReport() as report:
                    return report
                case replies.Invitation(local=True, info=info, seat=seat):
                    if (info.table, seat) not in self._seats:
                        play = self._play(info.table, seat, info.seats[seat].name or "")
                        self._seats[info.table, seat] = asyncio.create_task(play)
                case ConnectionState(up=True):
                    return await self._begin()
                case replies.Error(code=code, message=message):
                    raise RequestError(code, message)
                case Failure(error=error):
                    raise error

    async def _play(self, table: str, seat: int, name: str) -> None:
        try:
            async with self.pool.acquire(name) as player:
                join = requests.Join(table=table, seat=seat)
                await play_seat(self.connection, join, player, self.on_forfeit)
        except Exception as error:
            self._events.put_nowait(Failure(error))
        finally:
            del self._seats[table, seat]


def _in_parts(book: list[Opening]) -> Iterator[requests.AddOpenings]:
    first = size = 0
    for count, opening in enumerate(book, start=1):
        size += len(encode(opening))
        if size >= _BOOK_BYTES_PER_MESSAGE or count - first == MAX_ITEMS or count == len(book):
            yield requests.AddOpenings(first=first, openings=tuple(book[first:count]))
            first, size = count, 0
