"""Solves a river that a user describes, and sums up the strategy by kinds of hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from plyhall_ai.games.holdem.betting import ALL_IN, BetSizes, Betting
from plyhall_ai.games.holdem.effort import Effort
from plyhall_ai.games.holdem.hands import (
    HAND_CARDS,
    PREFLOP_CLASSES,
    Floats,
    hands_without,
    unblocked_weight,
)
from plyhall_ai.games.holdem.range_notation import class_name
from plyhall_ai.games.holdem.resolver import Resolver
from plyhall_ai.games.holdem.search import iterate_resolver
from plyhall_ai.games.holdem.situation import compact_move, real_move
from plyhall_ai.games.holdem.strength import hand_ranks
from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.cards import cards_text
from plyhall_games.builtin.holdem.evaluator import CATEGORIES, category
from plyhall_games.builtin.holdem.hand import BOARD_SIZES, RIVER, UNSEEN, Hand, Stakes

MAX_BET_SIZES: Final = 4
_RARE = 0.001


@dataclass(frozen=True)
class River:
    """Two players, each with `stack` behind. The first is out of position."""

    board: tuple[int, ...]
    ranges: Sequence[Floats]
    pot: int
    stack: int
    bets: Sequence[float]
    """As shares of the pot. All-in is always open too, and a raise is the pot or all-in."""
    moves: Sequence[str] = ()


class Group(NamedTuple):
    """Some of the mover's hands, and their mean strategy."""

    name: str
    combinations: float
    probabilities: list[float]
    values: list[float]
    """The chips that each move gains over folding."""
    value: float


class Solution(NamedTuple):
    """The decision after a river's moves."""

    mover: int
    moves: list[str]
    labels: list[str]
    whole_range: Group
    kinds: list[Group]
    """Such as `AKs, one pair`, the strongest first."""
    hands: list[Group]
    exploitability: float
    iterations: int


def solve_river(river: River, effort: Effort) -> Solution:
    """Raises `ValueError` or `InvalidMove`."""
    ranges: list[np.ndarray] = [
        weights.astype(float) * hands_without(river.board) for weights in river.ranges
    ]
    if len(river.board) != BOARD_SIZES[RIVER]:
        raise ValueError(f"a river's board has 5 cards, not {len(river.board)}")
    if not all(weights.any() for weights in ranges):
        raise ValueError("a range is empty, once the hands with a card of the board are left out")
    if not ((ranges[0] > 0) @ unblocked_weight((ranges[1] > 0).astype(np.float32))):
        raise ValueError("every hand of one range shares a card with every hand of the other")
    hand, line = _first_turn(river), []
    root = Betting.of_hand(hand)
    for text in river.moves:
        move = notation.parse_bet(hand, text)
        line.append(compact_move(Betting.of_hand(hand), move))
        if (hand := dealer.after(hand, move)).actor is None:
            raise ValueError(f"the hand is over after {notation.move_text(move)}")

    sizes = BetSizes([], [], [], [(*sorted(river.bets), ALL_IN), (1, ALL_IN)])
    solver = Resolver(root, river.board, dict(enumerate(ranges)), sizes, line)
    iterate_resolver(solver, effort, share=1)
    strategy, betting = solver.strategy(), root
    for step in line:
        assert betting.mover is not None
        ranges[betting.mover] = (
            ranges[betting.mover] * strategy.probabilities[strategy.moves.index(step)]
        )
        strategy, betting = strategy.children[step], betting.after(step)

    mover, ranks = len(line) % 2, hand_ranks(river.board)
    weights = ranges[mover] * unblocked_weight(ranges[1 - mover])
    values = strategy.values * betting.pot
    tables = strategy.probabilities, values, (strategy.probabilities * values).sum(axis=0)

    def group(name: str, hands: np.ndarray) -> Group:
        means = (np.average(rows[..., hands], -1, weights[hands]) for rows in tables)
        return Group(name, float(ranges[mover][hands].sum()), *(mean.tolist() for mean in means))

    held = np.flatnonzero((weights > 0) & (ranges[mover] >= _RARE * ranges[mover].max()))
    held = held[np.argsort(-ranks[held], kind="stable")]
    kinds: dict[str, list[int]] = {}
    for each in held.tolist():
        name = f"{class_name(PREFLOP_CLASSES[each])}, {CATEGORIES[category(int(ranks[each]))]}"
        kinds.setdefault(name, []).append(each)
    moves = [real_move(hand, move) for move in strategy.moves]
    return Solution(
        mover,
        [notation.move_text(move) for move in moves],
        [notation.move_label(hand, move) for move in moves],
        group("All", np.flatnonzero(weights)),
        [group(name, np.array(hands)) for name, hands in kinds.items()],
        [group(cards_text(HAND_CARDS[each].tolist()), np.array([each])) for each in held],
        solver.exploitability(),
        solver.iterations,
    )


def _first_turn(river: River) -> Hand:
    """The pot counts as antes. The least bet is one chip."""
    antes = river.pot // 2, river.pot - river.pot // 2
    stakes = Stakes(
        1, tuple(river.stack + ante for ante in antes), (0, 0), antes, 1, dead_antes=True
    )
    holes = ((UNSEEN, UNSEEN),) * 2
    return dealer.new_hand(stakes)._replace(
        stage="betting", waiting=(0, 1), holes=holes, board=river.board, street=RIVER
    )
