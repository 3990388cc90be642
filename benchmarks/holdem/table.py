"""What the hold'em measurements share: hands with no cards in them, and the AI's whole strategy.

The AI's strategy at a turn is for all 1,326 hands at once. So a result can be averaged over every
hand with which a seat would have played the same way, which removes most of the luck and no skill.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence

import numpy as np
from scipy import stats

from plyhall_ai.games.holdem.effort import Effort
from plyhall_ai.games.holdem.levels import LEVELS
from plyhall_ai.games.holdem.planner import Planner
from plyhall_ai.games.holdem.situation import Situation, real_move
from plyhall_games.builtin.holdem import dealer
from plyhall_games.builtin.holdem.dealer import Move
from plyhall_games.builtin.holdem.hand import UNSEEN, Hand
from plyhall_games.builtin.holdem.structure import Structure
from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.types import FULL_STRENGTH

Policy = dict[Move, np.ndarray]
"""For each move, the probability with which each hand makes it."""
Player = Callable[[Hand], Policy]


class AI:
    """A fixed depth stands in for the clock, so a loaded machine gives the same figures."""

    def __init__(self, depth: int, level: int = FULL_STRENGTH) -> None:
        self.level, self.planner = LEVELS[level], Planner()
        self.limits = SearchLimits(depth=min(depth, self.level.depth or depth))
        self.longest_seconds = 0.0

    def __call__(self, hand: Hand) -> Policy:
        started, situation = time.process_time(), Situation.of_hand(hand)
        advice = self.planner.advise(situation, Effort(self.limits))
        policy: Policy = {}
        rows = self.level.probabilities(advice, situation.now)
        for compact, row in zip(advice.moves, rows, strict=True):
            move = real_move(hand, compact)
            policy[move] = policy.get(move, 0) + row
        self.longest_seconds = max(self.longest_seconds, time.process_time() - started)
        return policy


def first_turn(seats: int, big_blinds: int = 100) -> Hand:
    structure = Structure(players=seats, stack=big_blinds * Structure.blind)
    return dealt(dealer.new_hand(structure.first_stakes()), ())


def dealt(hand: Hand, board: Sequence[int]) -> Hand:
    """The hand with the cards that are due. Hole cards stay unknown."""
    while hand.stage in ("holes", "board"):
        card = UNSEEN if hand.stage == "holes" else board[len(hand.board)]
        hand = dealer.after(hand, dealer.dealing(hand, card))
    return hand


def mean_and_error(samples: Sequence[float]) -> tuple[float, float]:
    """The error is half the 95% interval."""
    return statistics.fmean(samples), stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples)


def argument_parser(description: str | None, depth: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--depth", type=int, default=depth, help="the AI's steps for each solve")
    parser.add_argument("--seed", type=int, default=0)
    return parser
