"""The search with the cube: an average over the rolls, each played as the evaluation likes best.

It carries a value for every state that the cube could reach, so that one pass over the rolls
serves for "no double" and "double, take" alike, at the root and at each later turn.
"""

from typing import NamedTuple

import cython
from cython import float as f32
from cython import int as i32
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.games.backgammon.cube import (
    CUBE_STATES,
    SINGLE_WIN,
    Stakes,
    after_double,
    cube_efficiency,
)
from cython.cimports.plyhall_ai.games.backgammon.evaluator import Evaluator
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    CHECKERS,
    MAX_PLAYS,
    OFF,
    Board,
    Play,
    turn_round,
)
from cython.cimports.plyhall_games.builtin.backgammon.movegen import generate, read_board

_EVALUATIONS_BETWEEN_POLLS = 256


class CubeValues(NamedTuple):
    """The roller's values after each of the three ways in which a cube decision can go."""

    no_double: float
    take: float
    drop: float


class CubefulSearch:
    """Values positions. A ply is a roll and its play. A value is void once a limit is reached."""

    def __init__(self, evaluator: Evaluator, stakes: Stakes, control: SearchControl) -> None:
        self.evaluator = evaluator
        self.stakes = stakes
        self.control = control
        self.control.poll_interval = _EVALUATIONS_BETWEEN_POLLS
        self.plays = cython.cast(cython.pointer[Play], malloc(MAX_PLAYS * cython.sizeof(Play)))
        if not self.plays:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.plays)

    def after_play(self, own: bytes, other: bytes, side: cython.bint, plies: i32) -> float:
        """The value for a side that has just moved, and whose checkers are `own`."""
        board = cython.declare(Board)
        values = cython.declare(f32[CUBE_STATES])
        read_board(own, other, cython.address(board))
        with cython.nogil:
            self._values(cython.address(board), side, plies, values)
        return values[0]

    def before_roll(self, own: bytes, other: bytes, side: cython.bint, plies: i32) -> CubeValues:
        """The values for a side that is about to roll, and whose checkers are `own`."""
        board = cython.declare(Board)
        values = cython.declare(f32[CUBE_STATES])
        read_board(other, own, cython.address(board))
        with cython.nogil:
            self._rolled_values(cython.address(board), 1 - side, plies, values)
        drop: f32 = self.stakes.payoffs[side][0][SINGLE_WIN]
        return CubeValues(-values[0], -values[after_double(0, side)], drop)

    def _values(
        self, board: cython.pointer[Board], side: i32, plies: i32, values: cython.p_float
    ) -> cython.void:
        """Writes the values for `own`, which has just moved."""
        self._rolled_values(board, side, plies, values)
        if board.own[OFF] != CHECKERS:
            self.stakes.decide(side, values)

    def _rolled_values(
        self, board: cython.pointer[Board], side: i32, plies: i32, values: cython.p_float
    ) -> cython.void:
        """Like `_values`, if the other side now rolls without doubling."""
        if plies <= 0 or board.own[OFF] == CHECKERS:
            self.control.nodes += 1
            if self.control.nodes >= self.control.next_poll:
                self.control.poll()
            efficiency: f32 = 0 if board.own[OFF] == CHECKERS else cube_efficiency(board)
            self.stakes.estimate(self.evaluator.evaluate(board), efficiency, side, values)
            return
        turned = cython.declare(Board)
        after = cython.declare(Board)
        replies = cython.declare(f32[CUBE_STATES])
        turn_round(board, cython.address(turned))
        memset(values, 0, cython.sizeof(replies))
        high: i32
        low: i32
        state: i32
        for high in range(1, 7):
            for low in range(1, high + 1):
                if self.control.exhausted:
                    return
                self._best_play(
                    cython.address(turned), 1 - side, high, low, cython.address(after), replies
                )
                if plies > 1:
                    self._values(cython.address(after), 1 - side, plies - 1, replies)
                odds: f32 = (1 if high == low else 2) / 36.0
                for state in range(CUBE_STATES):
                    values[state] -= odds * replies[state]

    def _best_play(
        self,
        board: cython.pointer[Board],
        side: i32,
        high: i32,
        low: i32,
        after: cython.pointer[Board],
        values: cython.p_float,
    ) -> cython.void:
        """Writes the board and the values after the play that seems best with the present cube."""
        tried = cython.declare(f32[CUBE_STATES])
        index: i32
        for index in range(generate(board, high, low, self.plays, False)):
            self._values(cython.address(self.plays[index].after), side, 0, tried)
            if index == 0 or tried[0] > values[0]:
                after[0] = self.plays[index].after
                memcpy(values, tried, cython.sizeof(tried))
            if self.control.exhausted:
                return
