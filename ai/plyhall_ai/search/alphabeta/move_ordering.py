"""Move ordering by killer moves and history. Alpha-beta is quickest with the best move first."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int, p_short, pointer
from cython.cimports.plyhall_ai.search.alphabeta import move_scores
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.history import Histories
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES, MAX_PLY, NO_MOVE


class MoveOrdering:
    """Scores moves for the move picker, and updates killers and histories after a cutoff.

    Continuation history and capture history repay their cost only in a search that prunes.
    """

    def __init__(self, evaluator: Evaluator, histories: Histories) -> None:
        self.evaluator = evaluator
        self.histories = histories
        for ply in range(PLIES_BEFORE_ROOT):
            self.piece_to[ply] = move_scores.PIECE_TO_SIZE
        for ply in range(MAX_PLY + 1):
            self.clear_killers(ply)

    def clear_killers(self, ply: i32) -> cython.void:
        self.killers[ply][0] = self.killers[ply][1] = NO_MOVE

    def record_move(self, move: i32, ply: i32) -> cython.void:
        """Notes the move about to be made, for the histories that look back at it."""
        self.piece_to[PLIES_BEFORE_ROOT + ply] = self.evaluator.piece_to_index(move)
        self.led_here[ply + 1] = cython.NULL
        if self.evaluator.parameters.fail_low_bonus and self.evaluator.is_quiet(move):
            self.led_here[ply + 1] = self._butterfly() + self.evaluator.butterfly_index(move)

    def record_null_move(self, ply: i32) -> cython.void:
        self.piece_to[PLIES_BEFORE_ROOT + ply] = move_scores.PIECE_TO_SIZE
        self.led_here[ply + 1] = cython.NULL

    def follows_null_move(self, ply: i32) -> cython.bint:
        return self.piece_to[PLIES_BEFORE_ROOT + ply - 1] == move_scores.PIECE_TO_SIZE

    def last_two_moves(self, ply: i32) -> i32:
        """An index for the pair of moves that led to this ply."""
        line: p_int = self.piece_to + PLIES_BEFORE_ROOT + ply - 2
        return (move_scores.PIECE_TO_SIZE + 1) * line[0] + line[1]

    def score_moves(
        self, moves: p_int, scores: p_int, count: i32, tt_move: i32, depth: i32, ply: i32
    ) -> cython.void:
        self.evaluator.score_moves(moves, scores, count, depth)
        if tt_move == NO_MOVE and not self.evaluator.uses_killers_and_history:
            return
        history: p_short = self._butterfly()
        after_theirs: p_short = self._continuation_history(ply, 1)
        after_ours: p_short = self._continuation_history(ply, 2)
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            if move == tt_move:
                scores[index] = move_scores.TT_MOVE
            elif abs(scores[index]) > move_scores.QUIET_LIMIT:
                if self.evaluator.allows_pruning:
                    scores[index] += self._capture_entry(move)[0]
            elif move == self.killers[ply][0]:
                scores[index] = move_scores.KILLER + 1
            elif move == self.killers[ply][1]:
                scores[index] = move_scores.KILLER
            else:
                scores[index] += history[self.evaluator.butterfly_index(move)]
                if self.evaluator.allows_pruning:
                    piece_to_index: i32 = self.evaluator.piece_to_index(move)
                    scores[index] += after_theirs[piece_to_index] + after_ours[piece_to_index]

    def score_quiets(
        self, moves: p_int, scores: p_int, count: i32, depth: i32, ply: i32
    ) -> cython.void:
        """A quicker `score_moves` for quiet moves, once the TT move and the killers are tried."""
        history: p_short = self._butterfly()
        after_theirs: p_short = self._continuation_history(ply, 1)
        after_ours: p_short = self._continuation_history(ply, 2)
        butterfly = cython.declare(cython.int[MAX_MOVES])
        piece_to = cython.declare(cython.int[MAX_MOVES])
        self.evaluator.score_moves(moves, scores, count, depth)
        self.evaluator.history_indices(moves, butterfly, piece_to, count)
        index: i32
        for index in range(count):
            continued: i32 = after_theirs[piece_to[index]] + after_ours[piece_to[index]]
            scores[index] += history[butterfly[index]] + continued
        if self.evaluator.parameters.uses_four_ply_continuation:
            after_ours = self._continuation_history(ply, 4)
            for index in range(count):
                scores[index] += after_ours[piece_to[index]] // 2

    def history_score(self, move: i32, ply: i32) -> i32:
        """A quiet move's history score, within three times `HISTORY_LIMIT` of zero."""
        history: p_short = self._butterfly()
        piece_to_index: i32 = self.evaluator.piece_to_index(move)
        continued: i32 = (
            self._continuation_history(ply, 1)[piece_to_index]
            + self._continuation_history(ply, 2)[piece_to_index]
        )
        return history[self.evaluator.butterfly_index(move)] + continued

    def capture_history_score(self, move: i32) -> i32:
        return self._capture_entry(move)[0]

    def update_after_cutoff(self, node: pointer[Node], move: i32) -> cython.void:
        """Rewards the move that caused a cutoff, and penalises those searched before it."""
        if not self.evaluator.uses_killers_and_history:
            return
        quiet: cython.bint = self.evaluator.is_quiet(move)
        if quiet and move != self.killers[node.ply][0]:
            self.killers[node.ply][1] = self.killers[node.ply][0]
            self.killers[node.ply][0] = move
        bonus: i32 = min(200 * node.depth - 100, 1800)
        penalty: i32 = min(
            self.evaluator.parameters.history_penalty * (2 * node.depth - 1) // 2, 1800
        )
        self._update_histories(move, node.ply, bonus)
        index: i32
        for index in range(node.searched_count):
            # That a capture was better says nothing against a quiet move.
            if quiet or not self.evaluator.is_quiet(node.moves_searched[index]):
                self._update_histories(node.moves_searched[index], node.ply, -penalty)

    def update_after_fail_low(self, node: pointer[Node]) -> cython.void:
        """Rewards the opponent's last move, if it was quiet, since nothing here has answered it."""
        if self.led_here[node.ply]:
            bonus: i32 = self.evaluator.parameters.fail_low_bonus * min(node.depth, 10)
            move_scores.update_history(self.led_here[node.ply], bonus)
            piece_to: i32 = self.piece_to[PLIES_BEFORE_ROOT + node.ply - 1]
            self._update_continuations(piece_to, node.ply - 1, bonus)

    def update_by_eval_swing(self, ply: i32, gain: i32) -> cython.void:
        """Credits the last move, if it was quiet, with what it gained in static evaluation."""
        if self.led_here[ply]:
            bonus: i32 = self.evaluator.parameters.eval_swing_bonus * gain
            move_scores.update_history(self.led_here[ply], max(-1500, min(bonus, 1500)))

    def _update_histories(self, move: i32, ply: i32, bonus: i32) -> cython.void:
        if not self.evaluator.is_quiet(move):
            move_scores.update_history(self._capture_entry(move), bonus)
            return
        move_scores.update_history(self._butterfly() + self.evaluator.butterfly_index(move), bonus)
        if self.evaluator.allows_pruning:
            self._update_continuations(self.evaluator.piece_to_index(move), ply, bonus)

    def _update_continuations(self, piece_to: i32, ply: i32, bonus: i32) -> cython.void:
        move_scores.update_history(self._continuation_history(ply, 1) + piece_to, bonus)
        move_scores.update_history(self._continuation_history(ply, 2) + piece_to, bonus)
        if self.evaluator.parameters.uses_four_ply_continuation:
            move_scores.update_history(self._continuation_history(ply, 4) + piece_to, bonus // 2)

    def _butterfly(self) -> p_short:
        seat: i32 = self.evaluator.position.side_to_move() & 1
        return self.histories.butterfly + move_scores.BUTTERFLY_SIZE * seat

    def _continuation_history(self, ply: i32, plies_back: i32) -> p_short:
        earlier: i32 = self.piece_to[PLIES_BEFORE_ROOT + ply - plies_back]
        return self.histories.continuations + move_scores.PIECE_TO_SIZE * earlier

    def _capture_entry(self, move: i32) -> p_short:
        piece_to_index: i32 = self.evaluator.piece_to_index(move)
        return (
            self.histories.captures
            + move_scores.CAPTURED_KINDS * piece_to_index
            + self.evaluator.captured_kind(move)
        )
