"""A tournament on the server, as a client reads and follows it."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from msgspec.structs import replace

from plyhall_clients.net.connection import Connection, ConnectionEvent, ConnectionState
from plyhall_protocol.client import replies
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.tournaments import DocumentFormat, TournamentReport


class RemoteTournament:
    """Sends the requests about one tournament. Each raises `RequestError` if it is refused."""

    def __init__(self, connection: Connection, name: str) -> None:
        connection.require(Feature.TOURNAMENTS, "tournaments")
        self.connection = connection
        self.name = name
        """As the server spells it, once a report has come."""

    async def act(self, kind: type[messages.TournamentRequest], **fields: Any) -> None:
        await self.connection.request(kind(tournament=self.name, **fields), replies.Done)

    async def report(self, **fields: Any) -> TournamentReport:
        request = messages.GetTournament(tournament=self.name, **fields)
        report = await self.connection.request(request, TournamentReport)
        self.name = report.info.name
        return report

    async def whole_report(self) -> TournamentReport:
        """A report with the games of every round, and the log."""
        report = await self.report(after=0, log=True)
        games = list(report.games)
        while report.more_games:
            report = await self.report(after=games[-1].number, log=True)
            games += report.games
        return replace(report, games=tuple(games))

    async def reports(self, **fields: Any) -> AsyncIterator[TournamentReport]:
        """The present report, and then one after each change or reconnection."""
        is_stale = asyncio.Event()

        def on_event(event: ConnectionEvent) -> None:
            if isinstance(event, messages.TournamentChanged) or event == ConnectionState(up=True):
                is_stale.set()

        stop_listening = self.connection.listen(on_event)
        try:
            while True:
                is_stale.clear()
                yield await self.report(follow=True, **fields)
                await is_stale.wait()
        finally:
            stop_listening()

    async def document(self, kind: DocumentFormat) -> str:
        request, parts = messages.ExportTournament(tournament=self.name, format=kind), []
        while True:
            part = await self.connection.request(request, messages.Document)
            parts.append(part.text)
            if part.next is None:
                return "".join(parts)
            request = replace(request, offset=part.next)
