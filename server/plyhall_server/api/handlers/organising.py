"""An organiser's requests: to create a tournament, and to run it."""

import time
from typing import Final

import msgspec

from plyhall_protocol.client import replies
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key, printable
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.api.handlers.tournaments import execute
from plyhall_server.lobby.table_setup import load_requested_game
from plyhall_server.store.queries.storage_quota import check_storage_quota
from plyhall_server.table.commands import AddTime
from plyhall_server.table.setup import find_game
from plyhall_server.tournaments.core import commands, decisions
from plyhall_server.tournaments.core.events import Created, Settings

MAX_NAME_LENGTH: Final = 64
_SECONDS_BETWEEN_ROUNDS: Final = 30
_SECONDS_BETWEEN_ARENA_GAMES: Final = 3


async def create(context: RequestContext, request: messages.CreateTournament) -> replies.Done:
    services, organiser, wanted = context.services, _organiser(context), request.settings
    name = _one_line(" ".join(request.name.split()), "a tournament's name", MAX_NAME_LENGTH)
    facts = (await load_requested_game(wanted.game)).facts
    fields = msgspec.to_builtins(wanted) | {
        "game": find_game(wanted.game)[0],
        "format": wanted.format,
    }
    fields |= {"title": facts.title or facts.name, "seats": facts.seats}
    fields.setdefault(
        "pause",
        _SECONDS_BETWEEN_ARENA_GAMES if wanted.format == "arena" else _SECONDS_BETWEEN_ROUNDS,
    )
    settings = msgspec.convert(fields, Settings)
    decisions.check_settings(settings)
    if settings.bye_level:
        services.ai_quota.check(settings.game, name_key(organiser))
    await check_storage_quota(
        services.store, context.client, services.limits.storage_megabytes_per_user
    )
    key = context.idempotency_key(request)
    await services.tournaments.create(
        Created(at=time.time(), by=organiser, request=key, name=name, settings=settings)
    )
    return replies.Done(id=request.id)


async def start_round(context: RequestContext, request: messages.StartRound) -> replies.Done:
    """Answers once the round is paired, so that the organiser hears if it cannot be."""
    done = await execute(context, request, commands.Start(by=_organiser(context)))
    actor = await context.services.tournaments.find(request.tournament)
    await actor.settle()
    if stall := actor.tournament.stall:
        raise RequestError(ErrorCode.NOT_ALLOWED, stall.reason)
    return done


async def reschedule(context: RequestContext, request: messages.Reschedule) -> replies.Done:
    changes = request.starts, request.rounds, request.pause, request.manual
    return await execute(context, request, commands.Reschedule(*changes, by=_organiser(context)))


async def finish(context: RequestContext, request: messages.FinishTournament) -> replies.Done:
    return await execute(context, request, commands.Finish(by=_organiser(context)))


async def set_result(context: RequestContext, request: messages.SetResult) -> replies.Done:
    by = _organiser(context)
    command = commands.SetResult(request.number, request.scores, request.absent, by=by)
    return await execute(context, request, command)


async def play_over_the_board(
    context: RequestContext, request: messages.PlayOverTheBoard
) -> replies.Done:
    command = commands.PlayOverTheBoard(request.number, by=_organiser(context))
    return await execute(context, request, command)


async def add_time(context: RequestContext, request: messages.AddTime) -> replies.Done:
    by, seconds = _organiser(context), request.seconds
    if request.number is None:
        return await execute(context, request, commands.ExtendArena(seconds, by=by))
    tournament = (await context.services.tournaments.find(request.tournament)).tournament
    game = decisions.find_game(tournament, request.number)
    players = game.players
    if request.player:
        players = (decisions.find_entry(tournament, request.player).name,)
        if players[0] not in game.players:
            raise RequestError(ErrorCode.NOT_FOUND, f"{players[0]} is not in game {game.number}")
    if not (live := await context.find_live(tournament.table_id(game.number))):
        raise RequestError(ErrorCode.GAME_OVER, f"game {game.number} is not being played online")
    seats = tuple(seat for seat, name in enumerate(game.players) if name in players)
    await live.execute(AddTime(seats, seconds, request=context.idempotency_key(request)))
    return await execute(
        context, request, commands.NoteExtraTime(game.number, players, seconds, by=by)
    )


async def forbid_pairing(context: RequestContext, request: messages.ForbidPairing) -> replies.Done:
    command = commands.Forbid(request.players, request.cancel, by=_organiser(context))
    return await execute(context, request, command)


async def remove_player(context: RequestContext, request: messages.RemovePlayer) -> replies.Done:
    return await execute(context, request, commands.Remove(request.player, by=_organiser(context)))


async def announce(context: RequestContext, request: messages.Announce) -> replies.Done:
    by, services = _organiser(context), context.services
    text = _one_line(request.text.strip(), "an announcement", services.limits.chat_characters)
    if not services.chat_limiter[name_key(by)].try_spend():
        raise RequestError(ErrorCode.LIMIT, "you are announcing too fast; wait a moment")
    return await execute(context, request, commands.Announce(text, by=by))


def _organiser(context: RequestContext) -> str:
    context.client.require_organiser()
    return context.client.require_name()


def _one_line(text: str, subject: str, limit: int) -> str:
    if not 0 < len(text) <= limit:
        raise RequestError(
            ErrorCode.LIMIT, f"{subject} has 1 to {limit} characters, not {len(text)}"
        )
    if printable(text) != text:
        raise RequestError(
            ErrorCode.BAD_REQUEST, f"{subject} is one line, with no control characters"
        )
    return text
