"""A position of Chinese checkers, and the rules that give each seat its place.

Making a move copies the board, so unmaking one is a step back in the stack.
"""

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.plyhall_games.builtin.chinese_checkers import board as holes
from cython.cimports.plyhall_games.builtin.chinese_checkers.board import (
    HOLES,
    MARBLES,
    UNPLACED,
    Board,
    Holes,
)
from cython.cimports.plyhall_games.builtin.chinese_checkers.movegen import generate_moves
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, ONGOING, WON
from cython.cimports.plyhall_games.core.intrinsics import hash64
from cython.cimports.plyhall_games.core.position import Position

from plyhall_games.builtin.chinese_checkers import star
from plyhall_games.builtin.chinese_checkers.notation import PASS_TEXT, Setup

_LAST_ROUND = cython.declare(i32, star.LAST_ROUND)
_CORNER_HOLES = cython.declare(cython.int[60], [hole for each in star.CORNERS for hole in each])
_STEPS_TO_TIP = cython.declare(
    cython.int[726], [place.steps_to(tip) for tip in star.TIPS for place in star.PLACES]
)
_NAMES = cython.declare(tuple, star.NAMES)
# Each text is built once: the server lists the legal moves of every turn.
_move_texts = cython.declare(list, [PASS_TEXT] + [None] * (1 << 14))


