"""The card abstraction, which groups hands that can be played alike.

After the flop a hand's class is one byte: its mean strength on the river in 64 levels, and in four
bands how much that strength may yet vary, which tells a draw from a made hand. A solver merges
classes into as many buckets as it can afford. Earlier streets' classes are forgotten.
"""

import functools
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyhall_ai.games.holdem.hands import (
    HAND_COUNT,
    HOLDS_CARD,
    PREFLOP_CLASS_COUNT,
    PREFLOP_CLASSES,
    hand_index,
    hands_without,
)
from plyhall_ai.games.holdem.strength import moments_by_card, river_strengths

Bytes: TypeAlias = NDArray[np.uint8]

_LEVELS, _BANDS = 64, 4
_BAND_LIMITS = (0.14, 0.27, 0.42)
"""The variance of a hand's strength, as a share of the most that its mean allows."""
_RIVERS = 46


def stretch_top(strength: NDArray[np.floating]) -> NDArray[np.floating]:
    """Maps 0 to 1 onto itself, spreading out the strong hands, which play the large pots."""
    return np.asarray(0.6 * strength + 0.4 * strength**4)


_LEVEL_OF_STRENGTH: Final = (stretch_top((np.arange(256) + 0.5) / 256) * _LEVELS).astype(np.uint8)
RIVER_CLASSES: Final = _LEVEL_OF_STRENGTH * np.uint8(_BANDS)
"""The class for each strength, when no card is to come."""


class FlopTables(NamedTuple):
    """Every hand on one flop, and on every board that follows from it."""

    flop_classes: Bytes
    turn_classes: Bytes
    """A row for each card."""
    river_strengths: Bytes
    """A row for each turn and river, numbered as a hand is."""


@functools.lru_cache(maxsize=2)
def flop_tables(flop: tuple[int, ...]) -> FlopTables:
    runouts = np.flatnonzero(hands_without(flop))
    strengths = np.zeros((HAND_COUNT, HAND_COUNT), np.uint8)
    strengths[runouts] = possible = river_strengths(flop, runouts)
    moments = moments_by_card(possible, runouts).astype(np.float32)
    on_flop = moments.sum(axis=1) / (_RIVERS * (_RIVERS + 1))
    return FlopTables(_classes(*on_flop), _classes(*moments / _RIVERS), strengths)


def hand_classes(board: tuple[int, ...]) -> Bytes:
    """Each hand's class on a board of any length."""
    if not board:
        return np.asarray(PREFLOP_CLASSES)
    if len(board) == 5:
        (strengths,) = river_strengths(board[:3], [hand_index(board[3:])])
        return np.asarray(RIVER_CLASSES[strengths])
    tables = flop_tables(board[:3])
    return np.asarray(tables.turn_classes[board[3]]) if board[3:] else tables.flop_classes


def runouts_of(board: tuple[int, ...]) -> NDArray[np.intp]:
    """The turns and rivers that can end a board of three to five cards, numbered as hands are."""
    return np.flatnonzero(hands_without(board[:3]) & HOLDS_CARD[list(board[3:])].all(axis=0))


def bucket_table(levels: int, bands: int, river_levels: int) -> Bytes:
    """For each street, the bucket of each class."""
    level, band = np.divmod(np.arange(256), _BANDS)
    drawing = level * levels // _LEVELS * bands + band * bands // _BANDS
    preflop = np.arange(256) % PREFLOP_CLASS_COUNT
    return np.array([preflop, drawing, drawing, level * river_levels // _LEVELS], np.uint8)


def _classes(mean: NDArray[np.floating], mean_square: NDArray[np.floating]) -> Bytes:
    variance, most = mean_square - mean * mean, mean * (256 - mean)
    classes: Bytes = RIVER_CLASSES.take(mean.astype(np.uint8))
    for limit in _BAND_LIMITS:
        classes += variance > limit * most
    return classes
