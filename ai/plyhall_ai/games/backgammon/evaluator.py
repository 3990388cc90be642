"""Cubeless evaluation: the chances of losing 3, 2 and 1 points, and of winning 1, 2 and 3."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.plyhall_ai.games.backgammon.bearoff import BearoffTable, is_bearoff
from cython.cimports.plyhall_ai.games.backgammon.large_network import LargeNetworks
from cython.cimports.plyhall_ai.games.backgammon.network import RESULTS, Network
from cython.cimports.plyhall_games.builtin.backgammon.board import CHECKERS, OFF, Board, stake
from cython.cimports.plyhall_games.builtin.backgammon.movegen import read_board
from cython.cimports.plyhall_games.core.intrinsics import hash64


class Evaluator:
    """Each search needs one of its own."""

    def evaluate(self, board: cython.pointer[Board]) -> cython.p_float:
        """The chances of `own`, which has just moved. They last until the next call."""
        return cython.NULL

    def chances(self, own: bytes, other: bytes) -> list[float]:
        """`evaluate`, for Python callers."""
        board = cython.declare(Board)
        read_board(own, other, cython.address(board))
        found: cython.p_float = self.evaluate(cython.address(board))
        if not found:
            raise NotImplementedError
        return [found[result] for result in range(RESULTS)]


class SmallEvaluator(Evaluator):
    """The small network alone, for the limited levels."""

    def __init__(self, network: Network) -> None:
        self.network = network.shared_copy()

    def evaluate(self, board: cython.pointer[Board]) -> cython.p_float:
        self.network.evaluate(board)
        return self.network.probabilities


class FullEvaluator(Evaluator):
    """The bearoff table or a large network, behind a cache: many orders of rolls transpose."""

    def __init__(self, networks: LargeNetworks, bearoff: BearoffTable) -> None:
        self.networks = networks
        self.bearoff = bearoff

    def evaluate(self, board: cython.pointer[Board]) -> cython.p_float:
        key: u64 = _key(board)
        entry: cython.pointer[Cached] = cython.address(self.cache[key % CACHE_ENTRIES])
        if entry.key == key:
            return entry.chances
        entry.key = key
        memset(entry.chances, 0, RESULTS * cython.sizeof(cython.float))
        if board.own[OFF] == CHECKERS:
            entry.chances[2 + stake(board.other, False)] = 1
        elif is_bearoff(board):
            entry.chances[3] = self.bearoff.winning_chance(board)
            entry.chances[2] = 1 - entry.chances[3]
        else:
            self.networks.evaluate(board, entry.chances)
        return entry.chances


def _key(board: cython.pointer[Board]) -> u64:
    words = cython.declare(cython.ulonglong[7])
    words[6] = 0
    memcpy(words, board, cython.sizeof(Board))
    key: u64 = 0
    index: i32
    for index in range(7):
        key = hash64(key ^ words[index])
    return key
