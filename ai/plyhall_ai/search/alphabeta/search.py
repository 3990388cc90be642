"""Principal variation search to one depth.

Scores are fail-soft and for the seat to move, which need not alternate. Once the budget is
exhausted they mean nothing, and every caller checks it before using one.
"""

from __future__ import annotations

import cython
from cython import bint, p_int, pointer
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import PROVEN, UNBOUNDED, WIN
from cython.cimports.plyhall_ai.search.alphabeta import pruning
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.node import MOVES_BLAMED, Node
from cython.cimports.plyhall_ai.search.alphabeta.ordering import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.ordering.history import Histories
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_picker import Picker
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scoring import Ordering
from cython.cimports.plyhall_ai.search.alphabeta.pv import join_line, line_texts
from cython.cimports.plyhall_ai.search.alphabeta.quiescence import Horizon
from cython.cimports.plyhall_ai.search.alphabeta.transposition import entry
from cython.cimports.plyhall_ai.search.alphabeta.transposition.entry import Recollection
from cython.cimports.plyhall_ai.search.alphabeta.transposition.table import TranspositionTable
from cython.cimports.plyhall_games.core.bounds import MAX_PLY, NO_MOVE, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import prefetch

WIN_SCORE = WIN
PROVEN_SCORE = PROVEN
MAX_DEPTH = 100

_UNDECIDED = cython.declare(i32, UNBOUNDED)  # In place of a score: the node must be searched.
_SKIP = cython.declare(i32, -1)  # In place of a reduction.


