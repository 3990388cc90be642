"""The compiled form of a two-player game: one mutable position on which moves are made and unmade.

The methods listed in position.pxd exist only in C, for searches; they trust their arguments. The
rest are for Python callers, and check theirs.
"""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, MAX_MOVES, MAX_PLY, ONGOING

MAX_PERFT_DEPTH = 42


class Position:
    """The base of every compiled game's position."""

    def generate(self, moves: cython.p_int) -> i32:
        """Writes the legal moves and returns their number. `outcome` is not consulted."""
        raise NotImplementedError

    def make(self, move: i32) -> i32:
        raise NotImplementedError

    def unmake(self) -> i32:
        """Takes back the latest move."""
        raise NotImplementedError

    def key(self) -> u64:
        """A well-mixed hash that is the same however the position was reached."""
        return 0

    def key_after(self, move: i32) -> u64:
        """The key that a move would give, if that is cheap to tell; otherwise 0."""
        return 0

    def side_to_move(self) -> i32:
        return 0

    def outcome(self) -> i32:
        """`ONGOING`, unless a rule has ended the game for another cause than a lack of moves."""
        return ONGOING

    def outcome_without_moves(self) -> i32:
        """The result when `generate` finds nothing."""
        return DRAWN

    def repeats_within(self, plies: i32) -> cython.bint:
        """Whether this position also stood in the last `plies`, in a game where that can draw."""
        return False

    def move_text(self, move: i32) -> str:
        raise NotImplementedError

    def count_leaves(self, depth: i32, moves: cython.p_int) -> cython.longlong:
        count: i32 = self.generate(moves)
        if depth == 1:
            return count
        leaves: cython.longlong = 0
        index: i32
        for index in range(count):
            self.make(moves[index])
            leaves += self.count_leaves(depth - 1, moves + count)
            self.unmake()
        return leaves

    def snapshot(self) -> bytes:
        """All that the constructor needs to rebuild this position, history included."""
        raise NotImplementedError

    def seat_to_move(self) -> int:
        return self.side_to_move()

    def hash_key(self) -> int:
        return self.key()

    def legal_moves(self) -> list[str]:
        """The moves as text; none once the game is over."""
        moves = cython.declare(cython.int[MAX_MOVES])
        if self.outcome() != ONGOING:
            return []
        count: i32 = self.generate(moves)
        return [self.move_text(moves[index]) for index in range(count)]

    def result(self) -> int | None:
        """1, 0 or -1 for the seat to move once the game is over, and `None` before."""
        moves = cython.declare(cython.int[MAX_MOVES])
        outcome: i32 = self.outcome()
        if outcome == ONGOING:
            if self.generate(moves):
                return None
            outcome = self.outcome_without_moves()
        return 0 if outcome == DRAWN else -1 if outcome == LOST else 1

    def play(self, text: str) -> bool:
        """Makes the move with this text, if it is legal."""
        moves = cython.declare(cython.int[MAX_MOVES])
        if self.plies_made() >= MAX_PLY:
            raise OverflowError("too many moves on one position: go on from its snapshot")
        if self.outcome() != ONGOING:
            return False
        index: i32
        for index in range(self.generate(moves)):
            if self.move_text(moves[index]) == text:
                self.make(moves[index])
                return True
        return False

    def undo(self) -> None:
        if not self.plies_made():
            raise IndexError("there is no move to undo")
        self.unmake()

    def plies_made(self) -> int:
        """How many moves can be unmade."""
        raise NotImplementedError

    def perft_by_move(self, depth: i32) -> dict[str, int]:
        """Counts the move paths of a length. As is usual, draws by rule do not cut a path short."""
        if not 1 <= depth <= min(MAX_PERFT_DEPTH, MAX_PLY - self.plies_made()):
            raise ValueError(f"the depth must be from 1 to {MAX_PERFT_DEPTH}")
        stack = bytearray(cython.sizeof(i32) * MAX_MOVES * depth)
        moves: cython.p_int = cython.cast(cython.p_int, cython.cast(cython.p_char, stack))
        count: i32 = self.generate(moves)
        leaves = {}
        index: i32
        for index in range(count):
            text = self.move_text(moves[index])
            self.make(moves[index])
            leaves[text] = 1 if depth == 1 else self.count_leaves(depth - 1, moves + count)
            self.unmake()
        return leaves
