"""Principal variation search (PVS) to one depth.

Scores are fail-soft and for the side to move, which need not alternate. Once `control` is
exhausted they mean nothing, so every caller checks it before using one.
"""

from __future__ import annotations

import cython
from cython import bint, p_int, pointer
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.core.scores import PROVEN, UNBOUNDED, WIN
from cython.cimports.plyhall_ai.search.alphabeta import move_scores, pruning, tt_entry
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.history import Histories
from cython.cimports.plyhall_ai.search.alphabeta.move_ordering import MoveOrdering
from cython.cimports.plyhall_ai.search.alphabeta.move_picker import MovePicker
from cython.cimports.plyhall_ai.search.alphabeta.node import MAX_MOVES_SEARCHED, Node, softened
from cython.cimports.plyhall_ai.search.alphabeta.pv import pv_texts, update_pv
from cython.cimports.plyhall_ai.search.alphabeta.quiescence import Quiescence
from cython.cimports.plyhall_ai.search.alphabeta.static_eval import StaticEval
from cython.cimports.plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from cython.cimports.plyhall_ai.search.alphabeta.tt_entry import TTData
from cython.cimports.plyhall_games.core.bounds import MAX_PLY, NO_MOVE, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import prefetch

MAX_DEPTH = 100

_UNDECIDED = cython.declare(i32, UNBOUNDED)  # In place of a score: the node must be searched.
_SKIP = cython.declare(i32, -1)  # In place of a reduction.
_TEMPO = cython.declare(i32, 15)  # What an average move loses by handing over the turn.


