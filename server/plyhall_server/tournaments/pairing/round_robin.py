"""Pairs a round robin by the Berger tables. A late entrant's games are fitted in, or follow."""

import math
from collections import Counter

from plyhall_protocol.client.tournaments import MAX_ROUNDS
from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.pairing import multi_seat
from plyhall_server.tournaments.pairing.board import Board
from plyhall_server.tournaments.results.standings import seeding


def berger_round(size: int, number: int) -> list[tuple[int, int]]:
    """Round `number`, from 0, for an even number of places. Each later cycle swaps the colours."""
    last = size - 1
    cycle, number = divmod(number, last)
    pivot = number * size // 2 % last
    pairs = [(last, pivot) if number % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2)]
    return [(second, first) for first, second in pairs] if cycle % 2 else pairs


def is_complete(tournament: Tournament) -> bool:
    if tournament.round >= (tournament.settings.rounds or MAX_ROUNDS):
        return True
    if tournament.settings.rounds or not tournament.round:
        return False
    places, seats = len(_starters(tournament)), tournament.seat_count
    if seats > 2:
        # Enough rounds to meet everyone, in a multiple that lets each player have every seat.
        return tournament.round >= math.ceil((places - 1) / (seats - 1) / seats) * seats
    return tournament.round >= places + places % 2 - 1 and not _games(tournament)


def pair(tournament: Tournament) -> Computation[list[Board]]:
    """Whoever is absent is paired all the same, and loses by forfeit."""
    if tournament.seat_count > 2:
        return (yield from multi_seat.pair_round(tournament, tournament.active()))
    games = _games(tournament)
    busy = {name for game in games for name in game}
    idle = (entry.name for entry in tournament.active() if entry.name not in busy)
    return [*map(Board, games), *(Board((name,), "allocated") for name in idle)]


def _starters(tournament: Tournament) -> list[str]:
    """The players of the first round, who have the places in the Berger table."""
    if not tournament.round:
        return [entry.name for entry in seeding(tournament.active())]
    names = {name for game in tournament.games_of_round(1) for name in game.players}
    return [
        entry.name
        for entry in seeding(tournament.entries[n] for n in names & {*tournament.entries})
    ]


def _games(tournament: Tournament) -> list[tuple[str, ...]]:
    starters, forbidden = _starters(tournament), tournament.forbidden
    size = len(starters) + len(starters) % 2
    games: list[tuple[str, ...]] = []
    if size and tournament.round < (tournament.settings.rounds or size - 1):
        for places in berger_round(size, tournament.round):
            players = tuple(starters[place] for place in places if place < len(starters))
            if len(players) == 2 and frozenset(players) not in forbidden:
                games.append(players)

    met = Counter(frozenset(game.players) for game in tournament.games.values())
    busy = {name for game in games for name in game}
    idle = [entry.name for entry in seeding(tournament.active()) if entry.name not in busy]
    placed = set(starters)
    owed = {
        name: [
            other
            for other in idle
            if other != name
            and not (name in placed and other in placed)
            and not met[frozenset((name, other))]
            and frozenset((name, other)) not in forbidden
        ]
        for name in idle
    }
    for name in sorted(idle, key=lambda name: -len(owed[name])):
        if name not in busy and (free := [other for other in owed[name] if other not in busy]):
            other = max(free, key=lambda other: len(owed[other]))
            games.append(multi_seat.in_seat_order(tournament, (name, other)))
            busy |= {name, other}
    return games
