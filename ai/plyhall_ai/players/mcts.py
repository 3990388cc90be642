"""Carries out a task by Monte Carlo tree search."""

from dataclasses import dataclass

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.mcts.levels import SIMULATIONS
from plyhall_ai.search.mcts.rollout_policy import RolloutPolicy
from plyhall_ai.search.mcts.root_stats import Finding
from plyhall_ai.search.mcts.search import Search
from plyhall_ai.search.mcts.tree import Tree
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_FIRST_ROUND = 16
_OVERTIME = 1.5  # Times the soft limit, for a move that stays in doubt.
_CLEAR_LEAD = 0.75
_COURTESY_SIMULATIONS = 500  # At every level, since a weak player should be as polite as any.
_SAFE_SHARE = 0.85
_MAX_MOVES_OF_A_KEPT_ROOT = 1024


@dataclass
class _Kept:
    tree: Tree
    job: Job | None = None
    """The one whose state is at the tree's root."""


def choose_move(task: SearchContext) -> SearchResult:
    if task.game.player(task.state) == CHANCE:
        raise JobFailed("chance moves next; give its outcome as the last move")
    limits = task.job.limits
    if limits.soft_seconds is not None:
        task.budget.end_within(_OVERTIME * limits.soft_seconds - task.budget.elapsed())
    ai = ai_for(task.game)
    guide, manners = ai.rollout_policy(task), ai.pass_resign_policy(task)
    tree = _tree_for(task, guide)
    search = Search(guide, tree, task.budget, task.memory.size_in_bytes // 8)
    if courtesies := manners.courtesies(task.moves):
        search.confine_to(courtesies)
        seconds = min(limits.seconds or 1, limits.soft_seconds or 1) / 3
        search.run(_COURTESY_SIMULATIONS, seconds)
        if (finding := search.finding()).share >= _SAFE_SHARE:
            return _thought(task, finding, _rounds_in(search.simulations))
        tree.clear()  # Or the visits that they have had would count in their favour.
        search = Search(guide, tree, task.budget, 0)
    return manners.conclude(_deepen(task, search, manners.choices(task.moves)), task.moves)


def _deepen(task: SearchContext, search: Search, moves: list[str]) -> SearchResult:
    """A tree has no one depth, so a depth here is a round that doubles the simulations."""
    search.confine_to(moves)
    limits, allowed, depth = task.job.limits, _simulations_allowed(task.job), 0
    while True:
        search.run(min(simulations_in(depth + 1), allowed))
        finding = search.finding()
        if task.budget.exhausted and finding.plies is None:
            return _thought(task, finding, depth)
        depth += 1
        task.report(thought := _thought(task, finding, depth))
        if finding.plies is not None or search.simulations >= allowed:
            return thought
        if (soft := limits.soft_seconds) is not None:
            saves_time = soft != limits.seconds and task.budget.elapsed() >= soft / 2
            is_clear = saves_time and finding.lead >= _CLEAR_LEAD
            if is_clear or (len(moves) == 1 and depth >= 3):
                return thought


def _thought(task: SearchContext, finding: Finding, depth: int) -> SearchResult:
    win_in, budget = finding.win_in(task.game.facts.chance), task.budget
    spent = budget.nodes, budget.elapsed()
    return SearchResult(finding.line[0], finding.score, win_in, depth, *spent, finding.line)


def _simulations_allowed(job: Job) -> int:
    return min(SIMULATIONS[job.level], simulations_in(min(job.limits.depth or 32, 32)))


def simulations_in(rounds: int) -> int:
    return _FIRST_ROUND << rounds - 1


def _rounds_in(simulations: int) -> int:
    return (simulations // _FIRST_ROUND).bit_length()


def _tree_for(task: SearchContext, guide: RolloutPolicy) -> Tree:
    """Only a job limited by time alone builds on the last one's tree; the others are repeatable."""
    job, size = task.job, task.memory.size_in_bytes
    if guide.moves_for_reuse(()) is None:
        return Tree(size // 2, len(task.game.actions(task.state)))  # The rest is for proofs.
    kept = task.memory.keep(Tree, lambda: _Kept(Tree(size, _MAX_MOVES_OF_A_KEPT_ROOT)))
    before, kept.job = kept.job, job
    is_timed = job.level == FULL_STRENGTH and job.limits.nodes is None and job.limits.depth is None
    if is_timed and before and _continues(job, before):
        kept.tree.follow(guide.moves_for_reuse(job.moves[len(before.moves) :]) or ())
    else:
        kept.tree.clear()
    return kept.tree


def _continues(job: Job, before: Job) -> bool:
    same_game = (job.game, job.position, job.thinker) == (
        before.game,
        before.position,
        before.thinker,
    )
    return (
        same_game
        and len(job.moves) > len(before.moves)
        and job.moves[: len(before.moves)] == before.moves
    )
