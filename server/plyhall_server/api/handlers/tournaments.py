"""Requests to list, show, export and enter tournaments."""

import asyncio
import re
import time
from functools import partial
from typing import Any, Final

import sqlalchemy as sa
from msgspec.structs import replace

from plyhall_protocol.client import replies, requests
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.client.tournaments import MAX_GAMES_PER_REPLY
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import NAME_RULE, ai_name, is_name, name_key
from plyhall_protocol.types import FULL_STRENGTH
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.live import archive
from plyhall_server.ratings.glicko import Glicko2Rating
from plyhall_server.store.queries import conduct, ratings, users
from plyhall_server.store.queries import tournaments as queries
from plyhall_server.store.queries.game_filter import GameFilter
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.setup import find_game
from plyhall_server.tournaments import event_log
from plyhall_server.tournaments.core import commands
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.results import documents, organisers_log, reports

_CHARACTERS_PER_REPLY: Final = 100_000
_RECORDS_PER_REPLY: Final = 20
_AI: Final = re.compile(rf"ai(?::level=([1-{FULL_STRENGTH}]))?", re.IGNORECASE)


async def get_tournaments(
    context: RequestContext, request: messages.GetTournaments
) -> messages.Tournaments:
    game = GameFilter(find_game(request.game)[0], ":" not in request.game) if request.game else None
    rows = await context.read_page(partial(queries.page, game=game), request)
    shown = rows[: request.page_size]
    running = await context.services.tournaments.describe([row.id for row in shown])
    listed = [running.get(row.id) or await _listed(context, row) for row in shown]
    return messages.Tournaments(
        id=request.id, tournaments=tuple(listed), more=len(rows) > len(listed)
    )


async def _listed(context: RequestContext, row: sa.Row[Any]) -> messages.TournamentInfo:
    await asyncio.sleep(0)
    info = reports.info(await context.share.compute(event_log.replay([row])), time.time())
    if row.ended is None:
        return info
    return replace(info, status="over", players=row.players, round=row.rounds, seconds_left=None)


async def get_tournament(
    context: RequestContext, request: messages.GetTournament
) -> messages.TournamentReport:
    client, runner = context.client, await context.services.tournaments.find(request.tournament)
    if request.follow and client.is_open:
        runner.followers.add(client)
    tournament, standings = await runner.ranked()
    if request.after is None:
        games = reports.current_games(tournament, request.round, standings)
    else:
        games = reports.games_after(tournament, request.after, MAX_GAMES_PER_REPLY + 1)
    described = await context.share.compute(
        reports.wire_games(tournament, games[:MAX_GAMES_PER_REPLY])
    )
    entry = tournament.entry_of(client.name or "")
    forbidden = tournament.forbidden if client.organiser or client.operator else ()
    return messages.TournamentReport(
        id=request.id,
        info=reports.info(tournament, time.time()),
        standings=standings[: request.top],
        games=described,
        more_games=len(games) > len(described),
        own=next((row for row in standings if row.name == entry.name), None) if entry else None,
        own_game=_own_game(context, tournament, entry.last_game) if entry else None,
        announcements=organisers_log.announcements(tournament),
        log=organisers_log.changes(tournament),
        forbidden=tuple(sorted((min(two), max(two)) for two in forbidden)),
    )


def _own_game(
    context: RequestContext, tournament: Tournament, number: int | None
) -> messages.TournamentGame | None:
    game = tournament.games.get(number or 0)
    if game is None or (game.result and not (game.pairing.bye and game.round == tournament.round)):
        return None
    table_id = tournament.table_id(game.number)
    table = table_id if table_id in context.services.tables else None
    return replace(reports.wire_game(tournament, game), table=table)


