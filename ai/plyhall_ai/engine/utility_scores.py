"""Puts the scores of a game with no AI of its own in hundredths of its utility.

Each search keeps a scale of its own inside, and none of them is what the game's author wrote.
"""

from collections.abc import Callable

from msgspec.structs import replace

from plyhall_ai.core.scores import score_of_share
from plyhall_ai.engine.select_algorithm import Algorithm
from plyhall_ai.games.registry import has_utility_scores
from plyhall_games.core.game import Facts
from plyhall_protocol.jobs.job import SearchResult

_MAX_SCORE = 10**6


def converter(facts: Facts, algorithm: Algorithm) -> Callable[[SearchResult], SearchResult]:
    if algorithm in ("expectimax", "hidden", "holdem") or not has_utility_scores(facts):
        return lambda result: result

    def hundredths(score: int) -> int:
        if algorithm == "mcts":  # It gives an Elo difference.
            share = 2 / (1 + 10 ** (-score / 400)) - 1
        else:
            share = max(-1, min(score / score_of_share(1), 1))
        return max(-_MAX_SCORE, min(round(100 * share * facts.max_utility), _MAX_SCORE))

    def convert(result: SearchResult) -> SearchResult:
        lines = tuple(replace(line, score=hundredths(line.score)) for line in result.lines)
        return replace(result, score=hundredths(result.score), lines=lines)

    return convert