class Search:
    """The search of one position. Iterative deepening calls `search_to_depth` for each depth."""

    def __init__(
        self,
        evaluator: Evaluator,
        table: TranspositionTable,
        control: SearchControl,
        *,
        histories: Histories | None = None,
        exact: bool = False,
        quiescence: bool = True,
        noise: int = 0,
        seed: int = 0,
    ) -> None:
        """`exact` turns off everything that could change the value that plain minimax gives.

        `noise` is the greatest error added to an evaluation. `seed` chooses those errors, and
        which of several equal moves is played.
        """
        seed %= 2**64
        self.evaluator, self.position = evaluator, evaluator.position
        self.table, self.control = table, control
        histories = histories or Histories()
        self.ordering = MoveOrdering(evaluator, histories)
        self.picker = MovePicker(self.ordering, table, seed)
        self.static_eval = StaticEval(self.ordering, noise, seed)
        self.quiescence = Quiescence(self.ordering, self.static_eval, table, control, quiescence)
        control.poll_interval = evaluator.moves_between_polls
        # The first poll is put off, so that even a search with no time left finds a move.
        control.next_poll = min(control.nodes + control.poll_interval, control.node_limit)
        self.exact = exact
        self.root_move = self.current_move = NO_MOVE
        self.line = self.entries + 2
        self.entries[0].static_eval = self.entries[1].static_eval = -UNBOUNDED

    def set_searchmoves(self, moves: list[str]) -> None:
        """Searches only these moves of the root."""
        self.picker.set_searchmoves(moves)

    def search_to_depth(self, depth: i32, every_move: bool = False) -> tuple[int, list[str], bool]:
        """The score, the PV, and whether the score is proven.

        If a limit is reached, the PV is the best among the root's finished moves. Those begin
        with the last depth's choice, so it is no worse than that. It is empty if none finished.
        `every_move` turns selective pruning off for this depth.
        """
        self.prunes = self.evaluator.allows_pruning and not (self.exact or every_move)
        self.quiescence.set_pruning(bool(self.prunes))
        self.static_eval.use_correction_history(bool(self.prunes))
        leaves_before: cython.longlong = self._heuristic_leaves()
        self.root_depth = max(1, min(depth, MAX_DEPTH))
        self.pv_table[0][0] = NO_MOVE
        with cython.nogil:
            self._aspiration(self.root_depth)
        solved = self._heuristic_leaves() == leaves_before and not self.control.exhausted
        return self.root_score, pv_texts(self.position, self.pv_table[0]), solved

    def selective_depth(self) -> int:
        """The length of the longest line so far."""
        return max(self.quiescence.max_ply, self.root_depth)

    def root_progress(self) -> tuple[str, int] | None:
        """The root move being searched, and its number from 1.

        Another thread may call it, in a game where a move's text does not depend on the position.
        """
        move: i32 = self.current_move
        if move == NO_MOVE:
            return None
        return self.position.move_text(move), self.current_move_number

    def _heuristic_leaves(self) -> cython.longlong:
        """How many unproven scores have been used. A subtree that adds none is solved."""
        return self.static_eval.evaluations + self.quiescence.pruned_nodes + self.heuristic_cutoffs

    def _aspiration(self, depth: i32) -> i32:
        """Aspiration windows: tries a narrow window first, around the last depth's score."""
        is_steady: bint = self.prunes and depth >= 5 and abs(self.root_score) < 1000
        width: i32 = self.evaluator.parameters.aspiration_width if is_steady else 2 * UNBOUNDED
        alpha: i32 = max(self.root_score - width, -UNBOUNDED)
        beta: i32 = min(self.root_score + width, UNBOUNDED)
        reduction: i32 = 0
        while True:
            score: i32 = self._search(depth - reduction, 0, alpha, beta, self.stack, False)
            if self.control.exhausted or alpha < score < beta:
                return score
            width = 2 * width if width < 500 else 2 * UNBOUNDED
            if score <= alpha:
                alpha, reduction = max(score - width, -UNBOUNDED), 0
            else:
                beta = min(score + width, UNBOUNDED)
                reduction = min(reduction + 1, self.evaluator.parameters.aspiration_max_reduction)

    def _search(
        self, depth: i32, ply: i32, alpha: i32, beta: i32, stack_top: p_int, cut_node: bint
    ) -> i32:
        """The score of the position, searched to `depth` within the window."""
        node = cython.declare(Node)
        node.parameters = cython.address(self.evaluator.parameters)
        node.pv_node = beta - alpha > 1
        node.in_check = self.prunes and self.evaluator.in_check()
        if ply:
            self.pv_table[ply][0] = NO_MOVE
            depth += node.in_check * node.parameters.check_extension
            if not self.exact and self.position.repeats_within(ply):
                self.heuristic_cutoffs += 1
                return 0  # A repetition is a draw, since the same side can repeat again.
        if depth <= 0 or ply >= MAX_PLY - 1:
            return self.quiescence.search(ply, alpha, beta, stack_top, True)

        uses_table: bint = depth >= self.evaluator.min_tt_depth
        key: u64 = self.position.key() if uses_table else 0
        if uses_table:
            prefetch(self.table.bucket(key))
        if ply:
            outcome: i32 = self.position.outcome()
            if outcome != ONGOING:
                return self.static_eval.terminal_score(outcome, ply)
            # Mate distance pruning: no line from here can beat a win found nearer the root.
            alpha = max(alpha, ply - WIN)
            beta = min(beta, WIN - ply - 1)
            if alpha >= beta:
                return alpha

        # Transposition table lookup.
        tt_data: TTData = tt_entry.empty()
        if uses_table:
            tt_data = self.table.probe(key, ply)
            if not node.pv_node and self._tt_cutoff(cython.address(tt_data), depth, alpha, beta):
                self.heuristic_cutoffs += not tt_data.proven
                return tt_data.score

        node.depth, node.ply, node.alpha, node.beta = depth, ply, alpha, beta
        node.stack_top, node.cut_node = stack_top, cut_node
        node.tt_move = self.root_move if ply == 0 and self.root_move != NO_MOVE else tt_data.move
        node.excluded, node.extension, node.selective = NO_MOVE, 0, False
        node.tt_pv = tt_data.was_pv = tt_data.was_pv or node.pv_node
        leaves_before: cython.longlong = self._heuristic_leaves()
        # Static evaluation, then pruning of the whole node.
        if self.prunes:
            self._evaluate_node(cython.address(node), cython.address(tt_data))
            score: i32 = self._prune_node(cython.address(node), cython.address(tt_data))
            if score != _UNDECIDED:
                if self.quiescence.uses_table and not tt_data.bound:
                    self.table.store(key, ply, tt_data)  # For its static evaluation.
                return score

        # The move loop, whose result goes to the table and the histories.
        tt_data.score = self._search_moves(cython.address(node))
        if uses_table and not self.control.exhausted and (ply or not self.picker.candidate_count):
            tt_data.move, tt_data.depth = node.best_move, node.depth
            tt_data.bound = tt_entry.bound_of(tt_data.score, alpha, beta)
            tt_data.proven = (
                self._heuristic_leaves() == leaves_before and not self.evaluator.is_path_dependent
            )
            self.table.store(key, ply, tt_data)
            self._update_histories(cython.address(node), cython.address(tt_data))
        return tt_data.score

    def _tt_cutoff(self, tt_data: pointer[TTData], depth: i32, alpha: i32, beta: i32) -> bint:
        """Whether the transposition table's entry makes a search of this node needless."""
        is_too_shallow: bint = tt_data.depth < depth and not tt_data.proven
        if is_too_shallow or (self.exact and tt_data.depth != depth):
            return False
        return tt_entry.is_outside(tt_data, alpha, beta)

    def _evaluate_node(self, node: pointer[Node], tt_data: pointer[TTData]) -> i32:
        """Sets what pruning goes by. A node in check is not evaluated."""
        node.selective = node.ply > 0 and not node.in_check
        node.static_eval = -UNBOUNDED
        if not node.in_check:
            if tt_data.static_eval == tt_entry.NO_EVAL:
                tt_data.static_eval = self.static_eval.uncorrected()
            node.static_eval = self.static_eval.corrected(tt_data.static_eval, node.ply)
        node.improving = node.static_eval > self.line[node.ply - 2].static_eval
        node.has_noisy_tt_move = node.tt_move != NO_MOVE and not self.evaluator.is_quiet(
            node.tt_move
        )
        self.line[node.ply].static_eval = node.static_eval
        self.line[node.ply].double_extensions = self.line[node.ply - 1].double_extensions
        self.line[node.ply + 2].cutoffs = 0
        self.ordering.clear_killers(node.ply + 1)
        if node.selective and self.line[node.ply - 1].static_eval != -UNBOUNDED:
            self._review_last_move(node)
        return 0

    def _review_last_move(self, node: pointer[Node]) -> cython.void:
        """Revises the last move's history and its reduction, now that its effect is evaluated."""
        gain: i32 = -node.static_eval - self.line[node.ply - 1].static_eval + _TEMPO
        self.ordering.update_by_eval_swing(node.ply, gain)
        margin: i32 = node.parameters.hindsight_margin
        if margin and self.line[node.ply - 1].reduction >= 3 and gain > _TEMPO:
            node.depth += 1
        elif margin and self.line[node.ply - 1].reduction and node.depth > 1 and gain < -margin:
            node.depth -= 1

    def _prune_node(self, node: pointer[Node], tt_data: pointer[TTData]) -> i32:
        """A score that cuts the node off, or `_UNDECIDED`. It may reduce the node's depth."""
        score: i32
        if node.selective and not node.pv_node and abs(node.beta) < PROVEN:
            refined_eval: i32 = tt_entry.refine(tt_data, node.static_eval)
            if pruning.reverse_futility(node, refined_eval):
                return (refined_eval + node.beta) // 2
            if pruning.razoring(node, refined_eval):
                score = self.quiescence.search(
                    node.ply, node.alpha, node.beta, node.stack_top, True
                )
                if score <= node.alpha:
                    return score
            if self._null_move_prune(node, refined_eval):
                return node.beta
            score = self._probcut(node, tt_data)
            if score != _UNDECIDED:
                return score
        if node.tt_move == NO_MOVE:
            # Internal iterative reduction: with no TT move, search one ply less.
            if node.depth >= 4 and node.ply > 0 and (node.pv_node or node.cut_node):
                node.depth -= 1
            return _UNDECIDED
        return self._singular_extension(node, tt_data)

    def _null_move_prune(self, node: pointer[Node], refined_eval: i32) -> bint:
        """Null move pruning: whether the node fails high even if the opponent gets a free move."""
        if node.depth < 3 or refined_eval < node.beta or self.ordering.follows_null_move(node.ply):
            return False
        if not self.evaluator.do_null_move():
            return False
        prefetch(self.table.bucket(self.position.key()))
        self.ordering.record_null_move(node.ply)
        depth: i32 = node.depth - pruning.null_move_reduction(node, refined_eval)
        score: i32 = -self._search(
            depth, node.ply + 1, -node.beta, 1 - node.beta, node.stack_top, not node.cut_node
        )
        self.position.unmake()
        return score >= node.beta

    def _probcut(self, node: pointer[Node], tt_data: pointer[TTData]) -> i32:
        """ProbCut: a capture far above beta in a shallow search is above it in a deep one."""
        margin: i32 = node.parameters.probcut_margin
        if not margin or node.depth < 5:
            return _UNDECIDED
        raised = cython.declare(Node, node[0])
        raised.alpha, raised.beta = node.alpha + margin, node.beta + margin
        if tt_data.depth >= node.depth - 3 and tt_data.score < raised.beta:
            return _UNDECIDED
        mover: i32 = self.position.side_to_move()
        count: i32 = self.evaluator.generate_noisy(node.stack_top)
        raised.stack_top += count
        index: i32
        for index in range(count):
            move: i32 = node.stack_top[index]
            if not self.evaluator.see_ge(move, raised.beta - node.static_eval):
                continue
            if not self.quiescence.make_move(move, node.ply):
                break
            score: i32 = self._search_child(cython.address(raised), mover, 0, raised.beta, False)
            if score >= raised.beta:
                score = self._search_child(
                    cython.address(raised), mover, node.depth - 4, raised.beta, not node.cut_node
                )
            self.position.unmake()
            if score >= raised.beta and not self.control.exhausted:
                tt_data.move, tt_data.score, tt_data.depth = move, score, node.depth - 3
                tt_data.bound, tt_data.proven = tt_entry.BOUND_LOWER, False
                self.table.store(self.position.key(), node.ply, tt_data[0])
                return score - margin if score < PROVEN else score
        return _UNDECIDED

    def _singular_extension(self, node: pointer[Node], tt_data: pointer[TTData]) -> i32:
        """Singular extension: if only the TT move is good, it is searched deeper.

        If another move also reaches beta, the node is cut off instead (multi-cut).
        """
        is_in_range: bint = 0 < node.ply < 2 * self.root_depth and abs(tt_data.score) <= PROVEN
        if node.depth < node.parameters.singular_min_depth or not is_in_range:
            return _UNDECIDED
        if tt_data.depth < node.depth - 3 or not tt_data.bound & tt_entry.BOUND_LOWER:
            return _UNDECIDED
        others = cython.declare(Node, node[0])
        others.excluded, others.pv_node = node.tt_move, False
        others.depth = (node.depth - 1) // 2
        others.beta = tt_data.score - node.parameters.singular_margin * node.depth // 16
        others.alpha = others.beta - 1
        score: i32 = self._search_moves(cython.address(others))
        if score < others.beta:
            earlier: i32 = self.line[node.ply].double_extensions
            node.extension = pruning.singular_extension(node, others.beta - score, earlier)
        elif others.beta >= node.beta and not node.pv_node:
            self.heuristic_cutoffs += 1
            return others.beta
        elif tt_data.score >= node.beta and not node.pv_node:
            node.extension = -node.parameters.negative_extension
        elif node.cut_node:
            node.extension = -node.parameters.cut_node_negative_extension
        return _UNDECIDED

    def _search_moves(self, node: pointer[Node]) -> i32:
        """The move loop: picks, prunes, reduces and searches each move until one fails high."""
        self.picker.begin(node)
        node.best_move, node.move_index, node.searched_count = NO_MOVE, -1, 0
        node.best_score = -UNBOUNDED
        mover: i32 = self.position.side_to_move()
        while True:
            node.move_index += 1
            may_skip: bint = node.selective and node.best_score > -PROVEN
            move: i32 = self._next_move(node, may_skip)
            if move == NO_MOVE:
                break
            reduction: i32 = self._reduction(node, move, may_skip)
            if reduction == _SKIP:
                continue
            if node.ply == 0:
                self.current_move, self.current_move_number = move, node.move_index + 1
            nodes_before: cython.longlong = self.control.nodes
            if not self.quiescence.make_move(move, node.ply):
                return node.best_score
            extension: i32 = node.extension if move == node.tt_move else 0
            self.line[node.ply].double_extensions += extension > 1
            score: i32 = self._pvs(node, mover, node.depth - 1 + extension, reduction)
            self.line[node.ply].double_extensions -= extension > 1
            self.position.unmake()
            if self.control.exhausted:
                return node.best_score
            node.best_score = max(node.best_score, score)
            if score > node.alpha:
                self._update_pv(node, move, score)
            if node.ply == 0 and move == self.root_move:
                self.nodes_on_best_move += self.control.nodes - nodes_before
            if score >= node.beta:
                self.line[node.ply].cutoffs += 1
                self.ordering.update_after_cutoff(node, move)
                if node.ply and self.prunes and node.parameters.softens_fail_high:
                    return softened(score, node.beta, node.depth)
                return node.best_score
            if node.searched_count < MAX_MOVES_SEARCHED:
                node.moves_searched[node.searched_count] = move
                node.searched_count += 1
        if node.move_index == 0 and node.excluded == NO_MOVE:
            return self.static_eval.terminal_score(self.position.outcome_without_moves(), node.ply)
        return node.best_score

    def _next_move(self, node: pointer[Node], may_skip: bint) -> i32:
        """The next move to consider, after late move pruning and futility pruning."""
        if may_skip and not node.skips_quiets and pruning.should_skip_quiets(node):
            self.picker.skip_quiet_moves(node)
        move: i32 = self.picker.next_move(node)
        if move != NO_MOVE and move == node.excluded:
            return self.picker.next_move(node)
        return move

    def _reduction(self, node: pointer[Node], move: i32, may_skip: bint) -> i32:
        """The move's late move reduction, or `_SKIP` if history or SEE pruning rejects it."""
        is_good_capture: bint = node.move_score > move_scores.KILLER + 1
        is_protected: bint = is_good_capture and node.parameters.protects_forcing_moves
        if not self.prunes or node.move_index == 0 or is_protected:
            return 0
        quiet: bint = self.evaluator.is_quiet(move)
        gives_check: bint = self.evaluator.gives_check(move)
        history: i32 = (
            self.ordering.history_score(move, node.ply)
            if quiet
            else self.ordering.capture_history_score(move)
        )
        if may_skip and not is_good_capture:
            prunable: bint = quiet and not gives_check
            if prunable and (node.skips_quiets or pruning.history_prune(node, history)):
                return _SKIP
            if not self.evaluator.see_ge(move, -pruning.see_margin(node, prunable, history)):
                return _SKIP
        return pruning.lmr_reduction(node, history, gives_check, self.line[node.ply + 1].cutoffs)

    def _pvs(self, node: pointer[Node], mover: i32, depth: i32, reduction: i32) -> i32:
        """Searches the first move with the full window, and the others first with a null window."""
        alternate: bint = not node.cut_node
        if node.move_index == 0:
            return self._search_child(node, mover, depth, node.beta, alternate and not node.pv_node)
        narrow: i32 = node.alpha + 1
        reduced: i32 = depth - reduction
        self.line[node.ply].reduction = reduction
        score: i32 = self._search_child(node, mover, reduced, narrow, alternate or reduction > 0)
        self.line[node.ply].reduction = 0
        if score > node.alpha and reduction:
            depth += pruning.research_adjustment(node, score)
            if depth > reduced:
                score = self._search_child(node, mover, depth, narrow, alternate)
        elif reduction:
            self.heuristic_cutoffs += 1
        if node.alpha < score < node.beta:
            score = self._search_child(node, mover, depth, node.beta, False)
        return score

    def _search_child(
        self, node: pointer[Node], mover: i32, depth: i32, beta: i32, cut_node: bint
    ) -> i32:
        if self.position.side_to_move() == mover:
            return self._search(depth, node.ply + 1, node.alpha, beta, node.stack_top, cut_node)
        return -self._search(depth, node.ply + 1, -beta, -node.alpha, node.stack_top, cut_node)

    def _update_pv(self, node: pointer[Node], move: i32, score: i32) -> cython.void:
        """Records a new best move, and the line that follows from it."""
        node.alpha = score
        node.best_move = move
        if node.ply == 0:
            if move != self.root_move:
                self.nodes_on_best_move = 0
            self.root_move, self.root_score = move, score
        if node.pv_node:
            update_pv(self.pv_table[node.ply], move, self.pv_table[node.ply + 1])

    def _update_histories(self, node: pointer[Node], tt_data: pointer[TTData]) -> cython.void:
        """Learns from a searched node: of the move that led here, and of the evaluation's error."""
        if tt_data.move == NO_MOVE:
            self.ordering.update_after_fail_low(node)
        is_quiet: bint = tt_data.move == NO_MOVE or self.evaluator.is_quiet(tt_data.move)
        is_usable: bint = node.selective and is_quiet and abs(tt_data.score) < PROVEN
        if is_usable and tt_entry.is_outside(tt_data, node.static_eval, node.static_eval):
            error: i32 = tt_data.score - node.static_eval
            self.static_eval.update_correction_history(error, node.depth, node.ply)
