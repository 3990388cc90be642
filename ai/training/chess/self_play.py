"""Quiet positions from quick games of our own search, and from short strolls away from them."""

import random
from collections.abc import Iterator

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.ai.training.chess.sample import Sample
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.games.chess.see import loses_exchange, material_won
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import bit, hash64

from plyhall_ai.core.control import SearchControl
from plyhall_ai.games.chess.evaluator import ChessEvaluator
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from plyhall_games.builtin.chess.fen import START, parse_fen

_DEPTHS = (1, 1, 1, 2, 2, 2, 2, 3)
_PLIES_A_SEARCH = 40  # A position holds only so many moves, so it is renewed from a snapshot.
_STROLLS = cython.declare(i32, 12)
_DECIDED = 600


@cython.cclass
class SelfPlay:
    position: ChessPosition
    dice: u64
    chooser: object
    table: object

    def __init__(self, seed: int) -> None:
        self.dice = hash64(seed)
        self.chooser = random.Random(seed)
        self.table = TranspositionTable(2**18)

    def fill(self, memory: cython.uchar[::1]) -> None:
        """Overwrites `memory` with samples that have no label yet."""
        samples: pointer[Sample] = cython.cast(pointer[Sample], cython.address(memory[0]))
        wanted: i32 = len(memory) // cython.sizeof(Sample)
        found: i32 = 0
        while found < wanted:
            for _ in self._game():
                stroll: i32
                for stroll in range(_STROLLS):
                    if found < wanted:
                        found += self._stroll((stroll + 2) // 3, samples + found)

    def _game(self) -> Iterator[None]:
        """Stops at each position. A decided game is soon dropped: close ones teach more."""
        depth, random_plies = self.chooser.choice(_DEPTHS), self.chooser.randint(2, 9)
        self.position = ChessPosition(parse_fen(START))
        for ply in range(300):
            if ply % _PLIES_A_SEARCH == 0:
                self.position = ChessPosition(self.position.snapshot())
                guide, seed = ChessEvaluator(self.position), self.chooser.getrandbits(31)
                search = Search(guide, self.table, SearchControl(), noise=25, seed=seed)
            if ply < random_plies:
                self.position.play(self.chooser.choice(self.position.legal_moves()))
            else:
                yield
                score, line, _ = search.search_to_depth(depth)
                self.position.play(line[0])
                if abs(score) > _DECIDED and self.chooser.random() < 0.12:
                    return
            if self.position.result() is not None or self.position.board.halfmoves > 20:
                return

    @cython.cfunc
    def _stroll(self, plies: i32, sample: pointer[Sample]) -> cython.bint:
        """Random moves reach the ugly positions that a search spends most of its time in."""
        moves = cython.declare(cython.int[MAX_MOVES])
        made: i32 = 0
        count: i32 = self.position.generate(moves)
        while count and made < plies:
            self.dice = hash64(self.dice)
            self.position.make(moves[self.dice % count])
            count = self.position.generate(moves)
            made += 1
        usable: cython.bint = (
            count and self._is_quiet(moves, count) and self.position.outcome() == ONGOING
        )
        if usable:
            _pack(self.position.board, sample)
        for _ in range(made):
            self.position.unmake()
        return usable

    @cython.cfunc
    def _is_quiet(self, moves: cython.p_int, count: i32) -> cython.bint:
        """A capture that gains is for the search to see, not the network."""
        board: pointer[Board] = self.position.board
        index: i32
        for index in range(count):
            if material_won(board, moves[index]) and not loses_exchange(board, moves[index], -1):
                return False
        return not board.checkers


@cython.cfunc
def _pack(board: pointer[Board], sample: pointer[Sample]) -> cython.void:
    memset(sample, 0, cython.sizeof(Sample))
    count: i32 = 0
    seen: i32
    for seen in range(64):
        square: i32 = seen ^ 56 * board.side
        if board.kind_at[square]:
            theirs: i32 = not board.of_side[board.side] & bit(square)
            piece: i32 = 2 * (board.kind_at[square] - 1) + theirs
            sample.occupied |= bit(seen)
            sample.pieces[count >> 1] |= piece << 4 * (count & 1)
            count += 1
