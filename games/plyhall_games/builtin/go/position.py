"""A game of Go in progress: the board, the keys of all earlier boards, the phase and the marks."""

import functools

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board
from cython.cimports.plyhall_games.builtin.go.make_move import apply_move, key_after_stone, set_up
from cython.cimports.plyhall_games.builtin.go.scoring import (
    OwnershipTally,
    estimate_ownership,
    remove_dead,
)
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, MAX_PLY, ONGOING, WON
from cython.cimports.plyhall_games.core.intrinsics import bit, hash64
from cython.cimports.plyhall_games.core.position import Position

from plyhall_games.builtin.go.notation import (
    RESUMES_TO_PLAY_OUT,
    Phase,
    Setup,
    invalid_position,
    point_name,
)
from plyhall_games.builtin.go.score import score

_PLAY = cython.declare(cython.int, Phase.PLAY)
_PROPOSED = cython.declare(cython.int, Phase.PROPOSED)
_ACCEPTED = cython.declare(cython.int, Phase.ACCEPTED)
_RESUMED = cython.declare(cython.int, Phase.RESUMED)
_REPASSED = cython.declare(cython.int, Phase.REPASSED)
_AGREED = cython.declare(cython.int, Phase.AGREED)
_DISPUTED = cython.declare(cython.int, Phase.DISPUTED)
_LIMIT = cython.declare(cython.int, Phase.LIMIT)
_NO_RESULT = cython.declare(cython.int, Phase.NO_RESULT)
_RESUMES_TO_PLAY_OUT = cython.declare(cython.int, RESUMES_TO_PLAY_OUT)
_MAX_PLIES_PER_POINT = cython.declare(cython.int, 4)

_TEXTS = {go.PASS: "pass", go.ACCEPT: "accept", go.RESUME: "resume"} | {
    offset + go.point_at(column, row): word + point_name(column, row)
    for offset, word in ((0, ""), (MARK_DEAD, "dead "), (MARK_ALIVE, "alive "))
    for row in range(go.MAX_SIZE)
    for column in range(go.MAX_SIZE)
}
MOVE_CODES = {text: move for move, text in _TEXTS.items()}


