"""The network's opinion of one position, averaged over the board's symmetries."""

import math
from typing import NamedTuple

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.games.go.network.features import board_of
from cython.cimports.plyhall_ai.games.go.network.network import Network, Prediction, win_rate_of
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board
from cython.cimports.plyhall_games.builtin.go.position import GoPosition

from plyhall_games.builtin.go.position import MOVE_CODES


class Opinion(NamedTuple):
    """All but the ownership are for the side to move."""

    priors: dict[str, float]
    """Relative weights for every point and the pass, legal or not."""
    ownership: list[float]
    """From 1 for Black to -1 for White, in the order of `Setup.stones`."""
    lead: float
    win_rate: float


def opinion_of(
    network: Network, position: GoPosition, move_before: str, after_pass: bool, symmetries: i32
) -> Opinion:
    """With `after_pass`, it is of the same stones with the other side to move."""
    board = cython.declare(Board)
    board_of(position, MOVE_CODES[move_before], cython.address(board))
    if after_pass:
        board.mover, board.ko, board.last_move = go.opponent(board.mover), go.PASS, go.PASS
    points = [
        go.point_at(index % board.size, index // board.size) for index in range(board.size**2)
    ]
    prediction = cython.declare(Prediction)
    logits = cython.declare(cython.float[POINTS])
    ownership = cython.declare(cython.float[POINTS])
    sign: i32 = go.sign_of(board.mover)
    lead: cython.float = -sign * position.area_komi()
    spread: cython.float = 0
    point: i32
    for point in range(POINTS):
        logits[point] = ownership[point] = 0
        prediction.policy[point] = prediction.ownership[point] = 0
    symmetry: i32
    for symmetry in range(symmetries):
        network.predict(cython.address(board), symmetry, cython.address(prediction))
        lead += prediction.margin / symmetries
        spread += prediction.spread / symmetries
        for point in range(POINTS):
            logits[point] += prediction.policy[point] / symmetries
            ownership[point] += sign * prediction.ownership[point] / symmetries
    priors = {position.move_text(point): math.exp(logits[point]) for point in [*points, go.PASS]}
    return Opinion(priors, [ownership[point] for point in points], lead, win_rate_of(lead, spread))
