"""Backgammon for expectiminimax."""

from functools import cache

import cython
from cython import int as i32
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.plyhall_ai.search.expectimax.bounds import (
    CHANCE_PLAYER,
    MAX_HEIGHT,
    TERMINAL_PLAYER,
)
from cython.cimports.plyhall_ai.search.expectimax.stochastic_position import StochasticPosition
from cython.cimports.plyhall_games.builtin.backgammon import board as rules
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    BAR,
    CHECKERS,
    OFF,
    PLACES,
    Board,
    Play,
)
from cython.cimports.plyhall_games.builtin.backgammon.movegen import generate, read_board

from plyhall_ai.games.backgammon.network import load
from plyhall_games.builtin.backgammon.movegen import Route
from plyhall_games.builtin.backgammon.notation import play_text
from plyhall_games.builtin.backgammon.state import State

shipped_network = cache(load)
# The likelier rolls come first, since they move Star1's bounds the most.
_ROLLS = cython.declare(cython.int[21])
_ROLLS[:] = [21, 31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66]
_NON_DOUBLES = cython.declare(i32, 15)


class BackgammonStochasticPosition(StochasticPosition):
    """A stack of boards. Rolls and plays alternate; the network evaluates before a roll."""

    def __init__(self, state: State) -> None:
        super().__init__(scale=3, moves_between_polls=256)
        self.network = shipped_network().shared_copy()
        self.root, self.is_opening = state, state.is_opening
        # This reserves megabytes, but a page that is never touched takes no memory.
        self.frames = cython.cast(cython.pointer[Frame], malloc(MAX_HEIGHT * cython.sizeof(Frame)))
        if not self.frames:
            raise MemoryError
        frame: cython.pointer[Frame] = self.frames
        frame.count = 0
        frame.high, frame.low = state.dice or (0, 0)
        frame.seat = state.seat if state.dice else 1 - state.seat
        read_board(state.side(frame.seat), state.side(1 - frame.seat), cython.address(frame.board))

    def __dealloc__(self) -> None:
        free(self.frames)

    def side_to_move(self) -> i32:
        frame: cython.pointer[Frame] = self.frames + self.height
        if frame.high:
            return frame.seat
        return TERMINAL_PLAYER if frame.board.own[OFF] == CHECKERS else CHANCE_PLAYER

    def expand(self) -> i32:
        frame: cython.pointer[Frame] = self.frames + self.height
        if not frame.high:
            return 2 * _NON_DOUBLES if self.is_opening and not self.height else 21
        if not frame.count:
            frame.count = generate(
                cython.address(frame.board), frame.high, frame.low, frame.plays, False
            )
            _put_best_first(frame.plays, frame.count)
        return frame.count

    def probability(self, move: i32) -> cython.double:
        if self.is_opening and not self.height:
            return 0.5 / _NON_DOUBLES
        return (2 if move < _NON_DOUBLES else 1) / 36.0

    def make(self, move: i32) -> i32:
        frame: cython.pointer[Frame] = self.frames + self.height
        child: cython.pointer[Frame] = frame + 1
        if frame.high:
            child.board, child.seat, child.high = frame.plays[move].after, frame.seat, 0
        else:
            roll: i32 = self._roll(move)
            rules.turn_round(cython.address(frame.board), cython.address(child.board))
            child.seat = roll // 10 < roll % 10 or 1 - frame.seat
            child.high, child.low = max(roll // 10, roll % 10), min(roll // 10, roll % 10)
        child.count = 0
        self.height += 1
        return 0

    def _roll(self, move: i32) -> i32:
        """In the opening, the rolls that Black wins come last, with the lower die first."""
        if self.is_opening and not self.height and move >= _NON_DOUBLES:
            roll: i32 = _ROLLS[move - _NON_DOUBLES]
            return roll % 10 * 10 + roll // 10
        return _ROLLS[move]

    def evaluate(self) -> cython.double:
        frame: cython.pointer[Frame] = self.frames + self.height
        return self.network.evaluate(cython.address(frame.board)) * (-1 if frame.seat else 1)

    def max_utility(self, seat: i32) -> cython.double:
        frame: cython.pointer[Frame] = self.frames + self.height
        loser: cython.p_uchar = frame.board.own
        if seat == frame.seat:
            loser = frame.board.other
        return rules.stake(loser, rules.in_contact(cython.address(frame.board)))

    def filter_moves(self, gaps: cython.p_double, count: i32, depth: i32) -> i32:
        """The move filter: a play far behind is seldom best, and deeper searches cost more."""
        max_moves: i32 = 2 if self.height else 12 if depth == 2 else 5
        margin: cython.double = 0.02 if self.height else 0.2 if depth == 2 else 0.08
        kept: i32 = 1
        while kept < min(count, max_moves) and gaps[kept] <= margin:
            kept += 1
        return kept

    def move_text(self, move: i32) -> str:
        """The text of one of the root's moves."""
        if not self.frames.high:
            return str(self._roll(move))
        play: cython.pointer[Play] = self.frames.plays + move
        hops = [(play.origins[hop], play.targets[hop]) for hop in range(play.hops)]
        return play_text(
            self.root, Route(tuple(hops), play.after.own[:PLACES], play.after.other[:PLACES])
        )


def _put_best_first(plays: cython.pointer[Play], count: i32) -> cython.void:
    best: i32 = 0
    best_score: i32 = -1000
    index: i32
    for index in range(count):
        score: i32 = _ordering_score(cython.address(plays[index].after))
        if score > best_score:
            best, best_score = index, score
    first: Play = plays[0]
    plays[0] = plays[best]
    plays[best] = first


def _ordering_score(board: cython.pointer[Board]) -> i32:
    """A cheap ordering score: hit, bear off, make points and leave no blots."""
    score: i32 = 4 * board.other[BAR] + 2 * board.own[OFF]
    point: i32
    for point in range(1, BAR):
        score += 2 * (board.own[point] > 1) - (board.own[point] == 1)
    return score
