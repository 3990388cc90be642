"""Pairs a knockout: a seeded bracket for two seats, and a shrinking field for more."""

from collections.abc import Sequence

from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core import bracket
from plyhall_server.tournaments.core.events import STAND_IN
from plyhall_server.tournaments.core.state import Game, Tournament
from plyhall_server.tournaments.pairing.board import Board, Unpairable
from plyhall_server.tournaments.pairing.multi_seat import in_seat_order
from plyhall_server.tournaments.results import standings


def bracket_order(size: int) -> list[int]:
    """The seeds, from 0, down a bracket whose size is a power of two. The best two meet last."""
    order = [0]
    while len(order) < size:
        order = [seed for each in order for seed in (each, 2 * len(order) - 1 - each)]
    return order


def tie_break_games(tournament: Tournament) -> list[Board]:
    """The next game of each tie that is level. The seats rotate from game to game."""
    ties = bracket.ties(tournament.games_of_round(tournament.round))
    return [
        Board((*last.players[1:], last.players[0]), tie=place, leg=len(legs))
        for place, legs in ties.items()
        if (last := legs[-1]).result and _is_level(tournament, legs, is_final=len(ties) == 1)
    ]


def is_complete(tournament: Tournament) -> bool:
    ties = bracket.ties(tournament.games_of_round(tournament.round))
    if tournament.seat_count > 2:
        return len(ties) == 1
    return bool(ties) and sum(bool(bracket.verdict(legs).winner) for legs in ties.values()) < 2


def pair(tournament: Tournament) -> Computation[list[Board]]:
    if tournament.seat_count > 2:
        return (yield from _pair_tables(tournament))
    slots: dict[int, list[str]] = {}
    if tournament.round:
        for place, legs in bracket.ties(tournament.games_of_round(tournament.round)).items():
            if winner := bracket.verdict(legs).winner:
                slots.setdefault(place // 2, []).append(winner)
    else:
        seeds = [entry.name for entry in standings.seeding(tournament.active())]
        if len(seeds) < 2:
            raise Unpairable("fewer than 2 players are ready")
        for place, seed in enumerate(bracket_order(1 << (len(seeds) - 1).bit_length())):
            slots.setdefault(place // 2, []).extend(seeds[seed : seed + 1])
    boards = [
        Board(in_seat_order(tournament, names), tie=place)
        if len(names) == 2
        else Board(tuple(names), "allocated", 1, tie=place)
        for place, names in sorted(slots.items())
    ]
    return sorted(boards, key=lambda board: bool(board.bye))


def _is_level(tournament: Tournament, legs: Sequence[Game], *, is_final: bool) -> bool:
    if tournament.seat_count == 2:
        return not bracket.verdict(legs).is_settled
    last = legs[-1]
    assert last.result is not None
    scores = last.result.scores
    is_shared = scores.count(max(scores)) > 1 and not last.result.absent
    return is_final and is_shared and last.pairing.leg < bracket.DECIDER


def _pair_tables(tournament: Tournament) -> Computation[list[Board]]:
    """Deals the field to the tables, back and forth. The best players have any byes."""
    size, field = tournament.seat_count, (yield from _field(tournament))
    if tournament.settings.bye_level and len(field) > 1:
        field += [STAND_IN] * (-len(field) % size)
    count, byes = divmod(len(field), size)
    if not count:
        raise Unpairable(f"fewer than {size} players are ready")
    tables: list[list[str]] = [[] for _ in range(count)]
    for index, name in enumerate(field[byes:]):
        lap, place = divmod(index, count)
        tables[-1 - place if lap % 2 else place].append(name)
    boards = [Board(in_seat_order(tournament, table)) for table in tables]
    boards += [Board((name,), "allocated", 1) for name in field[:byes]]
    return [board._replace(tie=place) for place, board in enumerate(boards)]


def _field(tournament: Tournament) -> Computation[list[str]]:
    """The next round's players, best first: about half of the last round's, in whole tables."""
    names = [entry.name for entry in standings.seeding(tournament.active())]
    if not tournament.round:
        return names
    games = yield from standings.games_by_player(tournament)
    size, last_round = tournament.seat_count, tournament.games_of_round(tournament.round)
    players = sum(len(game.players) for game in last_round)
    tables = max(players // 2 // size, -(-len(last_round) // size))

    def merit(name: str) -> tuple[float, ...]:
        progress = standings.knockout_progress(tournament, name, games[name])
        return *progress, standings.points_of(name, games[name])

    return sorted(names, key=merit, reverse=True)[: tables * size]
