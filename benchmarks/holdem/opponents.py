"""Four fixed players of hold'em. Each gives its move for every hand that it might hold."""

import functools
import random

import numpy as np

from benchmarks.holdem.table import Policy
from plyhall_ai.games.holdem.card_abstraction import runouts_of
from plyhall_ai.games.holdem.hands import HAND_COUNT, PREFLOP_CLASSES, hand_index, hands_without
from plyhall_ai.games.holdem.strength import hand_ranks, river_strengths
from plyhall_games.builtin.holdem import dealer
from plyhall_games.builtin.holdem.cards import DECK
from plyhall_games.builtin.holdem.dealer import Move
from plyhall_games.builtin.holdem.hand import FLOP, PREFLOP, RIVER, Hand

_ALL, _NONE = np.ones(HAND_COUNT), np.zeros(HAND_COUNT)
_OPENING_SHARES = {5: 0.15, 4: 0.19, 3: 0.26, 2: 0.42, 1: 0.45, 0: 0.15}
"""By the seats that have yet to act."""


def always_call(hand: Hand) -> Policy:
    return _policy(hand, _NONE, _ALL, 0)


def always_raise(hand: Hand) -> Policy:
    """By the pot."""
    return _policy(hand, _ALL, _ALL, 1)


def equity_threshold(hand: Hand) -> Policy:
    """It takes the others' hands to be random: it calls by the pot odds, and raises well ahead."""
    equity, fair = _equities(hand.board) ** (len(hand.live) - 1), 1 / len(hand.live)
    return _policy(hand, equity > fair + 0.4 * (1 - fair), equity >= _pot_odds(hand), 0.75)


def tight_aggressive(hand: Hand) -> Policy:
    """It plays few hands, by position, bets its good hands and draws, and respects raises."""
    raises = [play for play in hand.plays if play.kind == "raise"]
    count = sum(play.street == hand.street for play in raises)
    if hand.street == PREFLOP:
        return _tight_preflop(hand, count)
    equity, others = _equities(hand.board), len(hand.live) - 1
    if count:
        needed = 0.3 + _pot_odds(hand) + 0.1 * (count - 1) + 0.04 * (others + hand.street - 2)
        return _policy(hand, equity > 0.96 - 0.06 / count, equity > min(needed, 0.93), 0.8)
    bets = (equity > 0.66 + 0.04 * others).astype(float)
    if hand.street < RIVER:
        is_draw = equity > _present_strengths(hand.board) + 0.2
        bets = np.maximum(bets, is_draw & (equity > 0.4))
    if hand.street == FLOP and others == 1 and raises and raises[-1].seat == hand.actor:
        bets = np.maximum(bets, 0.55)
    return _policy(hand, bets, _ALL, 0.66)


def _tight_preflop(hand: Hand, raises: int) -> Policy:
    place, is_heads_up = _preflop_places(), len(hand.stacks) == 2
    if not raises:
        share = 0.65 if is_heads_up and hand.to_call else _OPENING_SHARES[len(hand.waiting) - 1]
        return _policy(hand, place < share, _NONE, 0.75)
    raising, calling = {1: (0.05, 0.13), 2: (0.02, 0.06)}.get(raises, (0.015, 0.025))
    width = 2.5 if is_heads_up else 1
    if raises == 1 and hand.bets[hand.waiting[0]] == hand.stakes.big_blind:
        calling *= 1.6
    if hand.to_call > 25 * hand.stakes.big_blind:
        calling = min(calling, 0.03)
    return _policy(hand, place < raising * width, place < calling * width, 0.9)


OPPONENTS = {
    player.__name__.replace("_", "-"): player
    for player in (always_call, always_raise, equity_threshold, tight_aggressive)
}


def _policy(hand: Hand, raising: np.ndarray, calling: np.ndarray, pot_share: float) -> Policy:
    """A hand that may not raise calls, and one that need not fold checks."""
    raising, policy = raising.astype(float), {}
    staying = np.maximum(raising, calling) if hand.to_call else _ALL
    if hand.to_call:
        policy[dealer.FOLD] = 1 - staying
    if limits := hand.raise_range:
        policy[Move("raise", int(np.clip(hand.pot_raise(pot_share), *limits)))] = raising
        staying = staying - raising
    return policy | {dealer.CALL if hand.to_call else dealer.CHECK: staying}


def _pot_odds(hand: Hand) -> float:
    return hand.to_call / (hand.pot + hand.to_call)


@functools.lru_cache(maxsize=4)
def _equities(board: tuple[int, ...]) -> np.ndarray:
    """Each hand's chance against one random hand. A flop uses a quarter of its runouts."""
    if not board:
        return _preflop_equities()
    runouts = runouts_of(board)
    strengths = river_strengths(board[:3], runouts if board[3:] else runouts[::4])
    return strengths.sum(axis=0) / np.maximum((strengths > 0).sum(axis=0), 1) / 256


def _present_strengths(board: tuple[int, ...]) -> np.ndarray:
    ranks = hand_ranks(board)
    others = np.sort(ranks[ranks > 0])
    return np.searchsorted(others, ranks) / len(others)


@functools.cache
def _preflop_equities() -> np.ndarray:
    rng, sums, counts = random.Random(0), np.zeros(HAND_COUNT), np.zeros(HAND_COUNT)
    for _ in range(10_000):
        board = rng.sample(DECK, 5)
        sums += river_strengths(board[:3], [hand_index(board[3:])])[0]
        counts += hands_without(board)
    by_class = np.bincount(PREFLOP_CLASSES, sums) / np.bincount(PREFLOP_CLASSES, counts)
    return by_class[PREFLOP_CLASSES] / 256


@functools.cache
def _preflop_places() -> np.ndarray:
    """The share of all hands that have more equity."""
    equities = _preflop_equities()
    return (equities[None, :] > equities[:, None]).mean(axis=1)
