"""Cubeful values from cubeless chances, by Janowski's method, for money and at a match score.

With a dead cube, a side's value is a straight line in its chance to win. With a fully live one,
each side doubles just when the other can only just take, which bends the line at those two
points. A real cube is between the two, by a share that is called its efficiency.
"""

from collections.abc import Sequence

import cython
from cython import float as f32
from cython import int as i32
from cython.cimports.plyhall_ai.games.backgammon.network import RESULTS
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    BAR,
    HOME,
    Board,
    in_contact,
    rearmost,
)

CUBE_LEVELS = LEVELS

_TINY = cython.declare(f32, 1e-7)


class Stakes:
    """What each result of a game is worth to sides 0 and 1, and who may double."""

    def __init__(
        self,
        payoffs: Sequence[Sequence[float]],
        gains_by_doubling: Sequence[tuple[bool, bool]],
        owner: int | None,
    ) -> None:
        """The sequences have a row for each level of the cube. The payoffs are side 0's."""
        side: i32
        level: i32
        result: i32
        for side in range(2):
            self.has_access[side] = owner is None or owner == side
            for level in range(LEVELS):
                self.gains_by_doubling[side][level] = (
                    level < LEVELS - 1 and gains_by_doubling[level][side]
                )
        for level in range(LEVELS):
            for result in range(RESULTS):
                self.payoffs[0][level][result] = payoffs[level][result]
                self.payoffs[1][level][RESULTS - 1 - result] = -payoffs[level][result]

    def payoff(self, points: int) -> float:
        """Side 0's value if it wins 1, 2 or 3 times the cube, or for a negative number loses."""
        if not 1 <= abs(points) <= 3:
            raise ValueError("a game is worth 1, 2 or 3 times the cube")
        return self.payoffs[0][0][points + 2 + (points < 0)]

    @property
    def point(self) -> float:
        """The value of one point of equity: half the gap between a single win and a single loss."""
        return max((self.payoff(1) - self.payoff(-1)) / 2, _TINY)

    def equity(self, value: float) -> float:
        """Side 0's value on the scale where a single game at this cube is worth 1."""
        return 1 + (value - self.payoff(1)) / self.point

    def value(self, chances: Sequence[float], efficiency: float) -> float:
        """Side 0's value, if nobody doubles before the next roll."""
        given = cython.declare(f32[RESULTS])
        values = cython.declare(f32[CUBE_STATES])
        given[:] = chances
        self.estimate(given, efficiency, 0, values)
        return values[0]

    def may_double(self, side: i32, state: i32) -> cython.bint:
        has_access: cython.bint = (state - 1) % 2 == side if state else self.has_access[side]
        return has_access and self.gains_by_doubling[side][level_of(state)]

    def estimate(
        self, chances: cython.p_float, efficiency: f32, side: i32, values: cython.p_float
    ) -> cython.void:
        """Writes a side's value in each state of the cube, if nobody doubles before the roll."""
        own = cython.declare(Outlook[LEVELS])
        other = cython.declare(Outlook[LEVELS])
        self._look_ahead(chances, side, own, other)
        chance: f32 = chances[3] + chances[4] + chances[5]
        state: i32
        for state in range(CUBE_STATES):
            level: i32 = level_of(state)
            payoffs: cython.p_float = self.payoffs[side][level]
            left: Point = Point(0, own[level].mean_loss)
            right: Point = Point(1, own[level].mean_win)
            dead: f32 = left.value + chance * (right.value - left.value)
            if self.may_double(1 - side, state):
                take_point: Point = Point(1 - other[level].cash_point, payoffs[SINGLE_LOSS])
                if chance < take_point.chance:
                    right = take_point
                else:
                    left = take_point
            if self.may_double(side, state) and own[level].cash_point < right.chance:
                cash_point: Point = Point(own[level].cash_point, payoffs[SINGLE_WIN])
                if chance < cash_point.chance:
                    right = cash_point
                else:
                    left = cash_point
            values[state] = dead + efficiency * (_between(left, right, chance) - dead)

    def decide(self, side: i32, values: cython.p_float) -> cython.void:
        """Changes a side's values to those with the other's best cube action, and the answer."""
        state: i32
        for state in range(CUBE_STATES):
            if self.may_double(1 - side, state):
                take: f32 = values[after_double(state, 1 - side)]
                drop: f32 = self.payoffs[side][level_of(state)][SINGLE_LOSS]
                values[state] = min(values[state], max(take, drop))

    def _look_ahead(
        self,
        chances: cython.p_float,
        side: i32,
        own: cython.pointer[Outlook],
        other: cython.pointer[Outlook],
    ) -> cython.void:
        """Works back from the highest cube, since a take is worth more if a redouble can follow."""
        # Where a side cannot win at all, its win counts as a single game.
        single_loss: f32 = chances[2] + _TINY
        single_win: f32 = chances[3] + _TINY
        per_loss: f32 = 1 / (chances[0] + chances[1] + single_loss)
        per_win: f32 = 1 / (single_win + chances[4] + chances[5])
        level: i32
        for level in range(LEVELS - 1, -1, -1):
            pays: cython.p_float = self.payoffs[side][level]
            loss: f32 = chances[0] * pays[0] + chances[1] * pays[1] + single_loss * pays[2]
            win: f32 = single_win * pays[3] + chances[4] * pays[4] + chances[5] * pays[5]
            own[level].mean_win, own[level].mean_loss = win * per_win, loss * per_loss
            other[level].mean_win, other[level].mean_loss = -loss * per_loss, -win * per_win
            if self.gains_by_doubling[side][level]:
                own[level].cash_point = self._cash_point(side, level, own, other)
            if self.gains_by_doubling[1 - side][level]:
                other[level].cash_point = self._cash_point(1 - side, level, other, own)

    def _cash_point(
        self, side: i32, level: i32, own: cython.pointer[Outlook], other: cython.pointer[Outlook]
    ) -> f32:
        """The chance at which a double that is taken is worth as much as one that is dropped."""
        worst: Point = Point(0, own[level + 1].mean_loss)
        if self.gains_by_doubling[1 - side][level + 1]:
            worst.chance = 1 - other[level + 1].cash_point
            worst.value = self.payoffs[side][level + 1][SINGLE_LOSS]
        needed: f32 = self.payoffs[side][level][SINGLE_WIN] - worst.value
        share: f32 = needed / max(own[level + 1].mean_win - worst.value, _TINY)
        return worst.chance + (1 - worst.chance) * share


def cube_efficiency(board: cython.pointer[Board]) -> f32:
    """It is lowest in short races, where one roll can carry a side far past its cash point."""
    if in_contact(board):
        return 0.68
    if rearmost(board.own) <= HOME and rearmost(board.other) <= HOME:
        return 0.6
    pips: i32 = 0
    point: i32
    for point in range(1, BAR):
        pips += point * board.other[point]
    return max(0.6, min(0.55 + 0.00125 * pips, 0.7))


def _between(left: Point, right: Point, chance: f32) -> f32:
    share: f32 = (chance - left.chance) / max(right.chance - left.chance, _TINY)
    return left.value + share * (right.value - left.value)
