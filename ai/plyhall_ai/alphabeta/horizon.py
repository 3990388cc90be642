"""Where the search stops: quiescence, estimates, and the worth of a finished game."""

from __future__ import annotations

import cython
from cython import bint, p_int, pointer
from cython import int as i32

if not cython.compiled:
    from plyhall_ai.alphabeta import entries, ranking
    from plyhall_ai.alphabeta.budget import Budget
    from plyhall_ai.alphabeta.entries import Recollection
    from plyhall_ai.alphabeta.ordering import Ordering
    from plyhall_ai.alphabeta.transpositions import TranspositionTable
    from plyhall_ai.scores import MAX_ESTIMATE, PROVEN, UNBOUNDED, WIN
    from plyhall_games.bounds import LOST, MAX_PLY, NO_MOVE, ONGOING, WON
    from plyhall_games.intrinsics import prefetch, scramble
else:
    from cython.cimports.plyhall_ai.alphabeta import entries, ranking
    from cython.cimports.plyhall_ai.alphabeta.budget import Budget
    from cython.cimports.plyhall_ai.alphabeta.entries import Recollection
    from cython.cimports.plyhall_ai.alphabeta.ordering import Ordering
    from cython.cimports.plyhall_ai.alphabeta.transpositions import TranspositionTable
    from cython.cimports.plyhall_ai.scores import MAX_ESTIMATE, PROVEN, UNBOUNDED, WIN
    from cython.cimports.plyhall_games.bounds import LOST, MAX_PLY, NO_MOVE, ONGOING, WON
    from cython.cimports.plyhall_games.intrinsics import prefetch, scramble


class Horizon:
    if not cython.compiled:
        prunes: int
        guesses: int

    def __init__(
        self,
        order: Ordering,
        table: TranspositionTable,
        budget: Budget,
        *,
        quiescence: bool,
        noise: int,
        seed: int,
    ) -> None:
        self.order, self.experience = order, order.experience
        self.guide, self.position = order.guide, order.guide.position
        self.table, self.budget = table, budget
        self.quiescence, self.noise, self.seed = quiescence, noise, seed

    def quiesce(self, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        """Plays out noisy moves, so that no position is judged in the middle of an exchange."""
        verdict: i32 = self.position.verdict()
        if verdict != ONGOING:
            return self.final_score(verdict, ply)
        threatened: bint = self.guide.is_threatened()
        count: i32 = self.position.generate(moves) if threatened else 0
        if threatened and not count:
            return self.final_score(self.position.verdict_without_moves(), ply)
        known = cython.declare(Recollection)
        known.move, known.estimate = NO_MOVE, entries.NO_ESTIMATE
        if not self.quiescence or ply >= MAX_PLY - 1:
            return self.estimate(cython.address(known))
        if self.prunes:
            known = self.table.recall(self.position.key(), ply)
            if entries.is_outside(cython.address(known), alpha, beta):
                self.guesses += 1
                return known.score

        known.score = -UNBOUNDED
        if not threatened:
            known.score = self.estimate(cython.address(known))  # The mover may stand pat.
            count = 0 if known.score >= beta else self.guide.generate_noisy(moves)
        if count:
            self._play_out(ply, alpha, beta, moves, count, cython.address(known))
        if self.prunes and not self.budget.exhausted:
            known.depth = known.certain = 0
            known.bound = entries.AT_LEAST if known.score >= beta else entries.AT_MOST
            self.table.remember(self.position.key(), ply, known)
        return known.score

    def _play_out(
        self, ply: i32, alpha: i32, beta: i32, moves: p_int, count: i32, best: pointer[Recollection]
    ) -> i32:
        """Raises `best`, which holds the score for standing pat unless the mover is threatened."""
        threatened: bint = best.score == -UNBOUNDED
        ranks: p_int = moves + count
        self.order.rank(moves, ranks, count, best.move if threatened else NO_MOVE, 0, ply)
        mover: i32 = self.position.mover()
        index: i32
        for index in range(count):
            ranking.bring_best_forward(moves, ranks, index, count)
            if not threatened and ranks[index] < -ranking.QUIET_LIMIT:
                break
            if (
                self.prunes
                and threatened
                and best.score > -PROVEN
                and ranks[index] < ranking.KILLER
            ):
                self.guesses += 1
                break  # One way out is found, and another quiet one would be much the same.
            alpha = max(alpha, best.score)
            if not self.make(moves[index], ply):
                break
            score: i32
            if self.position.mover() == mover:
                score = self.quiesce(ply + 1, alpha, beta, ranks + count)
            else:
                score = -self.quiesce(ply + 1, -beta, -alpha, ranks + count)
            self.position.unmake()
            best.score = max(best.score, score)
            if score >= beta:
                best.move = moves[index]
                break
        return 0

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
        if self.prunes:
            prefetch(self.table.bucket(self.position.key()))
        return True

    def estimate(self, known: pointer[Recollection]) -> i32:
        """Asks the guide only if the table has no estimate, and leaves the answer for the table."""
        self.guesses += 1
        if known.estimate == entries.NO_ESTIMATE:
            known.estimate = max(-MAX_ESTIMATE, min(self.guide.evaluate(), MAX_ESTIMATE))
        score: i32 = known.estimate
        if self.prunes:
            score += self._correction()[0] // 160
        if self.noise:
            # Drawn from the key, so that a position is misjudged alike whenever it is met.
            error: i32 = scramble(self.position.key() ^ self.seed) % (2 * self.noise + 1)
            score += error - self.noise
        return max(-MAX_ESTIMATE, min(score, MAX_ESTIMATE))

    def correct(self, error: i32, depth: i32) -> cython.void:
        """Correction history: the evaluation tends to err alike wherever the structure is alike."""
        if self.guide.structure():
            ranking.nudge(self._correction(), max(-4000, min(2 * error * depth, 4000)))

    def _correction(self) -> cython.p_short:
        tallies: cython.p_short = self.experience.corrections[self.position.mover() & 1]
        return tallies + self.guide.structure() % ranking.STRUCTURES

    def final_score(self, verdict: i32, ply: i32) -> i32:
        if verdict == WON:
            return WIN - ply
        return ply - WIN if verdict == LOST else self.guide.undecided_score()
