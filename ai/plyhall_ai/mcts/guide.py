"""All that the tree search knows of a game: its moves, a first opinion of each, and playouts."""

# mypy: disable-error-code="misc, no-any-return, valid-type"
from __future__ import annotations

from collections.abc import Sequence

import cython
from cython import int as i32
from cython import pointer

if not cython.compiled:
    from plyhall_ai.alphabeta.budget import Budget
    from plyhall_ai.mcts.nodes import NO_PROOF, Node

    def trace(guide: PlayoutGuide, label: int, seat: int) -> None: ...
else:
    from cython.cimports.plyhall_ai.alphabeta.budget import Budget
    from cython.cimports.plyhall_ai.mcts.nodes import NO_PROOF, Node


class PlayoutGuide:
    """It stands at one state, and walks forward only. It adds each move to the trace, for RAVE."""

    if not cython.compiled:
        seats: int
        exploration: float
        """UCB's constant."""
        rave_fading: float
        """One over the visits at which a move's own results count as much as RAVE's."""
        visits_to_expand: int
        can_prove: bool
        """Whether the search is to ask for ends, and so for proofs."""
        shares: list[float]
        """Each seat's result, after `play_out` or `judge_end`."""
        trace_length: int
        trace_labels: list[int]
        trace_seats: list[int]

    def restart(self) -> i32:
        """Goes back to the root, with an empty trace."""
        raise NotImplementedError

    def mover(self) -> i32:
        """A seat, or `CHANCE`."""
        raise NotImplementedError

    def count_moves(self) -> i32:
        """0 where the tree should grow no further."""
        raise NotImplementedError

    def describe_moves(self, nodes: pointer[Node]) -> i32:
        """Calls `init_node` for each of the moves just counted."""
        raise NotImplementedError

    def play(self, move: i32) -> i32:
        raise NotImplementedError

    def play_out(self, budget: Budget) -> i32:
        """Adds its moves to the budget. Returns whether it got a result before that ran out."""
        raise NotImplementedError

    def judge_end(self) -> i32:
        """Returns whether the game is over."""
        return False

    def recall(self) -> i32:
        """The proof for this state, if it was proven by way of other moves."""
        return NO_PROOF

    def remember(self, depth: i32, proof: i32) -> i32:
        """Notes a proof for the state that lay `depth` moves from the root."""
        return 0

    def move_text(self, move: i32) -> str:
        raise NotImplementedError

    def root_moves(self, texts: Sequence[str]) -> set[int]:
        raise NotImplementedError

    def moves_for_reuse(self, texts: Sequence[str]) -> list[int] | None:
        """A line of play as a tree holds it, if an earlier job's tree is of any use."""
        return None
