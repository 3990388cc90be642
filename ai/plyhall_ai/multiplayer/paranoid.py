"""The paranoid search supposes that all the others play together against one seat, the hero.

That makes any game a zero-sum one for two sides, so alpha-beta searches it as it is, and with its
cutoffs sees much further than max^n. Its value is what the hero can be sure of.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.guides.guide import Guide
    from plyhall_ai.guides.seats import MOST_SEATS, SeatsGuide
    from plyhall_ai.scores import MAX_ESTIMATE
    from plyhall_games.bounds import DRAWN, LOST, ONGOING, WON
    from plyhall_games.intrinsics import scramble
    from plyhall_games.position import Position
else:
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_ai.guides.seats import MOST_SEATS, SeatsGuide
    from cython.cimports.plyhall_ai.scores import MAX_ESTIMATE
    from cython.cimports.plyhall_games.bounds import DRAWN, LOST, ONGOING, WON
    from cython.cimports.plyhall_games.intrinsics import scramble
    from cython.cimports.plyhall_games.position import Position


@cython.final
@cython.cclass
class TwoSides(Position):
    """Side 0 is the seat that moves first, and side 1 all the rest."""

    guide: SeatsGuide
    whole: Position
    hero: i32

    def __init__(self, guide: SeatsGuide) -> None:
        self.guide = guide
        self.whole = guide.position
        self.hero = self.whole.mover()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def generate(self, moves: cython.p_int) -> i32:
        return self.whole.generate(moves)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def make(self, move: i32) -> i32:
        return self.whole.make(move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def unmake(self) -> i32:
        return self.whole.unmake()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def key(self) -> u64:
        # A table may outlive a search, and what it learnt for one hero is wrong for another.
        return self.whole.key() ^ scramble(~cython.cast(u64, self.hero))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mover(self) -> i32:
        return self.whole.mover() != self.hero

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def verdict(self) -> i32:
        if not self.guide.is_settled(self.hero):
            return ONGOING
        score: i32 = self.for_mover(self.guide.result(self.hero))
        return WON if score == MAX_ESTIMATE else LOST if score == -MAX_ESTIMATE else DRAWN

    @cython.cfunc
    def move_text(self, move: i32) -> str:
        return self.whole.move_text(move)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def for_mover(self, heros_score: i32) -> i32:
        return -heros_score if self.mover() else heros_score


@cython.final
@cython.cclass
class ParanoidGuide(Guide):
    guide: SeatsGuide
    sides: TwoSides

    def __init__(self, guide: SeatsGuide) -> None:
        self.guide = guide
        self.sides = TwoSides(guide)
        super().__init__(self.sides)
        self.allows_pruning = guide.allows_pruning
        self.history_matters = guide.history_matters
        self.cutoffs_recur = guide.cutoffs_recur
        self.moves_between_polls = guide.moves_between_polls

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-32000, check=False)
    def evaluate(self) -> i32:
        scores = cython.declare(cython.int[MOST_SEATS])
        self.guide.appraise(scores)
        return self.sides.for_mover(scores[self.sides.hero])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def undecided_score(self) -> i32:
        return self.sides.for_mover(self.guide.result(self.sides.hero))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, moves: cython.p_int, ranks: cython.p_int, count: i32, depth: i32) -> cython.void:
        self.guide.rank(moves, ranks, count, depth)