async def export_tournament(
    context: RequestContext, request: messages.ExportTournament
) -> messages.Document:
    """A long file goes in parts, all cut from one text that the connection keeps meanwhile."""
    wanted = request.tournament, request.format
    if not request.offset:
        runner = await context.services.tournaments.find(request.tournament)
        work = documents.document(*await runner.ranked(), request.format)
        context.export = wanted, await context.share.compute(work)
    if context.export is None or context.export[0] != wanted:
        raise RequestError(ErrorCode.CONFLICT, "the export was interrupted; ask for it again")
    text, end = context.export[1], request.offset + _CHARACTERS_PER_REPLY
    if end >= len(text):
        context.export = None
    following = end if context.export else None
    return messages.Document(id=request.id, text=text[request.offset : end], next=following)


async def get_records(context: RequestContext, request: requests.GetRecords) -> replies.Records:
    """The records of a tournament's finished games, in the order of their pairing."""
    assert request.tournament is not None
    tournament = (await context.services.tournaments.find(request.tournament)).tournament
    after = request.after[0] if request.after else 0
    after = int(after) if 0 <= after <= tournament.game_count else tournament.game_count
    games, records = reports.games_after(tournament, after, _RECORDS_PER_REPLY), []
    for game in games:
        is_wanted = not request.player or name_key(request.player) in map(name_key, game.players)
        if is_wanted and game.result and game.is_online:
            table = await context.find_table(tournament.table_id(game.number))
            if table.ending and table.ending.scores:
                records.append(
                    await archive.record(table, Viewer(None, False, False), context.share)
                )
    following = (float(games[-1].number), "") if len(games) == _RECORDS_PER_REPLY else None
    return replies.Records(id=request.id, records=tuple(records), next=following)


async def join(context: RequestContext, request: messages.JoinTournament) -> replies.Done:
    services, (name, by) = context.services, _player_and_organiser(context, request)
    context.client.require_member("enter a tournament")
    runner = await services.tournaments.find(request.tournament)
    settings, level, display_name = runner.tournament.settings, None, None
    if by and (ai := _AI.fullmatch(name)):
        level = int(ai[1] or FULL_STRENGTH)
        name = ai_name(level, None)
        services.ai_quota.check(settings.game, name_key(by))
    elif not is_name(name):
        raise RequestError(ErrorCode.BAD_REQUEST, f"a name has {NAME_RULE}; the AI is ai:level=N")
    elif user := await services.store.look_up(users.by_name, name):
        name, display_name = user.name, user.display_name
        if user.guest:
            raise RequestError(ErrorCode.NOT_ALLOWED, f"{name} must register a name first")
    elif not settings.over_the_board:
        raise RequestError(ErrorCode.NOT_FOUND, f"nobody here is named {name!r}")
    known = await services.store.look_up(ratings.of_players, settings.game, [name])
    rating = round(known[0].rating if known else Glicko2Rating().rating)
    if "ban" in await services.store.look_up(conduct.sanctions_of, name_key(name)):
        raise RequestError(ErrorCode.NOT_ALLOWED, f"{name} is banned from this server")
    return await execute(context, request, commands.Enter(name, rating, level, display_name, by=by))


async def withdraw(context: RequestContext, request: messages.Withdraw) -> replies.Done:
    name, by = _player_and_organiser(context, request)
    return await execute(context, request, commands.Withdraw(name, by=by))


async def request_bye(context: RequestContext, request: messages.RequestBye) -> replies.Done:
    name, by = _player_and_organiser(context, request)
    command = commands.RequestBye(name, request.round, request.cancel, by=by)
    return await execute(context, request, command)


async def execute(
    context: RequestContext, request: messages.TournamentRequest, command: commands.Command
) -> replies.Done:
    command.request = context.idempotency_key(request)
    await (await context.services.tournaments.find(request.tournament)).execute(command)
    return replies.Done(id=request.id)


def _player_and_organiser(
    context: RequestContext, request: messages.EntryRequest
) -> tuple[str, str]:
    """Whose entry a request is about, and the organiser who sent it if it is not their own."""
    client, name = context.client, context.client.require_name()
    if request.player and name_key(request.player) != client.user:
        client.require_organiser()
        return request.player, name
    if not context.services.entry_limiter[name_key(name)].try_spend():
        raise RequestError(ErrorCode.LIMIT, "you are changing your entry too often; wait a moment")
    return name, ""
