"""One token's connection to the server: its challenges, its games and its event stream."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Coroutine
from typing import Any, TypeVar

from plyhall_clients.errors import UserError
from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.ndjson_stream import NdjsonStream
from plyhall_clients.lichess.sessions.invitations import Invitations
from plyhall_clients.lichess.sessions.player_game import PlayerGame
from plyhall_clients.lichess.translation import serializers
from plyhall_clients.lichess.translation.mapping import GAMES, Json
from plyhall_clients.lichess.translation.user_cache import UserCache
from plyhall_clients.net.connection import Connection, ConnectionEvent, ConnectionState, Failure
from plyhall_clients.net.remote_table import OpenRequest, RemoteTable, seat_of
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_protocol.types import GameRecord, TableInfo

logger = logging.getLogger(__name__)

CHALLENGE_SECONDS = 20.0

_Result = TypeVar("_Result")


class UserSession:
    """A user's session, shared by all the requests that carry one token.

    Create it with no `await` since connecting, or waiting invitations are missed.
    """

    def __init__(self, connection: Connection, users: UserCache) -> None:
        self.connection = connection
        self.name = connection.welcome.name or ""
        self.users = users
        self.games: dict[str, PlayerGame] = {}
        self.streams: set[NdjsonStream] = set()
        self.is_connected = asyncio.Event()
        self.is_connected.set()
        self.invitations = Invitations(connection, users, self._send_event, self._spawn)
        self._event_stream: NdjsonStream | None = None
        self._joining: dict[str, asyncio.Task[PlayerGame]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._has_resumed = False
        connection.listen(self._handle_event)

    async def close(self) -> None:
        self._abort_streams()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def attach(self, stream: NdjsonStream) -> None:
        """Makes this the only event stream, and sends it the current games and challenges."""
        if self._event_stream:
            self._event_stream.finish()
        self._event_stream = stream
        self.users.online_bots[name_key(self.name)] = self.name
        for game in self.playing():
            stream.send({"type": "gameStart", "game": game.summary()})
        self.invitations.open()

    def detach(self, stream: NdjsonStream) -> None:
        if self._event_stream is stream:
            self._event_stream = None
            self.users.online_bots.pop(name_key(self.name), None)
            self.invitations.is_open = False

    def playing(self) -> list[PlayerGame]:
        return [game for game in self.games.values() if game.is_announced]

    async def resume(self, *, again: bool = False) -> None:
        """Rejoins unfinished games, once unless `again`. It takes no new seat."""
        if self._has_resumed and not again:
            return
        lobby = await self.connection.request(requests.GetLobby(), replies.Lobby)
        for info in (table.info for table in lobby.tables if table.info.game in GAMES):
            if (seat := self.own_seat(info)) is not None and info.seats[seat].taken:
                await self.join(info.table, seat)
        self._has_resumed = True

    def own_seat(self, info: TableInfo) -> int | None:
        return seat_of(self.name, info)

    async def look_up(self, table: str) -> GameRecord:
        reply = await self.connection.request(requests.GetRecords(table=table), replies.Records)
        if reply.records[0].info.game not in GAMES:
            raise ApiError(404, "that is not a game of chess")
        return reply.records[0]

    async def game(self, table: str) -> PlayerGame:
        """Finds one of this user's games that has begun. It may be over."""
        if not (game := self.games.get(table)):
            await self.is_connected.wait()
            info = (await self.look_up(table)).info
            seat = self.own_seat(info)
            if seat is None or not info.seats[seat].taken:
                raise ApiError(404, "you are not playing in that game")
            game = await self.join(table, seat)
        if not game.has_begun:
            await self.is_connected.wait()
            await game.catch_up()
        if not game.has_begun:
            raise ApiError(404, "that game has not begun")
        return game

    async def accept(self, table: str) -> None:
        """Accepts a challenge. Accepting twice is no error, as the first reply may be lost."""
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
        except RequestError as error:
            if error.code in (ErrorCode.LIMIT, ErrorCode.UNAVAILABLE):
                raise
            raise ApiError(404, "there is no such challenge") from None
        if game.update.status == "over" and not game.is_announced:  # It was withdrawn just now.
            raise ApiError(404, "there is no such challenge")

    async def join(self, table: str, seat: int) -> PlayerGame:
        if table in self.games:
            return self.games[table]
        if table not in self._joining:
            task = self._joining[table] = self._spawn(self._join(table, seat))
            task.add_done_callback(lambda _: self._joining.pop(table))
        return await asyncio.shield(self._joining[table])

    async def open(self, request: OpenRequest) -> PlayerGame:
        """Opens a table, and follows it even if the HTTP request is dropped."""
        return await asyncio.shield(self._spawn(self._take_seat(request)))

    @contextlib.asynccontextmanager
    async def hold_open(self, request: OpenRequest) -> AsyncIterator[PlayerGame]:
        """Opens a table that is withdrawn on leaving, even if the server has not yet answered."""

        def withdraw(opened: asyncio.Task[PlayerGame]) -> None:
            if not opened.cancelled() and not opened.exception():
                self.withdraw(opened.result())

        opening = self._spawn(self._take_seat(request, may_expire=False))
        try:
            yield await asyncio.shield(opening)
        finally:
            opening.add_done_callback(withdraw)

    def challenge(self, game: PlayerGame) -> Json:
        challenge = serializers.challenge(
            game.table.info, game.seat, self.users, self.invitations.site
        )
        return challenge | {"direction": "out"}

    def withdraw(self, game: PlayerGame) -> None:
        """Calls off a challenge or a seek, unless it has been taken up."""
        if game.table.state.status == "waiting":
            game.table.act_without_reply(requests.Abort)

    async def _join(self, table: str, seat: int) -> PlayerGame:
        invitation = await self.invitations.forget(table)
        try:
            return await self._take_seat(requests.Join(table=table, seat=seat))
        except RequestError:
            if invitation:
                self.invitations.receive(invitation, quietly=True)
            raise

    async def _take_seat(self, request: OpenRequest, *, may_expire: bool = True) -> PlayerGame:
        def seated(first: replies.Update) -> PlayerGame:
            table = RemoteTable(self.connection, first, view=False)
            return PlayerGame(table, self.users, is_seek=isinstance(request, requests.Seek))

        game: PlayerGame = await self.connection.request_then(request, seated)
        if game.update.status == "over":
            game.table.close()
            await self.users.refresh_seats(self.connection, game.table.info)
        else:
            self.games[game.id] = game
            await self.users.refresh_seats(self.connection, game.table.info)
            self._announce(game)
            self._spawn(self._follow(game))
            if may_expire and game.expires:
                asyncio.get_running_loop().call_later(CHALLENGE_SECONDS, self.withdraw, game)
        return game

    async def _follow(self, game: PlayerGame) -> None:
        try:
            # Either error means that the seat or the connection is lost.
            with contextlib.suppress(RequestError, UserError):
                async for event in game.table:
                    if isinstance(event, replies.Update) and event.info and not game.is_announced:
                        await self.users.refresh_seats(self.connection, event.info)
                    game.handle_event(event)
                    if event == ConnectionState(up=True) and game.is_unattended:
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

    def _announce(self, game: PlayerGame) -> None:
        if game.has_begun and not game.is_announced:
            game.is_announced = True
            self._send_event({"type": "gameStart", "game": game.summary()})

    def _announce_end(self, game: PlayerGame) -> None:
        result = game.update.result
        if game.is_announced:
            self._send_event({"type": "gameFinish", "game": game.summary()})
        elif result and result.reason == "declined":
            key = game.decline_reason
            why = {"declineReason": serializers.DECLINE_REASONS[key], "declineReasonKey": key}
            challenge = self.challenge(game) | {"status": "declined"} | why
            self._send_event({"type": "challengeDeclined", "challenge": challenge})
        elif not game.is_seek:
            challenge = self.challenge(game) | {"status": "canceled"}
            self._send_event({"type": "challengeCanceled", "challenge": challenge})

    def _handle_event(self, event: ConnectionEvent) -> None:
        if isinstance(event, replies.Invitation):
            if event.info.table not in self.games and event.info.table not in self._joining:
                self.invitations.receive(event)
        elif event == ConnectionState(up=False):
            self.is_connected.clear()
        elif event == ConnectionState(up=True):
            self.is_connected.set()
        elif isinstance(event, Failure):
            self.is_connected.set()  # Waiting requests then see the failure.
            logger.warning("%s: %s", self.name or "a guest", event.error)
            self._abort_streams()

    def _abort_streams(self) -> None:
        for stream in self.streams:
            stream.abort()

    def _send_event(self, event: Json) -> None:
        if self._event_stream:
            self._event_stream.send(event)

    def _spawn(self, work: Coroutine[Any, Any, _Result]) -> asyncio.Task[_Result]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, (RequestError, UserError)):
            logger.error("%s: a task failed", self.name, exc_info=error)
