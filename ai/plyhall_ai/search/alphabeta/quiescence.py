"""Where the search stops: quiescence, estimates, and the worth of a finished game."""

from __future__ import annotations

import cython
from cython import bint, p_int
from cython import int as i32
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import MAX_ESTIMATE, PROVEN, UNBOUNDED, WIN
from cython.cimports.plyhall_ai.search.alphabeta.ordering import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scoring import Ordering
from cython.cimports.plyhall_games.core.bounds import LOST, MAX_PLY, NO_MOVE, ONGOING, WON
from cython.cimports.plyhall_games.core.intrinsics import hash64


class Horizon:
    def __init__(
        self,
        order: Ordering,
        budget: SearchControl,
        *,
        quiescence: bool,
        noise: int,
        seed: int,
    ) -> None:
        self.order, self.experience = order, order.experience
        self.guide, self.position = order.guide, order.guide.position
        self.budget = budget
        self.quiescence, self.noise, self.seed = quiescence, noise, seed

    def quiesce(self, ply: i32, alpha: i32, beta: i32, moves: p_int, first: bint) -> i32:
        """Plays out noisy moves, so that no position is judged in the middle of an exchange.

        At its `first` ply it also tries threats, lest pruning overlook a mate. It does without
        the table, since a fetch from memory costs as much as it would save here.
        """
        verdict: i32 = self.position.outcome()
        if verdict != ONGOING:
            return self.final_score(verdict, ply)
        threatened: bint = self.guide.is_threatened()
        count: i32 = self.position.generate(moves) if threatened else 0
        if threatened and not count:
            return self.final_score(self.position.outcome_without_moves(), ply)
        if not self.quiescence or ply >= MAX_PLY - 1:
            return self.corrected(self.evaluate())
        if threatened:
            return self._play_out(ply, alpha, beta, moves, count, -UNBOUNDED)

        standing_pat: i32 = self.corrected(self.evaluate())
        if standing_pat >= beta:
            return standing_pat
        count = self.guide.generate_noisy(moves)
        if first and self.prunes:
            count += self.guide.generate_quiet(moves + count, True)
        if not count:
            return standing_pat
        return self._play_out(ply, alpha, beta, moves, count, standing_pat)

    def _play_out(
        self, ply: i32, alpha: i32, beta: i32, moves: p_int, count: i32, best: i32
    ) -> i32:
        """`best` begins as the score for standing pat, unless the mover is threatened."""
        threatened: bint = best == -UNBOUNDED
        ranks: p_int = moves + count
        self.order.rank(moves, ranks, count, NO_MOVE, 0, ply)
        mover: i32 = self.position.side_to_move()
        index: i32
        for index in range(count):
            move_scores.bring_best_forward(moves, ranks, index, count)
            if not threatened and ranks[index] < -move_scores.QUIET_LIMIT:
                break
            if self.prunes and threatened and best > -PROVEN and ranks[index] < move_scores.KILLER:
                self.guesses += 1
                break  # One way out is found, and another quiet one would be much the same.
            is_threat: bint = not threatened and ranks[index] <= move_scores.KILLER + 1
            if self.prunes and is_threat and self.guide.loses_more_than(moves[index], 0):
                continue
            alpha = max(alpha, best)
            if not self.make(moves[index], ply):
                break
            if self.position.side_to_move() == mover:
                best = max(best, self.quiesce(ply + 1, alpha, beta, ranks + count, False))
            else:
                best = max(best, -self.quiesce(ply + 1, -beta, -alpha, ranks + count, False))
            self.position.unmake()
            if best >= beta:
                break
        return best

    def make(self, move: i32, ply: i32) -> bint:
        """Makes a move and counts it as a node, unless the budget has run out."""
        if self.budget.nodes >= self.budget.next_poll:
            self.budget.poll()
        if self.budget.exhausted:
            return False
        self.budget.nodes += 1
        if self.guide.allows_pruning:
            self.order.signatures[ply + 2] = self.guide.signature(move)
        self.position.make(move)
        return True

    def evaluate(self) -> i32:
        return max(-MAX_ESTIMATE, min(self.guide.evaluate(), MAX_ESTIMATE))

    def corrected(self, score: i32) -> i32:
        """The estimate to go by, given the guide's evaluation."""
        self.guesses += 1
        if self.prunes:
            score += self._correction()[0] // 160
        if self.noise:
            # Drawn from the key, so that a position is misjudged alike whenever it is met.
            error: i32 = hash64(self.position.key() ^ self.seed) % (2 * self.noise + 1)
            score += error - self.noise
        return max(-MAX_ESTIMATE, min(score, MAX_ESTIMATE))

    def correct(self, error: i32, depth: i32) -> cython.void:
        """Correction history: the evaluation tends to err alike wherever the structure is alike."""
        if self.guide.structure():
            move_scores.nudge(self._correction(), max(-4000, min(2 * error * depth, 4000)))

    def _correction(self) -> cython.p_short:
        tallies: cython.p_short = self.experience.corrections[self.position.side_to_move() & 1]
        return tallies + self.guide.structure() % move_scores.STRUCTURES

    def final_score(self, verdict: i32, ply: i32) -> i32:
        if verdict == WON:
            return WIN - ply
        return ply - WIN if verdict == LOST else self.guide.undecided_score()
