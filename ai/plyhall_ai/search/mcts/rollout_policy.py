"""All that the tree search knows of a game: its moves, a first opinion of each, and playouts."""

# mypy: disable-error-code="misc, no-any-return, valid-type"
from __future__ import annotations

from collections.abc import Sequence

from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.search.mcts.nodes import NO_PROOF, Node


class RolloutPolicy:
    """It stands at one state, and walks forward only. It adds each move to the trace, for RAVE."""

    def restart(self) -> i32:
        """Goes back to the root, with an empty trace."""
        raise NotImplementedError

    def side_to_move(self) -> i32:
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

    def play_out(self, budget: SearchControl) -> i32:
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
