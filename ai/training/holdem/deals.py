"""Makes the pool of deals on which the blueprints train.

A hand's classes take every runout of its flop to find, so each flop is worked out once, and many
boards are dealt from it.
"""

import math
from collections import Counter
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyhall_ai.games.holdem.card_abstraction import RIVER_CLASSES, flop_tables
from plyhall_ai.games.holdem.dealers import HOLDING
from plyhall_ai.games.holdem.hands import PREFLOP_CLASSES
from plyhall_ai.games.holdem.strength import hand_ranks
from plyhall_games.builtin.holdem.cards import DECK

HANDS_A_BOARD = 23


def distinct_flops() -> list[tuple[tuple[int, ...], int]]:
    """One of each of the 1,755 flops that differ by more than suits, and how many it stands for."""
    examples, counts = {}, Counter[tuple[tuple[int, ...], ...]]()
    for flop in combinations(DECK, 3):
        suits = tuple(sorted(tuple(c // 4 for c in flop if c % 4 == suit) for suit in range(4)))
        examples[suits] = flop
        counts[suits] += 1
    return [(examples[suits], count) for suits, count in counts.items()]


def make_pool(boards: int, seed: int) -> NDArray[Any]:
    rng, share = np.random.default_rng(seed), boards / math.comb(len(DECK), 3)
    return np.concatenate(
        [deal_from(flop, math.ceil(share) * count, rng) for flop, count in distinct_flops()]
    )


def deal_from(flop: tuple[int, ...], boards: int, rng: np.random.Generator) -> NDArray[Any]:
    """Each row is a shuffled deck: a turn and a river, and the holdings that the rest makes."""
    tables, rest = flop_tables(flop), np.setdiff1d(DECK, flop)
    decks = rng.permuted(np.tile(rest, (boards, 1)), axis=1)[:, : 2 + 2 * HANDS_A_BOARD]
    low, high = np.sort(decks.reshape(boards, -1, 2)).transpose(2, 0, 1)
    runouts, hands = np.split(high * (high - 1) // 2 + low, [1], axis=1)
    pool = np.zeros(hands.shape, HOLDING)
    for row, deck in enumerate(decks[:, :2].tolist()):
        pool["rank"][row] = hand_ranks((*flop, *deck))[hands[row]]
    classes = (
        PREFLOP_CLASSES[hands],
        tables.flop_classes[hands],
        tables.turn_classes[decks[:, :1], hands],
        RIVER_CLASSES[tables.river_strengths[runouts, hands]],
    )
    pool["classes"] = np.stack(classes, axis=2)
    return pool
