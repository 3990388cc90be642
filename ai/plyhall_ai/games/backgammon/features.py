"""The encoding of a board as the network's inputs, whose layout is in features.pxd.

Most say only where the checkers are. The rest count what a small network is slow to learn to count.
"""

import cython
from cython import int as i32
from cython.cimports.plyhall_games.builtin.backgammon.board import BAR, HOME, OFF, Board
from cython.cimports.plyhall_games.core.intrinsics import count_bits, lowest_bit


def encode(board: cython.pointer[Board], features: cython.pointer[Features]) -> cython.bint:
    """Encodes a board on which `own` has just moved. Returns whether the sides are in contact."""
    own = cython.declare(SideSummary)
    other = cython.declare(SideSummary)
    features.count = 0
    _add_checkers(features, 0, board.own, cython.address(own))
    _add_checkers(features, SIDE_INPUTS, board.other, cython.address(other))
    add_input(features, BIAS, 1)
    lead: cython.float = other.pips - own.pips - 4  # The roll is worth about four pips.
    add_input(features, LEAD, 2 * lead / (abs(lead) + 0.15 * min(own.pips, other.pips) + 6))
    if own.rearmost + other.rearmost <= BAR:
        return False
    _add_contact_features(features, 0, board.own, cython.address(own), cython.address(other))
    _add_contact_features(
        features, SIDE_INPUTS, board.other, cython.address(other), cython.address(own)
    )
    return True


def add_input(features: cython.pointer[Features], row: i32, value: cython.float) -> cython.void:
    features.rows[features.count] = row
    features.values[features.count] = value
    features.count += value != 0


def _add_checkers(
    features: cython.pointer[Features],
    first: i32,
    side: cython.p_uchar,
    summary: cython.pointer[SideSummary],
) -> cython.void:
    occupied: i32 = 0
    place: i32
    for place in range(1, BAR + 1):
        occupied |= (side[place] != 0) << place
    summary.occupied = occupied
    summary.blots = summary.blocks = summary.pips = summary.rearmost = 0
    while occupied:
        place = lowest_bit(occupied)
        occupied &= occupied - 1
        count: i32 = side[place]
        add_input(features, first + COUNTS + 4 * place + min(count, 4) - 1, 1)
        add_input(features, first + SPARES + place, 0.5 * max(count - 4, 0))
        summary.blots |= (count == 1) << (BAR - place) & ~1
        summary.blocks |= (count > 1) << (BAR - place) & ~1
        summary.pips += count * place
        summary.rearmost = place
    add_input(features, first + REARMOST + summary.rearmost, 1)
    add_input(features, first + BORNE_OFF + side[OFF], side[OFF] > 0)
    add_input(features, first + PIPS, 0.01 * summary.pips)


def _add_contact_features(
    features: cython.pointer[Features],
    first: i32,
    side: cython.p_uchar,
    summary: cython.pointer[SideSummary],
    enemy: cython.pointer[SideSummary],
) -> cython.void:
    _add_shots(features, first, side[BAR], summary.occupied, enemy)
    add_input(features, first + ESCAPES, 1 - escapes(enemy.blocks, summary.rearmost) / 36.0)
    closed: i32 = count_bits(enemy.blocks >> (BAR - HOME))
    add_input(features, first + ENTRIES, closed * closed / 24.0 if side[BAR] else 0)
    run: i32 = enemy.blocks & (1 << summary.rearmost) - 1
    length: i32 = 0
    while run and length < 6:
        run &= run >> 1
        length += 1
    add_input(features, first + PRIME, length * length / 36.0)
    add_input(features, first + CONTACT, (summary.rearmost + enemy.rearmost - BAR) / 24.0)


def _add_shots(
    features: cython.pointer[Features],
    first: i32,
    on_bar: i32,
    occupied: i32,
    enemy: cython.pointer[SideSummary],
) -> cython.void:
    """Adds how many rolls hit a blot, and how far they would send it back."""
    if not enemy.blots:
        return
    rolls: i32 = 0
    pips: i32 = 0
    high: i32
    low: i32
    for high in range(1, 7):
        for low in range(1, high + 1):
            reached: i32 = _reach(occupied, on_bar, ~enemy.blocks, high, low)
            if high != low:
                reached |= _reach(occupied, on_bar, ~enemy.blocks, low, high)
            if reached & enemy.blots:
                rolls += 1 + (high != low)
                pips += (1 + (high != low)) * lowest_bit(reached & enemy.blots)
    add_input(features, first + SHOTS, rolls / 24.0)
    add_input(features, first + PIPS_AT_RISK, pips / 300.0)


def _reach(occupied: i32, on_bar: i32, open_points: i32, first: i32, second: i32) -> i32:
    """The points on which some checker can land, with the dice taken in this order."""
    reached: i32 = 0
    hop: i32
    for hop in range(4 if first == second else 2):
        movers: i32 = 1 << BAR if hop < on_bar else (occupied | reached) & ~(1 << BAR)
        landings: i32 = movers >> (second if hop else first) & open_points
        if not landings:
            break
        reached |= landings
    return reached


def escapes(blocks: i32, point: i32) -> i32:
    """How many of the 36 rolls a checker on this point can play in full."""
    ahead: i32 = cython.cast(i32, (cython.cast(cython.longlong, blocks) << 12 >> point) & 0xFFF)
    rolls: i32 = 0
    die: i32
    # Bit 12 - n of `ahead` is a block n pips away.
    open_singly: i32 = ~ahead >> 6 & 0x3F
    for die in range(1, 7):
        partners: i32 = 0x3F if open_singly >> (6 - die) & 1 else open_singly
        rolls += count_bits(~ahead >> (6 - die) & partners)
    return rolls
