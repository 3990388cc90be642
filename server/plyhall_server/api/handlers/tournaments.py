"""Requests to list, show and enter tournaments."""

import asyncio
import re
import time
from functools import partial
from typing import Any, Final

import sqlalchemy as sa
from msgspec.structs import replace

from plyhall_protocol.client import replies
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.client.tournaments import MAX_GAMES_PER_REPLY
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import NAME_RULE, ai_name, is_name, name_key
from plyhall_protocol.types import FULL_STRENGTH, MAX_ELO, MIN_ELO
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.ratings.glicko import Glicko2Rating
from plyhall_server.store.queries import conduct, ratings, users
from plyhall_server.store.queries import tournaments as queries
from plyhall_server.store.queries.game_filter import GameFilter
from plyhall_server.table.setup import find_game
from plyhall_server.tournaments import event_log
from plyhall_server.tournaments.core import commands
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.results import organisers_log, reports

_AI: Final = re.compile(
    rf"ai(?::level=([1-{FULL_STRENGTH}])|:elo=([1-9]\d{{2,3}}))?", re.IGNORECASE
)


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
    client, actor = context.client, await context.services.tournaments.find(request.tournament)
    if request.follow and client.is_open:
        actor.followers.add(client)
    next_games = actor.next_games()
    tournament, standings = await actor.ranked()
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
        next_games=next_games,
        own=next((row for row in standings if row.name == entry.name), None) if entry else None,
        own_game=_own_game(context, tournament, entry.last_game) if entry else None,
        announcements=organisers_log.announcements(tournament),
        log=await context.share.compute(organisers_log.changes(tournament)) if request.log else (),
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
    if table is None and game.is_online:
        return None  # Its table is about to open, or has just closed.
    return replace(reports.wire_game(tournament, game), table=table)


async def join(context: RequestContext, request: messages.JoinTournament) -> replies.Done:
    services, (name, by) = context.services, _player_and_organiser(context, request)
    context.client.require_member("enter a tournament")
    actor = await services.tournaments.find(request.tournament)
    settings, level, elo, display_name = actor.tournament.settings, None, None, None
    if by and (ai := _AI.fullmatch(name)):
        level, elo = int(ai[1] or FULL_STRENGTH), int(ai[2] or 0) or None
        if elo and not MIN_ELO <= elo <= MAX_ELO:
            raise RequestError(ErrorCode.BAD_REQUEST, f"elo is from {MIN_ELO} to {MAX_ELO}")
        name = ai_name(level, None, elo)
        services.ai_quota.check(settings.game, name_key(by), elo=elo)
    elif not is_name(name):
        raise RequestError(ErrorCode.BAD_REQUEST, f"a name has {NAME_RULE}; the AI is ai:level=N")
    elif user := await services.store.look_up(users.by_name, name):
        name, display_name = user.name, user.display_name
        if user.guest:
            raise RequestError(ErrorCode.NOT_ALLOWED, f"{name} must register a name first")
    elif not settings.over_the_board:
        raise RequestError(ErrorCode.NOT_FOUND, f"nobody here is named {name!r}")
    known = await services.store.look_up(ratings.of_players, settings.game, [name])
    rating = round(known[0].rating if known else elo or Glicko2Rating().rating)
    if "ban" in await services.store.look_up(conduct.sanctions_of, name_key(name)):
        raise RequestError(ErrorCode.NOT_ALLOWED, f"{name} is banned from this server")
    return await execute(
        context, request, commands.Enter(name, rating, level, display_name, elo, by=by)
    )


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
