"""Solves a part of a hand in play, where the blueprint does not reach or is too coarse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Final

import numpy as np

from plyhall_ai.games.holdem.advice import Advice, Followed, without_rare_moves
from plyhall_ai.games.holdem.betting import ALL_IN, BetSizes, Betting
from plyhall_ai.games.holdem.card_abstraction import bucket_table, hand_classes
from plyhall_ai.games.holdem.dealers import RangeDealer
from plyhall_ai.games.holdem.effort import Effort
from plyhall_ai.games.holdem.hands import HAND_COUNT, Floats
from plyhall_ai.games.holdem.resolver import Resolver
from plyhall_ai.games.holdem.sampled_cfr import SampledCfr
from plyhall_ai.games.holdem.strategy import Strategy
from plyhall_games.builtin.holdem.hand import FLOP, PREFLOP, RIVER, TURN

PUSH_OR_FOLD_DEPTH: Final = 10
"""In big blinds."""
RIVER_SIZES: Final = BetSizes([], [], [], [(0.33, 0.67, 1, ALL_IN), (1, ALL_IN)])
_TURN_SIZES = BetSizes([], [], [(0.5, 1, ALL_IN), (1, ALL_IN)], [(0.75, ALL_IN)])
_RESOLVED_SIZES = {TURN: _TURN_SIZES, RIVER: RIVER_SIZES}
_PUSH_OR_FOLD_SIZES = BetSizes([], may_limp=False)
_PREFLOP_SIZES = BetSizes([(1, ALL_IN), (0.9, ALL_IN), (0.6, ALL_IN)], max_share=7)
_BUCKETS = bucket_table(20, 2, 24)

_ITERATIONS_A_STEP = {TURN: 4, RIVER: 8}
_DEALS_A_STEP = 10_000
_NODES_FOR_A_RANGE = 100
"""What a node with a whole range counts as, beside a sampled one. It takes about that long."""
_MIN_REACH_BEFORE_THE_FLOP, _MIN_REACH = 0.3, 0.07
"""A decision that came up in a smaller share of the deals is searched again, as the root."""
_RARE_IF_SAMPLED, _RARE_IF_RESOLVED = 0.05, 0.005


@dataclass(frozen=True)
class SolvedPlan:
    """A place in a strategy that was solved for this very hand. It ends with its street."""

    strategy: Strategy
    betting: Betting
    buckets: np.ndarray
    min_visits: int
    rare: float

    def advise(self, betting: Betting, board: tuple[int, ...]) -> Advice | None:
        strategy, own = self.strategy, self.betting
        is_same = (own.mover, own.street, own.pot) == (betting.mover, betting.street, betting.pot)
        if not is_same or strategy.visits < self.min_visits:
            return None
        probabilities = without_rare_moves(strategy.probabilities, self.rare)[:, self.buckets]
        return Advice(strategy.moves, probabilities, strategy.values[:, self.buckets])

    def follow(self, betting: Betting, board: tuple[int, ...], move: int) -> Followed | None:
        advice = self.advise(betting, board)
        if advice is None or move not in advice.moves:
            return None
        child = self.strategy.children.get(move)
        plan = replace(self, strategy=child, betting=betting.after(move)) if child else None
        return Followed([(1, advice.probabilities[advice.moves.index(move)])], plan)


def solve(
    root: Betting,
    board: tuple[int, ...],
    ranges: Mapping[int, Floats],
    line: Sequence[int],
    effort: Effort,
    share: float,
) -> SolvedPlan:
    """Re-solves over both ranges where it can, and otherwise samples."""
    if can_resolve(root):
        solver = Resolver(root, board, ranges, _RESOLVED_SIZES[root.street], line)
        iterate_resolver(solver, effort, share)
        return SolvedPlan(solver.strategy(), root, np.arange(HAND_COUNT), 0, _RARE_IF_RESOLVED)

    sampler = SampledCfr(
        root,
        _sizes(root, _depth_after(root, line)),
        _BUCKETS,
        kept_street=root.street,
        megabytes=12,
        visits_to_grow=20,
        line=line,
    )
    dealer, nodes_before = RangeDealer(board, ranges, seed=0), effort.nodes
    for _ in effort.allow(share):
        sampler.run(dealer, _DEALS_A_STEP)
        effort.nodes = nodes_before + sampler.visits
    min_reach = _MIN_REACH if board else _MIN_REACH_BEFORE_THE_FLOP
    min_visits = int(min_reach * sampler.strategy(sampler.iterations).visits)
    buckets = _BUCKETS[root.street].take(hand_classes(board))
    return SolvedPlan(
        sampler.strategy(min_visits, line), root, buckets, min_visits, _RARE_IF_SAMPLED
    )


def iterate_resolver(solver: Resolver, effort: Effort, share: float) -> None:
    for _ in effort.allow(share):
        for _ in range(_ITERATIONS_A_STEP[solver.street]):
            solver.iterate()
            effort.nodes += solver.node_count * _NODES_FOR_A_RANGE


def can_resolve(root: Betting) -> bool:
    return root.street >= TURN and len(root.live) == 2


def line_to_add(root: Betting, line: tuple[int, ...]) -> tuple[int, ...]:
    """The line, or nothing if the solve would be the same without it."""
    if not can_resolve(root):
        return line
    sizes = _RESOLVED_SIZES[root.street]
    states = accumulate(line, Betting.after, initial=root)
    is_usual = all(move in state.moves(sizes) for move, state in zip(line, states, strict=False))
    return () if is_usual else line


def _sizes(root: Betting, depth: float) -> BetSizes:
    """Before the flop the search has no later betting. After it, later streets have one size."""
    if root.street == PREFLOP:
        is_short = depth <= PUSH_OR_FOLD_DEPTH
        return _PUSH_OR_FOLD_SIZES if is_short else _PREFLOP_SIZES
    present = [(0.4, 0.9), (0.8,)] if len(root.live) == 2 else [(0.6,), (0.8,)]
    later = [(0.75,), (0.9,)] if len(root.live) == 2 else [(0.75,)]
    streets = [present if street == root.street else later for street in (FLOP, TURN, RIVER)]
    return BetSizes([], *streets, max_share=4)


def _depth_after(root: Betting, line: Sequence[int]) -> float:
    """The big blinds at stake for the seat that decides at the end of the line."""
    for move in line:
        if (then := root.after(move)).mover is None or then.street != root.street:
            break
        root = then
    return root.all_in / root.big_blind
