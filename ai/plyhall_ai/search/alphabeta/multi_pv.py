"""MultiPV: the best few moves, each found as the best of the moves that no earlier line took."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as replace_field

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.core.control import SearchControl
from plyhall_ai.core.scores import plies_to_end
from plyhall_ai.search.alphabeta.iterative_deepening import depths, is_shortest_result
from plyhall_ai.search.alphabeta.monitor import SearchMonitor
from plyhall_protocol.jobs.job import Line, SearchLimits, SearchResult

_STOP_POLL_SECONDS = 0.02


def deepen_lines(
    monitor: SearchMonitor,
    context: SearchContext,
    limits: SearchLimits,
    helpers: Sequence[SearchControl] = (),
) -> SearchResult:
    """Iterative deepening of a line for each of the monitor's searches.

    An unfinished depth is dropped, since scores of different depths cannot be ranked.
    """
    control, lines, finished_depth = context.control, [Line(0, None, (context.moves[0],))], 0

    def result() -> SearchResult:
        nodes = control.nodes + sum(helper.nodes for helper in helpers)
        return result_of(lines, finished_depth, nodes, control.elapsed())

    for depth, every_move in depths(limits):
        found, remaining, is_settled = [], context.moves[:], True
        for index, search in enumerate(monitor.searches):
            monitor.current_line = index
            search.set_searchmoves(remaining)
            score, pv, solved = search.search_to_depth(depth, every_move)
            if pv:
                found.append(Line(score, plies_to_end(score, solved), tuple(pv)))
            if control.exhausted:
                break
            remaining.remove(pv[0])
            is_settled &= solved or is_shortest_result(score, depth)
        if found and not (control.exhausted and finished_depth):
            lines = _best_first(found)
        if control.exhausted:
            break
        finished_depth = depth
        context.report(result())
        soft = limits.soft_seconds
        if is_settled or (soft is not None and control.elapsed() >= soft):
            break
    return result()


def solve_then_search(
    context: SearchContext,
    solve: Callable[[SearchContext], SearchResult | None],
    search: Callable[[SearchContext], SearchResult],
) -> SearchResult:
    """The job's lines: from a game's solver while that succeeds, and the rest from a search."""
    job, control, remaining = context.job, context.control, context.moves[:]
    wanted, proven = min(job.multi_pv or 1, len(remaining)), list[Line]()
    depth = nodes = 0

    def joined(searched: SearchResult) -> SearchResult:
        # No searched move is better than a proven one, whatever its evaluation says.
        lines = [
            replace(line, score=min(line.score, proven[-1].score))
            if proven and line.win_in is None
            else line
            for line in searched.best_lines
        ]
        spent = nodes + searched.nodes, searched.seconds
        return result_of(_best_first([*proven, *lines]), searched.depth, *spent)

    while len(proven) < wanted:
        # A solver may use all that it is given, so each line gets half of what is left.
        seconds = job.limits.soft_seconds or job.limits.seconds
        limits = SearchLimits(
            seconds=seconds and max(seconds - control.elapsed(), 1e-3) / 2,
            nodes=job.limits.nodes and max((job.limits.nodes - nodes) // 2, 2),
        )
        with _child_control(control, limits) as child:
            part = replace(job, limits=limits, candidates=tuple(remaining))
            solved = solve(replace_field(context, job=part, control=child, report=lambda _: None))
        nodes += solved.nodes if solved else child.nodes
        if not solved:
            control.limit_nodes(job.limits.nodes and max(job.limits.nodes - nodes, 1))
            rest = replace(job, candidates=tuple(remaining), multi_pv=wanted - len(proven))
            searching = replace_field(
                context, job=rest, report=lambda result: context.report(joined(result))
            )
            return joined(search(searching))
        remaining.remove(solved.move)
        proven = _best_first([*proven, Line(solved.score, solved.win_in, solved.pv)])
        depth = max(depth, solved.depth)
    context.report(result := result_of(proven, depth, nodes, control.elapsed()))
    return result


def result_of(lines: Sequence[Line], depth: int, nodes: int, seconds: float) -> SearchResult:
    """The result whose move is that of the first line."""
    best = lines[0]
    return SearchResult(
        best.move, best.score, best.win_in, depth, nodes, seconds, best.pv, lines=tuple(lines)
    )


def _best_first(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -line.score)


@contextlib.contextmanager
def _child_control(parent: SearchControl, limits: SearchLimits) -> Iterator[SearchControl]:
    """A control with limits of its own, which also stops when its parent does."""
    child, finished = SearchControl(limits.seconds, limits.nodes), threading.Event()

    def pass_on_stop() -> None:
        while not finished.wait(_STOP_POLL_SECONDS):
            if parent.is_spent():
                child.stop()

    watcher = threading.Thread(target=pass_on_stop)
    watcher.start()
    try:
        yield child
    finally:
        finished.set()
        watcher.join()
