"""The bench: searches of fixed positions, whose node count changes only if a search does."""

from typing import NamedTuple

from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.registry import ai_for
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import Job, SearchLimits

_TABLE_MEGABYTES = 16


class BenchResult(NamedTuple):
    """The totals over one game's positions."""

    nodes: int
    seconds: float


def run_bench(spec: str) -> BenchResult:
    """Searches each of a game's bench positions with an empty table. Raises `JobFailed`."""
    game = load_game(spec)
    ai_for(game).warm_up()
    nodes, seconds = 0, 0.0
    for depth, moves, position in ai_for(game).bench_positions:
        job = Job(spec, position, tuple(game.split_moves(moves)), SearchLimits(depth=depth))
        result = Engine(_TABLE_MEGABYTES).search(job)
        nodes, seconds = nodes + result.nodes, seconds + result.seconds
    return BenchResult(nodes, seconds)
