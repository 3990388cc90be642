"""Monte Carlo tree search: selection, expansion, rollout and backpropagation.

Each seat chooses for its own result, so one search serves any number of seats, with or without
dice, whether or not the utilities sum to zero.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython import double, pointer
from cython import int as i32
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.search.mcts import selection
from cython.cimports.plyhall_ai.search.mcts.nodes import (
    MAX_DEPTH,
    NO_LABEL,
    NO_PROOF,
    Node,
    mean_reward,
)
from cython.cimports.plyhall_ai.search.mcts.proofs import ProofTable
from cython.cimports.plyhall_ai.search.mcts.rollout_policy import RolloutPolicy
from cython.cimports.plyhall_ai.search.mcts.tree import MctsTree
from cython.cimports.plyhall_games.core.intrinsics import monotonic_seconds

from plyhall_ai.search.mcts.root_stats import RootStats
from plyhall_games.core.game import CHANCE

_CHANCE = cython.declare(cython.int, CHANCE)
_MAX_DEPTH_FIRST_STEPS = 5000
_MAX_PV_LENGTH = 20


class MctsSearch:
    """One search of a tree, which may already hold the statistics of earlier searches."""

    def __init__(
        self, policy: RolloutPolicy, tree: MctsTree, control: SearchControl, proof_bytes: int
    ) -> None:
        self.policy, self.tree, self.control = policy, tree, control
        self.proofs = ProofTable(proof_bytes if policy.can_prove else 0, policy.seats)
        self.steps_left = _MAX_DEPTH_FIRST_STEPS if policy.can_prove else 0

    def set_root_moves(self, moves: Sequence[str]) -> None:
        """Sets the legal moves to choose from. Call it before `run`."""
        self.policy.reset()
        if not self.tree.nodes.children:
            self.expand(self.tree.nodes)
        self.tree.restrict_root(self.policy.root_moves(moves))

    def run(self, simulations: i32, seconds: double = float("inf")) -> None:
        """Runs until `simulations` are done in all, a limit is reached, or the root is proven."""
        deadline: double = monotonic_seconds() + seconds
        self.control.poll()
        with cython.nogil:
            while self.simulations < simulations and not self.control.exhausted:
                if self.tree.nodes.proof != NO_PROOF or monotonic_seconds() >= deadline:
                    break
                if self.tree.is_full:
                    with cython.gil:
                        self.tree.prune()
                self.simulate()
                if self.steps_left and self.tree.nodes.proof == NO_PROOF:
                    self.depth_first_step()
                self.control.poll()

    def simulate(self) -> i32:
        if not self.descend(False):
            return 0
        proof: i32 = self.path[self.depth].proof
        if proof != NO_PROOF:
            self.back_up_proofs()
            self.backpropagate(self.proofs.rewards(proof))
        elif self.policy.rollout(self.control):
            self.backpropagate(self.policy.rewards)
        return 0

    def depth_first_step(self) -> i32:
        """One step of a depth-first proof, for small games where rollouts tell nothing (Nim)."""
        self.steps_left -= 1
        if self.descend(True) and self.path[self.depth].proof != NO_PROOF:
            self.back_up_proofs()
        else:
            self.steps_left = 0  # The game is too long, or repeats positions.
        return 0

    def descend(self, depth_first: cython.bint) -> i32:
        """Selects a path to a leaf or a proven node. Returns false if a limit stopped it."""
        self.policy.reset()
        node: pointer[Node] = self.tree.nodes
        self.depth = 0
        self.path[0] = node
        while node.proof == NO_PROOF and self.depth < MAX_DEPTH:
            may_expand: cython.bint = depth_first or node.visits >= self.policy.visits_to_expand
            if not node.children and not (may_expand and self.expand(node)):
                break
            children: pointer[Node] = self.tree.nodes + node.children
            child: pointer[Node]
            if depth_first:
                child = selection.first_unproven(node, children)
            elif self.policy.side_to_move() == _CHANCE:
                child = selection.select_outcome(node, children)
            else:
                child = selection.select_by_ucb(node, children, self.policy)
            node = child if child else children  # All are proven; the proof table is full.
            self.policy.play(node.move)
            self.depth += 1
            self.path[self.depth] = node
            self.control.nodes += 1
            if self.policy.can_prove:
                self.look_for_proof(node)
                self.control.poll()
                if self.control.exhausted:
                    return False
        return True

    def expand(self, node: pointer[Node]) -> i32:
        if self.policy.check_terminal():  # It has no proof only if there was no room for one.
            return False
        count: i32 = self.policy.count_moves()
        children: pointer[Node] = self.tree.add_children(node, count) if count else cython.NULL
        if children:
            self.policy.init_children(children)
        return children != cython.NULL

    def look_for_proof(self, node: pointer[Node]) -> i32:
        if node.proof == NO_PROOF:
            node.proof = self.policy.probe_proof()
        if node.proof == NO_PROOF and not node.children and self.policy.check_terminal():
            node.proof = self.proofs.add(self.policy.rewards, 0)
        return 0

    def back_up_proofs(self) -> i32:
        depth: i32
        for depth in range(self.depth - 1, -1, -1):
            node: pointer[Node] = self.path[depth]
            children: pointer[Node] = self.tree.nodes + node.children
            seat: i32 = self.policy.trace_seats[depth]
            if seat == _CHANCE:
                node.proof = self.proofs.prove_chance(children, node.child_count)
            else:
                node.proof = self.proofs.prove_choice(children, node.child_count, seat)
            if node.proof == NO_PROOF:
                break
            self.policy.store_proof(depth, node.proof)
        return 0

    def backpropagate(self, rewards: Any) -> cython.void:
        depth: i32
        for depth in range(self.policy.trace_length - 1, -1, -1):
            self.first_played[self.policy.trace_labels[depth]] = depth + 1
            if depth >= self.depth:
                continue
            node: pointer[Node] = self.path[depth]
            child: pointer[Node] = self.path[depth + 1]
            seat: i32 = self.policy.trace_seats[depth]
            child.visits += 1
            if seat == _CHANCE:
                continue
            child.total += rewards[seat]
            self.root_total += rewards[seat] if depth == 0 else 0
            self.update_rave(node, depth, rewards[seat])
            if self.policy.can_prove:
                # A proven move is never tried again, yet the seat would choose it if it is best.
                best: pointer[Node] = self.best_child(node, seat)
                rewards = rewards if best.proof == NO_PROOF else self.proofs.rewards(best.proof)
        for depth in range(self.policy.trace_length):
            self.first_played[self.policy.trace_labels[depth]] = 0
        self.tree.nodes.visits += 1
        self.simulations += 1

    def update_rave(self, node: pointer[Node], depth: i32, reward: double) -> cython.void:
        """RAVE: a move that the seat made later gets credit too, and the sooner, the more."""
        seat: i32 = self.policy.trace_seats[depth]
        decay: double = 1.0 / (self.policy.trace_length - depth)
        self.first_played[NO_LABEL] = 0
        index: i32
        for index in range(node.children, node.children + node.child_count):
            child: pointer[Node] = self.tree.nodes + index
            played: i32 = self.first_played[child.label]
            # Branchless, since the processor could not predict this branch.
            is_own: i32 = (played != 0) & (self.policy.trace_seats[max(played, 1) - 1] == seat)
            weight: double = is_own * (1.5 - (played - 1 - depth) * decay)
            child.rave_weight += weight
            child.rave_total += weight * reward

    def best_child(self, node: pointer[Node], seat: i32) -> pointer[Node]:
        children: pointer[Node] = self.tree.nodes + node.children
        unproven: pointer[Node] = selection.most_visited(node, children)
        proven: pointer[Node] = self.proofs.best_proven(children, node.child_count, seat)
        if not proven or not unproven:
            return proven if proven else unproven
        reward: double = self.proofs.rewards(proven.proof)[seat]
        is_better: cython.bint = reward >= mean_reward(unproven) and reward > 0
        return proven if is_better or node.proof != NO_PROOF else unproven

    def root_stats(self) -> RootStats:
        root: pointer[Node] = self.tree.nodes
        self.policy.reset()
        seat: i32 = self.policy.side_to_move()
        best: pointer[Node] = self.best_child(root, seat)
        # Priors only rank moves. While they outweigh a move's visits, the root's mean is better.
        overall: double = (self.root_total + 0.5) / (self.simulations + 1)
        prior_weight: double = best.prior / (best.prior + best.visits)
        reward, plies = prior_weight * overall + (1 - prior_weight) * mean_reward(best), None
        if best.proof != NO_PROOF:
            reward = self.proofs.rewards(best.proof)[seat]
        if root.proof != NO_PROOF:
            plies = self.proofs.plies(root.proof)
        return RootStats(self._pv(), reward, plies, best.visits / max(root.visits, 1))

    def _pv(self) -> tuple[str, ...]:
        """The principal variation, as far as the tree goes and up to the first chance node."""
        node: pointer[Node] = self.tree.nodes
        pv: list[str] = []
        self.policy.reset()
        while node.children and len(pv) < _MAX_PV_LENGTH and self.policy.side_to_move() != _CHANCE:
            node = self.best_child(node, self.policy.side_to_move())
            if pv and not node.visits and node.proof == NO_PROOF:
                break
            pv.append(self.policy.move_text(node.move))
            self.policy.play(node.move)
        return tuple(pv)
