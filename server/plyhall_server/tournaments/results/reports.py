"""Describes a tournament and its games in the protocol's types."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Final

import msgspec

from plyhall_protocol.client.tournaments import (
    TournamentGame,
    TournamentInfo,
    TournamentSettings,
    TournamentStanding,
)
from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core import bracket
from plyhall_server.tournaments.core.state import Game, Tournament
from plyhall_server.tournaments.results.notation import result_text
from plyhall_server.tournaments.results.standings import TIE_BREAKS

_ARENA_GAMES_SHOWN: Final = 30
_TIE_BREAK_RULES: Final = "direct encounter, as in FIDE's regulations of 1 March 2026."
_RULES: Final = {
    "swiss": "Paired by FIDE's Dutch system of 1 February 2026. "
    f"Ties are broken by Buchholz, Sonneborn-Berger and {_TIE_BREAK_RULES}",
    "swiss tables": "Players with like scores share a table, with few repeat meetings. "
    "Ties are broken by Buchholz, Sonneborn-Berger and direct encounter.",
    "round-robin": "Paired by the Berger tables. "
    f"Ties are broken by Sonneborn-Berger and {_TIE_BREAK_RULES}",
    "round-robin tables": "The tables change each round, with few repeat meetings. "
    "Ties are broken by Sonneborn-Berger and direct encounter.",
    "knockout": "A draw is followed by two faster games, and then by one in which a draw sends "
    "the second player through.",
    "knockout tables": "About half of the players go through from each round. "
    "A final whose first place is shared is played again.",
    "arena": "A win scores 2 and a draw 1. After two wins running, games count double until one "
    "is not won. A berserk win scores 1 more.",
}


def info(tournament: Tournament, now: float) -> TournamentInfo:
    settings, stall = tournament.settings, tournament.stall
    rules = _RULES[settings.format]
    if tournament.seat_count > 2:
        rules = _RULES.get(f"{settings.format} tables", rules)
    if tournament.is_ladder:
        rules += " Each player's last 100 games count."
    wake = _next_moment(tournament)
    return TournamentInfo(
        name=tournament.name,
        settings=msgspec.convert(settings, TournamentSettings, from_attributes=True),
        title=settings.title,
        seats=settings.seats,
        organiser=tournament.created.by,
        status=tournament.status,
        players=sum(entry.is_listed for entry in tournament.entries.values()),
        round=tournament.round,
        games_playing=len(tournament.unfinished),
        seconds_left=None if wake == math.inf else max(0.0, round(wake - now, 1)),
        note=stall.reason if stall else tournament.end_reason,
        rules=rules,
        tie_breaks=TIE_BREAKS[settings.format],
    )


def _next_moment(tournament: Tournament) -> float:
    settings = tournament.settings
    if tournament.status != "playing":
        return (tournament.status == "open" and settings.starts) or math.inf
    if tournament.is_arena:
        return tournament.ends or math.inf
    if tournament.is_round_called:
        return 0
    if tournament.unfinished or tournament.stall or settings.manual:
        return math.inf
    return tournament.round_ended + settings.pause


def current_games(
    tournament: Tournament, number: int | None, standings: Sequence[TournamentStanding]
) -> list[Game]:
    """A round's games. Without a number, an arena gives its top games in play and its latest."""
    if not tournament.is_arena:
        return tournament.games_of_round(number or tournament.round)
    latest = (tournament.entries[row.name].last_game or 0 for row in standings)
    playing = dict.fromkeys(each for each in latest if each in tournament.unfinished)
    ended = (game for game in reversed(tournament.games.values()) if game.result)
    top = (tournament.games[each] for each in islice(playing, _ARENA_GAMES_SHOWN))
    return [*top, *islice(ended, _ARENA_GAMES_SHOWN)]


def games_after(tournament: Tournament, after: int, count: int) -> list[Game]:
    numbers = range(max(after + 1, next(iter(tournament.games), 0)), tournament.game_count + 1)
    return list(islice(filter(None, map(tournament.games.get, numbers)), count))


def wire_games(
    tournament: Tournament, games: Iterable[Game]
) -> Computation[tuple[TournamentGame, ...]]:
    described = []
    for game in games:
        described.append(wire_game(tournament, game))
        yield
    return tuple(described)


def wire_game(tournament: Tournament, game: Game) -> TournamentGame:
    result = game.result
    return TournamentGame(
        number=game.number,
        round=game.round,
        players=game.players,
        scores=result.scores if result else None,
        result=result_text(result) if result else "",
        table=tournament.table_id(game.number) if game.is_online else None,
        note=", ".join(_notes(tournament, game)),
        points=game.points,
    )


def _notes(tournament: Tournament, game: Game) -> Iterable[str]:
    pairing, result = game.pairing, game.result
    if pairing.bye:
        yield "requested bye" if pairing.bye == "requested" else "bye"
    if pairing.leg:
        is_decider = pairing.leg == bracket.DECIDER and tournament.seat_count == 2
        yield f"decider: a draw sends {game.players[1]} through" if is_decider else "tie-break"
    if game.over_the_board and not tournament.settings.over_the_board:
        yield "over the board"
    if result is None:
        return
    yield from (f"{game.players[seat]} went berserk" for seat in result.berserk)
    if result.absent:
        yield "forfeit"
    elif result.reason and not game.result_by:
        yield result.reason
    if game.result_by and not game.over_the_board:
        yield f"result set by {game.result_by}"
