"""Principal variation search to one depth, with quiescence at the horizon.

Scores are fail-soft and for the seat to move, which need not alternate. Once the budget is
exhausted they mean nothing, and every caller checks it before using one.
"""

from __future__ import annotations

import cython
from cython import bint, p_int, pointer
from cython import int as i32
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.alphabeta import entries, pruning, ranking
    from plyhall_ai.alphabeta.budget import Budget
    from plyhall_ai.alphabeta.entries import Recollection
    from plyhall_ai.alphabeta.node import Node
    from plyhall_ai.alphabeta.ordering import Ordering
    from plyhall_ai.alphabeta.transpositions import TranspositionTable
    from plyhall_ai.guides.guide import Guide
    from plyhall_ai.scores import MAX_ESTIMATE, PROVEN, UNBOUNDED, WIN
    from plyhall_games.bounds import LOST, MAX_PLY, NO_MOVE, ONGOING, WON
    from plyhall_games.intrinsics import prefetch, scramble
else:
    from cython.cimports.plyhall_ai.alphabeta import entries, pruning, ranking
    from cython.cimports.plyhall_ai.alphabeta.budget import Budget
    from cython.cimports.plyhall_ai.alphabeta.entries import Recollection
    from cython.cimports.plyhall_ai.alphabeta.node import Node
    from cython.cimports.plyhall_ai.alphabeta.ordering import Ordering
    from cython.cimports.plyhall_ai.alphabeta.transpositions import TranspositionTable
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_ai.scores import MAX_ESTIMATE, PROVEN, UNBOUNDED, WIN
    from cython.cimports.plyhall_games.bounds import LOST, MAX_PLY, NO_MOVE, ONGOING, WON
    from cython.cimports.plyhall_games.intrinsics import prefetch, scramble

WIN_SCORE = WIN
PROVEN_SCORE = PROVEN
MAX_DEPTH = 100


