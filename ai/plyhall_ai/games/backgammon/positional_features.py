"""The large networks' further inputs: timing, anchors, containment and the like.

Each depends on many points at once, so a network would need far more positions to learn it.
The divisors only bring the values near the range from 0 to 1.
"""

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.games.backgammon.features import (
    INPUTS,
    Features,
    add_input,
    encode,
    escapes,
)
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    BAR,
    CHECKERS,
    HOME,
    OFF,
    Board,
    rearmost,
)
from cython.cimports.plyhall_games.core.intrinsics import count_bits, lowest_bit

_FAR_HOME = cython.declare(i32, BAR - HOME)  # The first point of the other side's home board.
_FAR_OUTFIELD = cython.declare(i32, 16)
_ESCAPES = cython.declare(cython.uchar[4096])  # By the blocks on the twelve points ahead.
_ESCAPES[:] = [escapes(blocks, 12) for blocks in range(4096)]


def encode_all(board: cython.pointer[Board], features: cython.pointer[Features]) -> cython.bint:
    """Like `encode`, with these inputs added."""
    contact: cython.bint = encode(board, features)
    sides = cython.declare(Side[2])
    _read_side(cython.address(sides[0]), board.own, board.other, INPUTS)
    _read_side(cython.address(sides[1]), board.other, board.own, INPUTS + POSITIONAL_INPUTS)
    index: i32
    for index in range(2):
        side: cython.pointer[Side] = cython.address(sides[index])
        _add_race(features, side)
        if contact:
            _add_timing(features, side, cython.address(sides[1 - index]))
            _add_mobility(features, side)
            _add_anchors(features, side)
            _add_containment(features, side)
            _add_entering(features, side)
            _add_targets(features, side)
    return contact


def _read_side(
    side: cython.pointer[Side], checkers: cython.p_uchar, enemy: cython.p_uchar, first_input: i32
) -> cython.void:
    side.checkers, side.first_input, side.rearmost = checkers, first_input, rearmost(checkers)
    occupied: i32 = (checkers[BAR] != 0) << BAR
    points: i32 = 0
    blocked: i32 = 0
    targets: i32 = 0
    point: i32
    for point in range(1, BAR):
        occupied |= (checkers[point] != 0) << point
        points |= (checkers[point] > 1) << point
        blocked |= (enemy[BAR - point] > 1) << point
        targets |= (enemy[BAR - point] == 1) << point
    side.occupied, side.points, side.blocked, side.targets = occupied, points, blocked, targets


