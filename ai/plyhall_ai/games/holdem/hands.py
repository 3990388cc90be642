"""The 1,326 hands of two cards, by number. A range is an array with a weight for each."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyhall_games.builtin.holdem.cards import DECK, RANKS

Floats: TypeAlias = NDArray[np.float32]

HAND_CARDS: Final = np.column_stack(np.tril_indices(len(DECK), -1)).astype(np.uint8)
"""Each hand's higher card and lower card."""
HAND_COUNT: Final = len(HAND_CARDS)

_HIGH, _LOW = HAND_CARDS.T // 4
_IS_SUITED = HAND_CARDS[:, 0] % 4 == HAND_CARDS[:, 1] % 4
PREFLOP_CLASSES: Final = np.where(_IS_SUITED, _HIGH * len(RANKS) + _LOW, _LOW * len(RANKS) + _HIGH)
"""Each hand's place among the 169 that differ before the flop, such as `AKs`."""
PREFLOP_CLASS_COUNT: Final = len(RANKS) ** 2

HOLDS_CARD: Final = (np.array(DECK)[:, None, None] == HAND_CARDS).any(axis=2)
"""For each card, the hands that hold it."""


def hand_index(cards: Sequence[int]) -> int:
    low, high = sorted(cards)
    return high * (high - 1) // 2 + low


def hands_without(cards: Iterable[int]) -> NDArray[np.bool_]:
    return np.asarray(~HOLDS_CARD[list(cards)].any(axis=0))


def unblocked_weight(weights: Floats) -> Floats:
    """For each hand, the weight of those hands of a range that share no card with it."""
    high, low = HAND_CARDS.T
    by_card = np.bincount(high, weights, len(DECK)) + np.bincount(low, weights, len(DECK))
    unblocked: Floats = by_card.sum() / 2 - by_card[high] - by_card[low] + weights
    return np.maximum(unblocked, 0, dtype=np.float32)