class Search:
    """One search of one position. `to_depth` is called again and again, ever deeper."""

    if not cython.compiled:
        guesses: int
        root_score: int
        candidates: p_int
        candidate_count: int
        stack: p_int
        lines: list[p_int]

    def __init__(
        self,
        guide: Guide,
        table: TranspositionTable,
        budget: Budget,
        *,
        exact: bool = False,
        quiescence: bool = True,
        noise: int = 0,
        seed: int = 0,
    ) -> None:
        """`exact` turns off all that could change the value that plain minimax gives.

        `noise` misjudges each position by up to that much. `seed` chooses the misjudgements,
        and which of several equal moves is played.
        """
        self.guide = guide
        self.position = guide.position
        self.order = Ordering(guide)
        self.table = table
        self.budget = budget
        budget.poll_interval = guide.moves_between_polls
        self.exact = exact
        self.quiescence = quiescence
        self.noise = noise
        self.seed = seed % 2**64
        self.root_move = NO_MOVE

    def confine_to(self, moves: list[str]) -> None:
        """Searches only these moves of the root."""
        self.candidate_count = 0
        index: i32
        for index in range(self.position.generate(self.stack)):
            if self.position.move_text(self.stack[index]) in moves:
                self.candidates[self.candidate_count] = self.stack[index]
                self.candidate_count += 1

    def to_depth(self, depth: i32, every_move: bool = False) -> tuple[int, list[str], bool]:
        """The score, the best line, and whether no estimate went into the score.

        If the budget runs out, the line is the best among the root's finished moves. Those begin
        with the last depth's choice, so it is no worse than that. It is empty if none finished.
        `every_move` turns selective pruning off for this depth.
        """
        self.prunes = self.guide.allows_pruning and not (self.exact or every_move)
        guesses: cython.longlong = self.guesses
        depth = max(1, min(depth, MAX_DEPTH))
        with cython.nogil:
            self._search(depth, 0, -UNBOUNDED, UNBOUNDED, self.stack, False)
        solved = self.guesses == guesses and not self.budget.exhausted
        return self.root_score, self._best_line(), solved

    def _best_line(self) -> list[str]:
        line: list[str] = []
        while self.lines[0][len(line)] != NO_MOVE:
            move: i32 = self.lines[0][len(line)]
            line.append(self.position.move_text(move))
            self.position.make(move)
        for _ in line:
            self.position.unmake()
        return line

    def _search(
        self, depth: i32, ply: i32, alpha: i32, beta: i32, moves: p_int, may_pass: bint
    ) -> i32:
        if self.prunes and ply and self.guide.is_threatened():
            depth += 1  # A threat leaves few answers, so looking past it is cheap.
        if depth <= 0 or ply >= MAX_PLY - 1:
            return self._quiesce(ply, alpha, beta, moves)

        uses_table: bint = depth >= self.guide.shallowest_remembered
        key: u64 = self.position.key() if uses_table else 0
        if uses_table:
            prefetch(self.table.bucket(key))
        self.lines[ply][0] = NO_MOVE
        node = cython.declare(Node)
        node.principal = beta - alpha > 1
        if ply:
            verdict: i32 = self.position.verdict()
            if verdict != ONGOING:
                return self._final_score(verdict, ply)
            if not self.exact and self.position.repeats_within(ply):
                self.guesses += 1
                return 0  # Whoever chose to come back here can do so again.
            # No line from here can beat a win that is already found nearer the root.
            alpha = max(alpha, ply - WIN)
            beta = min(beta, WIN - ply - 1)
            if alpha >= beta:
                return alpha

        known = cython.declare(Recollection)
        known.move = NO_MOVE
        if uses_table:
            known = self.table.recall(key, ply)
            if not node.principal and self._settles(cython.address(known), depth, alpha, beta):
                self.guesses += not known.certain
                return known.score

        node.depth, node.ply, node.alpha, node.beta = depth, ply, alpha, beta
        node.moves = moves
        node.threatened = self.prunes and self.guide.is_threatened()
        node.selective = self.prunes and not node.principal and not node.threatened
        guesses: cython.longlong = self.guesses
        if node.selective:
            node.estimate = self._estimate()
            if pruning.is_far_ahead(cython.address(node)):
                return node.estimate
            if may_pass and self._survives_a_pass(cython.address(node)):
                return beta

        first: i32 = self.root_move if ply == 0 and self.root_move != NO_MOVE else known.move
        best: i32 = self._search_moves(cython.address(node), first)
        if uses_table and not self.budget.exhausted and (ply or not self.candidate_count):
            known.move, known.score, known.depth = node.best_move, best, depth
            known.bound = _bound(best, alpha, beta)
            known.certain = self.guesses == guesses and not self.guide.history_matters
            self.table.remember(key, ply, known)
        return best

    def _search_moves(self, node: pointer[Node], first: i32) -> i32:
        moves: p_int = node.moves
        count: i32 = self._generate(moves, node.ply)
        node.best_move = NO_MOVE
        if not count:
            return self._final_score(self.position.verdict_without_moves(), node.ply)
        if node.depth > self.guide.shallowest_remembered:
            self._prefetch_children(moves, count)
        ranks: p_int = moves + count
        node.moves = ranks + count
        self.order.rank(moves, ranks, count, first, node.depth, node.ply)
        if node.ply == 0 and self.seed:
            self._shuffle_equals(moves, ranks, count)

        mover: i32 = self.position.mover()
        best: i32 = -UNBOUNDED
        index: i32
        for index in range(count):
            ranking.bring_best_forward(moves, ranks, index, count)
            late: bint = index > 0 and ranks[index] < ranking.KILLER and best > -PROVEN
            if not self._make(moves[index]):
                break
            # A move that threatens is never skipped or cut short, whatever its rank.
            dull: bint = self.prunes and late and not self.guide.is_threatened()
            if dull and node.selective and pruning.is_futile(node, index):
                self.position.unmake()
                continue
            reduction: i32 = pruning.late_reduction(node, index) if dull else 0
            score: i32 = self._score_move(node, mover, index == 0, reduction)
            self.position.unmake()
            if self.budget.exhausted:
                break
            best = max(best, score)
            if score > node.alpha:
                self._adopt(node, moves[index], score)
                if score >= node.beta:
                    self.order.reward(moves, index + 1, node.depth, node.ply)
                    break
        return best

    def _prefetch_children(self, moves: p_int, count: i32) -> cython.void:
        """Their entries come from memory while the moves are ranked."""
        index: i32
        for index in range(count):
            key: u64 = self.position.key_after(moves[index])
            if not key:
                return
            prefetch(self.table.bucket(key))

    def _generate(self, moves: p_int, ply: i32) -> i32:
        if ply or not self.candidate_count:
            return self.position.generate(moves)
        index: i32
        for index in range(self.candidate_count):
            moves[index] = self.candidates[index]
        return self.candidate_count

    def _score_move(self, node: pointer[Node], mover: i32, first: bint, reduction: i32) -> i32:
        """The first move gets the full window; the rest need only be shown to be no better."""
        depth: i32 = node.depth - 1
        if first:
            return self._child(node, mover, depth, node.beta)
        score: i32 = self._child(node, mover, depth - reduction, node.alpha + 1)
        if score > node.alpha and reduction:
            score = self._child(node, mover, depth, node.alpha + 1)
        elif reduction:
            self.guesses += 1
        if node.alpha < score < node.beta:
            score = self._child(node, mover, depth, node.beta)
        return score

    def _child(self, node: pointer[Node], mover: i32, depth: i32, beta: i32) -> i32:
        if self.position.mover() == mover:
            return self._search(depth, node.ply + 1, node.alpha, beta, node.moves, True)
        return -self._search(depth, node.ply + 1, -beta, -node.alpha, node.moves, True)

    def _quiesce(self, ply: i32, alpha: i32, beta: i32, moves: p_int) -> i32:
        """Plays out noisy moves, so that no position is judged in the middle of an exchange."""
        self.lines[ply][0] = NO_MOVE
        verdict: i32 = self.position.verdict()
        if verdict != ONGOING:
            return self._final_score(verdict, ply)
        threatened: bint = self.guide.is_threatened()
        count: i32 = self.position.generate(moves) if threatened else 0
        if threatened and not count:
            return self._final_score(self.position.verdict_without_moves(), ply)
        if not self.quiescence or ply >= MAX_PLY - 1:
            return self._estimate()

        best: i32 = -UNBOUNDED
        if not threatened:
            best = self._estimate()  # The mover may decline every noisy move, and stand pat.
            if best >= beta:
                return best
            count = self.guide.generate_noisy(moves)
            if not count:
                return best
        ranks: p_int = moves + count
        self.order.rank(moves, ranks, count, NO_MOVE, 0, ply)

        mover: i32 = self.position.mover()
        index: i32
        for index in range(count):
            ranking.bring_best_forward(moves, ranks, index, count)
            if not threatened and ranks[index] < -ranking.QUIET_LIMIT:
                break
            alpha = max(alpha, best)
            if not self._make(moves[index]):
                break
            if self.position.mover() == mover:
                best = max(best, self._quiesce(ply + 1, alpha, beta, ranks + count))
            else:
                best = max(best, -self._quiesce(ply + 1, -beta, -alpha, ranks + count))
            self.position.unmake()
            if best >= beta:
                break
        return best

    def _survives_a_pass(self, node: pointer[Node]) -> bint:
        """Null move: if the opponent cannot get back even with a free move, any move will do."""
        if node.depth < 2 or node.estimate < node.beta or abs(node.beta) >= PROVEN:
            return False
        if not self.guide.try_pass():
            return False
        depth: i32 = node.depth - 4 - node.depth // 5
        score: i32 = -self._search(
            depth, node.ply + 1, -node.beta, 1 - node.beta, node.moves, False
        )
        self.position.unmake()
        return score >= node.beta

    def _settles(self, known: pointer[Recollection], depth: i32, alpha: i32, beta: i32) -> bint:
        """Whether what the table remembers makes a search of this node needless."""
        if known.depth != depth and (self.exact or (known.depth < depth and not known.certain)):
            return False
        if known.bound & entries.AT_LEAST and known.score >= beta:
            return True
        return known.bound & entries.AT_MOST and known.score <= alpha

    def _make(self, move: i32) -> bint:
        """Makes a move and counts it as a node, unless the budget has run out."""
        if self.budget.nodes >= self.budget.next_poll:
            self.budget.poll()
        if self.budget.exhausted:
            return False
        self.budget.nodes += 1
        self.position.make(move)
        return True

    def _estimate(self) -> i32:
        self.guesses += 1
        score: i32 = self.guide.evaluate()
        if self.noise:
            # Drawn from the key, so that a position is misjudged alike whenever it is met.
            error: i32 = scramble(self.position.key() ^ self.seed) % (2 * self.noise + 1)
            score += error - self.noise
        return max(-MAX_ESTIMATE, min(score, MAX_ESTIMATE))

    def _final_score(self, verdict: i32, ply: i32) -> i32:
        if verdict == WON:
            return WIN - ply
        return ply - WIN if verdict == LOST else self.guide.undecided_score()

    def _adopt(self, node: pointer[Node], move: i32, score: i32) -> cython.void:
        """Records a new best move, and the line that follows from it."""
        node.alpha = score
        node.best_move = move
        if node.ply == 0:
            self.root_move, self.root_score = move, score
        if node.principal:
            line: p_int = self.lines[node.ply]
            line[0] = move
            length: i32 = 0
            while line[length] != NO_MOVE:
                line[length + 1] = self.lines[node.ply + 1][length]
                length += 1

    def _shuffle_equals(self, moves: p_int, ranks: p_int, count: i32) -> cython.void:
        """Of equal moves the first tried is played, so this varies the AI's games."""
        index: i32
        for index in range(count):
            if ranks[index] < ranking.KILLER:
                ranks[index] += scramble(self.seed + moves[index]) & 1023


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bound(score: i32, alpha: i32, beta: i32) -> i32:
    if score >= beta:
        return entries.AT_LEAST
    return entries.AT_MOST if score <= alpha else entries.EXACT
