"""Makes moves on a board, and updates its chains, neighbourhoods and key incrementally."""

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import Board


def set_up(board: pointer[Board], size: i32, colours: Any) -> cython.void:
    """Puts stones on a new board, with Black to move. Nothing is captured."""
    memset(board, 0, cython.sizeof(Board))
    board.size, board.mover = size, go.BLACK
    point: i32
    for point in range(go.POINTS):
        board.colour[point], board.around[point] = go.EDGE, 0xFFFF
    index: i32
    for index in range(size * size):
        _vacate(board, go.point_at(index % size, index // size))
    for point in range(go.POINTS):
        if go.is_stone(colours[point]):
            _put_stone(board, point, colours[point])


def copy_board(copy: pointer[Board], board: pointer[Board]) -> cython.void:
    memcpy(copy, board, cython.sizeof(Board))


def apply_move(board: pointer[Board], move: i32) -> i32:
    """Passes, or plays on a point that `is_playable`. Returns how many stones it captured."""
    colour: i32 = board.mover
    enemy: i32 = go.opponent(colour)
    board.mover, board.ko = enemy, go.PASS
    board.move_before, board.last_move = board.last_move, move
    if move == go.PASS:
        return 0
    may_be_ko: cython.bint = go.is_enclosed_by(board, move, enemy)
    _put_stone(board, move, colour)
    captured: i32 = 0
    direction: i32
    for direction in range(4):
        side: i32 = go.neighbour(move, direction)
        if board.colour[side] == enemy and not board.contacts[board.chain[side]]:
            captured += _remove_chain(board, board.chain[side])
            board.ko = side if may_be_ko and captured == 1 else go.PASS
    return captured


def key_after_stone(board: pointer[Board], point: i32) -> u64:
    key: u64 = board.key ^ go.stone_key(point, board.mover)
    enemy: i32 = go.opponent(board.mover)
    direction: i32
    for direction in range(4):
        side: i32 = go.neighbour(point, direction)
        chain: i32 = board.chain[side]
        is_captured: cython.bint = board.colour[side] == enemy and go.is_in_atari(board, chain)
        if is_captured and not _touches_earlier(board, point, direction, chain):
            stone: i32 = side
            for _ in range(board.chain_size[chain]):
                key ^= go.stone_key(stone, enemy)
                stone = board.next_stone[stone]
    return key


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _touches_earlier(board: pointer[Board], point: i32, direction: i32, chain: i32) -> cython.bint:
    earlier: i32
    for earlier in range(direction):  # noqa: SIM110
        if board.chain[go.neighbour(point, earlier)] == chain:
            return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _recolour(board: pointer[Board], point: i32, colour: i32) -> cython.void:
    change: i32 = board.colour[point] ^ colour
    board.colour[point] = colour
    direction: i32
    for direction in range(8):
        board.around[go.neighbour(point, direction)] ^= change << 2 * (direction ^ 3)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _vacate(board: pointer[Board], point: i32) -> cython.void:
    _recolour(board, point, go.EMPTY)
    board.chain[point] = 0
    board.place_in_empties[point] = board.empty_count
    board.empties[board.empty_count] = point
    board.empty_count += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_stone(board: pointer[Board], point: i32, colour: i32) -> cython.void:
    _recolour(board, point, colour)
    board.key ^= go.stone_key(point, colour)
    board.stone_lead += go.sign_of(colour)
    board.empty_count -= 1
    moved: i32 = board.empties[board.empty_count]
    board.empties[board.place_in_empties[point]] = moved
    board.place_in_empties[moved] = board.place_in_empties[point]

    contacts: u64 = 0
    side: i32
    direction: i32
    for direction in range(4):
        side = go.neighbour(point, direction)
        contacts += go.contact(side) if board.colour[side] == go.EMPTY else 0
        board.contacts[board.chain[side]] -= go.contact(point)  # Chain 0 soaks up the rest.
    board.chain[point] = board.next_stone[point] = point
    board.chain_size[point], board.contacts[point] = 1, contacts
    for direction in range(4):
        side = go.neighbour(point, direction)
        if board.colour[side] == colour and board.chain[side] != board.chain[point]:
            _merge(board, board.chain[side], board.chain[point])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _merge(board: pointer[Board], kept: i32, absorbed: i32) -> cython.void:
    if board.chain_size[kept] < board.chain_size[absorbed]:
        kept, absorbed = absorbed, kept
    stone: i32 = absorbed
    for _ in range(board.chain_size[absorbed]):
        board.chain[stone] = kept
        stone = board.next_stone[stone]
    board.chain_size[kept] += board.chain_size[absorbed]
    board.contacts[kept] += board.contacts[absorbed]
    stone = board.next_stone[kept]
    board.next_stone[kept], board.next_stone[absorbed] = board.next_stone[absorbed], stone


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _remove_chain(board: pointer[Board], chain: i32) -> i32:
    colour: i32 = board.colour[chain]
    size: i32 = board.chain_size[chain]
    stone: i32 = chain
    direction: i32
    for _ in range(size):
        _vacate(board, stone)
        board.key ^= go.stone_key(stone, colour)
        for direction in range(4):
            board.contacts[board.chain[go.neighbour(stone, direction)]] += go.contact(stone)
        stone = board.next_stone[stone]
    board.stone_lead -= size * go.sign_of(colour)
    return size
