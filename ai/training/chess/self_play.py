"""Training positions: a sample of those that our search evaluates while it plays itself.

They are taken from inside the search, because that is where the network is used, and most
positions there are ones that no game would reach. The searches are shallow, because the positions
of one game are so alike that a network learns a small number of long-searched games by heart.
"""

import random

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.ai.training.chess.sample import Sample
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.games.chess.evaluator import ChessEvaluator
from cython.cimports.plyhall_ai.games.chess.see import loses_exchange, material_won
from cython.cimports.plyhall_games.builtin.chess.board import Board, occupancy
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES
from cython.cimports.plyhall_games.core.intrinsics import bit, count_bits

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.alphabeta.history import Histories
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from plyhall_games.builtin.chess.fen import START, parse_fen

_DEPTHS = (1, 1, 1, 1, 1, 1, 1, 2)
_PLIES_PER_SEARCH = 16  # The noise of the first search varies the opening.
_MAX_PLIES = 300
_MAX_PLIES_WITHOUT_PROGRESS = 30
_DECIDED_SCORE = 500
_SHARE_OF_SHUFFLED_STARTS = 0.08
_KEY_SLOTS = cython.declare(i32, 1 << 17)


def make_samples(seed: int, count: int) -> bytearray:
    """`count` samples without labels. The same seed gives the same ones."""
    rng, samples = random.Random(seed), Samples(count)
    table, histories = TranspositionTable(2**18), Histories()
    while samples.count < count:
        _play_game(rng, samples, table, histories)
    return samples.memory


@cython.final
@cython.cclass
class Samples:
    """A buffer of samples that turns away the positions that it has lately taken."""

    memory = cython.declare(bytearray, visibility="readonly")
    count = cython.declare(i32, visibility="readonly")
    capacity: i32
    first: pointer[Sample]
    keys: cython.uint[1 << 17]

    def __init__(self, capacity: int) -> None:
        self.memory, self.capacity = bytearray(capacity * cython.sizeof(Sample)), capacity
        self.first = cython.cast(pointer[Sample], cython.cast(cython.p_char, self.memory))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, board: pointer[Board]) -> cython.void:
        slot: i32 = board.key % _KEY_SLOTS
        if self.count < self.capacity and self.keys[slot] != board.key >> 32:
            self.keys[slot] = board.key >> 32
            _pack(board, self.first + self.count)
            self.count += 1


@cython.final
@cython.cclass
class SamplingEvaluator(ChessEvaluator):
    """The usual evaluator, which also keeps some of the quiet positions that it is asked about."""

    samples: Samples

    def __init__(self, position: ChessPosition, samples: Samples) -> None:
        super().__init__(position)
        self.samples = samples
        self.parameters.protects_forcing_moves = False  # More games teach more than better ones.
        self.parameters.quiescence_futility_margin = 75

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def raw_evaluation(self) -> i32:
        score: i32 = ChessEvaluator.raw_evaluation(self)
        # Close positions teach more, and every game has an opening while few have an ending.
        chance: i32 = max(250, min(1100 - 2 * abs(score), 800))
        chance = chance * (44 - count_bits(occupancy(self.game.board))) // 32
        draw: i32 = self.game.board.key >> 20 & 1023
        if draw < chance and self._is_quiet():
            self.samples.add(self.game.board)
        return score

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_quiet(self) -> cython.bint:
        """A check or a capture that gains is for the search to resolve, not the network."""
        board: pointer[Board] = self.game.board
        moves = cython.declare(cython.int[MAX_MOVES])
        index: i32
        for index in range(self.generate_noisy(moves)):
            if material_won(board, moves[index]) and not loses_exchange(board, moves[index], -1):
                return False
        return not board.checkers


def _play_game(
    rng: random.Random, samples: Samples, table: TranspositionTable, histories: Histories
) -> None:
    depth, random_plies = rng.choice(_DEPTHS), rng.choice((0, 0, 1, 2, 2, 3, 4, 6, 8))
    position: ChessPosition = ChessPosition(parse_fen(_start(rng)))
    for ply in range(_MAX_PLIES):
        if ply % _PLIES_PER_SEARCH == 0:
            position = ChessPosition(position.snapshot())  # It holds only so many moves.
            search = Search(
                SamplingEvaluator(position, samples),
                table,
                SearchControl(),
                histories=histories,
                noise=12 if ply else 30,
                seed=rng.getrandbits(31),
            )
        if ply < random_plies:
            position.play(rng.choice(position.legal_moves()))
        else:
            score, line, _ = search.search_to_depth(depth)
            position.play(line[0])
            if abs(score) > _DECIDED_SCORE and rng.random() < 0.12:
                return
        if position.result() is not None or position.board.halfmoves > _MAX_PLIES_WITHOUT_PROGRESS:
            return


def _start(rng: random.Random) -> str:
    """Some games shuffle the first rank, so that the network also knows Chess960's positions."""
    if rng.random() >= _SHARE_OF_SHUFFLED_STARTS:
        return START
    black, white = ("".join(rng.sample(pieces, 8)) for pieces in ("rnbqkbnr", "RNBQKBNR"))
    return f"{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w - - 0 1"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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
