"""The base of every guide. Its defaults know nothing, and are sound for any game."""

from __future__ import annotations

import cython
from cython import int as i32

if not cython.compiled:
    from plyhall_games.bounds import MAX_MOVES
    from plyhall_games.position import Position
else:
    from cython.cimports.plyhall_games.bounds import MAX_MOVES
    from cython.cimports.plyhall_games.position import Position


class Guide:
    """Answers the search's questions about the current state of one `Position`."""

    def __init__(self, position: Position) -> None:
        self.position = position
        # Whether the evaluation is steady enough to skip moves on its word.
        self.allows_pruning = False
        # Whether a result can depend on the path, as a draw by repetition does.
        self.history_matters = False
        # Whether a move that refutes one position is likely to refute its siblings.
        self.trusts_killers = True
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

    def gain(self, move: i32) -> i32:
        """0 for a quiet move. Otherwise up to 1,000, and higher for what to try sooner."""
        return 0

    def loses_material(self, move: i32) -> cython.bint:
        return False

    def promise(self, move: i32) -> i32:
        """How early to try a quiet move that the search has no experience of."""
        return 0

    def try_pass(self) -> cython.bint:
        """Skips the mover's turn, where having to move is no burden. `unmake` takes it back."""
        return False

    def appraisal(self) -> tuple[int, bool, list[str]]:
        """For Python callers: the evaluation, whether threatened, and the sound noisy moves."""
        moves = cython.declare(cython.int[MAX_MOVES])
        count: i32 = self.generate_noisy(moves)
        noisy = [
            (-self.gain(moves[index]), self.position.move_text(moves[index]))
            for index in range(count)
            if not self.loses_material(moves[index])
        ]
        return self.evaluate(), bool(self.is_threatened()), [move for _, move in sorted(noisy)]
