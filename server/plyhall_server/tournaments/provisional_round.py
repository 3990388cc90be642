"""The next round's pairings, as they stand during the pause before it."""

import asyncio
import logging
import time
from collections.abc import Callable

from msgspec.structs import replace

from plyhall_protocol.client.tournaments import TournamentGame
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.pairing import dutch, schedule
from plyhall_server.tournaments.pairing.board import Unpairable
from plyhall_server.tournaments.results import reports

logger = logging.getLogger(__name__)


class ProvisionalRound:
    """Pairs the next round when someone asks, and stores nothing.

    Pairing is deterministic, so the real round is the same unless the tournament changes first.
    """

    def __init__(self, share: CpuShare, on_ready: Callable[[], None]) -> None:
        self._share = share
        self._on_ready = on_ready
        self._games: tuple[TournamentGame, ...] | None = None
        self._task: asyncio.Task[None] | None = None
        self._version = 0

    def games(self, tournament: Tournament) -> tuple[TournamentGame, ...]:
        """The pairings if they are known. Otherwise it sets to work, and calls `on_ready` later."""
        is_idle = self._task is None or self._task.done()
        if self._games is None and is_idle and schedule.is_pausing(tournament, time.time()):
            self._task = asyncio.create_task(self._pair(tournament, self._version))
        return self._games or ()

    def forget(self) -> None:
        """Follows a change. Work in hand runs on, or many changes would start many engines."""
        self._games = None
        self._version += 1

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def _pair(self, tournament: Tournament, version: int) -> None:
        games: tuple[TournamentGame, ...] = ()
        try:
            draft = tournament.copy()
            for event in await schedule.next_round(tournament, dutch.run_engine, self._share):
                draft.apply(event)
            described = reports.wire_games(draft, draft.games_of_round(draft.round))
            games = tuple(
                replace(each, table=None) for each in await self._share.compute(described)
            )
        except Unpairable:
            pass  # The organiser hears why when the round is due.
        except Exception:
            logger.exception("tournament %s has no provisional pairings", tournament.name)
        if version == self._version:
            self._games = games
        self._on_ready()
