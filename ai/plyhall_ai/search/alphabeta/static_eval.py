"""Static evaluation as the search uses it: clamped, corrected, and with a weak level's noise."""

from __future__ import annotations

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.core.scores import MAX_EVAL, WIN
from cython.cimports.plyhall_ai.search.alphabeta import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.history import Histories
from cython.cimports.plyhall_games.core.bounds import LOST, WON
from cython.cimports.plyhall_games.core.intrinsics import hash64


class StaticEval:
    """Scores a position without searching it, and maintains the correction history."""

    def __init__(self, evaluator: Evaluator, histories: Histories, noise: int, seed: int) -> None:
        self.evaluator, self.position, self.histories = evaluator, evaluator.position, histories
        self.noise, self.seed = noise, seed

    def use_correction_history(self, corrects: bool) -> None:
        self.corrects = corrects

    def evaluate(self) -> i32:
        return self.corrected(self.uncorrected())

    def uncorrected(self) -> i32:
        return max(-MAX_EVAL, min(self.evaluator.evaluate(), MAX_EVAL))

    def corrected(self, score: i32) -> i32:
        """Adds the correction history and the level's noise to an `uncorrected` evaluation."""
        self.evaluations += 1
        if self.corrects:
            score += self._correction()[0] // 160
        if self.noise:
            # The noise comes from the key, so that a position always gets the same error.
            error: i32 = hash64(self.position.key() ^ self.seed) % (2 * self.noise + 1)
            score += error - self.noise
        return max(-MAX_EVAL, min(score, MAX_EVAL))

    def update_correction_history(self, error: i32, depth: i32) -> cython.void:
        """Records an error of the evaluation, which tends to recur with the same pawn structure."""
        if self.evaluator.pawn_key():
            move_scores.update_history(self._correction(), max(-4000, min(2 * error * depth, 4000)))

    def _correction(self) -> cython.p_short:
        entries: cython.p_short = self.histories.corrections[self.position.side_to_move() & 1]
        return entries + self.evaluator.pawn_key() % move_scores.CORRECTION_SLOTS

    def terminal_score(self, outcome: i32, ply: i32) -> i32:
        """The score of a finished game."""
        if outcome == WON:
            return WIN - ply
        return ply - WIN if outcome == LOST else self.evaluator.undecided_score()
