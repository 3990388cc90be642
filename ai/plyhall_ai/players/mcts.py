"""The player that chooses a move by Monte Carlo tree search."""

from dataclasses import dataclass

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext, continues
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.mcts import time_manager
from plyhall_ai.search.mcts.levels import FIRST_ROUND_SIMULATIONS, SIMULATIONS, simulations_in
from plyhall_ai.search.mcts.rollout_policy import RolloutPolicy
from plyhall_ai.search.mcts.root_stats import RootStats
from plyhall_ai.search.mcts.search import MctsSearch
from plyhall_ai.search.mcts.tree import MctsTree
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_ENDING_SIMULATIONS = 500  # At every level, so that weak levels end a won game too.
_SAFE_WIN_RATE = 0.85
_MAX_CACHED_ROOT_MOVES = 1024


@dataclass
class _CachedTree:
    """The tree that a worker keeps between jobs."""

    tree: MctsTree
    job: Job | None = None
    """The job whose state is at the tree's root."""


def choose_move(context: SearchContext) -> SearchResult:
    if context.game.player(context.state) == CHANCE:
        raise JobFailed("chance moves next; give its outcome as the last move")
    ai = ai_for(context.game)
    if found := ai.own_search(context):
        return found
    limits = context.job.limits
    time_manager.set_deadline(context)
    policy, pass_resign = ai.rollout_policy(context), ai.pass_resign_policy(context)
    tree = _tree_for(context, policy)
    search = MctsSearch(policy, tree, context.control, context.worker_cache.size_in_bytes // 8)
    if ending_moves := pass_resign.ending_moves(context.moves):
        search.set_root_moves(ending_moves)
        seconds = min(limits.seconds or 1, limits.soft_seconds or 1) / 3
        search.run(_ENDING_SIMULATIONS, seconds)
        if (stats := search.root_stats()).win_rate >= _SAFE_WIN_RATE:
            rounds = (search.simulations // FIRST_ROUND_SIMULATIONS).bit_length()
            return _search_result(context, stats, rounds)
        tree.clear()  # Otherwise the visits of the ending moves would count in their favour.
        search = MctsSearch(policy, tree, context.control, 0)
    result = _deepen(context, search, pass_resign.moves_to_search(context.moves))
    return pass_resign.maybe_resign(result, context.moves)


def _deepen(context: SearchContext, search: MctsSearch, moves: list[str]) -> SearchResult:
    """Searches in rounds that double the simulations, and reports each round as a depth."""
    search.set_root_moves(moves)
    limits, depth = context.job.limits, 0
    allowed = min(SIMULATIONS[context.job.level], simulations_in(min(limits.depth or 32, 32)))
    while True:
        search.run(min(simulations_in(depth + 1), allowed))
        stats = search.root_stats()
        if context.control.exhausted and stats.plies is None:
            result = _search_result(context, stats, depth)
            return replace(result, fallback=not search.simulations and len(moves) > 1)
        depth += 1
        context.report(result := _search_result(context, stats, depth))
        if stats.plies is not None or search.simulations >= allowed:
            return result
        is_forced = limits.soft_seconds is not None and len(moves) == 1 and depth >= 3
        if is_forced or time_manager.may_stop_early(context, stats.visit_fraction):
            return result


def _search_result(context: SearchContext, stats: RootStats, depth: int) -> SearchResult:
    win_in = stats.win_in(context.game.facts.chance)
    return context.make_result(stats.pv, stats.score, win_in, depth)


def _tree_for(context: SearchContext, policy: RolloutPolicy) -> MctsTree:
    """The tree to search. Only timed jobs reuse the last one, so that others are repeatable."""
    job, size = context.job, context.worker_cache.size_in_bytes
    if policy.moves_for_reuse(()) is None:  # Half of the memory is left for proofs.
        return MctsTree(size // 2, len(context.game.actions(context.state)))
    cached = context.worker_cache.keep(
        MctsTree, lambda: _CachedTree(MctsTree(size, _MAX_CACHED_ROOT_MOVES))
    )
    before, cached.job = cached.job, job
    is_timed = job.level == FULL_STRENGTH and job.limits.nodes is None and job.limits.depth is None
    if is_timed and before and continues(job, before):
        cached.tree.advance_root(policy.moves_for_reuse(job.moves[len(before.moves) :]) or ())
    else:
        cached.tree.clear()
    return cached.tree
