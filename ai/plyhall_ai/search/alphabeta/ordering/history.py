"""What searching has taught about a game: which moves refute, and where the evaluation errs."""

from __future__ import annotations

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scores import SIGNATURES, VICTIMS


class Histories:
    """It holds for the next move too, so it may be handed from one search to the next."""

    def __init__(self) -> None:
        # Memory from calloc costs nothing until it is touched, and a short search touches little.
        self.captures = cython.cast(cython.p_short, calloc(SIGNATURES * VICTIMS, 2))
        self.continuations = cython.cast(cython.p_short, calloc((SIGNATURES + 1) * SIGNATURES, 2))
        if not self.captures or not self.continuations:
            raise MemoryError("no room for a search")

    def __dealloc__(self) -> None:
        free(self.captures)
        free(self.continuations)
