"""Move generation: every legal way to play a roll."""

from typing import NamedTuple

import cython
from cython import int as i32
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcmp
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    BAR,
    CHECKERS,
    HOME,
    MAX_PLAYS,
    OFF,
    PLACES,
    Board,
    Play,
    in_contact,
    stake,
)
from cython.cimports.plyhall_games.core.intrinsics import lowest_bit


class Route(NamedTuple):
    """One order of hops that makes a legal play, and each side's checkers after it."""

    hops: tuple[tuple[int, int], ...]
    own: bytes
    other: bytes


def legal_plays(own: bytes, other: bytes, dice: tuple[int, int]) -> list[Route]:
    """One route to each position that the roll can give. If none can move, it has no hops."""
    return _routes(own, other, dice, False, None)


def routes_to(own: bytes, other: bytes, dice: tuple[int, int], own_after: bytes) -> list[Route]:
    """The routes that leave the mover's checkers as `own_after`. A double's begin at the rear."""
    return _routes(own, other, dice, True, own_after)


def every_route(own: bytes, other: bytes, dice: tuple[int, int]) -> list[Route]:
    return _routes(own, other, dice, True, None)


def most_to_lose(own: bytes, other: bytes) -> int:
    """The most points (1, 2 or 3) that `own` can still lose, or at the end has lost."""
    board = cython.declare(Board)
    read_board(own, other, cython.address(board))
    return stake(board.own, in_contact(cython.address(board)))


def _routes(
    own: bytes, other: bytes, dice: tuple[int, int], keeps_repeats: bool, wanted: bytes | None
) -> list[Route]:
    board = cython.declare(Board)
    read_board(own, other, cython.address(board))
    low, high = sorted(dice)
    if not 1 <= low <= high <= 6:
        raise ValueError("a die shows 1 to 6")
    plays = cython.cast(cython.pointer[Play], malloc(MAX_PLAYS * cython.sizeof(Play)))
    if not plays:
        raise MemoryError
    routes = []
    index: i32
    try:
        for index in range(generate(cython.address(board), high, low, plays, keeps_repeats)):
            play: cython.pointer[Play] = plays + index
            own_after: bytes = play.after.own[:PLACES]
            if wanted is None or own_after == wanted:
                hops = [(play.origins[hop], play.targets[hop]) for hop in range(play.hops)]
                routes.append(Route(tuple(hops), own_after, play.after.other[:PLACES]))
    finally:
        free(plays)
    return routes


def read_board(own: bytes, other: bytes, board: cython.pointer[Board]) -> i32:
    for side in (own, other):
        if len(side) != PLACES or sum(side) != CHECKERS:
            raise ValueError("not one side of a backgammon board")
    place: i32
    for place in range(PLACES):
        board.own[place] = own[place]
        board.other[place] = other[place]
    return 0


def generate(
    board: cython.pointer[Board],
    high: i32,
    low: i32,
    plays: cython.pointer[Play],
    keeps_repeats: cython.bint,
) -> i32:
    """Writes the plays and returns their number, which is 1 at least."""
    search = cython.declare(PlaySearch)
    search.plays = plays
    search.count = search.max_pips = search.blocked = 0
    # Only the two orders of unlike dice can reach one position twice.
    search.keeps_repeats = keeps_repeats or high == low
    search.dice_count = 4 if high == low else 2
    search.dice[0] = search.dice[2] = high
    search.dice[1] = search.dice[3] = low
    occupied: i32 = 0
    point: i32
    for point in range(1, PLACES):
        occupied |= (board.own[point] != 0) << point
    for point in range(1, BAR):
        search.blocked |= (board.other[BAR - point] >= 2) << point

    start = cython.declare(Play)
    start.after = board[0]
    start.hops = 0
    _extend(cython.address(search), cython.address(start), occupied, 0)
    if high != low:
        search.dice[0], search.dice[1] = low, high
        _extend(cython.address(search), cython.address(start), occupied, 0)
    return search.count


def _extend(
    search: cython.pointer[PlaySearch], play: cython.pointer[Play], occupied: i32, pips: i32
) -> cython.void:
    if play.hops == search.dice_count:
        _record(search, play, pips)
        return
    die: i32 = search.dice[play.hops]
    origins: i32 = _origins(occupied, search.blocked, die)
    if search.dice_count == 4 and play.hops:
        # If a double's hops can be made in any order, they can be made from the rear forwards.
        origins &= (2 << play.origins[play.hops - 1]) - 1
    if not origins:
        _record(search, play, pips)
    longer = cython.declare(Play)
    while origins:
        origin: i32 = lowest_bit(origins)
        origins &= origins - 1
        longer = play[0]
        _hop(cython.address(longer), origin, die)
        vacated: i32 = (longer.after.own[origin] == 0) << origin
        landed: i32 = (1 << origin >> die) & ~1
        _extend(search, cython.address(longer), occupied ^ vacated | landed, pips + die)


def _origins(occupied: i32, blocked: i32, die: i32) -> i32:
    """The points from which a checker may move by this die."""
    ready: i32 = 1 << BAR if occupied >> BAR else occupied
    origins: i32 = ready & ~(blocked << die) & -(2 << die)
    if occupied >> (HOME + 1):
        return origins
    if occupied >> die:
        return origins | occupied & 1 << die
    # A die that is too high for every checker bears off the rearmost.
    while occupied & (occupied - 1):
        occupied &= occupied - 1
    return occupied


def _hop(play: cython.pointer[Play], origin: i32, die: i32) -> cython.void:
    target: i32 = max(origin - die, OFF)
    play.after.own[origin] -= 1
    play.after.own[target] += 1
    if target != OFF and play.after.other[BAR - target]:
        play.after.other[BAR - target] = 0
        play.after.other[BAR] += 1
    play.origins[play.hops] = origin
    play.targets[play.hops] = target
    play.hops += 1


def _record(
    search: cython.pointer[PlaySearch], play: cython.pointer[Play], pips: i32
) -> cython.void:
    """Keeps a play if it uses the most pips: as many dice as possible, or else the higher."""
    if pips < search.max_pips:
        return
    if pips > search.max_pips:
        search.max_pips, search.count = pips, 0
    index: i32
    for index in range(0 if search.keeps_repeats else search.count):
        earlier: cython.pointer[Board] = cython.address(search.plays[index].after)
        if not memcmp(earlier, cython.address(play.after), cython.sizeof(Board)):
            return
    search.plays[search.count] = play[0]
    search.count += 1