class GoPosition(Position):
    def __init__(self, start: bytes | Setup, komi: float, is_japanese: bool = False) -> None:
        """`start` is a snapshot, or a setup, which is checked. Raises `InvalidPosition`."""
        self.komi, self.is_japanese = komi, is_japanese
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
        state: pointer[GoState] = cython.address(self.state)
        state.size, state.mover, state.to_place = setup.size, 1 + setup.seat, setup.to_place
        state.prisoners[0], state.prisoners[1] = setup.prisoners
        state.marks_made[0], state.marks_made[1] = setup.marks_made
        state.phase, state.resumes = setup.phase, setup.resumes if self.is_japanese else 0
        for point, letter in zip(_points(setup.size), setup.stones, strict=True):
            state.colours[point] = ".XO".index(letter)
        self.rebuild()
        for point in _points(setup.size):
            if self.board.chain[point] and not self.board.contacts[self.board.chain[point]]:
                raise invalid_position(f"the stone on {_TEXTS[point]} has no liberties")
        if self.is_japanese and len(setup.forbidden) > 1:
            raise invalid_position("Japanese rules forbid one point at most, the ko")
        for name in setup.forbidden:
            if not self.is_legal(MOVE_CODES[name]):
                raise invalid_position(f"{name} cannot be a ko, as no stone could go there anyway")
            self.add_to_history(key_after_stone(cython.address(self.board), MOVE_CODES[name]))
        self.add_to_history(self.board.key)
        state.is_marked = setup.dead is not None
        for name in setup.dead or ():
            _mark_chain(cython.address(self.board), state.dead, MOVE_CODES[name], True)

    def rebuild(self) -> cython.void:
        set_up(cython.address(self.board), self.state.size, self.state.colours)
        self.board.mover, self.board.last_move = self.state.mover, self.state.last_move

    def add_to_history(self, key: u64) -> cython.void:
        self.history[self.state.history_length] = key
        self.state.history_length += 1
        self.history_filter[(key >> 6) % FILTER_WORDS] |= bit(key & 63)

    def violates_superko(self, key: u64) -> cython.bint:
        """Under Japanese rules, only the board before the opponent's stone is forbidden."""
        index: i32 = self.state.history_length - 2
        if self.is_japanese:
            return index >= self.state.last_pass and self.history[index] == key
        if self.history_filter[(key >> 6) % FILTER_WORDS] & bit(key & 63):
            for index in range(self.state.history_length):
                if self.history[index] == key:
                    return True
        return False

    def is_third_repetition(self) -> cython.bint:
        """A cycle with a pass in it does not count: one side loses stones each time round."""
        count: i32 = 0
        index: i32
        for index in range(self.state.history_length - 1, self.state.last_pass - 1, -2):
            count += self.history[index] == self.board.key
        return count >= 3

    def is_legal(self, move: i32) -> cython.bint:
        """A mark that changes nothing is legal, though `generate` leaves it out."""
        if self.state.phase >= _AGREED:
            return False
        is_review: cython.bint = _PROPOSED <= self.state.phase <= _ACCEPTED
        if move >= MARK_DEAD:
            made: i32 = self.state.marks_made[self.side_to_move()]
            may_mark: cython.bint = is_review and made < self.state.size * self.state.size
            return may_mark and self.board.chain[move % MARK_DEAD] != 0
        if is_review:
            return go.ACCEPT <= move <= go.RESUME
        if move == go.PASS:
            return not self.state.to_place
        return (
            self.board.colour[move] == go.EMPTY
            and go.is_playable(cython.address(self.board), move)
            and not self.violates_superko(key_after_stone(cython.address(self.board), move))
        )

    def generate(self, moves: cython.p_int) -> i32:
        dead = cython.declare(cython.ulonglong[POINT_WORDS])
        count: i32 = 0
        point: i32
        if self.is_legal(go.ACCEPT):
            self.find_dead(dead)
            moves[0], count = go.ACCEPT, 1
            for point in range(go.point_at(0, self.state.size)):
                moves[count] = point + (MARK_ALIVE if _contains(dead, point) else MARK_DEAD)
                count += self.is_legal(moves[count])
            moves[count] = go.RESUME
            return count + 1
        for point in range(go.point_at(0, 0), go.point_at(0, self.state.size)):
            moves[count] = point
            count += self.is_legal(point)
        moves[count] = go.PASS
        return count + self.is_legal(go.PASS)

    def make(self, move: i32) -> i32:
        state: pointer[GoState] = cython.address(self.state)
        self.earlier[self.ply] = self.state
        self.ply += 1
        if move >= MARK_DEAD:
            return self.mark(move % MARK_DEAD, move < MARK_ALIVE)
        stone: i32 = move if move > go.RESUME else go.PASS
        seat: i32 = self.side_to_move()
        state.prisoners[seat] += apply_move(cython.address(self.board), stone)
        self.board.ko = go.PASS  # The superko check covers the simple ko too.
        if state.to_place:
            state.to_place -= 1
            self.board.mover = go.BLACK if state.to_place else go.WHITE
        state.mover, state.last_move = self.board.mover, stone
        if move == go.RESUME:
            memset(state.dead, 0, cython.sizeof(state.dead))
            state.is_marked = False
            state.resumes += self.is_japanese and state.resumes < _RESUMES_TO_PLAY_OUT
        if stone:
            state.prisoners[seat] += state.resumes >= _RESUMES_TO_PLAY_OUT
            memcpy(state.colours, self.board.colour, cython.sizeof(state.colours))
            self.add_to_history(self.board.key)
        else:
            state.last_pass = state.history_length - 1
        state.phase = self.phase_after(move)
        # Marks have their own bound, so haggling over them never brings the move limit nearer.
        state.plies += not state.is_marked
        if state.plies >= _MAX_PLIES_PER_POINT * state.size * state.size and state.phase < _AGREED:
            state.phase = _LIMIT
        return 0

    def phase_after(self, move: i32) -> i32:
        phase: i32 = self.state.phase
        if move == go.PASS:
            return _DISPUTED if phase == _REPASSED else phase + 1
        if move == go.ACCEPT:
            return _AGREED if phase == _ACCEPTED else _ACCEPTED
        if move == go.RESUME:
            # While capturing dead stones costs points, nobody may be made to capture them.
            is_costly: cython.bint = self.is_japanese and self.state.resumes < _RESUMES_TO_PLAY_OUT
            return _PLAY if is_costly else _RESUMED
        return _NO_RESULT if self.is_japanese and self.is_third_repetition() else _PLAY

    def mark(self, point: i32, is_dead: cython.bint) -> i32:
        """Marks a chain. The mover keeps the turn, and a change withdraws the acceptance."""
        state: pointer[GoState] = cython.address(self.state)
        self.find_dead(state.dead)
        state.is_marked = True
        state.marks_made[self.side_to_move()] += 1
        if _contains(state.dead, point) != is_dead:
            _mark_chain(cython.address(self.board), state.dead, point, is_dead)
            state.phase = _PROPOSED
        return 0

    def find_dead(self, dead: cython.p_ulonglong) -> i32:
        """Writes the set of the stones that are marked dead."""
        index: i32
        for index in range(POINT_WORDS):
            dead[index] = self.state.dead[index]
        if not self.state.is_marked:
            with cython.gil:
                for name in self.first_marks():
                    _mark_chain(cython.address(self.board), dead, MOVE_CODES[name], True)
        return 0

    def unmake(self) -> i32:
        self.ply -= 1
        self.state = self.earlier[self.ply]
        self.rebuild()
        return 0

    def key(self) -> u64:
        state: pointer[GoState] = cython.address(self.state)
        key: u64 = self.board.key ^ hash64(4 * (POINTS + state.phase) + state.mover)
        index: i32
        if state.is_marked:
            key = hash64(key + state.marks_made[0] + POINTS * state.marks_made[1])
            for index in range(POINT_WORDS):
                key = hash64(key ^ state.dead[index])
        return key

    def side_to_move(self) -> i32:
        return self.state.mover - go.BLACK

    def outcome(self) -> i32:
        if self.state.phase < _AGREED:
            return ONGOING
        lead: cython.double = 0
        if self.state.phase != _NO_RESULT:
            with cython.gil:
                lead = score(
                    self.setup(), self.counted_dead(), self.komi, is_japanese=self.is_japanese
                ).lead
        return DRAWN if lead == 0 else WON if (lead > 0) == (self.side_to_move() == 0) else LOST

    def area_komi(self) -> cython.double:
        """The komi with which counting this board by area gives its true score, sekis aside."""
        if not self.is_japanese:
            return self.komi
        return self.komi + self.board.stone_lead - self.state.prisoners[0] + self.state.prisoners[1]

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

    def setup(self) -> Setup:
        state: pointer[GoState] = cython.address(self.state)
        stones, forbidden, dead = [], [], []
        point: i32
        for point in _points(state.size):
            stones.append(".XO"[self.board.colour[point]])
            is_open = self.board.colour[point] == go.EMPTY and self.is_legal(go.PASS)
            if is_open and go.is_playable(cython.address(self.board), point):
                forbidden += [] if self.is_legal(point) else [_TEXTS[point]]
            elif _contains(state.dead, point):
                dead.append(_TEXTS[point])
        return Setup(
            state.size,
            "".join(stones),
            self.side_to_move(),
            tuple(forbidden),
            self.phase(),
            tuple(dead) if state.is_marked else None,
            (state.prisoners[0], state.prisoners[1]),
            (state.marks_made[0], state.marks_made[1]),
            state.resumes,
            state.to_place,
        )

    def first_marks(self) -> frozenset[str]:
        """The stones that are marked dead when a count of this board begins."""
        return _first_marks(self.state.size, self.setup().stones)

    def counted_dead(self) -> frozenset[str]:
        """The stones that count as dead if both pass and accept from here."""
        setup = self.setup()
        if setup.phase.is_disputed or setup.phase == Phase.LIMIT:
            return frozenset()
        return self.first_marks() if setup.dead is None else frozenset(setup.dead)


# The estimate takes milliseconds, and each turn of a count needs it several times.
@functools.lru_cache(maxsize=256)
def _first_marks(size: int, stones: str) -> frozenset[str]:
    position: GoPosition = GoPosition(Setup(size, stones), 0)
    board: pointer[Board] = cython.address(position.board)
    estimate = cython.declare(OwnershipTally)
    cleared = cython.declare(Board)
    estimate_ownership(board, 0, cython.address(estimate))
    remove_dead(board, cython.address(estimate), cython.address(cleared))
    removed = [point for point in _points(size) if cleared.colour[point] != board.colour[point]]
    return frozenset([_TEXTS[point] for point in removed])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _contains(points: cython.p_ulonglong, point: i32) -> cython.bint:
    return points[point >> 6] >> (point & 63) & 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark_chain(
    board: pointer[Board], dead: cython.p_ulonglong, stone: i32, is_dead: cython.bint
) -> cython.void:
    for _ in range(board.chain_size[board.chain[stone]]):
        if _contains(dead, stone) != is_dead:
            dead[stone >> 6] ^= bit(stone & 63)
        stone = board.next_stone[stone]


def _points(size: i32) -> list[int]:
    return [go.point_at(index % size, index // size) for index in range(size * size)]