class ChineseCheckersPosition(Position):
    def __init__(self, source: bytes | Setup) -> None:
        self.board: Any = self.boards
        if isinstance(source, bytes):
            _restore(self.board, source)
        else:
            _arrange(self, source)
        for seat, corner in enumerate(star.CORNERS_IN_PLAY[self.board.seats]):
            self.goals[seat] = star.goal_of(corner)

    def snapshot(self) -> bytes:
        return cython.cast(cython.p_char, self.board)[: cython.sizeof(Board)]

    def generate(self, moves: cython.p_int) -> i32:
        return generate_moves(self.board, moves) if self.board.racing > 1 else 0

    def make(self, move: i32) -> i32:
        self.board[1] = self.board[0]
        self.board += 1
        target: i32 = holes.target_of(move)
        seat: i32
        if move != holes.PASS:
            self._toggle_marble(self.board.mover, holes.origin_of(move))
            self._toggle_marble(self.board.mover, target)
            # Anyone's marble may be the one that fills a goal.
            for seat in range(self.board.seats):
                is_in_goal: cython.bint = _STEPS_TO_TIP[HOLES * self.goals[seat] + target] < 4
                if is_in_goal and self.board.places[seat] == UNPLACED:
                    if self.has_filled_goal(seat):
                        self._give_place(seat, 0, 1)
                    break
        self._pass_the_turn()
        return 0

    def unmake(self) -> i32:
        self.board -= 1
        return 0

    def withdraw(self, seat: i32) -> None:
        """Gives a seat the last free place, and takes its marbles out of the others' way."""
        if not self.is_racing(seat):
            raise ValueError("only a seat that is still racing can withdraw")
        marbles: Holes = self.board.marbles[seat]
        while not holes.is_empty(cython.address(marbles)):
            self._toggle_marble(seat, holes.take_first(cython.address(marbles)))
        self._give_place(seat, self.board.seats - 1, -1)
        if seat == self.board.mover:
            self._pass_the_turn()

    def _toggle_marble(self, seat: i32, hole: i32) -> cython.void:
        holes.toggle(cython.address(self.board.marbles[seat]), hole)
        self.board.is_full[hole] ^= 1
        self.board.key ^= hash64(128 * seat + hole)

    def _give_place(self, seat: i32, place: i32, step: i32) -> cython.void:
        """Gives a seat the first free place, going by `step` from `place`."""
        other: i32 = 0
        while other < self.board.seats:
            if self.board.places[other] == place:
                place, other = place + step, 0
            else:
                other += 1
        self.board.places[seat] = place
        self.board.racing -= 1

    def _pass_the_turn(self) -> cython.void:
        board: pointer[Board] = self.board
        while True:
            board.mover += 1
            if board.mover == board.seats:
                board.mover, board.round = 0, min(board.round, _LAST_ROUND) + 1
            if board.places[board.mover] == UNPLACED or board.racing < 2:
                return

    def has_filled_goal(self, seat: i32) -> cython.bint:
        """Whether a seat has finished. Others' marbles count, so that nobody can block a goal."""
        has_arrived: cython.bint = False
        index: i32
        for index in range(MARBLES):
            hole: i32 = _CORNER_HOLES[MARBLES * self.goals[seat] + index]
            if not self.board.is_full[hole]:
                return False
            has_arrived |= holes.holds(cython.address(self.board.marbles[seat]), hole)
        return has_arrived

    def is_over(self) -> cython.bint:
        return self.board.racing < 2 or self.board.round > _LAST_ROUND

    def standing(self, seat: i32) -> i32:
        """A sort key, lowest first: finishers, then racers by distance left, then leavers."""
        marbles: Holes = self.board.marbles[seat]
        place: i32 = self.board.places[seat]
        if place != UNPLACED:
            return place + (1000 if holes.is_empty(cython.address(marbles)) else -1000)
        steps: i32 = 0
        while not holes.is_empty(cython.address(marbles)):
            hole: i32 = holes.take_first(cython.address(marbles))
            steps += _STEPS_TO_TIP[HOLES * self.goals[seat] + hole]
        return steps

    def net_wins(self, seat: i32) -> i32:
        """How many seats stand behind this one, less how many stand ahead."""
        own: i32 = self.standing(seat)
        net: i32 = 0
        other: i32
        for other in range(self.board.seats):
            theirs: i32 = self.standing(other)
            net += (theirs > own) - (theirs < own)
        return net

    def outcome(self) -> i32:
        if not self.is_over():
            return ONGOING
        net: i32 = self.net_wins(self.board.mover)
        return DRAWN if abs(net) < self.board.seats - 1 else WON if net > 0 else LOST

    def plies_made(self) -> int:
        return self.board - self.boards

    def key(self) -> u64:
        places: u64 = cython.cast(pointer[u64], self.board.places)[0]
        return self.board.key ^ hash64(places << 8 | self.board.mover)

    def side_to_move(self) -> i32:
        return self.board.mover

    def move_text(self, move: i32) -> str:
        if _move_texts[move] is None:
            _move_texts[move] = f"{_NAMES[holes.origin_of(move)]}-{_NAMES[holes.target_of(move)]}"
        return _move_texts[move]

    def is_racing(self, seat: i32) -> bool:
        return 0 <= seat < self.board.seats and self.board.places[seat] == UNPLACED

    def utilities(self) -> list[float]:
        """From 1 for first place to -1 for last, in equal steps; a tie shares its places."""
        others: cython.double = self.board.seats - 1
        return [self.net_wins(seat) / others for seat in range(self.board.seats)]

    def seats_with_full_goals(self) -> list[int]:
        return [seat for seat in range(self.board.seats) if self.has_filled_goal(seat)]

    def setup(self) -> Setup:
        board: pointer[Board] = self.board
        owners: list[int | None] = [None] * HOLES
        order: list[int | None] = [None] * board.seats
        seat: i32
        for seat in range(board.seats):
            marbles: Holes = board.marbles[seat]
            while not holes.is_empty(cython.address(marbles)):
                owners[holes.take_first(cython.address(marbles))] = seat
            if board.places[seat] != UNPLACED:
                order[board.places[seat]] = seat
        return Setup(owners, board.mover, board.round, order)


@cython.cfunc
def _restore(board: pointer[Board], snapshot: bytes) -> None:
    if len(snapshot) != cython.sizeof(Board):
        raise ValueError("not a snapshot of Chinese checkers")
    memcpy(board, cython.cast(cython.p_char, snapshot), cython.sizeof(Board))


@cython.cfunc
def _arrange(position: ChineseCheckersPosition, setup: Setup) -> None:
    board: pointer[Board] = position.board
    board.seats, board.racing = len(setup.order), setup.order.count(None)
    board.mover, board.round = setup.mover, setup.round
    board.is_full[holes.OFF_BOARD] = 1
    for hole, owner in enumerate(setup.owners):
        if owner is not None:
            position._toggle_marble(owner, hole)
    for seat in range(board.seats):
        board.places[seat] = setup.order.index(seat) if seat in setup.order else UNPLACED
