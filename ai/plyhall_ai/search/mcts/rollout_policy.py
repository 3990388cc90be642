"""The interface through which the tree search knows a game: its moves, priors and rollouts."""

from collections.abc import Sequence

from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.search.mcts.nodes import NO_PROOF, Node


class RolloutPolicy:
    """A game state that only moves forward, and records each move in a trace for RAVE."""

    def reset(self) -> i32:
        """Goes back to the root, with an empty trace."""
        raise NotImplementedError

    def side_to_move(self) -> i32:
        """A seat, or `CHANCE`."""
        raise NotImplementedError

    def count_moves(self) -> i32:
        """The number of moves, or 0 where the tree should grow no further."""
        raise NotImplementedError

    def init_children(self, nodes: pointer[Node]) -> i32:
        """Calls `init_node` for each of the moves just counted."""
        raise NotImplementedError

    def play(self, move: i32) -> i32:
        raise NotImplementedError

    def rollout(self, control: SearchControl) -> i32:
        """Plays on to set `rewards`, counting nodes. Returns false if a limit stopped it first."""
        raise NotImplementedError

    def check_terminal(self) -> i32:
        """Returns whether the game is over, and if so sets `rewards`."""
        return False

    def probe_proof(self) -> i32:
        """The proof for this state, if it was proven by way of other moves."""
        return NO_PROOF

    def store_proof(self, depth: i32, proof: i32) -> i32:
        """Stores a proof for the state `depth` moves from the root."""
        return 0

    def move_text(self, move: i32) -> str:
        raise NotImplementedError

    def root_moves(self, texts: Sequence[str]) -> set[int]:
        raise NotImplementedError

    def moves_for_reuse(self, texts: Sequence[str]) -> list[int] | None:
        """The moves as a tree stores them, or None if trees cannot be reused between jobs."""
        return None
