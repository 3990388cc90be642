"""The base of every guide. Its defaults know nothing, and are sound for any game."""

from __future__ import annotations

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scores import QUIET_LIMIT, SIGNATURES
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES
from cython.cimports.plyhall_games.core.position import Position


class Evaluator:
    """Answers the search's questions about the current state of one `Position`."""

    def __init__(self, position: Position) -> None:
        self.position = position
        # Whether the evaluation is steady enough to skip moves on its word.
        self.allows_pruning = False
        # Whether it has `vouches_for` and `generate_quiet`, so that moves can come in stages. The
        # stack then holds two lists, so no position may have more than half of MAX_MOVES.
        self.stages_moves = False
        # Whether a result can depend on the path, as a draw by repetition does.
        self.history_matters = False
        # Whether a move that refutes one position is likely to refute others.
        self.cutoffs_recur = True
        # Nearer the horizon than this, searching again is quicker than a fetch from the table.
        self.shallowest_remembered = 1
        self.moves_between_polls = 512

    def evaluate(self) -> i32:
        """The mover's prospects, within `MAX_ESTIMATE` of zero. A modest edge is about 100."""
        return 0

    def undecided_score(self) -> i32:
        """The worth of an end that is neither an outright win nor an outright loss."""
        return 0

    def is_threatened(self) -> cython.bint:
        """Whether the mover faces something, such as check, that the evaluation cannot price."""
        return False

    def generate_noisy(self, moves: cython.p_int) -> i32:
        """The moves to play out before the evaluation can be trusted."""
        return 0

    def generate_quiet(self, moves: cython.p_int, only_threats: cython.bint) -> i32:
        """The moves that `generate_noisy` leaves out, or only those of them that threaten."""
        return 0

    def is_quiet(self, move: i32) -> cython.bint:
        return True

    def rank(self, moves: cython.p_int, ranks: cython.p_int, count: i32, depth: i32) -> cython.void:
        """Gives each move a rank on the scale of ranking.pxd. Experience is added afterwards.

        The more `depth` remains, the more a good order saves, and the more it may cost.
        """
        index: i32
        for index in range(count):
            ranks[index] = 0

    def try_pass(self) -> cython.bint:
        """Skips the mover's turn, where having to move is no burden. `unmake` takes it back."""
        return False

    def vouches_for(self, move: i32) -> cython.bint:
        """Whether a move, perhaps from another position, is legal in this one."""
        return False

    def threatens(self, move: i32) -> cython.bint:
        """Whether a move leaves the opponent threatened. Such a move is not skipped as dull."""
        self.position.make(move)
        threatened: cython.bint = self.is_threatened()
        self.position.unmake()
        return threatened

    def loses_more_than(self, move: i32, margin: i32) -> cython.bint:
        """Whether the exchange that a move invites costs more than `margin`."""
        return False

    def signature(self, move: i32) -> i32:
        """A number below `SIGNATURES`, shared by moves that do much the same: a knight to f3."""
        return move % (SIGNATURES // 2 - 1) + SIGNATURES // 2 * (self.position.side_to_move() & 1)

    def sign(self, moves: cython.p_int, signatures: cython.p_int, count: i32) -> cython.void:
        """The signatures of many moves. A guide may override it to save a call for each."""
        index: i32
        for index in range(count):
            signatures[index] = self.signature(moves[index])

    def victim(self, move: i32) -> i32:
        """A number below `VICTIMS` for what a noisy move takes."""
        return 0

    def structure(self) -> cython.ulonglong:
        """A key of what changes slowly, such as the pawns, or 0. Errors are tallied by it."""
        return 0

    def appraisal(self) -> tuple[int, bool, list[str]]:
        """For Python callers: the evaluation, whether threatened, and the sound noisy moves."""
        moves = cython.declare(cython.int[MAX_MOVES])
        ranks = cython.declare(cython.int[MAX_MOVES])
        count: i32 = self.generate_noisy(moves)
        self.rank(moves, ranks, count, 0)
        ranked = sorted([(-ranks[index], moves[index]) for index in range(count)])
        noisy = [self.position.move_text(move) for rank, move in ranked if -rank > -QUIET_LIMIT]
        return self.evaluate(), bool(self.is_threatened()), noisy
