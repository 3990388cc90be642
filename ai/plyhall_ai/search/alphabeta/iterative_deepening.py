"""Iterative deepening: searches one ply deeper each time, so there is always an answer."""

from collections.abc import Callable, Iterator, Sequence

from plyhall_ai.core.control import SearchControl
from plyhall_ai.core.scores import PROVEN_SCORE, WIN_SCORE, plies_to_end
from plyhall_ai.search.alphabeta.search import MAX_DEPTH, Search
from plyhall_ai.search.alphabeta.time_manager import TimeManager
from plyhall_protocol.jobs.job import SearchLimits, SearchResult

# A search to a fixed depth of 3 must find a mate in two, which pruning could miss.
_MAX_UNPRUNED_DEPTH = 4


def deepen(
    search: Search,
    control: SearchControl,
    limits: SearchLimits,
    legal_moves: list[str],
    report: Callable[[SearchResult], None],
    helpers: Sequence[SearchControl] = (),
) -> SearchResult:
    """Reports each finished depth, and returns the best known when a limit is met."""
    score, line, solved, finished_depth = 0, legal_moves[:1], False, 0
    time_manager = TimeManager()

    def result() -> SearchResult:
        win_in = plies_to_end(score, solved)
        spent = control.nodes + sum(helper.nodes for helper in helpers), control.elapsed()
        return SearchResult(line[0], score, win_in, finished_depth, *spent, tuple(line))

    for depth, every_move in depths(limits):
        new_score, new_line, solved = search.search_to_depth(depth, every_move)
        # An unfinished depth that found only losses proves nothing: an untried move may hold.
        if new_line and not (control.exhausted and new_score < -PROVEN_SCORE):
            # A depth that was stopped after a fail high knows only the start of the last line.
            is_cut_short = control.exhausted and new_line == line[: len(new_line)]
            score, line = new_score, line if is_cut_short else new_line
        if control.exhausted:
            break
        finished_depth = depth
        report(result())
        if solved or is_shortest_result(score, depth):
            break
        soft = limits.soft_seconds
        if soft is not None and soft != limits.seconds:
            share = search.nodes_on_best_move / max(control.nodes, 1)
            soft *= time_manager.after_depth(line[0], score, share)
        if soft is not None and (len(legal_moves) == 1 or control.elapsed() >= soft):
            break
    return result()


def depths(limits: SearchLimits) -> Iterator[tuple[int, bool]]:
    """Each depth to search, and whether it must be searched without selective pruning."""
    for depth in range(1, min(limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
        yield depth, limits.depth is not None and depth <= _MAX_UNPRUNED_DEPTH


def is_shortest_result(score: int, depth: int) -> bool:
    """Whether no quicker win is likely. Reductions can hide one, so twice its depth is needed."""
    return abs(score) > PROVEN_SCORE and depth >= 2 * (WIN_SCORE - abs(score))
