"""What a tournament does by itself, and when: it starts, pairs each round, and finishes."""

import logging
import math
from collections.abc import Sequence
from typing import Final

from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.tournaments.core import decisions, events
from plyhall_server.tournaments.core.events import Event, Pairing
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.pairing import arena, knockout, round_robin, swiss
from plyhall_server.tournaments.pairing.board import Board, Unpairable
from plyhall_server.tournaments.pairing.dutch import Engine, EngineFailed

logger = logging.getLogger(__name__)

MAX_ARENA_GAMES: Final = 100_000
GAMES_PER_CHECKPOINT: Final = 20_000
STALL_SECONDS: Final = 60
"""How long a round that cannot be paired waits for someone to come back."""


def due(tournament: Tournament) -> float:
    """When `next_events` may have something to do, unless a command comes first."""
    settings = tournament.settings
    if tournament.status == "open":
        is_ready = len(tournament.active()) >= decisions.players_needed(tournament)
        return (
            settings.starts if settings.starts and (is_ready or tournament.is_arena) else math.inf
        )
    if tournament.status == "over":
        return math.inf
    if tournament.is_arena or _tie_break_games(tournament):
        return 0
    if tournament.unfinished:
        return math.inf
    if tournament.is_round_called or _is_complete(tournament):
        return 0
    if stall := tournament.stall:
        return math.inf if settings.manual or stall.is_fault else stall.at + STALL_SECONDS
    return math.inf if settings.manual else tournament.round_ended + settings.pause


async def next_events(
    tournament: Tournament, now: float, room: arena.Room, engine: Engine, share: CpuShare
) -> list[Event]:
    """The events of the step that is due, if one is. They have no time yet."""
    if now < due(tournament):
        return []
    if tournament.status == "open":
        return [decisions.start_event(tournament)]
    if tournament.is_arena:
        return await _next_in_arena(tournament, now, room, share)
    if boards := _tie_break_games(tournament):
        return _paired(tournament, tournament.round, boards)
    if _is_complete(tournament):
        return [events.Finished()]
    if tournament.stall:
        return [events.Finished(reason=tournament.stall.reason)]
    try:
        return await next_round(tournament, engine, share)
    except Unpairable as error:
        return [_stalled_or_finished(tournament, error)]


def is_pausing(tournament: Tournament, now: float) -> bool:
    """Whether a round is over, and the next waits only for its time or for an organiser."""
    is_between_rounds = tournament.status == "playing" and not tournament.unfinished
    return is_between_rounds and not tournament.stall and now < due(tournament)


async def next_round(tournament: Tournament, engine: Engine, share: CpuShare) -> list[Event]:
    """The events that pair the next round. Raises `Unpairable`."""
    return _paired(tournament, tournament.round + 1, await _pair_round(tournament, engine, share))


def _tie_break_games(tournament: Tournament) -> list[Board]:
    return knockout.tie_break_games(tournament) if tournament.settings.format == "knockout" else []


def _is_complete(tournament: Tournament) -> bool:
    match tournament.settings.format:
        case "round-robin":
            return round_robin.is_complete(tournament)
        case "knockout":
            return knockout.is_complete(tournament)
    return tournament.round >= (tournament.settings.rounds or 0)


async def _pair_round(tournament: Tournament, engine: Engine, share: CpuShare) -> list[Board]:
    match tournament.settings.format:
        case "round-robin":
            return await share.compute(round_robin.pair(tournament))
        case "knockout":
            return await share.compute(knockout.pair(tournament))
    return await swiss.pair(tournament, engine, share)


def _stalled_or_finished(tournament: Tournament, error: Unpairable) -> Event:
    reason = f"round {tournament.round + 1} cannot be paired: {error}"
    if isinstance(error, EngineFailed):
        logger.error("tournament %s: %s", tournament.name, reason)
        return events.Stalled(reason=reason, is_fault=True)
    may_change = tournament.forbidden or any(
        entry.status in ("absent", "withdrawn") or tournament.round + 1 in entry.byes
        for entry in tournament.entries.values()
    )
    if may_change or tournament.settings.manual:
        return events.Stalled(reason=reason)
    return events.Finished(reason=reason)


def _paired(tournament: Tournament, number: int, boards: Sequence[Board]) -> list[Event]:
    """The pairings, and the forfeits of those who are known not to come."""
    pairings = tuple(
        Pairing(number=index, **board._asdict())
        for index, board in enumerate(boards, tournament.game_count + 1)
    )
    made: list[Event] = [events.Paired(round=number, pairings=pairings)]
    for pairing in pairings:
        entries = map(tournament.entries.get, pairing.players)
        absent = [seat for seat, each in enumerate(entries) if each and each.status != "active"]
        if absent and not pairing.bye:
            result = decisions.forfeit_result(len(pairing.players), absent, events.WALKOVER)
            made.append(events.ResultRecorded(number=pairing.number, result=result))
    return made


async def _next_in_arena(
    tournament: Tournament, now: float, room: arena.Room, share: CpuShare
) -> list[Event]:
    if now >= (tournament.ends or math.inf):
        return [events.Finished()]
    if tournament.is_ladder and len(tournament.games) >= GAMES_PER_CHECKPOINT:
        return [_checkpoint(tournament)]
    if len(tournament.games) >= MAX_ARENA_GAMES:
        return [events.Finished(reason=f"it has reached {MAX_ARENA_GAMES} games")]
    boards = await share.compute(arena.pair(tournament, room, now))
    return _paired(tournament, tournament.round + 1, boards) if boards else []


def _checkpoint(tournament: Tournament) -> events.Checkpoint:
    entries = tuple(
        events.CarriedEntry(
            name=each.name,
            rating=each.rating,
            level=each.level,
            display_name=each.display_name,
            elo=each.elo,
            status=each.status,
            points=each.sheet.recent,
        )
        for each in tournament.entries.values()
    )
    return events.Checkpoint(
        settings=tournament.settings,
        round=tournament.round,
        games=tournament.game_count,
        entries=entries,
        unfinished=tuple(game.pairing for game in tournament.unfinished.values()),
        forbidden=tuple(sorted((min(two), max(two)) for two in tournament.forbidden)),
    )
