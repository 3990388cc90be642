"""A plain search to one depth, in which each idea has a switch.

Scores are for the seat to move. Only quiescence can change one; the other ideas save work.
"""

# mypy: disable-error-code="index, misc, no-any-return, valid-type"

from __future__ import annotations

import cython
from cython import bint, p_int
from cython import int as i32
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.alphabeta import entries, ranking
    from plyhall_ai.alphabeta.budget import Budget
    from plyhall_ai.alphabeta.entries import Recollection
    from plyhall_ai.alphabeta.experience import Experience
    from plyhall_ai.alphabeta.node import Node
    from plyhall_ai.alphabeta.ordering import Ordering
    from plyhall_ai.alphabeta.transpositions import TranspositionTable
    from plyhall_ai.guides.guide import Guide
    from plyhall_ai.scores import MAX_ESTIMATE, UNBOUNDED, WIN
    from plyhall_games.bounds import LOST, MAX_PLY, NO_MOVE, ONGOING, WON
    from plyhall_games.intrinsics import scramble
else:
    from cython.cimports.plyhall_ai.alphabeta import entries, ranking
    from cython.cimports.plyhall_ai.alphabeta.budget import Budget
    from cython.cimports.plyhall_ai.alphabeta.entries import Recollection
    from cython.cimports.plyhall_ai.alphabeta.experience import Experience
    from cython.cimports.plyhall_ai.alphabeta.node import Node
    from cython.cimports.plyhall_ai.alphabeta.ordering import Ordering
    from cython.cimports.plyhall_ai.alphabeta.transpositions import TranspositionTable
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_ai.scores import MAX_ESTIMATE, UNBOUNDED, WIN
    from cython.cimports.plyhall_games.bounds import LOST, MAX_PLY, NO_MOVE, ONGOING, WON
    from cython.cimports.plyhall_games.intrinsics import scramble


class Trial:
    """With every switch off, this is minimax."""

    if not cython.compiled:
        stack: p_int
        draws: int

    def __init__(
        self,
        guide: Guide,
        budget: Budget,
        *,
        cuts: bool = False,
        ordered: bool = False,
        table_bytes: int = 0,
        quiescence: bool = False,
    ) -> None:
        """Unless they are `ordered`, moves are tried at random, though alike in every run."""
        self.guide, self.position, self.order = guide, guide.position, Ordering(guide, Experience())
        self.budget = budget
        budget.poll_interval = guide.moves_between_polls
        self.cuts, self.ordered, self.quiescence = cuts, ordered, quiescence
        self.remembers = table_bytes > 0
        self.table = TranspositionTable(table_bytes)
        self.best_move = NO_MOVE

    def to_depth(self, depth: i32) -> tuple[int, str] | None:
        """The score and the best move, unless the budget runs out. The game must not be over."""
        score: i32
        depth = max(1, depth)
        with cython.nogil:
            score = self._search(depth, 0, -UNBOUNDED, UNBOUNDED, self.stack)
        return None if self.budget.exhausted else (score, self.position.move_text(self.best_move))

    def _search(self, depth: i32, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        if not self.cuts:
            alpha, beta = -UNBOUNDED, UNBOUNDED
        if self.position.verdict() != ONGOING:
            return self._final_score(self.position.verdict(), ply)
        if depth == 0 or ply >= MAX_PLY - 1:
            return self._at_horizon(ply, alpha, beta, moves)
        known = cython.declare(Recollection)
        known.move, known.estimate = NO_MOVE, entries.NO_ESTIMATE
        key: u64 = self.position.key() if self.remembers else 0
        if self.remembers:
            known = self.table.recall(key, ply)
            if ply and known.depth == depth and _settles(known, alpha, beta):
                return known.score

        count: i32 = self.position.generate(moves)
        if not count:
            return self._final_score(self.position.verdict_without_moves(), ply)
        ranks: p_int = moves + count
        self._rank(moves, count, known.move, depth, ply)
        best: i32 = -UNBOUNDED
        index: i32
        for index in range(count):
            if self.cuts:
                ranking.bring_best_forward(moves, ranks, index, count)
            score: i32 = self._try(
                moves[index], depth - 1, ply, max(alpha, best), beta, ranks + count
            )
            if self.budget.exhausted:
                return 0
            if score > best:
                best, known.move = score, moves[index]
            if best >= beta:
                node = cython.declare(Node)
                node.depth, node.ply, node.failure_count = depth, ply, 0
                self.order.reward(cython.address(node), moves[index])
                break

        self.best_move = known.move  # The root finishes last, so its choice is what stays.
        if self.remembers:
            known.score, known.depth, known.certain = best, depth, False
            known.bound = entries.AT_LEAST * (best > alpha) | entries.AT_MOST * (best < beta)
            self.table.remember(key, ply, known)
        return best

    def _at_horizon(self, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        threatened: bint = self.guide.is_threatened()
        count: i32 = self.position.generate(moves) if threatened else 0
        if threatened and not count:
            return self._final_score(self.position.verdict_without_moves(), ply)
        if not self.quiescence or ply >= MAX_PLY - 1:
            return self._estimate()
        best: i32 = -UNBOUNDED
        if not threatened:
            best = self._estimate()
            count = self.guide.generate_noisy(moves) if best < beta else 0
        ranks: p_int = moves + count
        self.guide.rank(moves, ranks, count, 0)
        # Without cutoffs, captures alone would never finish, so even minimax has them here.
        cuts: bint = self.cuts
        self.cuts = True
        index: i32
        for index in range(count):
            ranking.bring_best_forward(moves, ranks, index, count)
            is_unsound: bint = not threatened and ranks[index] < -ranking.QUIET_LIMIT
            if best >= beta or is_unsound or self.budget.exhausted:
                break
            best = max(best, self._try(moves[index], 0, ply, max(alpha, best), beta, ranks + count))
        self.cuts = cuts
        return best

    def _try(self, move: i32, depth: i32, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        """The score of a move, for the seat that makes it."""
        if self.budget.nodes >= self.budget.next_poll:
            self.budget.poll()
        if self.budget.exhausted:
            return 0
        self.budget.nodes += 1
        mover: i32 = self.position.mover()
        self.position.make(move)
        score: i32
        if self.position.mover() == mover:
            score = self._search(depth, ply + 1, alpha, beta, moves)
        else:
            score = -self._search(depth, ply + 1, -beta, -alpha, moves)
        self.position.unmake()
        return score

    def _rank(self, moves: p_int, count: i32, first: i32, depth: i32, ply: i32) -> cython.void:
        """The ranks go just after the moves."""
        if self.ordered:
            self.order.rank(moves, moves + count, count, first, depth, ply)
            return
        index: i32
        for index in range(count):
            self.draws += 1
            moves[count + index] = scramble(self.draws) & 0xFFFFFF

    def _estimate(self) -> i32:
        score: i32 = self.guide.evaluate()
        return max(-MAX_ESTIMATE, min(score, MAX_ESTIMATE))

    def _final_score(self, verdict: i32, ply: i32) -> i32:
        if verdict == WON or verdict == LOST:  # noqa: SIM109
            return WIN - ply if verdict == WON else ply - WIN
        return self.guide.undecided_score()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _settles(known: Recollection, alpha: i32, beta: i32) -> bint:
    if known.bound == entries.AT_LEAST:
        return known.score >= beta
    return known.score <= alpha if known.bound == entries.AT_MOST else known.bound == entries.EXACT
