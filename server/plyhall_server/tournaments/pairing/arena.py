"""Pairs an arena's waiting players, each with a neighbour in the standings."""

import random
from collections.abc import Container, Iterator, Sequence
from typing import Final, NamedTuple

from plyhall_protocol.text import name_key
from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core.state import Entry, Tournament
from plyhall_server.tournaments.pairing import multi_seat
from plyhall_server.tournaments.pairing.board import Board
from plyhall_server.tournaments.results.standings import arena_points

_MAX_SEAT_RUN: Final = 3
_REPEAT_AFTER_SECONDS: Final = 30
_NEIGHBOURS: Final = 20


class Room(NamedTuple):
    """What the server can offer a wave."""

    online: Container[str]
    """The keys of the users who are connected."""
    games: int
    """The most that may start."""


def pair(tournament: Tournament, room: Room, now: float) -> Computation[list[Board]]:
    """Pairs those who are online and have had their pause. The longest wait is first."""
    present = [
        each for each in tournament.active() if each.level or name_key(each.name) in room.online
    ]
    rested = now - tournament.settings.pause
    waiting = [
        each
        for each in present
        if each.last_game not in tournament.unfinished and each.idle_since <= rested
    ]
    yield
    size = tournament.seat_count
    waiting.sort(key=lambda each: each.idle_since)
    waiting = waiting[: min(len(waiting) // size, room.games) * size] if size > 2 else waiting
    ranked = list(waiting)
    if tournament.is_ladder:
        # Its points count the latest games, which are comparable only if opponents are mixed.
        random.Random(tournament.game_count).shuffle(ranked)
    else:
        ranked.sort(key=lambda each: (-arena_points(tournament, each), -each.rating))
    yield
    if size > 2:
        return (yield from _pair_tables(tournament, ranked))

    forbidden, boards = tournament.forbidden, list[Board]()
    free = [each.name for each in ranked]
    for entry in waiting:
        if entry.name not in free or len(boards) == room.games:
            continue
        may_repeat = len(present) == 2 or 0 < entry.idle_since <= rested - _REPEAT_AFTER_SECONDS
        for name in _neighbours(free, free.index(entry.name)):
            other = tournament.entries[name]
            is_barred = frozenset((entry.name, name)) in forbidden or _is_idle_play(
                tournament, (entry, other)
            )
            if not is_barred and (may_repeat or _are_fresh(tournament, entry, other)):
                first, second = sorted((entry, other), key=_first_seat_surplus)
                boards.append(Board((first.name, second.name)))
                free.remove(entry.name)
                free.remove(name)
                break
        yield
    return boards


def _neighbours(names: Sequence[str], place: int) -> Iterator[str]:
    for distance in range(1, _NEIGHBOURS + 1):
        for index in (place + distance, place - distance):
            if 0 <= index < len(names):
                yield names[index]


def _last_table(tournament: Tournament, entry: Entry) -> tuple[str, ...]:
    game = tournament.games.get(entry.last_game or 0)
    return game.players if game else ()


def _are_fresh(tournament: Tournament, one: Entry, other: Entry) -> bool:
    """Whether neither has just played the other, and both can have a seat that they are due."""
    runs = one.seat_run, other.seat_run
    return not (
        other.name in _last_table(tournament, one)
        or one.name in _last_table(tournament, other)
        or min(runs) >= _MAX_SEAT_RUN
        or max(runs) <= -_MAX_SEAT_RUN
    )


def _is_idle_play(tournament: Tournament, players: Sequence[Entry]) -> bool:
    """Whether the AI would play itself in a ladder, which would keep its workers busy for ever."""
    return tournament.is_ladder and all(each.level for each in players)


def _first_seat_surplus(entry: Entry) -> tuple[int, int]:
    return entry.seat_run, entry.seat_counts[0] - entry.seat_counts[1]


def _pair_tables(tournament: Tournament, ranked: Sequence[Entry]) -> Computation[list[Board]]:
    forbidden, entries = tournament.forbidden, tournament.entries
    places = {each.name: place for place, each in enumerate(ranked)}

    def cost(one: str, other: str) -> float:
        if frozenset((one, other)) in forbidden:
            return multi_seat.FORBIDDEN
        has_just_met = other in _last_table(tournament, entries[one])
        return abs(places[one] - places[other]) + has_just_met * 2 * tournament.seat_count

    tables = yield from multi_seat.form_tables(list(places), tournament.seat_count, cost)
    return [
        Board(multi_seat.in_seat_order(tournament, table))
        for table in tables
        if multi_seat.table_cost(table, cost) < multi_seat.FORBIDDEN
        and not _is_idle_play(tournament, [entries[name] for name in table])
    ]
