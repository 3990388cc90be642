"""The conditions and margins of forward pruning, extensions and reductions.

A `refined_eval` is the static evaluation, improved by the transposition table's score.
"""

from __future__ import annotations

import math

import cython
from cython import bint, pointer
from cython import int as i32
from cython.cimports.plyhall_ai.core.scores import PROVEN, UNBOUNDED
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import KILLER, QUIET_LIMIT
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_ai.search.alphabeta.parameters import Parameters

_REDUCTIONS = cython.declare(
    cython.int[64][64],
    [
        [
            int(64 * math.log(max(depth, 1)) * math.log(move_index + 1) / 2.5)
            for move_index in range(64)
        ]
        for depth in range(64)
    ],
)


def razoring(node: pointer[Node], refined_eval: i32) -> bint:
    """Razoring: whether the node is so far behind that only a noisy move is likely to save it."""
    margin: i32 = node.parameters.razoring_margin * (node.depth * node.depth + 1)
    return margin > 0 and node.depth <= 4 and refined_eval + margin < node.alpha


def reverse_futility(node: pointer[Node], refined_eval: i32) -> bint:
    """Reverse futility pruning: so near the horizon, a lead this large will not be lost."""
    parameters: pointer[Parameters] = node.parameters
    margin: i32 = parameters.reverse_futility_margin * node.depth
    margin -= parameters.reverse_futility_improving * node.improving
    margin += parameters.reverse_futility_tt_pv * node.tt_pv
    return (
        node.depth <= parameters.reverse_futility_max_depth and refined_eval - margin >= node.beta
    )


def null_move_reduction(node: pointer[Node], refined_eval: i32) -> i32:
    parameters: pointer[Parameters] = node.parameters
    plies: i32 = parameters.null_move_reduction + node.depth // parameters.null_move_depth_divisor
    if parameters.null_move_lead_divisor:
        plies += min((refined_eval - node.beta) // parameters.null_move_lead_divisor, 4)
    return plies


def singular_extension(node: pointer[Node], shortfall: i32, double_extensions: i32) -> i32:
    """The TT move's extension, if the other moves all fall short of its score by so much."""
    margin: i32 = node.parameters.double_extension_margin
    if not margin or node.pv_node or shortfall <= margin or double_extensions >= 8:
        return 1
    return 2 + (shortfall > node.parameters.triple_extension_margin and not node.has_noisy_tt_move)


def should_skip_quiets(node: pointer[Node]) -> bint:
    """Whether to prune the node's remaining quiet moves."""
    return _late_move_prune(node) or _futility_prune(node)


def keeps_checks(node: pointer[Node]) -> bint:
    """Whether checks are spared when quiet moves are pruned. A check may mate, however futile."""
    is_sparing: bint = node.parameters.protects_forcing_moves or node.alpha > PROVEN
    return is_sparing or not _late_move_prune(node)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _late_move_prune(node: pointer[Node]) -> bint:
    """Late move pruning: near the horizon, a quiet move this late in the order is seldom best."""
    count: i32 = node.parameters.late_move_count + node.depth * node.depth
    return node.move_index >= count // (2 - node.improving)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _futility_prune(node: pointer[Node]) -> bint:
    """Futility pruning: in the plies that it would get, a quiet move will not close a wide gap."""
    plies: i32 = _lmr_depth(node)
    margin: i32 = node.parameters.futility_base + node.parameters.futility_margin * plies
    return plies <= node.parameters.futility_max_depth and node.static_eval + margin <= node.alpha


def history_prune(node: pointer[Node], history_score: i32) -> bint:
    """History pruning: near the horizon, a move with a very bad history is skipped."""
    return node.depth <= 4 and history_score < -3500 * node.depth


def see_margin(node: pointer[Node], quiet: bint, history_score: i32) -> i32:
    """SEE pruning: the material that a move may lose. A sacrifice needs depth to pay off."""
    if node.depth > node.parameters.see_max_depth:
        return UNBOUNDED
    history: i32 = history_score * node.parameters.see_uses_history
    if quiet:
        plies: i32 = max(0, _lmr_depth(node) + history // 8192)
        return node.parameters.see_quiet_margin * plies * plies
    return max(0, node.parameters.see_noisy_margin * node.depth + history // 64)


def lmr_reduction(
    node: pointer[Node], history_score: i32, gives_check: bint, child_cutoffs: i32
) -> i32:
    """Late move reductions (LMR): late moves are seldom best, so are first searched less deeply."""
    parameters: pointer[Parameters] = node.parameters
    is_noisy: bint = node.move_score < -QUIET_LIMIT or node.move_score > KILLER + 1
    is_early: bint = node.move_index < 1 + node.pv_node + (node.ply == 0)
    if is_early or node.depth < parameters.lmr_min_depth:
        return 0
    if parameters.protects_forcing_moves and (gives_check or is_noisy):
        return 0
    parts: i32 = _base_reduction(node) + parameters.lmr_cut_node * node.cut_node
    parts += PLY * (not node.improving) + parameters.lmr_noisy_tt_move * node.has_noisy_tt_move
    parts += parameters.lmr_frequent_cutoffs * (child_cutoffs > 3)
    parts -= parameters.lmr_tt_pv * node.tt_pv + PLY * (node.pv_node + node.in_check + gives_check)
    parts -= PLY * (is_noisy or node.move_score >= KILLER)
    parts -= history_score // (128 * parameters.lmr_history_step) * parameters.lmr_history_step
    is_cautious_root: bint = node.ply == 0 and parameters.protects_forcing_moves
    return max(0, min(parts // PLY, 1 if is_cautious_root else node.depth - 2))


def research_adjustment(node: pointer[Node], score: i32) -> i32:
    """Plies to add when a reduced move beats alpha: one more if by much, one less if barely."""
    margin: i32 = node.parameters.lmr_deeper_margin
    if not margin:
        return 0
    return (score > node.best_score + margin + node.depth) - (score < node.best_score + margin // 5)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _base_reduction(node: pointer[Node]) -> i32:
    return node.parameters.lmr_base + _REDUCTIONS[min(node.depth, 63)][min(node.move_index, 63)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lmr_depth(node: pointer[Node]) -> i32:
    return max(0, node.depth - _base_reduction(node) // PLY)
