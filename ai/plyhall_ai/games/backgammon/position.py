# mypy: disable-error-code="misc, no-any-return, valid-type, name-defined, index"
# ruff: noqa: F821
"""Backgammon as a tree: rolls and plays by turns, judged by the network before each roll."""

from __future__ import annotations

from functools import cache

import cython
from cython import int as i32
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.plyhall_ai.search.expectimax.bounds import DICE, MAX_HEIGHT, NOBODY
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

_shipped_network = cache(load)
# The likelier come first, since they move Star1's bounds the most.
_ROLLS = cython.declare(cython.int[21])
_ROLLS[:] = [21, 31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66]
_UNLIKE_ROLLS = cython.declare(i32, 15)


class BackgammonTree(StochasticPosition):
    def __init__(self, state: State) -> None:
        super().__init__(scale=3, moves_between_polls=256)
        self.network = _shipped_network().twin()
        self.root, self.is_opening = state, state.is_opening
        # Megabytes in name only: a page that is never touched takes no memory.
        self.nodes = cython.cast(cython.pointer[Node], malloc(MAX_HEIGHT * cython.sizeof(Node)))
        if not self.nodes:
            raise MemoryError
        node: cython.pointer[Node] = self.nodes
        node.count = 0
        node.high, node.low = state.dice or (0, 0)
        node.seat = state.seat if state.dice else 1 - state.seat
        read_board(state.side(node.seat), state.side(1 - node.seat), cython.address(node.board))

    def __dealloc__(self) -> None:
        free(self.nodes)

    def side_to_move(self) -> i32:
        node: cython.pointer[Node] = self.nodes + self.height
        if node.high:
            return node.seat
        return NOBODY if node.board.own[OFF] == CHECKERS else DICE

    def expand(self) -> i32:
        node: cython.pointer[Node] = self.nodes + self.height
        if not node.high:
            return 2 * _UNLIKE_ROLLS if self.is_opening and not self.height else 21
        if not node.count:
            node.count = generate(
                cython.address(node.board), node.high, node.low, node.plays, False
            )
            _put_likeliest_first(node.plays, node.count)
        return node.count

    def probability(self, move: i32) -> cython.double:
        if self.is_opening and not self.height:
            return 0.5 / _UNLIKE_ROLLS
        return (2 if move < _UNLIKE_ROLLS else 1) / 36.0

    def make(self, move: i32) -> i32:
        node: cython.pointer[Node] = self.nodes + self.height
        child: cython.pointer[Node] = node + 1
        if node.high:
            child.board, child.seat, child.high = node.plays[move].after, node.seat, 0
        else:
            roll: i32 = self._roll(move)
            rules.turn_round(cython.address(node.board), cython.address(child.board))
            child.seat = roll // 10 < roll % 10 or 1 - node.seat
            child.high, child.low = max(roll // 10, roll % 10), min(roll // 10, roll % 10)
        child.count = 0
        self.height += 1
        return 0

    def _roll(self, move: i32) -> i32:
        """In the opening, the rolls that Black wins come last, with the lower die first."""
        if self.is_opening and not self.height and move >= _UNLIKE_ROLLS:
            roll: i32 = _ROLLS[move - _UNLIKE_ROLLS]
            return roll % 10 * 10 + roll // 10
        return _ROLLS[move]

    def estimate(self) -> cython.double:
        node: cython.pointer[Node] = self.nodes + self.height
        return self.network.judge(cython.address(node.board)) * (-1 if node.seat else 1)

    def most_for(self, seat: i32) -> cython.double:
        node: cython.pointer[Node] = self.nodes + self.height
        loser: cython.p_uchar = node.board.own
        if seat == node.seat:
            loser = node.board.other
        return rules.stake(loser, rules.in_contact(cython.address(node.board)))

    def shortlist(self, gaps: cython.p_double, count: i32, depth: i32) -> i32:
        """A play that seems far behind is seldom best, and the deeper the dearer it is."""
        most: i32 = 2 if self.height else 12 if depth == 2 else 5
        margin: cython.double = 0.02 if self.height else 0.2 if depth == 2 else 0.08
        kept: i32 = 1
        while kept < min(count, most) and gaps[kept] <= margin:
            kept += 1
        return kept

    def move_text(self, move: i32) -> str:
        """Only the root's moves are ever written."""
        if not self.nodes.high:
            return str(self._roll(move))
        play: cython.pointer[Play] = self.nodes.plays + move
        hops = [(play.origins[hop], play.targets[hop]) for hop in range(play.hops)]
        return play_text(
            self.root, Route(tuple(hops), play.after.own[:PLACES], play.after.other[:PLACES])
        )


def _put_likeliest_first(plays: cython.pointer[Play], count: i32) -> cython.void:
    best: i32 = 0
    most_promise: i32 = -1000
    index: i32
    for index in range(count):
        promise: i32 = _promise(cython.address(plays[index].after))
        if promise > most_promise:
            best, most_promise = index, promise
    first: Play = plays[0]
    plays[0] = plays[best]
    plays[best] = first


def _promise(board: cython.pointer[Board]) -> i32:
    """A guess at a fraction of the network's cost: hit, bear off, make points, leave no blots."""
    promise: i32 = 4 * board.other[BAR] + 2 * board.own[OFF]
    point: i32
    for point in range(1, BAR):
        promise += 2 * (board.own[point] > 1) - (board.own[point] == 1)
    return promise
