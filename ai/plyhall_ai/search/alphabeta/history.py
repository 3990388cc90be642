"""The history tables: butterfly, capture, continuation and correction history."""

from __future__ import annotations

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.plyhall_ai.search.alphabeta import move_scores


class Histories:
    """The history tables of one search thread. They stay useful for the game's next move."""

    def __init__(self) -> None:
        butterfly: cython.int = 2 * move_scores.BUTTERFLY_SIZE
        captures: cython.int = move_scores.PIECE_TO_SIZE * move_scores.CAPTURED_KINDS
        corrections: cython.int = move_scores.MAX_CORRECTION_KEYS * move_scores.CORRECTION_SLOTS * 2
        move_pairs: cython.int = (move_scores.PIECE_TO_SIZE + 1) * (move_scores.PIECE_TO_SIZE + 1)
        # Memory from calloc costs nothing until it is touched, and a short search touches little.
        self.butterfly = cython.cast(
            cython.p_short, calloc(butterfly + captures + corrections + 2 * move_pairs, 2)
        )
        if not self.butterfly:
            raise MemoryError("no room for a search")
        self.captures = self.butterfly + butterfly
        self.corrections = self.captures + captures
        self.continuations = self.corrections + corrections
        self.continuation_corrections = self.continuations + move_pairs

    def __dealloc__(self) -> None:
        free(self.butterfly)