class Search:
    """One search of one position. `to_depth` is called again and again, ever deeper."""

    def __init__(
        self,
        guide: Evaluator,
        table: TranspositionTable,
        budget: SearchControl,
        *,
        experience: Histories | None = None,
        exact: bool = False,
        quiescence: bool = True,
        noise: int = 0,
        seed: int = 0,
    ) -> None:
        """`exact` turns off all that could change the value that plain minimax gives.

        `noise` misjudges each position by up to that much. `seed` chooses the misjudgements,
        and which of several equal moves is played.
        """
        seed %= 2**64
        self.guide, self.position, self.table, self.budget = guide, guide.position, table, budget
        self.order = Ordering(guide, experience or Histories())
        self.picker = Picker(self.order, table, seed)
        self.horizon = Horizon(self.order, budget, quiescence=quiescence, noise=noise, seed=seed)
        budget.poll_interval = guide.moves_between_polls
        # Even with no time left, a first look is worth the moment that it takes.
        budget.next_poll = min(budget.nodes + budget.poll_interval, budget.node_limit)
        self.exact = exact
        self.root_move = NO_MOVE
        self.estimates[0] = self.estimates[1] = -UNBOUNDED

    def confine_to(self, moves: list[str]) -> None:
        """Searches only these moves of the root."""
        self.picker.candidate_count = 0
        index: i32
        for index in range(self.position.generate(self.stack)):
            if self.position.move_text(self.stack[index]) in moves:
                self.picker.candidates[self.picker.candidate_count] = self.stack[index]
                self.picker.candidate_count += 1

    def to_depth(self, depth: i32, every_move: bool = False) -> tuple[int, list[str], bool]:
        """The score, the best line, and whether no estimate went into the score.

        If the budget runs out, the line is the best among the root's finished moves. Those begin
        with the last depth's choice, so it is no worse than that. It is empty if none finished.
        `every_move` turns selective pruning off for this depth.
        """
        self.horizon.prunes = self.guide.allows_pruning and not (self.exact or every_move)
        guesses: cython.longlong = self.horizon.guesses
        self.root_depth = max(1, min(depth, MAX_DEPTH))
        self.lines[0][0] = NO_MOVE
        with cython.nogil:
            self._aspire(self.root_depth)
        solved = self.horizon.guesses == guesses and not self.budget.exhausted
        return self.root_score, line_texts(self.position, self.lines[0]), solved

    def _aspire(self, depth: i32) -> i32:
        """Aspiration: the score is seldom far from the last, and a narrow window cuts off more."""
        is_steady: bint = self.horizon.prunes and depth >= 5 and abs(self.root_score) < 1000
        width: i32 = 18 if is_steady else 2 * UNBOUNDED
        alpha: i32 = max(self.root_score - width, -UNBOUNDED)
        beta: i32 = min(self.root_score + width, UNBOUNDED)
        while True:
            score: i32 = self._search(depth, 0, alpha, beta, self.stack, False)
            if self.budget.exhausted or alpha < score < beta:
                return score
            width = 2 * width if width < 500 else 2 * UNBOUNDED
            if score <= alpha:
                alpha = max(score - width, -UNBOUNDED)
            else:
                beta = min(score + width, UNBOUNDED)

    def _search(
        self, depth: i32, ply: i32, alpha: i32, beta: i32, free: p_int, expects_cutoff: bint
    ) -> i32:
        node = cython.declare(Node)
        node.principal = beta - alpha > 1
        node.threatened = self.horizon.prunes and self.guide.is_threatened()
        if ply:
            self.lines[ply][0] = NO_MOVE
            depth += node.threatened  # A threat leaves few answers, so looking past it is cheap.
            if not self.exact and self.position.repeats_within(ply):
                self.horizon.guesses += 1
                return 0  # Whoever chose to come back here can do so again.
        if depth <= 0 or ply >= MAX_PLY - 1:
            return self.horizon.quiesce(ply, alpha, beta, free, True)

        uses_table: bint = depth >= self.guide.shallowest_remembered
        key: u64 = self.position.key() if uses_table else 0
        if uses_table:
            prefetch(self.table.bucket(key))
        if ply:
            verdict: i32 = self.position.outcome()
            if verdict != ONGOING:
                return self.horizon.final_score(verdict, ply)
            # No line from here can beat a win that is already found nearer the root.
            alpha = max(alpha, ply - WIN)
            beta = min(beta, WIN - ply - 1)
            if alpha >= beta:
                return alpha

        known = cython.declare(Recollection)
        known.move, known.estimate, known.bound = NO_MOVE, entry.NO_ESTIMATE, 0
        if uses_table:
            known = self.table.recall(key, ply)
            if not node.principal and self._settles(cython.address(known), depth, alpha, beta):
                self.horizon.guesses += not known.certain
                return known.score

        node.depth, node.ply, node.alpha, node.beta = depth, ply, alpha, beta
        node.free, node.expects_cutoff = free, expects_cutoff
        node.table_move = self.root_move if ply == 0 and self.root_move != NO_MOVE else known.move
        node.excluded, node.extension, node.selective = NO_MOVE, 0, False
        guesses: cython.longlong = self.horizon.guesses
        if self.horizon.prunes:
            self._appraise(cython.address(node), cython.address(known))
            score: i32 = self._shortcut(cython.address(node), cython.address(known))
            if score != _UNDECIDED:
                return score

        known.score = self._search_moves(cython.address(node))
        if uses_table and not self.budget.exhausted and (ply or not self.picker.candidate_count):
            known.move, known.depth = node.best_move, node.depth
            known.bound = entry.bound_of(known.score, alpha, beta)
            known.certain = self.horizon.guesses == guesses and not self.guide.history_matters
            self.table.remember(key, ply, known)
            self._learn_from(cython.address(node), cython.address(known))
        return known.score

    def _settles(self, known: pointer[Recollection], depth: i32, alpha: i32, beta: i32) -> bint:
        """Whether what the table remembers makes a search of this node needless."""
        if known.depth != depth and (self.exact or (known.depth < depth and not known.certain)):
            return False
        return entry.is_outside(known, alpha, beta)

    def _appraise(self, node: pointer[Node], known: pointer[Recollection]) -> i32:
        """Sets what pruning goes by. An estimate of a threatened position would mean nothing."""
        node.selective = node.ply > 0 and not node.threatened
        if not node.threatened and known.estimate == entry.NO_ESTIMATE:
            known.estimate = self.horizon.evaluate()
        node.estimate = -UNBOUNDED if node.threatened else self.horizon.corrected(known.estimate)
        node.improving = node.estimate > self.estimates[node.ply]
        self.estimates[node.ply + 2] = node.estimate
        self.order.killers[node.ply + 1][0] = self.order.killers[node.ply + 1][1] = NO_MOVE
        return 0

    def _shortcut(self, node: pointer[Node], known: pointer[Recollection]) -> i32:
        """A score that spares the node its search, or `_UNDECIDED`. It may change the depth."""
        if node.selective and not node.principal and abs(node.beta) < PROVEN:
            outlook: i32 = node.estimate
            if entry.is_outside(known, outlook, outlook) and abs(known.score) < PROVEN:
                outlook = known.score
            if pruning.is_far_ahead(node, outlook):
                return (outlook + node.beta) // 2
            if self._survives_a_pass(node, outlook):
                return node.beta
        if node.table_move == NO_MOVE:
            # Had this node mattered, the table would know it. If it does, it will next time.
            node.depth -= (
                node.depth >= 4 and node.ply > 0 and (node.principal or node.expects_cutoff)
            )
            return _UNDECIDED
        return self._test_for_singularity(node, known)

    def _survives_a_pass(self, node: pointer[Node], outlook: i32) -> bint:
        """Null move: if the opponent cannot get back even with a free move, any move will do."""
        follows_a_pass: bint = self.order.signatures[node.ply + 1] == move_scores.SIGNATURES
        if node.depth < 3 or outlook < node.beta or follows_a_pass or not self.guide.try_pass():
            return False
        self.order.signatures[node.ply + 2] = move_scores.SIGNATURES
        depth: i32 = node.depth - pruning.pass_reduction(node)
        score: i32 = -self._search(
            depth, node.ply + 1, -node.beta, 1 - node.beta, node.free, not node.expects_cutoff
        )
        self.position.unmake()
        return score >= node.beta

    def _test_for_singularity(self, node: pointer[Node], known: pointer[Recollection]) -> i32:
        """Singular extension: where one move alone is good, all hangs on it, so it goes deeper.

        If instead another move also reaches beta, the node is cut off.
        """
        if node.depth < 7 or not 0 < node.ply < 2 * self.root_depth or abs(known.score) > PROVEN:
            return _UNDECIDED
        if known.depth < node.depth - 3 or not known.bound & entry.AT_LEAST:
            return _UNDECIDED
        rivals = cython.declare(Node, node[0])  # type: ignore[index]
        rivals.excluded, rivals.principal = node.table_move, False
        rivals.depth = (node.depth - 1) // 2
        rivals.beta = known.score - 2 * node.depth
        rivals.alpha = rivals.beta - 1
        score: i32 = self._search_moves(cython.address(rivals))
        if score < rivals.beta:
            node.extension = 1
        elif rivals.beta >= node.beta and not node.principal:
            self.horizon.guesses += 1
            return rivals.beta
        elif known.score >= node.beta and not node.principal:
            node.extension = -1
        return _UNDECIDED

    def _search_moves(self, node: pointer[Node]) -> i32:
        self.picker.begin(node)
        node.best_move, node.seen, node.failure_count = NO_MOVE, -1, 0
        mover: i32 = self.position.side_to_move()
        best: i32 = -UNBOUNDED
        while True:
            node.seen += 1
            may_skip: bint = node.selective and best > -PROVEN
            move: i32 = self._next_move(node, may_skip)
            if move == NO_MOVE:
                break
            reduction: i32 = self._reduction(node, move, may_skip)
            if reduction == _SKIP:
                continue
            nodes_before: cython.longlong = self.budget.nodes
            if not self.horizon.make(move, node.ply):
                return best
            depth: i32 = node.depth - 1 + (node.extension if move == node.table_move else 0)
            score: i32 = self._score_move(node, mover, depth, reduction)
            self.position.unmake()
            if self.budget.exhausted:
                return best
            best = max(best, score)
            if score > node.alpha:
                self._adopt(node, move, score)
            if node.ply == 0 and move == self.root_move:
                self.nodes_on_best_move += self.budget.nodes - nodes_before
            if score >= node.beta:
                self.order.reward(node, move)
                return best
            if node.failure_count < MOVES_BLAMED:
                node.failures[node.failure_count] = move
                node.failure_count += 1
        if node.seen == 0 and node.excluded == NO_MOVE:
            return self.horizon.final_score(self.position.outcome_without_moves(), node.ply)
        return best

    def _next_move(self, node: pointer[Node], may_skip: bint) -> i32:
        if may_skip and not node.skips_dull_moves and pruning.has_no_use_for_dull_moves(node):
            self.picker.drop_dull_moves(node)
        move: i32 = self.picker.next_move(node)
        return self.picker.next_move(node) if NO_MOVE != move == node.excluded else move

    def _reduction(self, node: pointer[Node], move: i32, may_skip: bint) -> i32:
        """How many plies less a move deserves at first, or `_SKIP`."""
        if not self.horizon.prunes or node.seen == 0 or node.rank > move_scores.KILLER + 1:
            return 0
        quiet: bint = self.guide.is_quiet(move)
        threatens: bint = self.guide.threatens(move)
        standing: i32 = self.order.standing(move, node.ply) if quiet else 0
        if may_skip:
            dull: bint = quiet and not threatens
            if dull and (node.skips_dull_moves or pruning.has_failed_too_often(node, standing)):
                return _SKIP
            if self.guide.loses_more_than(move, pruning.affordable_loss(node, dull)):
                return _SKIP
        return pruning.late_reduction(node, standing, threatens)

    def _score_move(self, node: pointer[Node], mover: i32, depth: i32, reduction: i32) -> i32:
        """The first move gets the full window; the rest need only be shown to be no better."""
        alternate: bint = not node.expects_cutoff
        if node.seen == 0:
            return self._child(node, mover, depth, node.beta, alternate and not node.principal)
        narrow: i32 = node.alpha + 1
        score: i32 = self._child(node, mover, depth - reduction, narrow, alternate or reduction > 0)
        if score > node.alpha and reduction:
            score = self._child(node, mover, depth, narrow, alternate)
        elif reduction:
            self.horizon.guesses += 1
        if node.alpha < score < node.beta:
            score = self._child(node, mover, depth, node.beta, False)
        return score

    def _child(
        self, node: pointer[Node], mover: i32, depth: i32, beta: i32, expects_cutoff: bint
    ) -> i32:
        if self.position.side_to_move() == mover:
            return self._search(depth, node.ply + 1, node.alpha, beta, node.free, expects_cutoff)
        return -self._search(depth, node.ply + 1, -beta, -node.alpha, node.free, expects_cutoff)

    def _adopt(self, node: pointer[Node], move: i32, score: i32) -> cython.void:
        """Records a new best move, and the line that follows from it."""
        node.alpha = score
        node.best_move = move
        if node.ply == 0:
            if move != self.root_move:
                self.nodes_on_best_move = 0
            self.root_move, self.root_score = move, score
        if node.principal:
            join_line(self.lines[node.ply], move, self.lines[node.ply + 1])

    def _learn_from(self, node: pointer[Node], finding: pointer[Recollection]) -> cython.void:
        """Tells the horizon where a search has shown its estimate to be wrong, captures aside."""
        is_quiet: bint = finding.move == NO_MOVE or self.guide.is_quiet(finding.move)
        is_telling: bint = node.selective and is_quiet and abs(finding.score) < PROVEN
        if is_telling and entry.is_outside(finding, node.estimate, node.estimate):
            self.horizon.correct(finding.score - node.estimate, node.depth)
