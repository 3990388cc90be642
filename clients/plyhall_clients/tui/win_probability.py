"""Win probabilities from evaluations, for the evaluation bar."""

import math
from typing import NamedTuple

from plyhall_protocol.types import Evaluation


class WinProbability(NamedTuple):
    """One seat's expected score, from 0 to 1."""

    seat: int
    expected_score: float


def from_evaluation(evaluation: Evaluation, seat: int, seats: int, scale: int) -> WinProbability:
    """The first seat's win probability in a two-seat game, and otherwise that of `seat`.

    A score of `scale` means odds of ten to one.
    """
    expected_score = 1 / (1 + math.pow(10, max(-5, min(-evaluation.score / max(scale, 1), 5))))
    if evaluation.win_in is not None:
        expected_score = 0.5 if evaluation.win_in == 0 else float(evaluation.win_in > 0)
    if seat and seats == 2:
        return WinProbability(0, 1 - expected_score)
    return WinProbability(seat, expected_score)
