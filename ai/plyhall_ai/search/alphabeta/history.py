"""The history tables: butterfly, capture, continuation and correction history."""

from __future__ import annotations

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import CAPTURED_KINDS, PIECE_TO_SIZE


class Histories:
    """The history tables of one search thread. They stay useful for the game's next move."""

    def __init__(self) -> None:
        # Memory from calloc costs nothing until it is touched, and a short search touches little.
        self.captures = cython.cast(cython.p_short, calloc(PIECE_TO_SIZE * CAPTURED_KINDS, 2))
        self.continuations = cython.cast(
            cython.p_short, calloc((PIECE_TO_SIZE + 1) * PIECE_TO_SIZE, 2)
        )
        if not self.captures or not self.continuations:
            raise MemoryError("no room for a search")

    def __dealloc__(self) -> None:
        free(self.captures)
        free(self.continuations)
