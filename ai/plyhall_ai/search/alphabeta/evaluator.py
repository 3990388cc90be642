"""The interface between alpha-beta and one game: evaluation, move ordering and pruning hooks.

The names come from chess, and each game generalises them. A side is `in_check` when it faces a
threat that must be answered: a forced capture in checkers, three in a row in connect four. A
move is noisy if, like a capture, it changes the evaluation sharply.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import (
    FROM_TO_SIZE,
    PIECE_TO_SIZE,
    QUIET_LIMIT,
)
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES
from cython.cimports.plyhall_games.core.position import Position

from plyhall_ai.search.alphabeta.default_parameters import DEFAULT_PARAMETERS


class Evaluator:
    """Evaluates the current state of one `Position`. The defaults are sound for any game."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.parameters = DEFAULT_PARAMETERS  # type: ignore[assignment]
        # Whether the evaluation is reliable enough to prune by.
        self.allows_pruning = False
        # Whether it has `is_legal` and `generate_quiet`, so that moves can come in stages. The
        # stack then holds two lists, so no position may have more than half of MAX_MOVES.
        self.stages_moves = False
        # Whether a result can depend on the path, as a draw by repetition does.
        self.is_path_dependent = False
        # Whether a move that refutes one position is likely to refute others.
        self.uses_killers_and_history = True
        # Below this depth, searching again is quicker than probing the transposition table.
        self.min_tt_depth = 1
        self.moves_between_polls = 512

    def evaluate(self) -> i32:
        """The side to move's score, within `MAX_EVAL` of zero. A pawn is about 100."""
        return 0

    def undecided_score(self) -> i32:
        """The score of a finished game that is neither an outright win nor an outright loss."""
        return 0

    def in_check(self) -> cython.bint:
        """Whether the side to move faces a threat that makes the evaluation meaningless."""
        return False

    def generate_noisy(self, moves: cython.p_int) -> i32:
        """Writes the moves that quiescence search tries, and returns their number."""
        return 0

    def generate_quiet(self, moves: cython.p_int, only_checks: cython.bint) -> i32:
        """Writes the moves that `generate_noisy` leaves out, or only the checks among them."""
        return 0

    def is_quiet(self, move: i32) -> cython.bint:
        return True

    def score_moves(
        self, moves: cython.p_int, scores: cython.p_int, count: i32, depth: i32
    ) -> cython.void:
        """Scores moves for ordering, on the scale of move_scores.pxd. History is added later.

        The more `depth` remains, the more a good order saves, and the more it may cost.
        """
        index: i32
        for index in range(count):
            scores[index] = 0

    def do_null_move(self) -> cython.bint:
        """Makes a null move, unless zugzwang is likely. `unmake` takes it back."""
        return False

    def is_legal(self, move: i32) -> cython.bint:
        """Whether a TT move or a killer, which may come from another position, is legal here."""
        return False

    def gives_check(self, move: i32) -> cython.bint:
        """Whether a move leaves the opponent `in_check`. Such a move is not pruned as quiet."""
        self.position.make(move)
        in_check: cython.bint = self.in_check()
        self.position.unmake()
        return in_check

    def see_ge(self, move: i32, threshold: i32) -> cython.bint:
        """Whether the static exchange evaluation (SEE) of a move is at least `threshold`."""
        return True

    def piece_to_index(self, move: i32) -> i32:
        """A history index below `PIECE_TO_SIZE` that similar moves share, as all Nf3 do."""
        side: i32 = self.position.side_to_move() & 1
        return move % (PIECE_TO_SIZE // 2 - 1) + PIECE_TO_SIZE // 2 * side

    def butterfly_index(self, move: i32) -> i32:
        """The move's index in the main history, below `BUTTERFLY_SIZE`."""
        return move & FROM_TO_SIZE - 1

    def history_indices(
        self, moves: cython.p_int, butterfly: cython.p_int, piece_to: cython.p_int, count: i32
    ) -> cython.void:
        """Both indices for many moves. An override saves two calls for each."""
        index: i32
        for index in range(count):
            butterfly[index] = self.butterfly_index(moves[index])
            piece_to[index] = self.piece_to_index(moves[index])

    def captured_kind(self, move: i32) -> i32:
        """The kind of piece that a noisy move captures, as a number below `CAPTURED_KINDS`."""
        return 0

    def correction_keys(self, keys: cython.p_ulonglong) -> i32:
        """Writes up to `MAX_CORRECTION_KEYS` keys of correction history, and returns their number.

        Each is a hash of something that changes slowly, such as the pawns.
        """
        return 0

    def quiescence_inputs(self) -> tuple[int, bool, list[str]]:
        """For Python callers: the evaluation, `in_check`, and the noisy moves that do not lose."""
        moves = cython.declare(cython.int[MAX_MOVES])
        scores = cython.declare(cython.int[MAX_MOVES])
        count: i32 = self.generate_noisy(moves)
        self.score_moves(moves, scores, count, 0)
        ordered = sorted([(-scores[index], moves[index]) for index in range(count)])
        noisy = [self.position.move_text(move) for key, move in ordered if key < QUIET_LIMIT]
        return self.evaluate(), bool(self.in_check()), noisy

    def moves_reaching(self, threshold: i32, or_quiet: bool = False) -> list[str]:
        """For Python callers: the moves whose SEE is at least `threshold`, or that are quiet."""
        moves = cython.declare(cython.int[MAX_MOVES])
        found = []
        index: i32
        for index in range(self.position.generate(moves)):
            if self.see_ge(moves[index], threshold) or (or_quiet and self.is_quiet(moves[index])):
                found.append(self.position.move_text(moves[index]))
        return found
