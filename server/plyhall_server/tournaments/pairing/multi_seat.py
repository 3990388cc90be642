"""Seats players at tables of three or more: few repeat meetings, and each seat in turn."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, permutations
from typing import Final, TypeAlias

from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core.events import STAND_IN
from plyhall_server.tournaments.core.state import Entry, Tournament
from plyhall_server.tournaments.pairing.board import Board, Unpairable
from plyhall_server.tournaments.results.standings import games_by_player, points_of, seeding

Cost: TypeAlias = Callable[[str, str], float]
"""How bad it is for two players to share a table."""

FORBIDDEN: Final = 1e9
BYE_SCORE: Final = 0.5
"""The mean score at a table. Several players may have a bye, so a full point would be too much."""
_COST_OF_MEETING_AGAIN: Final = 2
"""In points of difference between two players' scores."""
_SWAP_DISTANCE: Final = 50
_MAX_PASSES: Final = 10
_ROUND_ROBIN_ATTEMPTS: Final = 20


def pair_round(tournament: Tournament, present: Sequence[Entry]) -> Computation[list[Board]]:
    """A round of a Swiss, which also keeps like scores together, or of a round robin."""
    size, is_swiss = tournament.seat_count, tournament.settings.format == "swiss"
    games = yield from games_by_player(tournament)
    points = {entry.name: points_of(entry.name, games[entry.name]) for entry in present}
    meetings: Counter[tuple[str, str]] = Counter()
    for game in tournament.games.values():
        meetings.update(permutations(game.players, 2))
        yield
    forbidden = tournament.forbidden

    def cost(one: str, other: str) -> float:
        if STAND_IN in (one, other):
            return 0
        if frozenset((one, other)) in forbidden:
            return FORBIDDEN
        gap = abs(points[one] - points[other]) if is_swiss else 0
        return _COST_OF_MEETING_AGAIN * meetings[one, other] ** 2 + gap

    order = sorted((entry.name for entry in seeding(present)), key=lambda name: -points[name])
    resting: list[str] = []
    if tournament.settings.bye_level:
        order += [STAND_IN] * (-len(order) % size)
    elif len(order) < size:
        raise Unpairable(f"fewer than {size} players are ready")
    else:
        byes = {name: sum(bool(game.pairing.bye) for game in games[name]) for name in order}
        resting = sorted(order, key=byes.__getitem__, reverse=True)[len(order) // size * size :]
        order = [name for name in order if name not in resting]

    attempts = []
    lots = random.Random(f"{tournament.id} {tournament.round}")
    for _ in range(1 if is_swiss else _ROUND_ROBIN_ATTEMPTS):
        attempts.append((yield from form_tables(order, size, cost)))
        lots.shuffle(order)
    tables = min(attempts, key=lambda each: sum(table_cost(table, cost) for table in each))
    if any(table_cost(table, cost) >= FORBIDDEN for table in tables):
        raise Unpairable("no seating was found that keeps the forbidden pairs apart")
    boards = []
    for table in tables:
        boards.append(Board(in_seat_order(tournament, table)))
        yield
    return [*boards, *(Board((name,), "allocated", BYE_SCORE) for name in resting)]


def table_cost(table: Sequence[str], cost: Cost) -> float:
    return sum(cost(one, other) for one, other in combinations(table, 2))


def form_tables(order: Sequence[str], size: int, cost: Cost) -> Computation[list[list[str]]]:
    """Cuts an order into tables, and then swaps players for as long as that lowers the cost."""
    seated = list(order)

    def cost_at(place: int, name: str) -> float:
        first = place - place % size
        return sum(cost(name, seated[i]) for i in range(first, first + size) if i != place)

    for _ in range(_MAX_PASSES):
        before = list(seated)
        for here in range(len(seated)):
            next_table = here - here % size + size
            for there in range(next_table, min(next_table + _SWAP_DISTANCE, len(seated))):
                one, other = seated[here], seated[there]
                swapped = cost_at(here, other) + cost_at(there, one)
                if swapped < cost_at(here, one) + cost_at(there, other) - 1e-9:
                    seated[here], seated[there] = other, one
                yield
        if seated == before:
            break
    return [seated[first : first + size] for first in range(0, len(seated), size)]


def in_seat_order(tournament: Tournament, table: Sequence[str]) -> tuple[str, ...]:
    """Gives each player a seat that they have seldom had."""
    unseated = (0,) * len(table)
    counts = {
        name: unseated if name == STAND_IN else tournament.entries[name].seat_counts
        for name in table
    }

    def repeats(order: Sequence[str]) -> int:
        return sum(counts[name][seat] for seat, name in enumerate(order))

    order = min(([*table[turn:], *table[:turn]] for turn in range(len(table))), key=repeats)
    for _ in table:
        for one, other in combinations(range(len(order)), 2):
            first, second = counts[order[one]], counts[order[other]]
            if first[other] + second[one] < first[one] + second[other]:
                order[one], order[other] = order[other], order[one]
    return tuple(order)
