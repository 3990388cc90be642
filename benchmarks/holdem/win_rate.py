"""Estimates what a seat wins in a hand, without bias and with far less luck than plain play has.

One sample is a board, played with thousands of deals of hole cards at once. A line of betting is
first valued as if it were checked down, and each move that is then played corrects that value.
Unlikely lines are followed only sometimes, and one line of each street goes on to the next, each
with the weight that keeps the mean unbiased.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.holdem.table import Player, dealt, first_turn
from plyhall_ai.games.holdem.strength import hand_ranks
from plyhall_games.builtin.holdem import dealer
from plyhall_games.builtin.holdem.cards import DECK
from plyhall_games.builtin.holdem.hand import PREFLOP, Hand

DEALS = 20_000
_SURE_BEFORE_THE_FLOP, _SURE_LATER = 0.02, 0.6
"""A line with this share of the stake with which its street began is always followed."""


class Line(NamedTuple):
    """A way that the betting can go, the deals that may take it, and the weight of each."""

    hand: Hand
    deals: np.ndarray
    weights: np.ndarray

    @property
    def stake(self) -> float:
        return float(self.weights.sum()) * self.hand.pot


class Sample:
    """Every seat has 100 big blinds, so there is no side pot."""

    def __init__(
        self, players: Sequence[Player], seat: int, rng: np.random.Generator, deals: int = DEALS
    ) -> None:
        self._players, self._seat, self._rng = players, seat, rng
        deck = rng.permutation(DECK).astype(np.int16)
        self._board = deck[:5].tolist()
        cards = rng.permuted(np.tile(deck[5:], (deals, 1)), axis=1)[:, : 2 * len(players)]
        low, high = np.sort(cards.reshape(deals, -1, 2)).T
        self._holes = high * (high - 1) // 2 + low
        self._ranks = hand_ranks(self._board)[self._holes]

    def estimate(self) -> float:
        """In big blinds."""
        seats, deals = self._holes.shape
        line = Line(first_turn(seats), np.arange(deals), np.full(deals, 1 / deals))
        chips = line.weights @ self._checked_down(line.hand, line.deals)
        while True:
            going_on: list[Line] = []
            sure = _SURE_BEFORE_THE_FLOP if line.hand.street == PREFLOP else _SURE_LATER
            chips += self._correction(line, sure * line.stake, going_on)
            if not going_on:
                return chips / line.hand.stakes.big_blind
            stakes = np.array([each.stake for each in going_on])
            drawn = going_on[self._rng.choice(len(going_on), p=stakes / stakes.sum())]
            line = drawn._replace(weights=drawn.weights * stakes.sum() / drawn.stake)

    def play(self) -> float:
        """The big blinds that the first deal wins, when it is simply played out."""
        hand = first_turn(len(self._players))
        while (actor := hand.actor) is not None and self._seat in hand.live:
            policy = self._players[actor](hand)
            shares = np.array([row[self._holes[actor, 0]] for row in policy.values()], float)
            move = list(policy)[self._rng.choice(len(policy), p=shares / shares.sum())]
            hand = dealt(dealer.after(hand, move), self._board)
        return float(self._checked_down(hand, np.arange(1))[0]) / hand.stakes.big_blind

    def _correction(self, line: Line, sure: float, going_on: list[Line]) -> float:
        """What this street's moves add to the checked-down value. It collects the lines left."""
        hand, deals, weights = line
        held, chips = self._holes[hand.actor, deals], -weights @ self._checked_down(hand, deals)
        for move, shares in self._players[hand.actor](hand).items():
            reach = weights * shares[held]
            if not (taking := reach > 0).any():
                continue
            after = dealt(dealer.after(hand, move), self._board)
            child = Line(after, deals[taking], reach[taking])
            chips += child.weights @ self._checked_down(after, child.deals)
            if after.actor is None or self._seat not in after.live:
                continue
            if after.street != hand.street:
                going_on.append(child)
            elif self._rng.random() < (chance := min(child.stake / sure, 1)):
                chips += self._correction(
                    child._replace(weights=child.weights / chance), sure, going_on
                )
        return chips

    def _checked_down(self, hand: Hand, deals: np.ndarray) -> np.ndarray:
        """The seat's chips in each deal, if the bet were called and no other made."""
        if hand.stage == "over" and len(hand.live) == 1:
            return np.full(len(deals), hand.payoffs[self._seat])
        if self._seat not in hand.live:
            return np.full(len(deals), -hand.committed[self._seat])
        level, ranks = max(hand.committed), self._ranks[np.ix_(hand.live, deals)]
        pot = hand.pot + sum(level - hand.committed[seat] for seat in hand.live)
        is_best = ranks == ranks.max(axis=0)
        return pot * is_best[hand.live.index(self._seat)] / is_best.sum(axis=0) - level
