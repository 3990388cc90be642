"""Static evaluation as the search uses it: clamped, corrected, and with a weak level's noise."""

from __future__ import annotations

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.core.scores import MAX_EVAL, WIN
from cython.cimports.plyhall_ai.search.alphabeta import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.move_ordering import MoveOrdering
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import (
    CORRECTION_SLOTS,
    MAX_CORRECTION_KEYS,
)
from cython.cimports.plyhall_games.core.bounds import LOST, WON
from cython.cimports.plyhall_games.core.intrinsics import hash64


class StaticEval:
    """Scores a position without searching it, and maintains the correction history."""

    def __init__(self, ordering: MoveOrdering, noise: int, seed: int) -> None:
        self.ordering, self.histories = ordering, ordering.histories
        self.evaluator, self.position = ordering.evaluator, ordering.evaluator.position
        self.noise, self.seed = noise, seed

    def use_correction_history(self, corrects: bool) -> None:
        self.corrects = corrects

    def uncorrected(self) -> i32:
        return max(-MAX_EVAL, min(self.evaluator.evaluate(), MAX_EVAL))

    def corrected(self, score: i32, ply: i32) -> i32:
        """Adds the correction history and the level's noise to an `uncorrected` evaluation."""
        self.evaluations += 1
        if self.corrects:
            found: Corrections = self._corrections(ply)
            correction: i32 = 0
            index: i32
            for index in range(found.count):
                correction += found.entries[index][0]
            score += correction // self.evaluator.parameters.correction_divisor
        if self.noise:
            # The noise comes from the key, so that a position always gets the same error.
            error: i32 = hash64(self.position.key() ^ self.seed) % (2 * self.noise + 1)
            score += error - self.noise
        return max(-MAX_EVAL, min(score, MAX_EVAL))

    def update_correction_history(self, error: i32, depth: i32, ply: i32) -> cython.void:
        """Records an error of the evaluation, which tends to recur in similar positions."""
        found: Corrections = self._corrections(ply)
        index: i32
        for index in range(found.count):
            move_scores.update_history(
                found.entries[index], max(-4000, min(2 * error * depth, 4000))
            )

    def _corrections(self, ply: i32) -> Corrections:
        found = cython.declare(Corrections)
        keys = cython.declare(cython.ulonglong[MAX_CORRECTION_KEYS])
        found.count = self.evaluator.correction_keys(keys)
        tables: cython.p_short = self.histories.corrections + (self.position.side_to_move() & 1)
        index: i32
        for index in range(found.count):
            slot: i32 = CORRECTION_SLOTS * index + keys[index] % CORRECTION_SLOTS
            found.entries[index] = tables + 2 * slot
        if self.evaluator.parameters.uses_continuation_correction:
            pair: i32 = self.ordering.last_two_moves(ply)
            found.entries[found.count] = self.histories.continuation_corrections + pair
            found.count += 1
        return found

    def terminal_score(self, outcome: i32, ply: i32) -> i32:
        """The score of a finished game."""
        if outcome == WON:
            return WIN - ply
        return ply - WIN if outcome == LOST else self.evaluator.undecided_score()
