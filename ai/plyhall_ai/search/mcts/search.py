"""Monte Carlo tree search: descend, expand, play out, back up.

Each seat chooses for its own result, so one search serves any number of seats, with or without
dice, whether or not the utilities sum to zero.
"""

# mypy: disable-error-code="misc, no-any-return, valid-type"
from __future__ import annotations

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
    mean_of,
)
from cython.cimports.plyhall_ai.search.mcts.proofs import Proofs
from cython.cimports.plyhall_ai.search.mcts.rollout_policy import RolloutPolicy
from cython.cimports.plyhall_ai.search.mcts.tree import Tree
from cython.cimports.plyhall_games.core.intrinsics import monotonic_seconds

from plyhall_ai.search.mcts.root_stats import Finding
from plyhall_games.core.game import CHANCE

_CHANCE = cython.declare(cython.int, CHANCE)
_MAX_PROBES = 5000
_LONGEST_LINE = 20


class Search:
    def __init__(
        self, guide: RolloutPolicy, tree: Tree, budget: SearchControl, proof_bytes: int
    ) -> None:
        self.guide, self.tree, self.budget = guide, tree, budget
        self.proofs = Proofs(proof_bytes if guide.can_prove else 0, guide.seats)
        self.probes_left = _MAX_PROBES if guide.can_prove else 0

    def confine_to(self, moves: Sequence[str]) -> None:
        """Sets the legal moves to choose from. Call it before `run`."""
        self.guide.restart()
        if not self.tree.nodes.children:
            self.expand(self.tree.nodes)
        self.tree.confine_root(self.guide.root_moves(moves))

    def run(self, simulations: i32, seconds: double = float("inf")) -> None:
        """Goes on until that many are done in all, the time or budget is up, or all is known."""
        pause: double = monotonic_seconds() + seconds
        self.budget.poll()
        with cython.nogil:
            while self.simulations < simulations and not self.budget.exhausted:
                if self.tree.nodes.proof != NO_PROOF or monotonic_seconds() >= pause:
                    break
                if self.tree.is_full:
                    with cython.gil:
                        self.tree.prune()
                self.simulate()
                if self.probes_left and self.tree.nodes.proof == NO_PROOF:
                    self.probe()
                self.budget.poll()

    def simulate(self) -> i32:
        if not self.descend(False):
            return 0
        proof: i32 = self.path[self.depth].proof
        if proof != NO_PROOF:
            self.back_up_proofs()
            self.back_up_results(self.proofs.shares(proof))
        elif self.guide.play_out(self.budget):
            self.back_up_results(self.guide.shares)
        return 0

    def probe(self) -> i32:
        """One step of a depth-first proof, for small games in which playouts tell nothing (Nim)."""
        self.probes_left -= 1
        if self.descend(True) and self.path[self.depth].proof != NO_PROOF:
            self.back_up_proofs()
        else:
            self.probes_left = 0  # The game is too long, or goes round in circles.
        return 0

    def descend(self, is_probe: cython.bint) -> i32:
        """Walks to a leaf or a proven node. Returns whether the budget lasted."""
        self.guide.restart()
        node: pointer[Node] = self.tree.nodes
        self.depth = 0
        self.path[0] = node
        while node.proof == NO_PROOF and self.depth < MAX_DEPTH:
            is_ripe: cython.bint = is_probe or node.visits >= self.guide.visits_to_expand
            if not node.children and not (is_ripe and self.expand(node)):
                break
            children: pointer[Node] = self.tree.nodes + node.children
            child: pointer[Node]
            if is_probe:
                child = selection.first_unproven(node, children)
            elif self.guide.side_to_move() == _CHANCE:
                child = selection.most_overdue(node, children)
            else:
                child = selection.most_urgent(node, children, self.guide)
            node = child if child else children  # All are proven, with no room to say so.
            self.guide.play(node.move)
            self.depth += 1
            self.path[self.depth] = node
            self.budget.nodes += 1
            if self.guide.can_prove:
                self.look_for_proof(node)
                self.budget.poll()
                if self.budget.exhausted:
                    return False
        return True

    def expand(self, node: pointer[Node]) -> i32:
        if self.guide.judge_end():  # It has no proof only if there was no room for one.
            return False
        count: i32 = self.guide.count_moves()
        children: pointer[Node] = self.tree.add_children(node, count) if count else cython.NULL
        if children:
            self.guide.describe_moves(children)
        return children != cython.NULL

    def look_for_proof(self, node: pointer[Node]) -> i32:
        if node.proof == NO_PROOF:
            node.proof = self.guide.recall()
        if node.proof == NO_PROOF and not node.children and self.guide.judge_end():
            node.proof = self.proofs.add(self.guide.shares, 0)
        return 0

    def back_up_proofs(self) -> i32:
        depth: i32
        for depth in range(self.depth - 1, -1, -1):
            node: pointer[Node] = self.path[depth]
            children: pointer[Node] = self.tree.nodes + node.children
            seat: i32 = self.guide.trace_seats[depth]
            if seat == _CHANCE:
                node.proof = self.proofs.prove_chance(children, node.child_count)
            else:
                node.proof = self.proofs.prove_choice(children, node.child_count, seat)
            if node.proof == NO_PROOF:
                break
            self.guide.remember(depth, node.proof)
        return 0

    def back_up_results(self, shares: Any) -> cython.void:
        depth: i32
        for depth in range(self.guide.trace_length - 1, -1, -1):
            self.first_played[self.guide.trace_labels[depth]] = depth + 1
            if depth >= self.depth:
                continue
            node: pointer[Node] = self.path[depth]
            child: pointer[Node] = self.path[depth + 1]
            seat: i32 = self.guide.trace_seats[depth]
            child.visits += 1
            if seat == _CHANCE:
                continue
            child.total += shares[seat]
            self.root_total += shares[seat] if depth == 0 else 0
            self.credit_later_moves(node, depth, shares[seat])
            if self.guide.can_prove:
                # A proven move is never tried again, yet the seat would choose it if it is best.
                best: pointer[Node] = self.best_child(node, seat)
                shares = shares if best.proof == NO_PROOF else self.proofs.shares(best.proof)
        for depth in range(self.guide.trace_length):
            self.first_played[self.guide.trace_labels[depth]] = 0
        self.tree.nodes.visits += 1
        self.simulations += 1

    def credit_later_moves(self, node: pointer[Node], depth: i32, share: double) -> cython.void:
        """RAVE: a move that the seat made later gets credit too, and the sooner, the more."""
        seat: i32 = self.guide.trace_seats[depth]
        decay: double = 1.0 / (self.guide.trace_length - depth)
        self.first_played[NO_LABEL] = 0
        index: i32
        for index in range(node.children, node.children + node.child_count):
            child: pointer[Node] = self.tree.nodes + index
            played: i32 = self.first_played[child.label]
            # Without a branch, since the processor could not foresee it.
            is_own: i32 = (played != 0) & (self.guide.trace_seats[max(played, 1) - 1] == seat)
            weight: double = is_own * (1.5 - (played - 1 - depth) * decay)
            child.rave_weight += weight
            child.rave_total += weight * share

    def best_child(self, node: pointer[Node], seat: i32) -> pointer[Node]:
        children: pointer[Node] = self.tree.nodes + node.children
        likely: pointer[Node] = selection.most_visited(node, children)
        sure: pointer[Node] = self.proofs.best_proven(children, node.child_count, seat)
        if not sure or not likely:
            return sure if sure else likely
        share: double = self.proofs.shares(sure.proof)[seat]
        is_better: cython.bint = share >= mean_of(likely) and share > 0
        return sure if is_better or node.proof != NO_PROOF else likely

    def finding(self) -> Finding:
        root: pointer[Node] = self.tree.nodes
        self.guide.restart()
        seat: i32 = self.guide.side_to_move()
        best: pointer[Node] = self.best_child(root, seat)
        # Priors only rank moves. While they outweigh a move's results, all the results say more.
        overall: double = (self.root_total + 0.5) / (self.simulations + 1)
        doubt: double = best.prior / (best.prior + best.visits)
        share, plies = doubt * overall + (1 - doubt) * mean_of(best), None
        if best.proof != NO_PROOF:
            share = self.proofs.shares(best.proof)[seat]
        if root.proof != NO_PROOF:
            plies = self.proofs.plies(root.proof)
        return Finding(self._line(), share, plies, best.visits / max(root.visits, 1))

    def _line(self) -> tuple[str, ...]:
        """The best moves, as far as the tree knows them and no dice come between."""
        node: pointer[Node] = self.tree.nodes
        line: list[str] = []
        self.guide.restart()
        while node.children and len(line) < _LONGEST_LINE and self.guide.side_to_move() != _CHANCE:
            node = self.best_child(node, self.guide.side_to_move())
            if line and not node.visits and node.proof == NO_PROOF:
                break
            line.append(self.guide.move_text(node.move))
            self.guide.play(node.move)
        return tuple(line)
