"""The strength of every hand on a board."""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython import int as i32
from cython.cimports.plyhall_games.builtin.holdem.evaluator import card_set
from cython.cimports.plyhall_games.builtin.holdem.ranking import rank_of
from cython.cimports.plyhall_games.core.intrinsics import Bits
from numpy.typing import NDArray

from plyhall_ai.games.holdem.hands import HAND_CARDS

_UNBLOCKED_HANDS = cython.declare(i32, 1081)

for _hand, _cards in enumerate(HAND_CARDS.tolist()):
    HAND_BITS[_hand] = card_set(_cards)


def hand_ranks(board: Sequence[int]) -> NDArray[np.int32]:
    """Each hand's rank with three to five cards of the board, or 0 if it holds one of them."""
    result = np.zeros(HAND_COUNT, np.int32)
    ranks: i32[::1] = result
    cards: Bits = card_set(board)
    hand: i32
    for hand in range(HAND_COUNT):
        if not HAND_BITS[hand] & cards:
            ranks[hand] = rank_of(HAND_BITS[hand] | cards)
    return result


def river_strengths(board: Sequence[int], runouts: Any) -> NDArray[np.uint8]:
    """For each way to end the board, the share of all hands that each hand beats, out of 256.

    A runout is the number of the hand that holds the turn and the river. `board` is the flop.
    """
    result = np.zeros((len(runouts), HAND_COUNT), np.uint8)
    strengths: cython.uchar[:, ::1] = result
    endings: i32[::1] = np.asarray(runouts, np.int32)
    flop: Bits = card_set(board)
    row: i32
    for row in range(len(endings)):
        _percentiles(flop | HAND_BITS[endings[row]], cython.address(strengths[row, 0]))
    return result


@cython.cfunc
@cython.exceptval(check=False)
def _percentiles(board: Bits, strengths: cython.p_uchar) -> cython.void:
    """A board allows only about a hundred ranks, so counting them is quicker than sorting hands."""
    kinds = cython.declare(cython.short[SLOTS])  # A hash table from a rank to its place in `ranks`.
    kind_of = cython.declare(cython.short[HAND_COUNT])
    ranks = cython.declare(i32[HAND_COUNT])
    counts = cython.declare(i32[HAND_COUNT])
    percentiles = cython.declare(cython.uchar[HAND_COUNT])
    hand: i32
    kind: i32
    slot: cython.uint
    found: i32 = 1  # Kind 0 is for the hands that the board blocks.
    percentiles[0] = 0
    for kind in range(SLOTS):
        kinds[kind] = 0
    for hand in range(HAND_COUNT):
        kind_of[hand] = 0
        if HAND_BITS[hand] & board:
            continue
        rank: i32 = rank_of(HAND_BITS[hand] | board)
        slot = (cython.cast(cython.uint, rank) * 0x61C88647 >> 21) % SLOTS
        while kinds[slot] and ranks[kinds[slot]] != rank:
            slot = (slot + 1) % SLOTS
        if not kinds[slot]:
            kinds[slot], ranks[found], counts[found] = found, rank, 0
            found += 1
        kind_of[hand] = kinds[slot]
        counts[kinds[slot]] += 1

    other: i32
    for kind in range(1, found):
        beaten: i32 = 0
        for other in range(1, found):
            beaten += counts[other] & -(ranks[other] < ranks[kind])
        percentiles[kind] = (2 * beaten + counts[kind]) * 128 // _UNBLOCKED_HANDS
    for hand in range(HAND_COUNT):
        strengths[hand] = percentiles[kind_of[hand]]


def moments_by_card(strengths: cython.uchar[:, ::1], runouts: Any) -> NDArray[np.int32]:
    """For each card and hand, the sums of strength and its square over runouts with that card."""
    result = np.zeros((2, 52, HAND_COUNT), np.int32)
    sums: i32[:, :, ::1] = result
    cards: cython.uchar[:, ::1] = HAND_CARDS[runouts]
    row: i32
    which: i32
    hand: i32
    for row in range(len(cards)):
        source: cython.p_uchar = cython.address(strengths[row, 0])
        for which in range(2):
            plain: cython.p_int = cython.address(sums[0, cards[row, which], 0])
            squares: cython.p_int = cython.address(sums[1, cards[row, which], 0])
            for hand in range(HAND_COUNT):
                strength: cython.ushort = source[hand]
                plain[hand] += strength
                squares[hand] += cython.cast(cython.ushort, strength * strength)
    return result
