"""Turns a command into events, or refuses it. It changes nothing."""

import math
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from plyhall_games.core.scores import scores_of
from plyhall_protocol.client.tournaments import MAX_MINUTES
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.tournaments.core import bracket, commands, events
from plyhall_server.tournaments.core.commands import Command
from plyhall_server.tournaments.core.events import Event, Result, Settings
from plyhall_server.tournaments.core.state import Entry, Game, Tournament

MAX_PLAYERS: Final = {"swiss": 500, "arena": 2_000, "round-robin": 50, "knockout": 512}
MAX_PROHIBITIONS: Final = 1_000


def decide(tournament: Tournament, command: Command, now: float) -> list[Event]:
    """The command's events: none if there is nothing to do, as for a resend.

    Raises `RequestError` if the command is refused.
    """
    if command.request in tournament.requests:
        return []
    decided = [replace(event, at=now) for event in _events_for(tournament, command)]
    if decided:  # The rest only follow from the first.
        decided[0] = replace(decided[0], by=command.by, request=command.request)
    return decided


def check_settings(settings: Settings) -> None:
    """Refuses settings that contradict each other."""
    is_arena = settings.format == "arena"
    faults = {
        f"{settings.game} has one seat, so nobody can be paired": len(settings.seats) < 2,
        "only an arena lasts some minutes; the other formats have rounds": (
            settings.minutes and not is_arena
        ),
        "an arena has no rounds; give its length in minutes": (
            is_arena and (settings.rounds or settings.manual)
        ),
        "an arena has no byes for the AI to fill; enter the AI as a player": (
            is_arena and settings.bye_level
        ),
        "the number of players fixes a knockout's rounds": (
            settings.format == "knockout" and settings.rounds
        ),
        "an arena needs its players online, so it cannot be played over the board": (
            settings.over_the_board and is_arena
        ),
        "over-the-board games are not rated, and the AI cannot play them": (
            settings.over_the_board and (settings.rated or settings.bye_level)
        ),
    }
    for cause, applies in faults.items():
        if applies:
            raise RequestError(ErrorCode.BAD_REQUEST, cause)


def players_needed(tournament: Tournament) -> int:
    """The fewest players with whom a round can be paired."""
    return 2 if tournament.settings.bye_level else tournament.seat_count


