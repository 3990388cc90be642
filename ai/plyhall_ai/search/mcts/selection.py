"""The rules that select one of a node's children. They return `NULL` if every child is proven."""

import cython
from cython import double, pointer
from cython import int as i32
from cython.cimports.libc.math import log, sqrt
from cython.cimports.plyhall_ai.search.mcts.nodes import NO_PROOF, Node, mean_reward, rave_mean
from cython.cimports.plyhall_ai.search.mcts.rollout_policy import RolloutPolicy


def select_by_ucb(
    parent: pointer[Node], children: pointer[Node], policy: RolloutPolicy
) -> pointer[Node]:
    """The unproven child with the highest UCB1 bound on its RAVE mean."""
    exploration: double = policy.exploration
    if exploration:
        exploration *= sqrt(log(parent.visits + 2))
    best: pointer[Node] = cython.NULL
    best_ucb: double = -1
    index: i32
    for index in range(parent.child_count):
        child: pointer[Node] = children + index
        ucb: double = rave_mean(child, policy.rave_fading)
        if exploration:
            ucb += exploration / sqrt(child.prior + child.visits)
        if ucb > best_ucb and child.proof == NO_PROOF:
            best, best_ucb = child, ucb
    return best


def select_outcome(parent: pointer[Node], children: pointer[Node]) -> pointer[Node]:
    """The chance outcome whose visits lag its probability most: less noisy than sampling."""
    best: pointer[Node] = children
    index: i32
    for index in range(parent.child_count):
        child: pointer[Node] = children + index
        if child.prior * (best.visits + 0.5) > best.prior * (child.visits + 0.5):
            best = child
    return best


def first_unproven(parent: pointer[Node], children: pointer[Node]) -> pointer[Node]:
    index: i32
    for index in range(parent.child_count):
        if children[index].proof == NO_PROOF:
            return children + index
    return cython.NULL


def most_visited(parent: pointer[Node], children: pointer[Node]) -> pointer[Node]:
    """The most visited unproven child. A high mean may be luck, but many visits are not."""
    best: pointer[Node] = cython.NULL
    index: i32
    for index in range(parent.child_count):
        child: pointer[Node] = children + index
        if child.proof == NO_PROOF and (
            not best or child.visits + mean_reward(child) > best.visits + mean_reward(best)
        ):
            best = child
    return best
