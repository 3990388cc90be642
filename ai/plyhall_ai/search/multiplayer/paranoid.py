"""The paranoid search supposes that all the others play together against one seat, the hero.

That makes any game a zero-sum one for two sides, so alpha-beta searches it as it is, and with its
cutoffs sees much further than max^n. Its value is what the hero can be sure of.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.core.scores import MAX_ESTIMATE
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.multiplayer.evaluator import MAX_SEATS, MultiplayerEvaluator
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, ONGOING, WON
from cython.cimports.plyhall_games.core.intrinsics import hash64
from cython.cimports.plyhall_games.core.position import Position


@cython.final
@cython.cclass
class TwoSides(Position):
    """Side 0 is the seat that moves first, and side 1 all the rest."""

    guide: MultiplayerEvaluator
    whole: Position
    hero: i32

    def __init__(self, guide: MultiplayerEvaluator) -> None:
        self.guide = guide
        self.whole = guide.position
        self.hero = self.whole.side_to_move()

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
        return self.whole.key() ^ hash64(~cython.cast(u64, self.hero))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def side_to_move(self) -> i32:
        return self.whole.side_to_move() != self.hero

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def outcome(self) -> i32:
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
        return -heros_score if self.side_to_move() else heros_score


@cython.final
@cython.cclass
class ParanoidEvaluator(Evaluator):
    guide: MultiplayerEvaluator
    sides: TwoSides

    def __init__(self, guide: MultiplayerEvaluator) -> None:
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
        scores = cython.declare(cython.int[MAX_SEATS])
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
