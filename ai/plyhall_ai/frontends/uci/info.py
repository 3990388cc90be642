"""The `info` lines that report a search."""

import math
from collections.abc import Iterator

from plyhall_ai.frontends.uci.options import Options
from plyhall_ai.search.alphabeta.monitor import SearchMonitor
from plyhall_protocol.jobs.job import Line, SearchResult

_EVEN_ODDS_CENTIPAWNS = 120
_SPREAD_CENTIPAWNS = 40


def info_lines(
    result: SearchResult, monitor: SearchMonitor, tbhits: int, options: Options
) -> Iterator[str]:
    """One for each line of the result."""
    depths = f"depth {result.depth} seldepth {max(monitor.selective_depth(), result.depth)}"
    totals = (
        f"nodes {result.nodes} nps {round(result.nodes / max(result.seconds, 1e-6))} "
        f"hashfull {monitor.hashfull()} tbhits {tbhits} time {round(1000 * result.seconds)}"
    )
    for number, line in enumerate(result.best_lines, 1):
        score = f"cp {line.score}"
        if line.win_in:
            score = f"mate {(line.win_in + 1) // 2 if line.win_in > 0 else line.win_in // 2}"
        if options.show_wdl:
            score += " wdl {} {} {}".format(*_wdl(line))
        yield f"info {depths} multipv {number} score {score} {totals} pv {' '.join(line.pv)}"


def _wdl(line: Line) -> tuple[int, int, int]:
    """The wins, draws and losses to expect in a thousand games between strong engines.

    The chance of a win is a logistic function of the score alone, and that of a loss is its mirror
    image. A win is as likely as not at 120 centipawns, and each side wins 5% of level positions.
    """
    if line.win_in == 0:
        return 0, 1000, 0
    wins, losses = (
        round(500 + 500 * math.tanh((score - _EVEN_ODDS_CENTIPAWNS) / (2 * _SPREAD_CENTIPAWNS)))
        for score in (line.score, -line.score)
    )
    return wins, 1000 - wins - losses, losses
