"""The evaluation that the network has to beat: a weighted sum, blended from opening to ending."""

import cython
import numpy as np
from cython import int as i32
from cython import pointer
from cython.cimports.ai.training.chess.sample import Army, Sample, unpack
from cython.cimports.ai.training.chess.terms import MAX_TERMS, TERMS, Terms, find_terms
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.games.chess.evaluator import ChessEvaluator
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.core.intrinsics import bit
from scipy.sparse import csr_array


@cython.final
@cython.cclass
class ConventionalEvaluator(ChessEvaluator):
    weights: cython.int[::1]

    def __init__(self, position: object, weights: np.ndarray) -> None:
        """`weights` holds the opening's, then the ending's."""
        super().__init__(position)
        self.weights = weights

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def raw_evaluation(self) -> i32:
        terms = cython.declare(Terms)
        find_terms(self.game.board, cython.address(terms))
        opening: i32 = 0
        ending: i32 = 0
        index: i32
        for index in range(terms.count):
            opening += terms.amounts[index] * self.weights[terms.weights[index]]
            ending += terms.amounts[index] * self.weights[TERMS + terms.weights[index]]
        return (opening * terms.phase + ending * (24 - terms.phase)) // 24


def tabulate(memory: cython.uchar[::1]) -> tuple[csr_array, np.ndarray, np.ndarray]:
    """The samples' terms, a row each, then how near each is to the opening, and its label."""
    samples: pointer[Sample] = cython.cast(pointer[Sample], cython.address(memory[0]))
    count: i32 = len(memory) // cython.sizeof(Sample)
    starts, phases, labels = np.zeros(count + 1, np.int32), np.zeros(count), np.zeros(count)
    columns: cython.int[::1] = np.zeros(count * MAX_TERMS // 2, np.int32)
    amounts: cython.float[::1] = np.zeros(count * MAX_TERMS // 2, np.float32)
    board = cython.declare(Board)
    terms = cython.declare(Terms)
    used: i32 = 0
    row: i32
    index: i32
    for row in range(count):
        _arrange(samples + row, cython.address(board))
        find_terms(cython.address(board), cython.address(terms))
        for index in range(terms.count):
            columns[used], amounts[used] = terms.weights[index], terms.amounts[index]
            used += 1
        starts[row + 1], phases[row], labels[row] = used, terms.phase / 24.0, samples[row].score
    entries = np.asarray(amounts[:used]), np.asarray(columns[:used]), starts
    return csr_array(entries, shape=(count, TERMS)), phases, labels


@cython.cfunc
def _arrange(sample: pointer[Sample], board: pointer[Board]) -> cython.void:
    army = cython.declare(Army)
    unpack(sample, cython.address(army))
    memset(board, 0, cython.sizeof(Board))
    index: i32
    for index in range(army.count):
        square: i32 = army.squares[index]
        board.kind_at[square] = army.pieces[index] // 2 + 1
        board.of_kind[board.kind_at[square]] |= bit(square)
        board.of_side[army.pieces[index] & 1] |= bit(square)
