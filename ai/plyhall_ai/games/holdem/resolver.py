"""Solves the turn or the river between two ranges, to the end of the hand.

The street being solved has every hand, with card removal. From the turn, each of the 48 rivers is
played with buckets of hands and fewer sizes, since it is solved again when it comes.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from plyhall_ai.games.holdem import range_payoffs
from plyhall_ai.games.holdem.betting import BetSizes, Betting
from plyhall_ai.games.holdem.card_abstraction import stretch_top
from plyhall_ai.games.holdem.hands import HAND_CARDS, HAND_COUNT, Floats, hands_without
from plyhall_ai.games.holdem.range_cfr import RangeCfr
from plyhall_ai.games.holdem.strategy import Strategy
from plyhall_ai.games.holdem.street_tree import StreetTree
from plyhall_ai.games.holdem.strength import hand_ranks
from plyhall_games.builtin.holdem.cards import DECK

_RIVER_BUCKETS = 32
_TINY = 1e-30


class Resolver:
    """`ranges` is by seat. The moves of `line` are in the tree, whatever their sizes."""

    def __init__(
        self,
        root: Betting,
        board: tuple[int, ...],
        ranges: Mapping[int, Floats],
        sizes: BetSizes,
        line: Sequence[int] = (),
    ) -> None:
        self.iterations, self.street = 0, root.street
        self._tree = tree = StreetTree([root], sizes, line)
        ranks, possible = hand_ranks(board), np.flatnonzero(hands_without(board))
        self._hands = possible[np.argsort(ranks[possible], kind="stable")]
        self._cards = HAND_CARDS[self._hands]
        self._tie_ends = np.unique_counts(ranks[possible]).counts.cumsum(dtype=np.int32)
        weights = np.array([ranges[seat][self._hands] for seat in tree.seats], np.float32)
        self._ranges = weights / weights.mean(axis=1, keepdims=True)
        self._cfr = RangeCfr(tree.movers, tree.starts, len(possible), is_averaged=True)

        self._leaves, self._rivers = tree.leaves, None
        if len(board) < 5:
            goes_on = np.array([len(tree.states[leaf].live) > 1 for leaf in tree.leaves])
            self._leaves, self._entries = tree.leaves[~goes_on], tree.leaves[goes_on]
            below = StreetTree([tree.states[leaf] for leaf in self._entries], sizes)
            self._rivers = _Rivers(below, board, self._hands, self._ranges.sum(axis=0), root.pot)
        self._stakes = [tree.stakes(self._leaves.tolist(), player, root.pot) for player in (0, 1)]

    @property
    def node_count(self) -> int:
        return len(self._tree.states) + (len(self._rivers.tree.states) if self._rivers else 0)

    def iterate(self) -> None:
        self.iterations += 1
        for player in (0, 1):
            self._push(player, weight=self.iterations**3)
            self._pull(player, self.iterations)

    def strategy(self) -> Strategy:
        """The average strategy. A column is a hand, and is uniform if the board blocks the hand."""
        tree, values = self._tree, np.zeros((len(self._tree.states), HAND_COUNT), np.float32)
        for player in (0, 1):
            self._push(player, weight=0)
            met = np.maximum(_unblocked(self._cfr.rows, self._cards), _TINY)
            self._pull(player, iteration=0)
            for node, state in enumerate(tree.states):
                if tree.movers[node] == player:
                    chips = self._cfr.rows[tree.children(node)] / met[node] * tree.states[0].pot
                    gain = (chips + state.paid[tree.seats[player]]) / state.pot
                    values[tree.children(node), self._hands] = gain
        sums = np.full_like(values, _TINY)
        sums[:, self._hands] += self._cfr.strategy_sums

        def below(node: int) -> Strategy:
            rows, moves = tree.children(node), tree.moves[node]
            children = {
                move: below(child)
                for child, move in enumerate(moves, rows.start)
                if tree.moves[child]
            }
            return Strategy(moves, sums[rows] / sums[rows].sum(axis=0), values[rows], children)

        return below(0)

    def exploitability(self) -> float:
        """On the river, what a best response gains over the average strategy, in pots.

        It is the mean of the two players' gains.
        """
        tree, rows, gain = self._tree, self._cfr.rows, 0.0
        pairs = _unblocked(self._ranges[:1], self._cards)[0] @ self._ranges[1]
        for player in (0, 1):
            self._push(player, weight=0)
            self._pull(player, iteration=0)
            gain -= float(rows[0] @ self._ranges[player])
            for node in np.flatnonzero(np.array(tree.movers) >= 0)[::-1]:
                best = np.max if tree.movers[node] == player else np.sum
                rows[node] = best(rows[tree.children(node)], axis=0)
            gain += float(rows[0] @ self._ranges[player])
        return max(gain / float(pairs) / 2, 0)

    def _push(self, player: int, weight: float) -> None:
        self._cfr.rows[0] = self._ranges[1 - player]
        self._cfr.push_reach(player, weight)

    def _pull(self, player: int, iteration: int) -> None:
        rows, stakes = self._cfr.rows, self._stakes[player]
        range_payoffs.settle_hands(rows, self._leaves, stakes, self._cards, self._tie_ends)
        if self._rivers:
            rows[self._entries] = self._rivers.values(rows[self._entries], player, iteration)
        self._cfr.pull_values(player, iteration)


class _Rivers:
    """The river after each line of the turn's betting, for all 48 cards at once."""

    def __init__(
        self, tree: StreetTree, board: tuple[int, ...], hands: np.ndarray, weights: Floats, pot: int
    ) -> None:
        self.tree = tree
        cards = [card for card in DECK if card not in board]
        self._count, self._width = len(cards), len(cards) * _RIVER_BUCKETS
        self._cards = HAND_CARDS[hands]
        ranks = np.array([hand_ranks((*board, card))[hands] for card in cards])
        buckets = np.array([_strength_buckets(each, weights) for each in ranks])
        cells = (buckets * len(cards) + np.arange(len(cards))[:, None]).T
        self._cells = cells[ranks.T > 0].reshape(len(hands), -1).astype(np.int16)
        self._cfr = RangeCfr(tree.movers, tree.starts, self._width, is_averaged=False)
        self._stakes = [tree.stakes(tree.leaves.tolist(), player, pot) for player in (0, 1)]
        self._lines = tree.starts[0]
        self._by_hand = np.zeros((len(hands), -(-self._lines // 8) * 8), np.float32)
        self._by_cell = np.zeros((self._width, self._by_hand.shape[1]), np.float32)

    def values(self, reach: Floats, player: int, iteration: int) -> Floats:
        """The player's counterfactual values on entering the river, from the opponent's reach."""
        by_hand, by_cell, rows, lines = self._by_hand, self._by_cell, self._cfr.rows, self._lines
        by_hand[:, :lines], by_cell[:] = reach.T, 0
        range_payoffs.add_to_buckets(by_hand, self._cells, by_cell)
        rows[:lines] = by_cell[:, :lines].T
        self._cfr.push_reach(player, 0)
        range_payoffs.settle_buckets(rows, self.tree.leaves, self._stakes[player], self._count)
        self._cfr.pull_values(player, iteration)
        by_cell[:, :lines] = rows[:lines].T
        range_payoffs.sum_from_buckets(by_cell, self._cells, by_hand)
        # Buckets ignore card removal, so this scales to the weight that a hand really meets.
        total, met = reach.sum(axis=1, keepdims=True), _unblocked(reach, self._cards)
        counted = (self._count - 3) * total - met + reach
        values: Floats = by_hand[:, :lines].T * (met / (counted + _TINY))
        return values


def _unblocked(reach: Floats, cards: np.ndarray) -> Floats:
    """For each row and hand, the reach of the hands that share no card with it.

    That is the value of winning one chip by a fold. A matrix product would do too, but NumPy shares
    one among threads, which on a busy machine makes a solve up to 20 times slower.
    """
    rows, leaves = reach.copy(), np.arange(len(reach), dtype=np.int32)
    stakes = np.tile(np.array([1, 0], np.float32), (len(reach), 1))
    range_payoffs.settle_hands(rows, leaves, stakes, cards, np.empty(0, np.int32))
    return rows


def _strength_buckets(ranks: np.ndarray, weights: Floats) -> np.ndarray:
    """Buckets of neighbouring ranks, narrowest where the ranges have most of their hands."""
    _, kinds = np.unique(ranks, return_inverse=True)
    shares = np.bincount(kinds, (weights + 0.2) * (ranks > 0))
    middles = (shares.cumsum() - shares / 2) / shares.sum()
    return (stretch_top(middles) * _RIVER_BUCKETS).astype(np.intp)[kinds]
