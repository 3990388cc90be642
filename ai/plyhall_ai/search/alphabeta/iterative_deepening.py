"""Iterative deepening: searches one ply deeper each time, so there is always an answer."""

from collections.abc import Callable, Sequence

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.alphabeta.search import MAX_DEPTH, PROVEN_SCORE, WIN_SCORE, Search
from plyhall_ai.search.alphabeta.time_manager import Pacing
from plyhall_protocol.jobs.job import SearchLimits, SearchResult

# Whoever asks for depth 3 expects a mate in two to be seen, which pruning would not promise.
_DEPTHS_SEARCHED_IN_FULL = 4


def deepen(
    search: Search,
    budget: SearchControl,
    limits: SearchLimits,
    legal_moves: list[str],
    report: Callable[[SearchResult], None],
    helpers: Sequence[SearchControl] = (),
) -> SearchResult:
    """Reports each finished depth, and returns the best known when a limit is met."""
    score, line, solved, finished_depth = 0, legal_moves[:1], False, 0
    pacing = Pacing()

    def thought() -> SearchResult:
        win_in = plies_to_end(score, solved)
        spent = budget.nodes + sum(helper.nodes for helper in helpers), budget.elapsed()
        return SearchResult(line[0], score, win_in, finished_depth, *spent, tuple(line))

    for depth in range(1, min(limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
        every_move = limits.depth is not None and depth <= _DEPTHS_SEARCHED_IN_FULL
        new_score, new_line, solved = search.to_depth(depth, every_move)
        # Half a depth that finds only losses proves nothing: an untried move may hold.
        if new_line and not (budget.exhausted and new_score < -PROVEN_SCORE):
            score, line = new_score, new_line
        if budget.exhausted:
            break
        finished_depth = depth
        report(thought())
        if solved or _is_shortest_result(score, depth):
            break
        soft = limits.soft_seconds
        if soft is not None and soft != limits.seconds:
            share = search.nodes_on_best_move / max(budget.nodes, 1)
            soft *= pacing.after_depth(line[0], score, share)
        if soft is not None and (len(legal_moves) == 1 or budget.elapsed() >= soft):
            break
    return thought()


def plies_to_end(score: int, solved: bool) -> int | None:
    if abs(score) > PROVEN_SCORE:
        return WIN_SCORE - score if score > 0 else -WIN_SCORE - score
    return 0 if solved and score == 0 else None


def _is_shortest_result(score: int, depth: int) -> bool:
    """Reductions can hide a quicker win at the depth that it needs, so twice that is asked."""
    return abs(score) > PROVEN_SCORE and depth >= 2 * (WIN_SCORE - abs(score))
