"""A game as arrays: which moves lie on the path to each leaf.

A leaf's probability is the product of those of its moves, so one sparse product gives the
logarithms of all. A matrix is the case in which each path has one move of each player.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from plyhall_games.core.game import CHANCE
from plyhall_games.trees.tree import END, Tree, Utilities

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

_LOG_OF_NEVER = -1e4


class PathForm:
    """A tree whose moves are numbered set by set. Each seat's payoffs are scaled to [0, 1]."""

    def __init__(self, tree: Tree) -> None:
        self.sizes = np.array([len(each.moves) for each in tree.sets])
        self.starts: Indices = np.cumsum(self.sizes) - self.sizes
        self.set_of: Indices = np.repeat(np.arange(len(tree.sets)), self.sizes)
        self.first_of: Indices = self.starts[self.set_of]
        """For each move, the first move of its set."""
        self.move_count = len(self.set_of)
        paths, log_odds, utilities = self._leaves(tree)
        leaves = np.repeat(np.arange(len(paths)), list(map(len, paths)))
        entries = np.ones(len(leaves)), (leaves, np.concatenate(paths).astype(np.intp))
        self._by_leaf = sparse.csr_array(entries, shape=(len(paths), self.move_count))
        self._by_move = self._by_leaf.T.tocsr()
        self._log_odds = np.array(log_odds)
        self._move_of_entry = np.repeat(np.arange(self.move_count), np.diff(self._by_move.indptr))
        seats = np.array([each.seat for each in tree.sets])[self.set_of]
        self._payoffs = _scaled(utilities)[self._by_move.indices, seats[self._move_of_entry]]

    def move_values(self, logs: Floats) -> tuple[Floats, Floats]:
        """What each move's player expects once it is made, and the log of its being made."""
        weights, log_reach = self._conditional_weights(logs)
        return self._sum_by_move(weights * self._payoffs), log_reach

    def values_and_jacobian(self, logs: Floats) -> tuple[Floats, Floats]:
        """The values, and their derivatives by the log of each probability: covariances."""
        weights, _ = self._conditional_weights(logs)
        values = self._sum_by_move(weights * self._payoffs)
        deviations = self._by_move.copy()
        deviations.data = weights * (self._payoffs - values[self._move_of_entry])
        return values, (deviations @ self._by_leaf).toarray()

    def sum_by_set(self, numbers: Floats) -> Floats:
        """For each move, the total of the numbers in its set."""
        return np.add.reduceat(numbers, self.starts)[self.set_of]

    def strategy(self, probabilities: Floats) -> dict[int, list[float]]:
        scaled = probabilities / self.sum_by_set(probabilities)
        return dict(enumerate(each.tolist() for each in np.split(scaled, self.starts[1:])))

    def _conditional_weights(self, logs: Floats) -> tuple[Floats, Floats]:
        """Each leaf's probability given each move above it, even if that is all but never made."""
        entries = (self._by_leaf @ logs + self._log_odds)[self._by_move.indices]
        greatest = np.maximum.reduceat(entries, self._by_move.indptr[:-1])
        weights = self._by_move.data * np.exp(entries - greatest[self._move_of_entry])
        totals = self._sum_by_move(weights)
        return weights / totals[self._move_of_entry], greatest + np.log(totals)

    def _sum_by_move(self, entries: Floats) -> Floats:
        return np.add.reduceat(entries, self._by_move.indptr[:-1])

    def _leaves(self, tree: Tree) -> tuple[list[tuple[int, ...]], list[float], list[Utilities]]:
        starts, leaves = self.starts.tolist(), []
        waiting: list[tuple[int, tuple[int, ...], float]] = [(tree.root, (), 0)]
        while waiting:
            number, path, log_odds = waiting.pop()
            node = tree.nodes[number]
            if node.mover == END:
                leaves.append((path, log_odds, node.utilities))
            elif node.mover == CHANCE:
                logs = log_odds + safe_log(np.array(node.odds, dtype=float))
                waiting += zip(node.children, [path] * len(logs), logs, strict=True)
            else:
                moves = enumerate(node.children, starts[node.information_set])
                waiting += [(child, (*path, move), log_odds) for move, child in moves]
        paths, odds, utilities = zip(*leaves, strict=True)
        return list(paths), list(odds), list(utilities)


def safe_log(probabilities: Floats) -> Floats:
    """The logarithms, with a finite one for 0, so that what never happens still has a value."""
    logs = np.full(len(probabilities), _LOG_OF_NEVER)
    np.log(probabilities, out=logs, where=probabilities > 0)
    return logs


def _scaled(utilities: Sequence[Utilities]) -> Floats:
    exact = np.array(utilities, dtype=object)
    payoffs: Floats = (exact - exact.min(axis=0)).astype(float)
    greatest = payoffs.max(axis=0)
    return payoffs / np.where(greatest > 0, greatest, 1)
