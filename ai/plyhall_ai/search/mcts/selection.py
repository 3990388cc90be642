"""The ways to pick one of a node's children. `NULL` means that every one is proven."""

# mypy: disable-error-code="misc, no-any-return, valid-type"
from __future__ import annotations

import cython
from cython import double, pointer
from cython import int as i32
from cython.cimports.libc.math import log, sqrt
from cython.cimports.plyhall_ai.search.mcts.nodes import NO_PROOF, Node, blended_mean, mean_of
from cython.cimports.plyhall_ai.search.mcts.rollout_policy import RolloutPolicy


def most_urgent(
    parent: pointer[Node], children: pointer[Node], guide: RolloutPolicy
) -> pointer[Node]:
    """UCB1 on RAVE's blend. A proven move has nothing left to teach, so it is passed over."""
    curiosity: double = guide.exploration
    if curiosity:
        curiosity *= sqrt(log(parent.visits + 2))
    best: pointer[Node] = cython.NULL
    best_urgency: double = -1
    index: i32
    for index in range(parent.child_count):
        child: pointer[Node] = children + index
        urgency: double = blended_mean(child, guide.rave_fading)
        if curiosity:
            urgency += curiosity / sqrt(child.prior + child.visits)
        if urgency > best_urgency and child.proof == NO_PROOF:
            best, best_urgency = child, urgency
    return best


def most_overdue(parent: pointer[Node], children: pointer[Node]) -> pointer[Node]:
    """For chance: each outcome comes up as often as it should, with less noise than dice give."""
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
    """Among the unproven. A high mean may be luck, but many visits are not."""
    best: pointer[Node] = cython.NULL
    index: i32
    for index in range(parent.child_count):
        child: pointer[Node] = children + index
        if child.proof == NO_PROOF and (
            not best or child.visits + mean_of(child) > best.visits + mean_of(best)
        ):
            best = child
    return best