def start_event(tournament: Tournament) -> events.Started:
    if tournament.settings.format != "swiss":
        return events.Started()
    count = len(tournament.active())
    # One more than a knockout needs, but in a small field too many would leave no legal pairing.
    rounds = min(math.ceil(math.log2(count)) + 1, count - 1, max(3, count // 2))
    return events.Started(rounds=rounds)


def forfeit_result(seats: int, absent: Sequence[int], reason: str) -> Result:
    """The result of a game that was not played. Those who came beat those who did not."""
    return _result([0] * seats, absent, reason)


def find_entry(tournament: Tournament, name: str) -> Entry:
    if entry := tournament.entry_of(name):
        return entry
    raise RequestError(ErrorCode.NOT_FOUND, f"{name} has not joined {tournament.name}")


def find_game(tournament: Tournament, number: int) -> Game:
    if game := tournament.games.get(number):
        return game
    raise RequestError(ErrorCode.NOT_FOUND, f"{tournament.name} has no game {number}")


def _refusal(cause: str) -> RequestError:
    return RequestError(ErrorCode.NOT_ALLOWED, cause)


def _events_for(tournament: Tournament, command: Command) -> list[Event]:
    match command:
        case commands.ReportEnding(number=number, result=result):
            game = tournament.unfinished.get(number)
            return _record(tournament, game, result) if game and not game.over_the_board else []
        case commands.SetResult():
            return _set_result(tournament, command)
        case commands.Announce(text=text):
            return [events.Announced(text=text)]
        case commands.NoteExtraTime(number=number, players=players, seconds=seconds):
            return [events.ClockExtended(number=number, players=players, seconds=seconds)]
    if tournament.status == "over":
        raise _refusal(f"{tournament.name} is over")
    match command:
        case commands.Enter():
            return _enter(tournament, command)
        case commands.Withdraw(name=name):
            entry = find_entry(tournament, name)
            is_out = entry.status in ("withdrawn", "removed")
            return [] if is_out else [events.StatusChanged(name=entry.name, status="withdrawn")]
        case commands.Remove(name=name):
            return _remove(tournament, find_entry(tournament, name))
        case commands.RequestBye():
            return _request_bye(tournament, command)
        case commands.Forbid():
            return _forbid(tournament, command)
        case commands.Reschedule():
            return _reschedule(tournament, command)
        case commands.Start():
            return _start(tournament)
        case commands.Finish():
            return [events.Finished(reason=f"{command.by} ended it")]
        case commands.PlayOverTheBoard(number=number):
            return _play_over_the_board(tournament, find_game(tournament, number))
        case commands.ExtendArena(seconds=seconds):
            if not (minutes := tournament.settings.minutes):
                raise _refusal("only an arena with an end can be made longer; name a game")
            minutes = min(minutes + seconds / 60, MAX_MINUTES)
            return [events.Rescheduled(settings=replace(tournament.settings, minutes=minutes))]
    raise TypeError(f"not a command: {command!r}")


def _enter(tournament: Tournament, command: commands.Enter) -> list[Event]:
    settings = tournament.settings
    if entry := tournament.entry_of(command.name):
        if entry.status == "removed" and not command.by:
            raise _refusal(f"you were removed from {tournament.name}; an organiser can enter you")
        is_in = entry.status == "active"
        return [] if is_in else [events.StatusChanged(name=entry.name, status="active")]
    if settings.format == "knockout" and tournament.round:
        raise _refusal(f"{tournament.name} is a knockout, and its bracket has been drawn")
    if settings.rounds and tournament.round >= settings.rounds:
        raise _refusal(f"the last round of {tournament.name} has been paired")
    if command.level and settings.over_the_board:
        raise _refusal("the AI cannot play over the board")
    if len(tournament.entries) >= (limit := MAX_PLAYERS[settings.format]):
        raise RequestError(ErrorCode.LIMIT, f"{tournament.name} is full, with {limit} players")
    return [
        events.Entered(
            name=command.name,
            rating=command.rating,
            level=command.level,
            elo=command.elo,
            display_name=command.display_name,
        )
    ]


def _remove(tournament: Tournament, entry: Entry) -> list[Event]:
    """A game at a table is forfeited there, so that its record agrees and others may play on."""
    if entry.status == "removed":
        return []
    removal: list[Event] = [events.StatusChanged(name=entry.name, status="removed")]
    game = tournament.unfinished.get(entry.last_game or 0)
    if game and game.over_the_board and len(game.players) == 2:
        result = forfeit_result(2, [game.players.index(entry.name)], "removal")
        removal.append(events.ResultRecorded(number=game.number, result=result))
    return removal


def _request_bye(tournament: Tournament, command: commands.RequestBye) -> list[Event]:
    entry, settings = find_entry(tournament, command.name), tournament.settings
    number = command.round or tournament.round + 1
    if settings.format != "swiss":
        raise _refusal("only a Swiss has byes on request; withdraw, and join again later")
    if number <= tournament.round:
        raise _refusal(f"round {number} has been paired already")
    if settings.rounds and number > settings.rounds:
        raise _refusal(f"{tournament.name} ends with round {settings.rounds}")
    if (number in entry.byes) != command.cancel:
        return []
    return [events.ByeRequested(name=entry.name, round=number, cancelled=command.cancel)]


def _forbid(tournament: Tournament, command: commands.Forbid) -> list[Event]:
    first, second = sorted(find_entry(tournament, name).name for name in command.players)
    if first == second:
        raise RequestError(ErrorCode.BAD_REQUEST, "name two different players")
    if tournament.settings.format == "knockout":
        raise _refusal("a knockout's bracket decides who meets, so no pairing can be forbidden")
    if (frozenset((first, second)) in tournament.forbidden) != command.cancel:
        return []
    if not command.cancel and len(tournament.prohibitions) >= MAX_PROHIBITIONS:
        raise RequestError(ErrorCode.LIMIT, f"at most {MAX_PROHIBITIONS} pairings can be forbidden")
    return [events.PairingForbidden(players=(first, second), cancelled=command.cancel)]


def _reschedule(tournament: Tournament, command: commands.Reschedule) -> list[Event]:
    given = {key: getattr(command, key) for key in ("starts", "rounds", "pause", "manual")}
    settings = replace(tournament.settings, **{k: v for k, v in given.items() if v is not None})
    settings = replace(settings, starts=settings.starts or None)
    check_settings(settings)
    if command.starts and tournament.status != "open":
        raise _refusal(f"{tournament.name} has started already")
    if command.rounds and command.rounds < tournament.round:
        raise _refusal(f"{tournament.round} rounds have been paired already")
    return [] if settings == tournament.settings else [events.Rescheduled(settings=settings)]


def _start(tournament: Tournament) -> list[Event]:
    if tournament.status == "open":
        count, needed = len(tournament.active()), players_needed(tournament)
        if count < needed and not tournament.is_arena:
            raise _refusal(f"{tournament.name} needs {needed} players to start, and has {count}")
        return [start_event(tournament)]
    if tournament.is_arena:
        raise _refusal(f"{tournament.name} has started already")
    if tournament.unfinished:
        numbers = ", ".join(map(str, list(tournament.unfinished)[:10]))
        raise _refusal(f"round {tournament.round} is not over; games with no result: {numbers}")
    return [] if tournament.is_round_called else [events.RoundCalled()]


def _play_over_the_board(tournament: Tournament, game: Game) -> list[Event]:
    """It also reopens a game of this round that was forfeited because nobody came to the table."""
    if tournament.is_arena:
        raise _refusal("an arena's games are played online")
    if game.result and not (game.result.absent and game.round == tournament.round):
        raise _refusal(f"game {game.number} has a result already; correct that instead")
    if game.over_the_board and not game.result:
        return []
    return [events.MovedOverTheBoard(number=game.number), *_attendance(tournament, game, ())]


def _set_result(tournament: Tournament, command: commands.SetResult) -> list[Event]:
    game = find_game(tournament, command.number)
    seats = len(game.players)
    if game.pairing.bye:
        raise _refusal(f"game {game.number} is a bye, which has no result to change")
    if len(command.scores) != seats or not set(command.absent) <= set(range(seats)):
        names = ", ".join(game.players)
        raise RequestError(ErrorCode.BAD_REQUEST, f"give one score for each of {names}")
    result = _result(command.scores, command.absent, "organiser")
    if earlier := game.result:
        if (earlier.scores, earlier.absent) == (result.scores, result.absent):
            return []
        result = replace(result, moves=earlier.moves or None, berserk=earlier.berserk)
        if tournament.settings.format == "knockout" and game.round < tournament.round:
            _check_same_player_advances(tournament, game, result)
    return _record(tournament, game, result)


def _check_same_player_advances(tournament: Tournament, game: Game, result: Result) -> None:
    legs = bracket.ties(tournament.games_of_round(game.round))[game.pairing.tie or 0]
    corrected = [replace(leg, result=result) if leg is game else leg for leg in legs]
    if tournament.seat_count > 2 or bracket.verdict(legs) != bracket.verdict(corrected):
        raise _refusal("the next round has been paired, so who went through cannot change")


def _result(scores: Sequence[float], absent: Sequence[int], reason: str) -> Result:
    ranks = [-math.inf if seat in absent else score for seat, score in enumerate(scores)]
    shares = [0.0 if seat in absent else share for seat, share in enumerate(scores_of(ranks))]
    return Result(scores=tuple(shares), reason=reason, absent=tuple(sorted(set(absent))))


def _record(tournament: Tournament, game: Game, result: Result) -> list[Event]:
    recorded = events.ResultRecorded(number=game.number, result=result)
    return [recorded, *_attendance(tournament, game, result.absent)]


def _attendance(tournament: Tournament, game: Game, absent: Sequence[int]) -> list[Event]:
    """Marks those who missed their latest game as absent, and undoes that after a correction."""
    changes: list[Event] = []
    for seat, name in enumerate(game.players):
        entry = tournament.entries.get(name)
        if entry is None or entry.level or tournament.status == "over":
            continue
        was_absent = game.result is not None and seat in game.result.absent
        is_new_absence = seat in absent and not was_absent and entry.last_game == game.number
        if is_new_absence and entry.status == "active":
            changes.append(events.StatusChanged(name=name, status="absent"))
        elif was_absent and seat not in absent and entry.status == "absent":
            changes.append(events.StatusChanged(name=name, status="active"))
    return changes
