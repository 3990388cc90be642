"""One token's connection to the server: its challenges, its games and its event stream."""

import asyncio
import contextlib
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from plyhall_clients.errors import UserError
from plyhall_clients.lichess import serializers
from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.game import Game
from plyhall_clients.lichess.invitations import Invitations
from plyhall_clients.lichess.mapping import CHESS, Json
from plyhall_clients.lichess.ndjson_stream import Feed
from plyhall_clients.lichess.user_cache import Directory
from plyhall_clients.net.connection import Connection, Failure, Link, News
from plyhall_clients.net.remote_table import Opener, RemoteTable, seat_of
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_protocol.types import GameRecord, TableInfo

logger = logging.getLogger(__name__)

CHALLENGE_SECONDS = 20.0

_Outcome = TypeVar("_Outcome")


class Player:
    """Make it with no `await` since connecting, or invitations that were waiting are missed."""

    def __init__(self, connection: Connection, directory: Directory) -> None:
        self.connection = connection
        self.name = connection.welcome.name or ""
        self.directory = directory
        self.games: dict[str, Game] = {}
        self.feeds: set[Feed] = set()
        self.outage_is_over = asyncio.Event()
        self.outage_is_over.set()
        self.invitations = Invitations(connection, directory, self._tell, self._spawn)
        self._events: Feed | None = None
        self._joining: dict[str, asyncio.Task[Game]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._has_resumed = False
        connection.listen(self._hear)

    async def close(self) -> None:
        self._cut_feeds()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def attach(self, feed: Feed) -> None:
        """Makes this the one event stream, and tells it of all that stands."""
        if self._events:
            self._events.finish()
        self._events = feed
        self.directory.listeners[name_key(self.name)] = self.name
        for game in self.playing():
            feed.send({"type": "gameStart", "game": game.summary()})
        self.invitations.open()

    def detach(self, feed: Feed) -> None:
        if self._events is feed:
            self._events = None
            self.directory.listeners.pop(name_key(self.name), None)
            self.invitations.is_open = False

    def playing(self) -> list[Game]:
        return [game for game in self.games.values() if game.is_announced]

    async def resume(self) -> None:
        """Goes back to the games that were left unfinished. Only looking takes no seat."""
        if self._has_resumed:
            return
        await self.directory.refresh(self.connection)
        lobby = await self.connection.request(requests.GetLobby(), replies.Lobby)
        for info in (table.info for table in lobby.tables if table.info.game == CHESS):
            if (seat := self.own_seat(info)) is not None and info.seats[seat].taken:
                await self.join(info.table, seat)
        self._has_resumed = True

    def own_seat(self, info: TableInfo) -> int | None:
        return seat_of(self.name, info)

    async def look_up(self, table: str) -> GameRecord:
        reply = await self.connection.request(requests.GetRecords(table=table), replies.Records)
        if reply.records[0].info.game != CHESS:
            raise ApiError(404, "that is not a game of chess")
        return reply.records[0]

    async def game(self, table: str) -> Game:
        """One of this player's own that has begun, and may be over."""
        if not (game := self.games.get(table)):
            await self.outage_is_over.wait()
            info = (await self.look_up(table)).info
            seat = self.own_seat(info)
            if seat is None or not info.seats[seat].taken:
                raise ApiError(404, "you are not playing in that game")
            game = await self.join(table, seat)
        if not game.has_begun:
            await self.outage_is_over.wait()
            await game.catch_up()
        if not game.has_begun:
            raise ApiError(404, "that game has not begun")
        return game

    async def accept(self, table: str) -> None:
        """Accepting twice is no error, since the first answer may have been lost."""
        record = await self.look_up(table)
        seat, seats = self.own_seat(record.info), record.info.seats
        if seat is None:
            seat = next((index for index, each in enumerate(seats) if not each.name), None)
        if seat is None or record.result:
            raise ApiError(404, "there is no such challenge")
        if table in self.games and self.games[table].is_own_challenge:
            raise ApiError(400, "that challenge is your own")
        try:
            game = await self.join(table, seat)
        except RequestError as refusal:
            if refusal.code in (ErrorCode.LIMIT, ErrorCode.UNAVAILABLE):
                raise
            raise ApiError(404, "there is no such challenge") from None
        if game.update.status == "over" and not game.is_announced:  # It was withdrawn just now.
            raise ApiError(404, "there is no such challenge")

    async def join(self, table: str, seat: int) -> Game:
        if table in self.games:
            return self.games[table]
        if table not in self._joining:
            task = self._joining[table] = self._spawn(self._join(table, seat))
            task.add_done_callback(lambda _: self._joining.pop(table))
        return await asyncio.shield(self._joining[table])

    async def open(self, request: Opener) -> Game:
        """The table is followed even if whoever asked has stopped waiting for it."""
        return await asyncio.shield(self._spawn(self._sit(request)))

    def challenge(self, game: Game) -> Json:
        shape = serializers.challenge(
            game.table.info, game.seat, self.directory, self.invitations.site
        )
        return shape | {"direction": "out"}

    def withdraw(self, game: Game) -> None:
        """Calls off a challenge or a seek, unless it has been taken up."""
        if game.table.state.status == "waiting":
            game.table.act_unheeded(requests.Abort)

    async def _join(self, table: str, seat: int) -> Game:
        invitation = await self.invitations.forget(table)
        try:
            return await self._sit(requests.Join(table=table, seat=seat))
        except RequestError:
            if invitation:
                self.invitations.receive(invitation, quietly=True)
            raise

    async def _sit(self, request: Opener) -> Game:
        def seated(first: replies.Update) -> Game:
            table = RemoteTable(self.connection, first, view=False)
            return Game(table, self.directory, is_seek=isinstance(request, requests.Seek))

        game: Game = await self.connection.request_then(request, seated)
        if game.update.status == "over":
            game.table.close()
        else:
            self.games[game.id] = game
            self._announce(game)
            self._spawn(self._follow(game))
            if game.expires:
                asyncio.get_running_loop().call_later(CHALLENGE_SECONDS, self.withdraw, game)
        return game

    async def _follow(self, game: Game) -> None:
        try:
            with contextlib.suppress(
                RequestError, UserError
            ):  # The seat or the connection is lost.
                async for news in game.table:
                    game.hear(news)
                    if news == Link(up=True) and game.is_unattended:
                        # lichess-bot leaves a game whose opponent is silent past the clock's end.
                        game.is_announced = False
                    self._announce(game)
                    if game.update.status == "over":
                        self._announce_end(game)
                        game.table.close()
                        break
        finally:
            del self.games[game.id]
            game.close()

    def _announce(self, game: Game) -> None:
        if game.has_begun and not game.is_announced:
            game.is_announced = True
            self._tell({"type": "gameStart", "game": game.summary()})

    def _announce_end(self, game: Game) -> None:
        result = game.update.result
        if game.is_announced:
            self._tell({"type": "gameFinish", "game": game.summary()})
        elif result and result.reason == "declined":
            key = game.decline_reason
            why = {"declineReason": serializers.DECLINE_REASONS[key], "declineReasonKey": key}
            challenge = self.challenge(game) | {"status": "declined"} | why
            self._tell({"type": "challengeDeclined", "challenge": challenge})
        elif not game.is_seek:
            challenge = self.challenge(game) | {"status": "canceled"}
            self._tell({"type": "challengeCanceled", "challenge": challenge})

    def _hear(self, news: News) -> None:
        if isinstance(news, replies.Invitation):
            if news.info.table not in self.games and news.info.table not in self._joining:
                self.invitations.receive(news)
        elif news == Link(up=False):
            self.outage_is_over.clear()
        elif news == Link(up=True):
            self.outage_is_over.set()
        elif isinstance(news, Failure):
            self.outage_is_over.set()  # So that those who wait hear of the failure.
            logger.warning("%s: %s", self.name or "a guest", news.error)
            self._cut_feeds()

    def _cut_feeds(self) -> None:
        for feed in self.feeds:
            feed.cut()

    def _tell(self, event: Json) -> None:
        if self._events:
            self._events.send(event)

    def _spawn(self, work: Coroutine[Any, Any, _Outcome]) -> asyncio.Task[_Outcome]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, (RequestError, UserError)):
            logger.error("%s: a task failed", self.name, exc_info=error)
