"""External-sampling Monte Carlo CFR over buckets of hands, for any number of seats.

It trains the blueprints, and it searches in play. Iterations are weighted linearly, and moves with
very negative regret are mostly skipped. The tree grows where play goes: until a move has been tried
often enough to earn a node, the hand is called down from there.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import cython
import numpy as np
from cython import float as f32
from cython import int as i32
from cython.cimports.libc.math import fabsf
from cython.cimports.plyhall_ai.games.holdem.betting import (
    CALL_MOVE,
    MAX_MOVES,
    NO_MOVE,
    NOBODY,
    STREETS,
    BetSizes,
    Betting,
    BettingState,
    Chips,
    apply_move,
    list_moves,
    payoff,
)
from cython.cimports.plyhall_ai.games.holdem.dealers import Dealer, Holding
from cython.cimports.plyhall_games.core.intrinsics import count_bits, prefetch

from plyhall_ai.games.holdem.strategy import Strategy

_PRUNING_SHARE = cython.declare(cython.double, 0.95)
# In stacks, at the present iteration's weight.
_PRUNING_REGRET = cython.declare(f32, -20)
_LOWEST_REGRET = cython.declare(f32, 1.1)  # As a multiple of that, so that a move can come back.
_TINY = cython.declare(f32, 1e-12)
_NODE_SHARE = 0.5
_LEAST_SHARE = cython.declare(f32, 0.04)
_BONUS_RATE = cython.declare(f32, 0.01)  # In pots.


class SampledCfr:
    """The tree below `root`. The moves of `line` are in it, whatever their sizes.

    Average strategies and values are kept up to `kept_street`. Later streets have regrets alone.
    Opponents limp with any hand in a share of their turns, so that the answers to it are learnt.
    """

    def __init__(
        self,
        root: Betting,
        sizes: BetSizes,
        buckets: Any,
        *,
        kept_street: int,
        megabytes: int,
        visits_to_grow: int,
        limp_share: float = 0,
        line: Sequence[int] = (),
    ) -> None:
        self.limp_share = limp_share
        self.sizes, self.kept_street, self.visits_to_grow = sizes, kept_street, visits_to_grow
        for street in range(STREETS):
            self.buckets[street] = buckets[street].tolist()
            self.bucket_counts[street] = int(buckets[street].max()) + 1
        node_bytes = cython.sizeof(Node) + cython.sizeof(NodeDetails)
        self.max_nodes = int(megabytes * 2**20 * _NODE_SHARE) // node_bytes
        self.max_rows = int(megabytes * 2**20 * (1 - _NODE_SHARE)) // cython.sizeof(f32)
        self.node_memory = np.zeros((self.max_nodes, cython.sizeof(Node)), np.uint8)
        self.detail_memory = np.zeros((self.max_nodes, cython.sizeof(NodeDetails)), np.uint8)
        self.row_memory = np.zeros(self.max_rows, np.float32)
        self.nodes = cython.cast(cython.pointer[Node], _start_of(self.node_memory))
        self.details = cython.cast(cython.pointer[NodeDetails], _start_of(self.detail_memory))
        self.rows = cython.cast(cython.p_float, _start_of(self.row_memory))

        self._add_node(cython.address(root.state), NO_MOVE)
        index: i32 = 0
        for move in (*line, NO_MOVE):
            self._grow(index, move)
            if move in self._moves(index):
                self.nodes[index].played = 1 + self._moves(index).index(move)
                self.most_shares[root.state.mover] = _most_share(root, move, sizes.max_share)
                index = self.nodes[index].first_child + self.nodes[index].played - 1
                root = root.after(move)
        if not self.nodes[0].move_count:
            raise ValueError("there is no decision to solve")

    def run(self, dealer: Dealer, iterations: cython.longlong) -> None:
        """Each iteration is one seat's traversal of one deal."""
        self.dealer = dealer
        for _ in range(iterations):
            self._iterate()

    def strategy(self, min_visits: int, line: Sequence[int] = (), index: i32 = 0) -> Strategy:
        """The average strategy along `line`, and wherever else it was visited this often."""
        node: cython.pointer[Node] = self.nodes + index
        state: cython.pointer[BettingState] = cython.address(self.details[index].state)
        moves, children = self._moves(index), {}
        child: i32
        for child, move in enumerate(moves, node.first_child):
            if not self.nodes[child].move_count or self.nodes[child].street > self.kept_street:
                continue
            if line and move == line[0]:
                children[move] = self.strategy(min_visits, line[1:], child)
            elif self.nodes[child].visits >= min_visits:
                children[move] = self.strategy(min_visits, (), child)

        rows = self.row_memory[node.first_row :][: self.bucket_counts[node.street] * node.row_size]
        regrets, sums, value_sums, weights = rows.reshape(-1, ROW_PARTS, len(moves)).transpose(
            1, 2, 0
        )
        # A bucket that never came this way has no average, so it plays by its regrets.
        shares = np.where(sums.any(axis=0), sums, np.maximum(regrets, 0) + _TINY)
        gains = (value_sums + state.paid[state.mover] * weights) / (weights + 1e-30)
        return Strategy(
            moves, shares / shares.sum(axis=0), gains / state.pot, children, node.visits
        )

    def checkpoint(self) -> dict[str, Any]:
        """The arrays from which `restore` goes on."""
        return {
            "progress": np.array([self.iterations, self.traverser]),
            "nodes": self.node_memory[: self.node_count],
            "details": self.detail_memory[: self.node_count],
            "rows": self.row_memory[: self.rows_used],
        }

    def restore(self, checkpoint: Mapping[str, Any]) -> None:
        nodes, rows = checkpoint["nodes"], checkpoint["rows"]
        self.node_memory[: len(nodes)], self.row_memory[: len(rows)] = nodes, rows
        self.detail_memory[: len(nodes)] = checkpoint["details"]
        self.node_count, self.rows_used = len(nodes), len(rows)
        self.iterations, self.traverser = checkpoint["progress"].tolist()

    def _moves(self, index: i32) -> tuple[int, ...]:
        first: cython.pointer[NodeDetails] = self.details + self.nodes[index].first_child
        return tuple([first[place].move for place in range(self.nodes[index].move_count)])

    def _add_node(self, state: cython.pointer[BettingState], move: Chips) -> cython.void:
        node: cython.pointer[Node] = self.nodes + self.node_count
        self.details[self.node_count].move, self.details[self.node_count].state = move, state[0]
        self.node_count += 1
        node.mover = state.mover if state.street <= self.sizes.last_street else NOBODY
        node.street, node.live = state.street, state.live
        called: BettingState = _called_down(state)
        node.pot = called.pot
        seat: i32
        for seat in range(state.seats):
            node.paid[seat] = called.paid[seat]
            if count_bits(state.live) > 1 and state.live >> seat & 1:
                node.has_side_pot |= called.paid[seat] < called.level

    def _grow(self, index: i32, played: Chips) -> cython.void:
        """Gives a node its children and its rows, unless the memory is full."""
        node: cython.pointer[Node] = self.nodes + index
        state: cython.pointer[BettingState] = cython.address(self.details[index].state)
        moves = cython.declare(Chips[MAX_MOVES])
        count: i32 = list_moves(state, self.sizes, played, moves)
        row_size: i32 = count * (ROW_PARTS if state.street <= self.kept_street else 1)
        rows_used: i32 = self.rows_used + row_size * self.bucket_counts[state.street]
        if not count or self.node_count + count > self.max_nodes or rows_used > self.max_rows:
            node.mover = NOBODY
            return
        node.first_child, node.move_count, node.visits = self.node_count, count, 0
        node.first_row, node.row_size, self.rows_used = self.rows_used, row_size, rows_used
        node.can_limp = not (state.street or state.raises) and count > 1 and moves[1] == CALL_MOVE
        place: i32
        for place in range(count):
            child: BettingState = state[0]
            apply_move(cython.address(child), moves[place])
            self._add_node(cython.address(child), moves[place])

    def _iterate(self) -> cython.void:
        root: cython.pointer[BettingState] = cython.address(self.details[0].state)
        seat: i32 = (self.traverser + 1) % root.seats
        while not root.live >> seat & 1 or root.paid[seat] == root.stacks[seat]:
            seat = (seat + 1) % root.seats
        self.traverser = seat
        self.iterations += 1
        self.dealer.deal(root.seats, self.traverser)
        if not self.dealer.latest.weight:
            return
        holdings: cython.pointer[Holding] = self.dealer.latest.holdings
        street: i32
        self.better = self.equal = 0
        for seat in range(root.seats):
            self.ranks[seat] = holdings[seat].rank
            self.better |= (holdings[seat].rank > holdings[self.traverser].rank) << seat
            self.equal |= (holdings[seat].rank == holdings[self.traverser].rank) << seat
            for street in range(STREETS):
                self.held[street][seat] = self.buckets[street][holdings[seat].classes[street]]
        age: f32 = self.iterations * 1e-6
        self.weight = age * self.dealer.latest.weight
        self.average_weight = age * self.weight
        self.prune_below = _PRUNING_REGRET * age * root.stacks[self.traverser]
        self.is_pruning = self.dealer.uniform() < _PRUNING_SHARE
        self._traverse(self.nodes)

    def _traverse(self, node: cython.pointer[Node]) -> f32:
        """The traverser's sampled payoff from this node on."""
        if not node.live >> self.traverser & 1:
            return -node.paid[self.traverser]
        if not node.move_count:
            return self._leaf_value(node)
        self.visits += 1
        row: cython.p_float = self._row_at(node)
        children: cython.pointer[Node] = self.nodes + node.first_child
        strategy = cython.declare(f32[MAX_MOVES])
        move: i32
        for move in range(node.move_count):
            if children[move].move_count:
                prefetch(self._row_at(children + move))
                prefetch(self.nodes + children[move].first_child)
        _match_regrets(row, node.move_count, strategy)
        if node.mover == self.traverser:
            return self._try_every_move(node, row, strategy)

        if node.street <= self.kept_street:
            for move in range(node.move_count):
                row[STRATEGY_SUMS * node.move_count + move] += self.average_weight * strategy[move]
        if node.can_limp and self.dealer.uniform() < self.limp_share:
            return self._traverse(children + 1)
        draw: f32 = self.dealer.uniform()
        for move in range(node.move_count - 1):
            draw -= strategy[move]
            children += draw >= 0
        return self._traverse(children)

    def _try_every_move(
        self, node: cython.pointer[Node], row: cython.p_float, strategy: cython.p_float
    ) -> f32:
        values = cython.declare(f32[MAX_MOVES])
        count: i32 = node.move_count
        skipped: i32 = 0
        expected: f32 = 0
        move: i32
        node.visits += 1
        for move in range(count):
            if self.is_pruning and row[move] < self.prune_below and strategy[move] < 1e-6:
                skipped |= 1 << move
            else:
                values[move] = self._traverse(self.nodes + node.first_child + move)
                expected += strategy[move] * values[move]
        bonus: f32 = 0
        baseline: f32 = expected
        if node.played:
            bonus = self._bonus(node, strategy[node.played - 1])
            baseline += bonus * strategy[node.played - 1]
        for move in range(count):
            if skipped >> move & 1:
                continue
            gain: f32 = values[move] + bonus * (move == node.played - 1) - baseline
            regret: f32 = row[move] + self.weight * gain
            row[move] = max(regret, _LOWEST_REGRET * self.prune_below)
            if node.street <= self.kept_street:
                row[VALUE_SUMS * count + move] += self.average_weight * values[move]
                row[VALUE_WEIGHTS * count + move] += self.average_weight
        return expected

    def _bonus(self, node: cython.pointer[Node], share: f32) -> f32:
        """A Lagrange multiplier, in chips, that bounds how many hands make the move really made.

        A bet that sound play never makes would otherwise stand for a random range, and so would
        one so large that its luck hides its cost. This way it stands for the hands that it suits.
        """
        most: f32 = self.most_shares[node.mover]
        step: f32 = _BONUS_RATE * node.pot * self.dealer.latest.weight
        bonus: f32 = self.bonuses[node.mover]
        bonus = max(bonus + step * (_LEAST_SHARE - share), min(bonus + step * (most - share), 0))
        self.bonuses[node.mover] = bonus
        return bonus

    def _leaf_value(self, node: cython.pointer[Node]) -> f32:
        """The payoff of calling down. A leaf that is reached often grows, for the next time."""
        if node.mover != NOBODY:
            node.visits += 1
            if node.visits >= self.visits_to_grow:
                self._grow(node - self.nodes, NO_MOVE)
        if node.has_side_pot:
            called: BettingState = _called_down(
                cython.address(self.details[node - self.nodes].state)
            )
            return payoff(cython.address(called), self.traverser, self.ranks)
        won: f32 = node.pot * (not node.live & self.better) / count_bits(node.live & self.equal)
        return won - node.paid[self.traverser]

    def _row_at(self, node: cython.pointer[Node]) -> cython.p_float:
        return self.rows + node.first_row + self.held[node.street][node.mover] * node.row_size


def _most_share(betting: Betting, move: int, largest_size: float) -> float:
    """How much of a range may make a move. Only a bet beyond the abstraction's is limited."""
    if betting.share_of(move) <= largest_size:
        return 1
    return max(2.0 * betting.pot / betting.after(move).pot, _LEAST_SHARE)


@cython.cfunc
@cython.exceptval(check=False)
def _called_down(start: cython.pointer[BettingState]) -> BettingState:
    state: BettingState = start[0]
    while state.mover != NOBODY and state.street == start.street:
        apply_move(cython.address(state), CALL_MOVE)
    return state


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _match_regrets(regrets: cython.p_float, count: i32, strategy: cython.p_float) -> cython.void:
    total: f32 = 0
    move: i32
    for move in range(count):
        strategy[move] = regrets[move] + fabsf(regrets[move]) + _TINY
        total += strategy[move]
    total = 1 / total
    for move in range(count):
        strategy[move] *= total


@cython.cfunc
def _start_of(array: Any) -> cython.p_void:
    memory: cython.uchar[::1] = array.view(np.uint8).ravel()
    return cython.address(memory[0])
