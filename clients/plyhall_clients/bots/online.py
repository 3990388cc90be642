"""Keeps a program online, accepting the games that it is offered."""

import asyncio
from collections.abc import Callable, Sequence

from plyhall_clients.bots.driver import play_seat
from plyhall_clients.bots.forfeit_log import IncidentLog
from plyhall_clients.display import formatting
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection, Failure, News
from plyhall_clients.net.remote_table import seat_of
from plyhall_clients.players.engine_pool import EnginePool, MoverFactory
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import TableInfo

_PLAYER = "the player"
_LEAST_RATED_BASE = 10
_LEAST_RATED_SECONDS_A_MOVE = 1


async def stay_online(
    connection: Connection,
    games: Sequence[str],
    factory: MoverFactory,
    show: Callable[[str], None],
    *,
    has_own_name: bool = True,
) -> None:
    """Runs until it is cancelled or the connection fails for good. Enter it with no `await` since
    connecting, or invitations that were waiting are missed.

    A bot that shares its owner's name leaves alone whatever may be that person's.
    """
    news: asyncio.Queue[News] = asyncio.Queue()
    connection.listen(news.put_nowait)
    offered = [game.name for game in connection.welcome.games]
    wanted = {game.lower() for game in games}
    if unknown := [game for game in wanted if game.partition(":")[0] not in offered]:
        raise UserError(f"this server has no game {unknown[0]!r}; it has {', '.join(offered)}")

    async with EnginePool({_PLAYER: factory}, connection.capacity) as stable:
        host = _BotHost(connection, stable, wanted, show, has_own_name)
        try:
            await host.resume_games()
            show(f"{connection.welcome.name} is online for {', '.join(games)}.")
            while not isinstance(item := await news.get(), Failure):
                if isinstance(item, replies.Invitation):
                    host.consider(item)
            raise item.error
        finally:
            await host.stop()


def _is_fair(challenge: TableInfo) -> bool:
    """On a clock that no move can beat, a challenger could take rating points for nothing."""
    clock = challenge.clock
    if clock is None or not challenge.rated:
        return True
    return clock.base >= _LEAST_RATED_BASE or clock.per_move >= _LEAST_RATED_SECONDS_A_MOVE


class _BotHost:
    def __init__(
        self,
        connection: Connection,
        stable: EnginePool,
        games: set[str],
        show: Callable[[str], None],
        has_own_name: bool,
    ) -> None:
        self._connection = connection
        self._stable = stable
        self._games = games
        self._show = show
        self._has_own_name = has_own_name
        self._incidents = IncidentLog(show)
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._challenges: set[str] = set()

    async def resume_games(self) -> None:
        """Goes back to the games that an earlier run of this bot left unfinished."""
        me = self._connection.welcome.name
        for table in (await self._connection.request(requests.GetLobby(), replies.Lobby)).tables:
            people = sum(seat.kind == "user" for seat in table.info.seats)
            # No bot begins a game against the server: a person of this name did.
            if (people == 1 or not self._has_own_name) and not table.info.match:
                continue
            seat = seat_of(me, table.info)
            if seat is not None and table.info.seats[seat].taken and self._plays(table.info):
                self._begin(table.info, seat)

    def consider(self, invitation: replies.Invitation) -> None:
        """The server keeps match games within our capacity; challenges we count ourselves."""
        info = invitation.info
        if info.table in self._playing:
            return
        has_room = len(self._challenges) < self._connection.capacity
        if self._plays(info) and (info.match or (has_room and _is_fair(info))):
            self._begin(info, invitation.seat)
        elif self._has_own_name or self._plays(info):
            self._connection.ask(requests.Abort(table=info.table), lambda _: None)

    async def stop(self) -> None:
        tasks = list(self._playing.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _plays(self, info: TableInfo) -> bool:
        return info.game in self._games or info.game.partition(":")[0] in self._games

    def _begin(self, info: TableInfo, seat: int) -> None:
        if not info.match:
            self._challenges.add(info.table)
        self._playing[info.table] = asyncio.create_task(self._play(info, seat))

    async def _play(self, info: TableInfo, seat: int) -> None:
        join = requests.Join(table=info.table, seat=seat)
        try:
            async with self._stable.lend(_PLAYER) as mover:
                table = await play_seat(self._connection, join, mover, self._incidents)
            if table.state.result:
                self._show(
                    f"{info.table}: {formatting.result_text(table.info, table.state.result)}"
                )
        except RequestError as refusal:
            if refusal.code != ErrorCode.GAME_OVER:
                self._show(f"{info.table}: {refusal}")
        except UserError:
            pass  # The connection has failed, which `stay_online` reports.
        finally:
            del self._playing[info.table]
            self._challenges.discard(info.table)
