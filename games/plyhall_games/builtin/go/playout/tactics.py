"""Static tactics: liberties, ataris, capturing races and nakade (shapes that leave one eye)."""

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import Board
from cython.cimports.plyhall_games.core.intrinsics import count_bits

_MAX_NAKADE_STONES = cython.declare(cython.int, 6)
_MAX_CONTACTS_OF_TWO_LIBERTIES = cython.declare(cython.int, 6)  # But for some with two eyes.


def list_liberties(board: pointer[Board], chain: i32, liberties: cython.p_int, most: i32) -> i32:
    """Writes up to `most` of a chain's liberties, and returns their number."""
    return _gather_liberties(board, chain, liberties, 0, most)


def liberties_after(board: pointer[Board], point: i32, colour: i32, most: i32) -> i32:
    """A new stone's chain's liberties, up to `most` (at most 4). A capture counts as `most`."""
    if go.empty_sides(board, point) >= most:
        return most
    liberties = cython.declare(cython.int[8])
    liberties[0] = point  # Listed so as not to be found again, and taken off at the end.
    count: i32 = 1
    side: i32
    direction: i32
    for direction in range(4):
        side = go.neighbour(point, direction)
        if board.colour[side] == go.EMPTY:
            liberties[count] = side
            count += 1
        elif board.colour[side] == go.opponent(colour) and go.is_in_atari(board, board.chain[side]):
            return most
    for direction in range(4):
        side = go.neighbour(point, direction)
        if board.colour[side] == colour and not go.is_in_atari(board, board.chain[side]):
            count = _gather_liberties(board, side, liberties, count, most + 1)
            if count > most:
                break
    return count - 1


def is_bad_self_atari(board: pointer[Board], point: i32) -> cython.bint:
    """Whether a move is a pointless self-atari. Avoiding those keeps a seki."""
    if liberties_after(board, point, board.mover, 2) == 2:
        return False
    stones = cython.declare(cython.int[8])
    stones[0] = point
    count: i32 = 1
    index: i32 = 0
    direction: i32
    joints: i32 = 0
    most_joints: i32 = 0
    while index < count:
        own_joints: i32 = 0
        for direction in range(4):
            side: i32 = go.neighbour(stones[index], direction)
            if board.colour[side] == board.mover or side == point:
                own_joints += 1
                count = _add_once(stones, count, side)
                if count > _MAX_NAKADE_STONES:
                    return True
        joints += own_joints
        most_joints = max(most_joints, own_joints)
        index += 1
    # Capturing a shape this compact leaves only one eye, so it may be worth giving up.
    return joints // 2 + most_joints < 2 * count - 2


def suggest_rescues(board: pointer[Board], chain: i32, moves: pointer[Suggestions]) -> cython.void:
    """Suggests ways to save a chain of the mover's from atari: a capture, or an extension."""
    enemy: i32 = go.opponent(board.mover)
    stone: i32 = chain
    direction: i32
    for _ in range(board.chain_size[chain]):
        for direction in range(4):
            side: i32 = go.neighbour(stone, direction)
            if board.colour[side] == enemy and go.is_in_atari(board, board.chain[side]):
                suggest(moves, go.last_liberty(board, board.chain[side]))
        stone = board.next_stone[stone]
    liberty: i32 = go.last_liberty(board, chain)
    if liberties_after(board, liberty, board.mover, 2) == 2:
        suggest(moves, liberty)


def suggest_ataris(board: pointer[Board], point: i32, moves: pointer[Suggestions]) -> cython.void:
    """Captures or rescues each chain in atari at a point or beside it."""
    direction: i32
    for direction in range(5):
        stone: i32 = point if direction == 4 else go.neighbour(point, direction)
        chain: i32 = board.chain[stone]
        if chain and go.is_in_atari(board, chain):
            if board.colour[stone] == board.mover:
                suggest_rescues(board, chain, moves)
            else:
                suggest(moves, go.last_liberty(board, chain))


def suggest_races(board: pointer[Board], point: i32, moves: pointer[Suggestions]) -> cython.void:
    """Takes the way out of a chain with two liberties, at a point or beside it, whoever owns it."""
    liberties = cython.declare(cython.int[3])
    direction: i32
    index: i32
    for direction in range(5):
        stone: i32 = point if direction == 4 else go.neighbour(point, direction)
        chain: i32 = board.chain[stone]
        if not chain or cython.cast(i32, board.contacts[chain] & 0xFFF) > (
            _MAX_CONTACTS_OF_TWO_LIBERTIES
        ):
            continue
        if _gather_liberties(board, chain, liberties, 0, 3) != 2:
            continue
        for index in range(2):
            liberty: i32 = liberties[index]
            is_way_out: cython.bint = liberties_after(board, liberty, board.colour[stone], 3) == 3
            if is_way_out and liberties_after(board, liberty, board.mover, 2) == 2:
                suggest(moves, liberty)


def suggest_vital_points(
    board: pointer[Board], point: i32, moves: pointer[Suggestions]
) -> cython.void:
    """The middle of an eye space beside a stone, which decides between one eye and two."""
    direction: i32
    onward: i32
    for direction in range(4):
        side: i32 = go.neighbour(point, direction)
        if board.colour[side] != go.EMPTY or _touches_mover(board, side):
            continue
        if go.empty_sides(board, side) == 1:
            for onward in range(4):
                if board.colour[go.neighbour(side, onward)] == go.EMPTY:
                    side = go.neighbour(side, onward)
                    break
        if _is_vital_point(board, side):
            suggest(moves, side)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_vital_point(board: pointer[Board], point: i32) -> cython.bint:
    """Whether two or more dead ends meet here, all walled in by the mover's opponent."""
    if go.empty_sides(board, point) < 2 or _touches_mover(board, point):
        return False
    direction: i32
    for direction in range(4):
        side: i32 = go.neighbour(point, direction)
        if board.colour[side] == go.EMPTY and (
            go.empty_sides(board, side) != 1 or _touches_mover(board, side)
        ):
            return False
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _touches_mover(board: pointer[Board], point: i32) -> cython.bint:
    differences: i32 = board.around[point] ^ 0x55 * board.mover
    return count_bits((differences | differences >> 1) & 0x55) != 4


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather_liberties(
    board: pointer[Board], first_stone: i32, liberties: cython.p_int, count: i32, most: i32
) -> i32:
    stone: i32 = first_stone
    direction: i32
    while True:
        for direction in range(4 if go.empty_sides(board, stone) else 0):
            if board.colour[go.neighbour(stone, direction)] == go.EMPTY:
                count = _add_once(liberties, count, go.neighbour(stone, direction))
                if count >= most:
                    return most
        stone = board.next_stone[stone]
        if stone == first_stone:
            return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_once(points: cython.p_int, count: i32, point: i32) -> i32:
    index: i32
    for index in range(count):
        if points[index] == point:
            return count
    points[count] = point
    return count + 1
