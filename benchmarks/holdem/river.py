"""The time to solve a river to 0.5% of the pot, checked by an exact best response.

The check shares nothing with the solver but the betting tree. It works from a full matrix of
showdowns, which phevaluator ranks.
"""

import random
import time

import numpy as np
from phevaluator.evaluator import evaluate_cards

from benchmarks.common import announce, percentile, verdict
from plyhall_ai.games.holdem.betting import Betting
from plyhall_ai.games.holdem.hands import HAND_CARDS, hands_without
from plyhall_ai.games.holdem.range_notation import parse_range
from plyhall_ai.games.holdem.resolver import Resolver
from plyhall_ai.games.holdem.search import RIVER_SIZES
from plyhall_ai.games.holdem.strategy import Strategy
from plyhall_games.builtin.holdem.cards import DECK

TARGET = 0.005
_RIVERS = 24
_POT = 1000
_STACKS = (1000, 3000, 10_000, 25_000)
_RANGES = (
    ("any", "any"),
    (
        "22-TT, A2s-AJs, K2s+, Q5s+, J7s+, T9s-43s, A2o-AJo, K9o+, QTo+",
        "22+, A2+, K2s+, K8o+, Q9+, T9s-54s",
    ),
    ("TT+, AQ+, A5s-A4s, KQs", "77-QQ, AJs+, AQo, KJs+, QJs-87s"),
)


def exploitability(
    strategy: Strategy, root: Betting, board: tuple[int, ...], ranges: list[np.ndarray]
) -> float:
    """The mean of what the two best responses gain, as a share of the pot."""
    hands = np.flatnonzero(hands_without(board))
    cards = HAND_CARDS[hands]
    ranks = -np.array([evaluate_cards(*board, *held) for held in cards.tolist()])
    can_meet = (cards[:, None, :, None] != cards[None, :, None, :]).all(axis=(2, 3)).astype(float)
    wins = can_meet * (np.sign(ranks[:, None] - ranks[None, :]) + 1) / 2

    def best(seat: int, node: Strategy | None, betting: Betting, reach: np.ndarray) -> np.ndarray:
        if node is None:
            taken = (
                wins @ reach
                if len(betting.live) == 2
                else (seat in betting.live) * can_meet @ reach
            )
            return taken * betting.pot - can_meet @ reach * betting.paid[seat]
        is_ours = betting.mover == seat
        below = [
            best(
                seat,
                node.children.get(move),
                betting.after(move),
                reach if is_ours else reach * row,
            )
            for move, row in zip(node.moves, node.probabilities[:, hands], strict=True)
        ]
        return np.max(below, axis=0) if is_ours else np.sum(below, axis=0)

    weights = [each[hands].astype(float) for each in ranges]
    values = [weights[seat] @ best(seat, strategy, root, weights[1 - seat]) for seat in (0, 1)]
    return float(sum(values) / (weights[0] @ can_meet @ weights[1]) / 2 / root.pot)


def main() -> None:
    announce("Solving hold'em rivers")
    rng, seconds, errors = random.Random(0), [], []
    for number in range(_RIVERS):
        board, ranges = tuple(rng.sample(DECK, 5)), list(map(parse_range, _RANGES[number % 3]))
        root, started = Betting.on_river(_POT, _STACKS[number % 4], 100), time.perf_counter()
        solver = Resolver(root, board, dict(enumerate(ranges)), RIVER_SIZES)
        while not solver.iterations or solver.exploitability() > 0.99 * TARGET:
            for _ in range(10):
                solver.iterate()
        strategy = solver.strategy()
        seconds.append(time.perf_counter() - started)
        errors.append(exploitability(strategy, root, board, ranges))
    figure = (
        f"{percentile(seconds, 0.5):.2f} s at the median and {max(seconds):.2f} s at most; "
        f"an exact best response gains at most {max(errors):.2%} of the pot"
    )
    verdict(
        f"{_RIVERS} rivers", figure, "0.5% within 1 s", max(seconds) <= 1 and max(errors) <= TARGET
    )


if __name__ == "__main__":
    main()
