"""The network's inputs: what a player sees at a glance, and a small network is slow to learn."""

import cython
from cython import int as i32
from cython import p_uint, pointer
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.games.go.ladders import is_caught_in_ladder, starts_ladder
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board
from cython.cimports.plyhall_games.builtin.go.make_move import copy_board
from cython.cimports.plyhall_games.builtin.go.playout.tactics import liberties_after, list_liberties
from cython.cimports.plyhall_games.builtin.go.position import GoPosition

from plyhall_games.builtin.go.position import MOVE_CODES

_LARGE_CHAIN_STONES = cython.declare(cython.int, 4)
_ROOM_FOR_TWO_EYES = cython.declare(cython.int, 7)


def features_of(position: GoPosition, move_before: str, scores_territory: bool) -> bytes:
    """A 32-bit word of planes for each point, row by row from A1."""
    board = cython.declare(Board)
    features = cython.declare(cython.uint[POINTS])
    board_of(position, MOVE_CODES[move_before], cython.address(board))
    write_features(cython.address(board), scores_territory, features)
    words: bytes = cython.cast(cython.p_char, features)[: 4 * POINTS]
    starts = [4 * go.point_at(0, row) for row in range(board.size)]
    return b"".join([words[start : start + 4 * board.size] for start in starts])


def board_of(position: GoPosition, move_before: i32, board: pointer[Board]) -> cython.void:
    """Copies a position's board, with the ko point that the position knows only by its history."""
    copy_board(board, cython.address(position.board))
    board.move_before = move_before
    index: i32
    for index in range(board.empty_count):
        point: i32 = board.empties[index]
        may_be_ko: cython.bint = go.is_enclosed_by(board, point, go.opponent(board.mover))
        if may_be_ko and go.is_playable(board, point) and not position.is_legal(point):
            board.ko = point


def write_features(
    board: pointer[Board], scores_territory: cython.bint, features: p_uint
) -> cython.void:
    """Fills `features`, which is indexed by point. Those off the board get 0."""
    of_chain = cython.declare(cython.uint[POINTS])
    memset(of_chain, 0, cython.sizeof(of_chain))
    memset(features, 0, cython.sizeof(of_chain))
    turned = cython.declare(Board)
    copy_board(cython.address(turned), board)
    turned.mover, turned.ko = go.opponent(board.mover), go.PASS
    _mark_territories(board, features, of_chain)
    point: i32
    for point in range(POINTS):
        if board.colour[point] == go.EMPTY:
            features[point] |= _empty_point_features(board, point)
        elif point and board.chain[point] == point:
            of_chain[point] |= _chain_features(board, cython.address(turned), point, features)
    features[board.ko] |= _bit(KO)
    features[board.last_move] |= _bit(LAST_MOVE)
    features[board.move_before] |= _bit(MOVE_BEFORE) if board.last_move != go.PASS else 0
    everywhere: cython.uint = _bit(ON_BOARD) | (_bit(TERRITORY_SCORING) if scores_territory else 0)
    for point in range(POINTS):
        features[point] |= everywhere | of_chain[board.chain[point]]
        if board.colour[point] == go.EDGE:
            features[point] = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bit(plane: i32) -> cython.uint:
    return cython.cast(cython.uint, 1) << plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _empty_point_features(board: pointer[Board], point: i32) -> cython.uint:
    if go.empty_sides(board, point) == 4:
        return 0
    features: cython.uint = 0
    own: i32 = liberties_after(board, point, board.mover, 4)
    enemy: i32 = liberties_after(board, point, go.opponent(board.mover), 4)
    if own < 4:
        features |= _bit(OWN_LIBERTIES_AFTER + own - 1 if own else SUICIDE)
    if enemy < 4:
        features |= _bit(ENEMY_LIBERTIES_AFTER + max(enemy, 1) - 1)
    if go.is_eye(board, point, go.BLACK) or go.is_eye(board, point, go.WHITE):
        features |= _bit(EYE)
    return features


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _chain_features(
    board: pointer[Board], turned: pointer[Board], chain: i32, features: p_uint
) -> cython.uint:
    """Returns the planes of a chain's stones, and marks the liberties that would capture it.

    `turned` is the same board with the other side to move.
    """
    is_own: cython.bint = board.colour[chain] == board.mover
    planes: cython.uint = _bit(OWN_STONE if is_own else ENEMY_STONE)
    if board.chain_size[chain] >= _LARGE_CHAIN_STONES:
        planes |= _bit(LARGE_CHAIN)
    liberties = cython.declare(cython.int[7])
    count: i32 = list_liberties(board, chain, liberties, 7)
    if count <= 3:
        planes |= _bit((OWN_LIBERTIES if is_own else ENEMY_LIBERTIES) + count - 1)
    elif count <= 6:
        planes |= _bit(FOUR_LIBERTIES if count == 4 else FIVE_OR_SIX_LIBERTIES)
    index: i32
    if count == 1:
        features[liberties[0]] |= _bit(ENEMY_CAPTURE if is_own else OWN_CAPTURE)
        if is_caught_in_ladder(board if is_own else turned, chain):
            planes |= _bit(IN_LADDER)
    elif count == 2:
        for index in range(2):
            if starts_ladder(turned if is_own else board, chain, liberties[index]):
                planes |= _bit(IN_LADDER)
                features[liberties[index]] |= 0 if is_own else _bit(STARTS_LADDER)
    return planes


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark_territories(board: pointer[Board], features: p_uint, of_chain: p_uint) -> cython.void:
    """Marks the empty regions that one colour encloses, and counts them for each chain."""
    region = cython.declare(cython.int[POINTS])
    # The first point of the last region that reached an empty point, or a chain.
    reached_from = cython.declare(cython.int[POINTS])
    memset(reached_from, 0, cython.sizeof(reached_from))
    chains = cython.declare(cython.int[POINTS])
    start: i32
    index: i32
    direction: i32
    for start in range(POINTS):
        if board.colour[start] != go.EMPTY or reached_from[start]:
            continue
        region[0] = reached_from[start] = start
        size: i32 = 1
        chain_count: i32 = 0
        colours: i32 = 0
        index = 0
        while index < size:
            for direction in range(4):
                side: i32 = go.neighbour(region[index], direction)
                chain: i32 = board.chain[side]
                if board.colour[side] == go.EMPTY and not reached_from[side]:
                    reached_from[side], region[size] = start, side
                    size += 1
                elif chain and reached_from[chain] != start:
                    reached_from[chain], chains[chain_count] = start, chain
                    chain_count += 1
                    colours |= board.colour[side]
            index += 1
        if not go.is_stone(colours):
            continue
        territory: i32 = OWN_TERRITORY if colours == board.mover else ENEMY_TERRITORY
        for index in range(size):
            features[region[index]] |= _bit(territory)
        for index in range(chain_count):
            if size >= _ROOM_FOR_TWO_EYES or of_chain[chains[index]]:
                of_chain[chains[index]] |= _bit(TWO_EYE_SPACES)
            of_chain[chains[index]] |= _bit(ONE_EYE_SPACE)
