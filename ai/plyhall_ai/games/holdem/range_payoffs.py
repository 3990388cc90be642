"""Turns the opponent's reach at each leaf of a `RangeCfr` into the player's values, in place.

`stakes` has a row for each leaf: the payoff of the worse hand, and what the better one gets more.
That is 0 after a fold. Each function takes linear time in the number of hands.
"""

import cython
from cython import float as f32
from cython import int as i32
from cython.cimports.plyhall_ai.games.holdem.strength import HAND_COUNT
from cython.cimports.plyhall_games.builtin.holdem.ranking import DECK_SIZE


def settle_hands(
    rows: f32[:, ::1],
    leaves: i32[::1],
    stakes: f32[:, ::1],
    cards: cython.uchar[:, ::1],
    tie_ends: i32[::1],
) -> None:
    """Exact, with card removal. Hands are sorted by rank, and runs of ties end at `tie_ends`."""
    beaten = cython.declare(f32[HAND_COUNT])
    by_card = cython.declare(f32[DECK_SIZE])
    leaf: i32
    hand: i32
    run: i32
    for leaf in range(len(leaves)):
        row: cython.p_float = cython.address(rows[leaves[leaf], 0])
        losing: f32 = stakes[leaf, 0]
        half: f32 = stakes[leaf, 1] / 2
        total: f32 = 0
        start: i32 = 0
        for hand in range(DECK_SIZE):
            by_card[hand] = 0
        for run in range(len(tie_ends) if half else 1):
            end: i32 = tie_ends[run] if half else len(cards)
            # A worse hand is counted both before and after its run is added, and a tie just after.
            if half:
                for hand in range(start, end):
                    beaten[hand] = total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]]
            for hand in range(start, end):
                total += row[hand]
                by_card[cards[hand, 0]] += row[hand]
                by_card[cards[hand, 1]] += row[hand]
            if half:
                for hand in range(start, end):
                    blocked: f32 = by_card[cards[hand, 0]] + by_card[cards[hand, 1]] - row[hand]
                    beaten[hand] += total - blocked
            start = end
        for hand in range(len(cards)):
            met: f32 = total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]] + row[hand]
            row[hand] = losing * met + (half * beaten[hand] if half else 0)


def settle_buckets(rows: f32[:, ::1], leaves: i32[::1], stakes: f32[:, ::1], rivers: i32) -> None:
    """For every river at once. A row has the weakest bucket of each river, then the next."""
    totals = cython.declare(f32[DECK_SIZE])
    running = cython.declare(f32[DECK_SIZE])
    leaf: i32
    bucket: i32
    river: i32
    for leaf in range(len(leaves)):
        half: f32 = stakes[leaf, 1] / 2
        for river in range(rivers):
            totals[river] = 0
        for bucket in range(rows.shape[1] // rivers):
            cells: cython.p_float = cython.address(rows[leaves[leaf], bucket * rivers])
            for river in range(rivers):
                totals[river] += cells[river]
        for river in range(rivers):
            running[river] = stakes[leaf, 0] * totals[river]
        for bucket in range(rows.shape[1] // rivers):
            cells = cython.address(rows[leaves[leaf], bucket * rivers])
            for river in range(rivers):
                step: f32 = half * cells[river]
                cells[river] = running[river] + step
                running[river] += step + step


def add_to_buckets(by_hand: f32[:, ::1], cells: cython.short[:, ::1], by_cell: f32[:, ::1]) -> None:
    """Adds each hand's row to those of its `cells`. A row's length is a multiple of eight."""
    hand: i32
    index: i32
    block: i32
    for hand in range(cells.shape[0]):
        for block in range(0, by_hand.shape[1], 8):
            source = cython.declare(f32[8])
            _copy(source, cython.address(by_hand[hand, block]))
            for index in range(cells.shape[1]):
                _add(cython.address(by_cell[cells[hand, index], block]), source)


def sum_from_buckets(
    by_cell: f32[:, ::1], cells: cython.short[:, ::1], by_hand: f32[:, ::1]
) -> None:
    """Sets each hand's row to the sum of those of its `cells`."""
    hand: i32
    index: i32
    block: i32
    for hand in range(cells.shape[0]):
        for block in range(0, by_hand.shape[1], 8):
            total = cython.declare(f32[8])
            _copy(total, cython.address(by_cell[cells[hand, 0], block]))
            for index in range(1, cells.shape[1]):
                _add(total, cython.address(by_cell[cells[hand, index], block]))
            _copy(cython.address(by_hand[hand, block]), total)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _copy(target: cython.p_float, source: cython.p_float) -> cython.void:
    lane: i32
    for lane in range(8):
        target[lane] = source[lane]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _add(target: cython.p_float, source: cython.p_float) -> cython.void:
    lane: i32
    for lane in range(8):
        target[lane] += source[lane]
