"""The rollout policy for Go."""

from collections.abc import Sequence

import cython
from cython import double, pointer
from cython import int as i32
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.games.go.priors import Priors, compute_priors
from cython.cimports.plyhall_ai.search.mcts.nodes import NO_LABEL, Node, init_node
from cython.cimports.plyhall_ai.search.mcts.rollout_policy import RolloutPolicy, add_to_trace
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.make_move import (
    apply_move,
    copy_board,
    key_after_stone,
)
from cython.cimports.plyhall_games.builtin.go.playout.policy import area_lead, play_out
from cython.cimports.plyhall_games.builtin.go.position import GoPosition
from cython.cimports.plyhall_games.core.intrinsics import hash64

from plyhall_games.builtin.go.notation import Phase
from plyhall_games.builtin.go.position import MOVE_CODES

_NO_SUCH_MOVE = -1  # For a spelling other than the usual one, which only costs the old tree.
_RAVE_EQUIVALENCE = 2000
# The margin's part of the reward. Without it, all moves look alike once a game is decided.
_MARGIN_WEIGHT = cython.declare(cython.double, 0.04)


class GoRolloutPolicy(RolloutPolicy):
    """Tactical rollouts. A move's label is its point. Nothing is proven: only a count ends Go."""

    def __init__(self, position: GoPosition, seed: int) -> None:
        self.position, self.random_state, self.seats = position, hash64(seed % 2**64), 2
        # RAVE and the priors bring enough variety; UCB's exploration on top only thins the tree.
        self.exploration, self.rave_fading = 0, 1 / _RAVE_EQUIVALENCE
        self.visits_to_expand = (
            4 if position.board.size < 13 else 6 if position.board.size < 19 else 8
        )
        phase = position.phase()
        self.passes_at_root = 2 if phase.is_review else phase in (Phase.PASSED, Phase.REPASSED)

    def reset(self) -> i32:
        copy_board(cython.address(self.board), cython.address(self.position.board))
        self.passes, self.trace_length = self.passes_at_root, 0
        return 0

    def side_to_move(self) -> i32:
        return self.board.mover - go.BLACK

    def count_moves(self) -> i32:
        """The number of moves, or 0 after two passes, where a rollout stands in for the count."""
        if not self.trace_length and self.passes >= 2:  # Marks are not searched.
            self.moves[0], self.moves[1], self.move_count = go.ACCEPT, go.RESUME, 2
            return self.move_count
        if not self.trace_length:
            self.move_count = self.position.generate(self.moves)
            return self.move_count
        if self.passes >= 2:
            return 0
        board: pointer[Board] = cython.address(self.board)
        self.moves[0], self.move_count = go.PASS, 1
        index: i32
        for index in range(board.empty_count):
            point: i32 = board.empties[index]
            self.moves[self.move_count] = point
            self.move_count += go.is_playable(board, point) and not self.position.violates_superko(
                key_after_stone(board, point)
            )
        return self.move_count

    def init_children(self, nodes: pointer[Node]) -> i32:
        priors = cython.declare(Priors)
        compute_priors(cython.address(self.board), cython.address(priors))
        index: i32
        for index in range(self.move_count):
            move: i32 = self.moves[index]
            self.random_state = hash64(self.random_state)
            wins: double = priors.wins[move] + (self.random_state & 255) / 1024.0  # It breaks ties.
            label: i32 = move if move > go.RESUME else NO_LABEL
            init_node(nodes + index, move, label, wins, wins + priors.losses[move])
        return 0

    def play(self, move: i32) -> i32:
        stone: i32 = move if move > go.RESUME else go.PASS
        add_to_trace(self, stone, self.side_to_move())
        apply_move(cython.address(self.board), stone)
        self.passes = 0 if stone else self.passes + 1
        return 0

    def rollout(self, control: SearchControl) -> i32:
        board: pointer[Board] = cython.address(self.board)
        area: i32 = board.size * board.size
        seat: i32 = self.side_to_move()
        # A capture that leaves one side this far ahead has settled the game.
        decisive: i32 = area * 3 // 10 + abs(self.position.board.stone_lead)
        decisive += cython.cast(i32, max(self.position.komi, -self.position.komi))
        labels: cython.p_int = cython.address(self.trace_labels[self.trace_length])
        count: i32 = play_out(board, cython.address(self.random_state), labels, decisive)
        index: i32
        for index in range(count):
            self.trace_seats[self.trace_length + index] = seat ^ index & 1
        self.trace_length += count
        control.nodes += count

        lead: double = area_lead(board) - self.position.area_komi()
        result: double = (lead > 0) - (lead < 0)
        margin: double = max(-1.0, min(2 * lead / area, 1.0))
        self.rewards[0] = (1 + (1 - _MARGIN_WEIGHT) * result + _MARGIN_WEIGHT * margin) / 2
        self.rewards[1] = 1 - self.rewards[0]
        return True

    def move_text(self, move: i32) -> str:
        return self.position.move_text(move)

    def root_moves(self, texts: Sequence[str]) -> set[int]:
        return {MOVE_CODES[text] for text in texts}

    def moves_for_reuse(self, texts: Sequence[str]) -> list[int]:
        if self.position.state.to_place:  # The old tree had White answer each handicap stone.
            return [_NO_SUCH_MOVE] * len(texts)
        return [MOVE_CODES.get(text, _NO_SUCH_MOVE) for text in texts]
