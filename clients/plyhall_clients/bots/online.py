"""Keeps a program online, accepting the games that it is offered."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from plyhall_clients.bots.driver import play_seat
from plyhall_clients.bots.forfeit_log import ForfeitLog
from plyhall_clients.display import formatting, tournament_report
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection, ConnectionEvent, ConnectionState, Failure
from plyhall_clients.net.remote_table import seat_of
from plyhall_clients.net.remote_tournament import RemoteTournament
from plyhall_clients.players.engine_pool import EnginePool, PlayerFactory
from plyhall_games.openspiel import factory as openspiel
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.tournaments import JoinTournament, TournamentNotice
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.time_controls import free_seconds
from plyhall_protocol.types import TableInfo

_PLAYER = "the player"
_MIN_RATED_BASE = 10
_MIN_RATED_SECONDS_PER_MOVE = 1


async def stay_online(
    connection: Connection,
    games: Sequence[str],
    factory: PlayerFactory,
    show: Callable[[str], None],
    *,
    has_own_name: bool = True,
    tournament: str | None = None,
) -> None:
    """Accepts and plays games until it is cancelled or the connection fails for good.

    Call it with no `await` since connecting, or waiting invitations are missed. A bot that shares
    its owner's name leaves alone the games that may be the owner's. With `tournament`, it enters
    that, and returns when its part there is over.
    """
    events: asyncio.Queue[ConnectionEvent] = asyncio.Queue()
    connection.listen(events.put_nowait)
    offered = [game.name for game in connection.welcome.games]
    known = (
        [*offered, openspiel.NAME] if Feature.OPENSPIEL in connection.welcome.features else offered
    )
    wanted = {game.lower() for game in games}
    if unknown := [game for game in wanted if game.partition(":")[0] not in known]:
        raise UserError(f"this server has no game {unknown[0]!r}; it has {', '.join(offered)}")

    async with EnginePool({_PLAYER: factory}, connection.capacity) as pool:
        session = _BotSession(connection, pool, wanted, show, has_own_name)
        try:
            if tournament:
                await session.enter(RemoteTournament(connection, tournament))
            await session.resume_games()
            show(f"{connection.welcome.name} is online for {', '.join(games)}.")
            while not isinstance(event := await events.get(), Failure):
                if isinstance(event, replies.Invitation):
                    session.answer_invitation(event)
                elif _concerns_entry(event) and not await session.stay_entered():
                    return await session.finish()
            raise event.error
        finally:
            await session.stop()


def _concerns_entry(event: ConnectionEvent) -> bool:
    """Whether a bot's entry in a tournament may have changed. In an outage it hears nothing."""
    if isinstance(event, TournamentNotice):
        return event.kind in ("absent", "removed", "over")
    return event == ConnectionState(up=True)


def _is_fair(challenge: TableInfo) -> bool:
    """Whether a challenge is casual, or has a clock slow enough not to give away rating."""
    clock = challenge.clock
    if clock is None or not challenge.rated:
        return True
    each_move = clock.per_move + free_seconds(clock)
    return clock.base >= _MIN_RATED_BASE or each_move >= _MIN_RATED_SECONDS_PER_MOVE


@dataclass
class _BotSession:
    """An online bot's invitations and running games."""

    connection: Connection
    pool: EnginePool
    games: set[str]
    show: Callable[[str], None]
    has_own_name: bool
    _playing: dict[str, asyncio.Task[None]] = field(default_factory=dict)
    _challenges: set[str] = field(default_factory=set)
    _tournament: RemoteTournament | None = None

    async def enter(self, tournament: RemoteTournament) -> None:
        game = (await tournament.report(top=0)).info.settings.game
        if not self._plays(game):
            raise UserError(f"{tournament.name} is a tournament of {game}; give that as the GAME")
        await tournament.act(JoinTournament)
        self._tournament = tournament
        self.show(f"{self.connection.welcome.name} has joined {tournament.name}.")

    async def stay_entered(self) -> bool:
        """Comes back after a missed game. Returns false once no more games can come."""
        if self._tournament is None:
            return True
        report = await self._tournament.report(top=0)
        status = report.own.status if report.own else "withdrawn"
        if report.info.status == "over" or status == "removed":
            self.show(f"{report.info.name}: {tournament_report.own_text(report)}")
            return False
        if status == "absent":
            with contextlib.suppress(RequestError):  # It has ended meanwhile, and a notice follows.
                await self._tournament.act(JoinTournament)
        return True

    async def finish(self) -> None:
        """Plays out the games that have begun."""
        await asyncio.gather(*self._playing.values())

    async def resume_games(self) -> None:
        """Goes back to the games that an earlier run of this bot left unfinished."""
        me = self.connection.welcome.name
        for table in (await self.connection.request(requests.GetLobby(), replies.Lobby)).tables:
            people = sum(seat.kind == "user" for seat in table.info.seats)
            # Bots never start games against the server's AI, so this one is its owner's.
            if (people == 1 or not self.has_own_name) and not self._is_scheduled(table.info):
                continue
            seat = seat_of(me, table.info)
            if seat is not None and table.info.seats[seat].taken and self._plays(table.info.game):
                self._begin(table.info, seat)

    def answer_invitation(self, invitation: replies.Invitation) -> None:
        """Accepts or declines. The server limits match games; challenges are counted here."""
        info = invitation.info
        is_owners = info.tournament and not self._is_scheduled(info)
        if info.table in self._playing or is_owners:
            return
        if not (reason := self._why_declined(info)):
            self._begin(info, invitation.seat)
        elif self.has_own_name or self._plays(info.game):
            self.connection.ask(requests.Abort(table=info.table, reason=reason), lambda _: None)

    async def stop(self) -> None:
        tasks = list(self._playing.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _why_declined(self, info: TableInfo) -> str | None:
        if not self._plays(info.game):
            return f"it plays only {', '.join(sorted(self.games))}"[:200]
        if self._is_scheduled(info):
            return None
        if len(self._challenges) + bool(self._tournament) >= self.connection.capacity:
            return "it is playing as many games as it can"
        return None if _is_fair(info) else "the clock is too fast for a rated game"

    def _is_scheduled(self, info: TableInfo) -> bool:
        """Whether a game is this bot's in a match or a tournament, and so no challenge."""
        is_entered = self._tournament is not None and info.tournament == self._tournament.name
        return bool(info.match or is_entered or (info.tournament and self.has_own_name))

    def _plays(self, game: str) -> bool:
        name, _, options = game.partition(":")
        # A variant has other rules, which a bot for the usual ones would break.
        return game in self.games or (name in self.games and "variant=" not in options)

    def _begin(self, info: TableInfo, seat: int) -> None:
        if not self._is_scheduled(info):
            self._challenges.add(info.table)
        self._playing[info.table] = asyncio.create_task(self._play(info, seat))

    async def _play(self, info: TableInfo, seat: int) -> None:
        try:
            async with self.pool.acquire(_PLAYER) as player:
                table = await play_seat(self.connection, info, seat, player, ForfeitLog(self.show))
            if result := table.state.result:
                self.show(f"{info.table}: {formatting.result_text(table.info, result)}")
        except RequestError as error:
            if error.code != ErrorCode.GAME_OVER:
                self.show(f"{info.table}: {error}")
        except UserError:
            pass  # The connection has failed, which `stay_online` reports.
        finally:
            del self._playing[info.table]
            self._challenges.discard(info.table)
