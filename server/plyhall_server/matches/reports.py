"""The reports of matches that are not running. Each is built once from the results, and stored."""

import asyncio
import logging

from plyhall_games.core.betting import as_betting_game
from plyhall_protocol.client.replies import MatchReport
from plyhall_protocol.errors import RequestError
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.isolation.user_games import load_rules
from plyhall_server.matches.standings import Standings
from plyhall_server.matches.win_rates import WinRates
from plyhall_server.store.queries import matches as stored_matches
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.store.store import Store

logger = logging.getLogger(__name__)


class StoredReports:
    """Reads a match's stored report, or rebuilds it if games have ended since."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rebuilds: dict[str, asyncio.Task[MatchReport]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def get(self, match: StoredMatch) -> MatchReport:
        results, report = await self._store.read(stored_matches.load_report, match.id)
        if report:
            return report
        if (rebuild := self._rebuilds.get(match.id)) is None:
            rebuild = self._rebuilds[match.id] = asyncio.create_task(self._rebuild(match, results))
            rebuild.add_done_callback(lambda _: self._rebuilds.pop(match.id))
        # Shielded, or a viewer who asks and leaves could have it begun again and again.
        return await asyncio.shield(rebuild)

    async def save(self, match: StoredMatch, results: int, report: MatchReport) -> None:
        try:
            await self._store.write(stored_matches.save_report, match, results, report)
        except RequestError as error:
            logger.warning("the report of match %s is not stored: %s", match.name, error)

    async def standings(self, match: StoredMatch) -> Standings:
        results = await self._store.scan(stored_matches.results, match.id)
        game = await load_rules(match.settings.game)
        poker = as_betting_game(game)
        win_rates = WinRates(poker) if poker and poker.hands else None
        return await asyncio.to_thread(
            Standings, match.settings, len(game.facts.seats), results, match.first_games, win_rates
        )

    def stop(self) -> None:
        for rebuild in self._rebuilds.values():
            rebuild.cancel()

    async def _rebuild(self, match: StoredMatch, results: int) -> MatchReport:
        async with self._one_at_a_time:
            standings = await self.standings(match)
            progress = standings.progress(match.name, finished=standings.is_settled or match.ended)
            report = await standings.full_report(progress, CpuShare())
        await self.save(match, results, report)
        return report
