"""Ranks poker hands, and finds their exact equities. `ranking.pxd` holds the method."""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations
from typing import Final

import cython
from cython.cimports.plyhall_games.builtin.holdem.ranking import (
    BOARD_SIZE,
    CATEGORY_COUNT,
    CATEGORY_SHIFT,
    DECK_SIZE,
    card_bit,
    rank_of,
)
from cython.cimports.plyhall_games.core.intrinsics import Bits

CATEGORIES: Final = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)


def hand_rank(cards: Sequence[int]) -> int:
    """The rank of the best five among five to seven cards. The higher rank wins."""
    if not 5 <= len(cards) <= 7:
        raise ValueError(f"a hand has 5 to 7 cards, not {len(cards)}")
    return rank_of(card_set(cards))


def category(rank: int) -> int:
    """A rank's index in `CATEGORIES`."""
    return rank >> CATEGORY_SHIFT


def best_five(cards: Sequence[int]) -> tuple[int, ...]:
    return max(combinations(sorted(cards, reverse=True), 5), key=hand_rank)


def equities(
    holes: Sequence[Sequence[int]], board: Sequence[int], dead: Iterable[int] = ()
) -> list[float]:
    """Each hand's mean share of one pot, over every way to complete the board."""
    if not 1 <= len(holes) <= MAX_HANDS or {len(hole) for hole in holes} != {2}:
        raise ValueError(f"equities are for 1 to {MAX_HANDS} hands of two cards")
    showdown = cython.declare(Showdown)
    seen: Bits = card_set(chain(board, dead, *holes))
    showdown.stub_size = 0
    for card in range(DECK_SIZE):
        if not seen & card_bit(card):
            showdown.stub[showdown.stub_size] = card_bit(card)
            showdown.stub_size += 1
    missing: cython.int = BOARD_SIZE - len(board)
    if not 0 <= missing <= showdown.stub_size:
        raise ValueError("the board cannot be completed to five cards")

    showdown.hand_count = len(holes)
    for index, hole in enumerate(holes):
        showdown.holes[index] = card_set(hole)
        showdown.shares[index] = 0
    dealt: Bits = card_set(board)
    with cython.nogil:
        _run_out(cython.address(showdown), dealt, missing, 0)
    shares = [showdown.shares[index] for index in range(showdown.hand_count)]
    total = sum(shares)
    return [share / total for share in shares]


def count_categories(size: cython.int) -> list[int]:
    """How many of all the hands of five to seven cards fall in each category."""
    if not 5 <= size <= 7:
        raise ValueError(f"a hand has 5 to 7 cards, not {size}")
    counts = cython.declare(cython.longlong[CATEGORY_COUNT])
    for index in range(CATEGORY_COUNT):
        counts[index] = 0
    _count_hands(counts, 0, size, DECK_SIZE)
    return list(counts)


def card_set(cards: Iterable[int]) -> Bits:
    found: Bits = 0
    for card in cards:
        if not 0 <= card < DECK_SIZE or found & card_bit(card):
            raise ValueError(f"card {card} is repeated, or is not in the deck")
        found |= card_bit(card)
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _run_out(
    showdown: cython.pointer[Showdown], board: Bits, missing: cython.int, start: cython.int
) -> cython.void:
    index: cython.int
    if not missing:
        _share_pot(showdown, board)
        return
    for index in range(start, showdown.stub_size):
        _run_out(showdown, board | showdown.stub[index], missing - 1, index + 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _share_pot(showdown: cython.pointer[Showdown], board: Bits) -> cython.void:
    ranks = cython.declare(cython.int[MAX_HANDS])
    best: cython.int = 0
    winners: cython.int = 0
    hand: cython.int
    for hand in range(showdown.hand_count):
        ranks[hand] = rank_of(board | showdown.holes[hand])
        best = max(best, ranks[hand])
    for hand in range(showdown.hand_count):
        winners += ranks[hand] == best
    for hand in range(showdown.hand_count):
        if ranks[hand] == best:
            showdown.shares[hand] += 1.0 / winners


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count_hands(
    counts: cython.p_longlong, cards: Bits, missing: cython.int, below: cython.int
) -> cython.void:
    card: cython.int
    if missing == 1:
        for card in range(below):
            counts[rank_of(cards | card_bit(card)) >> CATEGORY_SHIFT] += 1
    else:
        for card in range(below):
            _count_hands(counts, cards | card_bit(card), missing - 1, card)
