"""Requests for a tournament's results as a file, and for the records of its games."""

import asyncio
from collections.abc import Iterable
from typing import Final

from plyhall_games.record_formats import format_for_game
from plyhall_games.records.record import record_from
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.record_fields import record_fields
from plyhall_protocol.client.tournaments import Document, ExportTournament
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_protocol.types import GameRecord
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.live import archive
from plyhall_server.store.queries import tables
from plyhall_server.table.events import Ended
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.tournaments.core.state import Game, Tournament
from plyhall_server.tournaments.results import documents, reports

_CHARACTERS_PER_REPLY: Final = 100_000
_RECORDS_PER_REPLY: Final = 20
_MAX_GAMES_PER_FILE: Final = 1_000


async def export(context: RequestContext, request: ExportTournament) -> Document:
    """A long file goes in parts, all cut from one text that the connection keeps meanwhile."""
    wanted = request.tournament, request.format
    if not request.offset:
        async with context.share.reading():
            context.export = wanted, await _document(context, request)
    if context.export is None or context.export[0] != wanted:
        raise RequestError(ErrorCode.CONFLICT, "the export was interrupted; ask for it again")
    whole, end = context.export[1], request.offset + _CHARACTERS_PER_REPLY
    if end >= len(whole.text):
        context.export = None
    text, following = whole.text[request.offset : end], end if context.export else None
    return Document(id=request.id, text=text, suffix=whole.suffix, next=following)


async def _document(context: RequestContext, request: ExportTournament) -> Document:
    actor, share = await context.services.tournaments.find(request.tournament), context.share
    if request.format != "games":
        text = await share.compute(documents.document(*await actor.ranked(), request.format))
        return Document(text=text, suffix=request.format)
    tournament = actor.tournament
    if len(tournament.games) > _MAX_GAMES_PER_FILE:
        message = f"it has over {_MAX_GAMES_PER_FILE} games; use `plyhall tournament export`"
        raise RequestError(ErrorCode.LIMIT, message)
    chosen = format_for_game(tournament.settings.game)
    write, texts = chosen.begin_file(), []
    for game in tournament.games.values():
        for record in await _records(context, tournament, [game]):
            timed = share.timed(lambda each: write(record_from(record_fields(each))))
            async with share.turn():
                texts.append(await asyncio.to_thread(timed, record))
    return Document(text="".join(texts), suffix=chosen.name)


async def get_records(context: RequestContext, request: requests.GetRecords) -> replies.Records:
    """The records of a tournament's finished games, in the order of their pairing."""
    assert request.tournament is not None
    tournament = (await context.services.tournaments.find(request.tournament)).tournament
    after = request.after[0] if request.after else 0
    after = int(after) if 0 <= after <= tournament.game_count else tournament.game_count
    games, player = reports.games_after(tournament, after, _RECORDS_PER_REPLY), request.player
    wanted = [
        each for each in games if not player or name_key(player) in map(name_key, each.players)
    ]
    async with context.share.reading():
        records = await _records(context, tournament, wanted)
    following = (float(games[-1].number), "") if len(games) == _RECORDS_PER_REPLY else None
    return replies.Records(id=request.id, records=tuple(records), next=following)


async def _records(
    context: RequestContext, tournament: Tournament, games: Iterable[Game]
) -> list[GameRecord]:
    """The records of those games that were played to a result at a table."""
    records, share = [], context.share
    for game in games:
        if game.result and game.is_online:
            table_id = tournament.table_id(game.number)
            log = await context.services.store.read(share.timed(tables.load), table_id)
            if log and isinstance(ending := log.events[-1], Ended) and ending.scores:
                table = await archive.rebuild_finished(log, share)
                records.append(await archive.record(table, Viewer(None, False, False), share))
    return records
