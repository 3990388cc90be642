"""A game of Go in progress: the board, the keys of all earlier boards, and the phase."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board
from cython.cimports.plyhall_games.builtin.go.make_move import apply_move, key_after_stone, set_up
from cython.cimports.plyhall_games.builtin.go.scoring import (
    OwnershipTally,
    count_areas,
    estimate_ownership,
    remove_dead,
)
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, MAX_PLY, ONGOING, WON
from cython.cimports.plyhall_games.core.intrinsics import bit, hash64
from cython.cimports.plyhall_games.core.position import Position

from plyhall_games.builtin.go.notation import Phase, Setup, invalid_position, point_name

_PLAY = cython.declare(cython.int, Phase.PLAY)
_PROPOSED = cython.declare(cython.int, Phase.PROPOSED)
_ACCEPTED = cython.declare(cython.int, Phase.ACCEPTED)
_RESUMED = cython.declare(cython.int, Phase.RESUMED)
_REPASSED = cython.declare(cython.int, Phase.REPASSED)
_AGREED = cython.declare(cython.int, Phase.AGREED)
_DISPUTED = cython.declare(cython.int, Phase.DISPUTED)
_LIMIT = cython.declare(cython.int, Phase.LIMIT)
_MAX_PLIES_PER_POINT = cython.declare(cython.int, 4)

_TEXTS = {go.PASS: "pass", go.ACCEPT: "accept", go.RESUME: "resume"} | {
    go.point_at(column, row): point_name(column, row)
    for row in range(go.MAX_SIZE)
    for column in range(go.MAX_SIZE)
}
MOVE_CODES = {text: move for move, text in _TEXTS.items()}


class GoPosition(Position):
    def __init__(self, start: bytes | Setup, komi: float) -> None:
        """`start` is a snapshot, or a setup, which is checked. Raises `InvalidPosition`."""
        self.komi = komi
        if isinstance(start, Setup):
            self._set_up(start)
            return
        data: cython.p_char = start
        memcpy(cython.address(self.state), data, cython.sizeof(GoState))
        length: i32 = self.state.history_length
        memcpy(self.history, data + cython.sizeof(GoState), 8 * length)
        self.state.history_length = 0
        index: i32
        for index in range(length):
            self.add_to_history(self.history[index])
        self.rebuild()

    def _set_up(self, setup: Setup) -> None:
        self.state.size, self.state.mover, self.state.phase = (
            setup.size,
            1 + setup.seat,
            setup.phase,
        )
        for point, letter in zip(_points(setup.size), setup.stones, strict=True):
            self.state.colours[point] = ".XO".index(letter)
        self.rebuild()
        self.add_to_history(self.board.key)
        for point in _points(setup.size):
            if self.board.chain[point] and not self.board.contacts[self.board.chain[point]]:
                raise invalid_position(f"the stone on {_TEXTS[point]} has no liberties")
        for name in setup.forbidden:
            if not self.is_legal(MOVE_CODES[name]):
                raise invalid_position(f"{name} cannot be a ko, as no stone could go there anyway")
            self.add_to_history(key_after_stone(cython.address(self.board), MOVE_CODES[name]))

    def rebuild(self) -> cython.void:
        set_up(cython.address(self.board), self.state.size, self.state.colours)
        self.board.mover, self.board.last_move = self.state.mover, self.state.last_move

    def add_to_history(self, key: u64) -> cython.void:
        self.history[self.state.history_length] = key
        self.state.history_length += 1
        self.history_filter[(key >> 6) % FILTER_WORDS] |= bit(key & 63)

    def violates_superko(self, key: u64) -> cython.bint:
        index: i32
        if self.history_filter[(key >> 6) % FILTER_WORDS] & bit(key & 63):
            for index in range(self.state.history_length):
                if self.history[index] == key:
                    return True
        return False

    def is_legal(self, move: i32) -> cython.bint:
        if self.state.phase >= _AGREED:
            return False
        if _PROPOSED <= self.state.phase <= _ACCEPTED:
            return go.ACCEPT <= move <= go.RESUME
        return move == go.PASS or (
            self.board.colour[move] == go.EMPTY
            and go.is_playable(cython.address(self.board), move)
            and not self.violates_superko(key_after_stone(cython.address(self.board), move))
        )

    def generate(self, moves: cython.p_int) -> i32:
        count: i32 = 0
        move: i32
        for move in range(go.ACCEPT, go.point_at(0, self.state.size)):
            moves[count] = move
            count += self.is_legal(move)
        moves[count] = go.PASS
        return count + self.is_legal(go.PASS)

    def make(self, move: i32) -> i32:
        self.earlier[self.ply] = self.state
        self.ply += 1
        stone: i32 = move if move > go.RESUME else go.PASS
        seat: i32 = self.side_to_move()
        self.state.prisoners[seat] += apply_move(cython.address(self.board), stone)
        self.board.ko = go.PASS  # The superko check covers the simple ko too.
        self.state.mover, self.state.last_move = self.board.mover, stone
        self.state.phase = _phase_after(self.state.phase, move)
        self.state.plies += 1
        if stone:
            memcpy(self.state.colours, self.board.colour, cython.sizeof(self.state.colours))
            self.add_to_history(self.board.key)
        is_too_long: cython.bint = (
            self.state.plies >= _MAX_PLIES_PER_POINT * self.state.size * self.state.size
        )
        if is_too_long and self.state.phase < _AGREED:
            self.state.phase = _LIMIT
        return 0

    def unmake(self) -> i32:
        self.ply -= 1
        self.state = self.earlier[self.ply]
        self.rebuild()
        return 0

    def key(self) -> u64:
        return self.board.key ^ hash64(4 * (POINTS + self.state.phase) + self.state.mover)

    def side_to_move(self) -> i32:
        return self.state.mover - go.BLACK

    def outcome(self) -> i32:
        if self.state.phase < _AGREED:
            return ONGOING
        owners = cython.declare(cython.int[POINTS])
        lead: cython.double = self.count(self.state.phase == _AGREED, owners) - self.komi
        return DRAWN if lead == 0 else WON if (lead > 0) == (self.side_to_move() == 0) else LOST

    def count(self, removes_dead: cython.bint, owners: cython.p_int) -> i32:
        if not removes_dead:
            return count_areas(cython.address(self.board), owners)
        estimate = cython.declare(OwnershipTally)
        cleared = cython.declare(Board)
        estimate_ownership(cython.address(self.board), self.komi, cython.address(estimate))
        remove_dead(cython.address(self.board), cython.address(estimate), cython.address(cleared))
        return count_areas(cython.address(cleared), owners)

    def move_text(self, move: i32) -> str:
        return _TEXTS[move]

    def allows(self, text: str) -> bool:
        return text in MOVE_CODES and bool(self.is_legal(MOVE_CODES[text]))

    def play(self, text: str) -> bool:
        """Makes a legal move. Unlike the base class, it does not write out every move first."""
        if self.ply >= MAX_PLY:
            raise OverflowError("too many moves on one position: go on from its snapshot")
        if not self.allows(text):
            return False
        self.make(MOVE_CODES[text])
        return True

    def plies_made(self) -> int:
        return self.ply

    def snapshot(self) -> bytes:
        state = cython.cast(cython.p_char, cython.address(self.state))[: cython.sizeof(GoState)]
        return state + cython.cast(cython.p_char, self.history)[: 8 * self.state.history_length]

    def phase(self) -> Phase:
        return Phase(self.state.phase)

    def prisoners(self) -> tuple[int, int]:
        """How many stones each seat has captured."""
        return self.state.prisoners[0], self.state.prisoners[1]

    def setup(self) -> Setup:
        stones, forbidden = [], []
        point: i32
        for point in _points(self.state.size):
            stones.append(".XO"[self.board.colour[point]])
            is_open = self.board.colour[point] == go.EMPTY and self.is_legal(go.PASS)
            if is_open and go.is_playable(cython.address(self.board), point):
                forbidden += [] if self.is_legal(point) else [_TEXTS[point]]
        return Setup(
            self.state.size, "".join(stones), self.side_to_move(), tuple(forbidden), self.phase()
        )

    def areas(self, removes_dead: bool) -> str:
        """`X`, `O` or `.` for whose each point is, in the order of `Setup.stones`."""
        owners = cython.declare(cython.int[POINTS])
        self.count(removes_dead, owners)
        return "".join([".XO"[owners[point]] for point in _points(self.state.size)])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _phase_after(phase: i32, move: i32) -> i32:
    if move == go.PASS:
        return _DISPUTED if phase == _REPASSED else phase + 1
    if move == go.ACCEPT:
        return _AGREED if phase == _ACCEPTED else _ACCEPTED
    return _RESUMED if move == go.RESUME else _PLAY


def _points(size: i32) -> list[int]:
    return [go.point_at(index % size, index // size) for index in range(size * size)]
