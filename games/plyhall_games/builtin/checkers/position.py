"""A checkers position with its history, and the rules that end a game.

Making a move copies the board, so unmaking one is a step back in the stack.
"""

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.plyhall_games.builtin.checkers import board as checkers
from cython.cimports.plyhall_games.builtin.checkers.board import FORTY_MOVES, Board
from cython.cimports.plyhall_games.builtin.checkers.movegen import generate_moves
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import bit, lowest_bit
from cython.cimports.plyhall_games.core.position import Position

from plyhall_games.builtin.checkers.fen import Setup

_NUMBERS = cython.declare(list, [str(number) for number in range(33)])


class CheckersPosition(Position):
    def __init__(self, source: bytes | Setup) -> None:
        self.board: Any = self.boards
        self.earlier_keys = 0
        if isinstance(source, bytes):
            _restore(self, source)
        else:
            _arrange(self.board, source)
        self.keys[self.earlier_keys] = checkers.key_of(self.board)

    def snapshot(self) -> bytes:
        recent: i32 = min(self.board.quiet_plies, self.earlier_keys, FORTY_MOVES)
        first: i32 = self.earlier_keys - recent
        board: bytes = cython.cast(cython.p_char, self.board)[: cython.sizeof(Board)]
        return board + cython.cast(cython.p_char, self.keys + first)[: 8 * recent]

    def generate(self, moves: cython.p_int) -> i32:
        return generate_moves(self.board, moves)

    def make(self, move: i32) -> i32:
        self.board[1] = self.board[0]
        self.board += 1
        checkers.apply_move(self.board, move)
        self.earlier_keys += 1
        self.keys[self.earlier_keys] = checkers.key_of(self.board)
        return 0

    def unmake(self) -> i32:
        self.earlier_keys -= 1
        self.board -= 1
        return 0

    def plies_made(self) -> int:
        return self.board - self.boards

    def key(self) -> u64:
        return self.keys[self.earlier_keys]

    def side_to_move(self) -> i32:
        return self.board.side

    def outcome(self) -> i32:
        if self.board.quiet_plies >= FORTY_MOVES:
            return DRAWN if self.has_moves() else LOST
        return DRAWN if self.earlier_occurrences(FORTY_MOVES) >= 2 else ONGOING

    def outcome_without_moves(self) -> i32:
        return LOST

    def repeats_within(self, plies: i32) -> cython.bint:
        return self.earlier_occurrences(plies) > 0

    def earlier_occurrences(self, plies: i32) -> i32:
        count: i32 = 0
        ago: i32
        for ago in range(4, min(plies, self.board.quiet_plies, self.earlier_keys) + 1, 2):
            count += self.keys[self.earlier_keys - ago] == self.keys[self.earlier_keys]
        return count

    def has_moves(self) -> cython.bint:
        side: i32 = self.board.side
        return checkers.can_step(self.board, side) or checkers.jumpers(self.board, side) != 0

    def move_text(self, move: i32) -> str:
        square: u64 = bit(checkers.origin_of(move))
        if not checkers.jumps_of(move):
            target: u64 = checkers.shifted(square, checkers.direction_of(move, 0))
            return f"{_name_of(square)}-{_name_of(target)}"
        text = _name_of(square)
        hop: i32
        for hop in range(checkers.jumps_of(move)):
            direction: i32 = checkers.direction_of(move, hop)
            square = checkers.shifted(checkers.shifted(square, direction), direction)
            text += "x" + _name_of(square)
        return text

    def end_reason(self) -> str:
        if not self.has_moves():
            return "no move left" if self.board.of_side[self.board.side] else "no piece left"
        return "forty moves" if self.board.quiet_plies >= FORTY_MOVES else "threefold repetition"

    def has_history(self) -> bool:
        return self.earlier_keys > 0

    def may_be_drawn_within(self, plies: i32) -> bool:
        """Whether a rule could end a line of this length that repeats none of its own positions."""
        keys = [self.keys[index] for index in range(self.earlier_keys + 1)]
        return self.board.quiet_plies + plies >= FORTY_MOVES or len(set(keys)) < len(keys)

    def setup(self) -> Setup:
        board: pointer[Board] = self.board
        black, white = _numbers_in(board.of_side[0]), _numbers_in(board.of_side[1])
        return Setup((black, white), _numbers_in(board.kings), board.side, board.quiet_plies)


@cython.cfunc
def _name_of(square: u64) -> str:
    return _NUMBERS[checkers.number_of(lowest_bit(square))]


@cython.cfunc
def _numbers_in(squares: u64) -> list[int]:
    numbers = []
    while squares:
        numbers.append(checkers.number_of(lowest_bit(squares)))
        squares &= squares - 1
    return numbers


@cython.cfunc
def _restore(position: CheckersPosition, snapshot: bytes) -> None:
    key_bytes: i32 = len(snapshot) - cython.sizeof(Board)
    if not 0 <= key_bytes <= 8 * FORTY_MOVES:
        raise ValueError("not a snapshot of checkers")
    data: cython.p_char = snapshot
    memcpy(position.board, data, cython.sizeof(Board))
    memcpy(position.keys, data + cython.sizeof(Board), key_bytes)
    position.earlier_keys = key_bytes // 8


@cython.cfunc
def _arrange(board: pointer[Board], setup: Setup) -> None:
    for side, numbers in enumerate(setup.pieces):
        for number in numbers:
            board.of_side[side] |= bit(checkers.bit_of(number))
    for number in setup.kings:
        board.kings |= bit(checkers.bit_of(number))
    board.side, board.quiet_plies = setup.side, setup.quiet_plies