def _add_race(features: cython.pointer[Features], side: cython.pointer[Side]) -> cython.void:
    """Adds how far the side is from bearing off, which decides gammons."""
    crossovers: i32 = 0
    pips: i32 = 0
    point: i32
    for point in range(HOME + 1, side.rearmost + 1):
        crossovers += side.checkers[point] * ((point - 1) // HOME)
        pips += side.checkers[point] * (point - HOME)
    add_input(features, side.first_input + CHECKERS_OFF, side.checkers[OFF] / 8.0)
    add_input(features, side.first_input + LAST_CHECKER, side.rearmost / 24.0)
    add_input(features, side.first_input + CROSSOVERS, crossovers / 16.0)
    add_input(features, side.first_input + PIPS_TO_HOME, pips / 64.0)


def _add_timing(
    features: cython.pointer[Features], side: cython.pointer[Side], enemy: cython.pointer[Side]
) -> cython.void:
    """Adds how long the side can wait before it must give up a rear point or spoil its board."""
    last_enemy: i32 = BAR - enemy.rearmost
    to_break_contact: i32 = 0
    free_pips: i32 = 0
    spare_pips: i32 = 0
    spares: i32 = 0
    point: i32
    for point in range(side.rearmost, 0, -1):
        count: i32 = side.checkers[point]
        if point > last_enemy:
            to_break_contact += count * (point - last_enemy + 1)
        else:
            free_pips += count * point
        if point > HOME:
            is_held: cython.bint = count > 1 and max(last_enemy, 12) < point < BAR
            spares += count - 2 * is_held
        else:  # A gap in the home board takes up spare checkers, and a stack adds to them.
            spares = max(0, spares + count - 2)
        spare_pips += spares
    add_input(features, side.first_input + PIPS_TO_BREAK_CONTACT, to_break_contact / 128.0)
    add_input(features, side.first_input + FREE_PIPS, free_pips / 64.0)
    add_input(features, side.first_input + TIMING, spare_pips / 64.0)


def _add_mobility(features: cython.pointer[Features], side: cython.pointer[Side]) -> cython.void:
    """Adds how freely the checkers outside home can move, and how far the rear ones lag."""
    mobility: i32 = 0
    pips: i32 = 0
    point: i32
    for point in range(1, side.rearmost + 1):
        pips += side.checkers[point] * point
    mean: i32 = pips // max(1, CHECKERS - side.checkers[OFF])
    lag: i32 = 0
    laggards: i32 = 0
    remaining: i32 = side.occupied
    while remaining:
        point = lowest_bit(remaining)
        remaining &= remaining - 1
        count: i32 = side.checkers[point]
        mobility += count * max(0, point - HOME) * _escaping_rolls(side, point)
        laggards += count * (point > mean)
        lag += count * (point > mean) * (point - mean) * (point - mean)
    add_input(features, side.first_input + MOBILITY, mobility / 2000.0)
    add_input(features, side.first_input + STRAGGLING, lag / (200.0 * max(1, laggards)))


def _add_anchors(features: cython.pointer[Features], side: cython.pointer[Side]) -> cython.void:
    """Adds the points held in the other side's home, and how far apart the side's points are."""
    anchors: i32 = side.points >> _FAR_HOME
    back: i32 = 0
    point: i32
    for point in range(_FAR_HOME, BAR + 1):
        back += side.checkers[point]
    if anchors:
        plan: i32 = BACK_GAME if count_bits(anchors) > 1 else HOLDING_GAME
        add_input(features, side.first_input + plan, back / 4.0)
        add_input(features, side.first_input + FRONT_ANCHOR, 1 - lowest_bit(anchors) / 6.0)
    rear: i32 = 0
    gap: i32 = 0
    remaining: i32 = side.points
    while remaining:
        point = lowest_bit(remaining)
        remaining &= remaining - 1
        gap, rear = point - rear if rear else 0, point
    add_input(features, side.first_input + REAR_POINT, rear / 24.0)
    add_input(features, side.first_input + CONNECTIVITY, min(gap, 13) / 12.0)


def _add_containment(features: cython.pointer[Features], side: cython.pointer[Side]) -> cython.void:
    """Adds the hardest point to leave on the way out: from the last checker, and from the bar."""
    ahead: i32 = 36
    from_bar: i32 = 36
    point: i32
    for point in range(_FAR_OUTFIELD, BAR + 1):
        from_bar = min(from_bar, _escaping_rolls(side, point))
        if point <= side.rearmost:
            ahead = from_bar
    now: cython.float = 1 - ahead / 36.0
    after_hit: cython.float = 1 - from_bar / 36.0
    add_input(features, side.first_input + CONTAINMENT, now)
    add_input(features, side.first_input + CONTAINMENT + 1, now * now)
    add_input(features, side.first_input + CONTAINMENT_AFTER_HIT, after_hit)
    add_input(features, side.first_input + CONTAINMENT_AFTER_HIT + 1, after_hit * after_hit)


def _add_entering(features: cython.pointer[Features], side: cython.pointer[Side]) -> cython.void:
    """Adds the chance of staying on the bar, and the pips of a roll that would go unplayed."""
    closed: i32 = count_bits(side.blocked >> _FAR_HOME)
    add_input(features, side.first_input + HOME_BOARD, closed * closed / 24.0)
    if not side.checkers[BAR]:
        return
    lost: i32 = 0
    die: i32
    other: i32
    for die in range(1, 7):
        if side.blocked >> (BAR - die) & 1:
            for other in range(1, 7):
                if side.blocked >> (BAR - other) & 1:
                    lost += 4 * die if die == other else 2 * die
                elif side.checkers[BAR] > 1:
                    lost += 2 * die
    add_input(features, side.first_input + PIPS_LOST_ON_BAR, lost / 150.0)


def _add_targets(features: cython.pointer[Features], side: cython.pointer[Side]) -> cython.void:
    """Adds how many blots are in range, since two can be hit with one roll."""
    direct: i32 = 0
    die: i32
    for die in range(1, 7):
        direct |= side.occupied >> die
    ahead: i32 = side.targets & (1 << side.rearmost) - 1
    add_input(features, side.first_input + DIRECT_TARGETS, count_bits(direct & ahead) / 2.0)
    add_input(features, side.first_input + TARGETS, count_bits(ahead) / 3.0)


def _escaping_rolls(side: cython.pointer[Side], point: i32) -> i32:
    return _ESCAPES[cython.cast(cython.longlong, side.blocked) << 12 >> point & 0xFFF]
