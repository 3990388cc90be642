"""Searches the positions of a finished game for their best lines."""

import math
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.game import AnyGame, line_labels
from plyhall_protocol.client.reviews import BestLine
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import MAX_MULTI_PV, Job, SearchLimits, SearchResult
from plyhall_protocol.types import Evaluation
from plyhall_server.isolation.game import run_rules
from plyhall_server.review.positions import Node

Search: TypeAlias = Callable[[Job], Awaitable[SearchResult]]
"""Runs a job, or raises `RequestError`."""

MAX_LINE_PLIES = 8
_MAX_LOG_ODDS = 5
_SECONDS_FOR_A_STRATEGY = 2.0
_POKER_DEPTH_A_SECOND = 100
_MAX_POKER_DEPTH = 100


def winning_chance(evaluation: Evaluation, scale: int) -> float:
    """The expected score of the evaluation's seat. A score of `scale` is odds of ten to one."""
    if evaluation.win_in is not None:
        return 0.5 if evaluation.win_in == 0 else float(evaluation.win_in > 0)
    log_odds = max(-_MAX_LOG_ODDS, min(evaluation.score / max(scale, 1), _MAX_LOG_ODDS))
    return round(1 / (1 + 10**-log_odds), 4)


def has_shared_score(rules: AnyGame) -> bool:
    """Whether one seat's score tells the other's: two seats, opposed, who know the same."""
    facts = rules.facts
    return len(facts.seats) == 2 and facts.zero_sum and not facts.hidden_information


class Analyst:
    """Runs full-strength searches, each within the same limits."""

    def __init__(self, search: Search, limits: SearchLimits) -> None:
        self._search = search
        self._limits = limits

    async def best_line(
        self, node: Node, among: Sequence[str] = (), depth: int | None = None
    ) -> BestLine:
        """The mover's best line, or the best that begins with a move of `among`."""
        rules = node.game.rules
        job = await run_rules(rules, node.job)
        limits = replace(self._limits, depth=depth)
        if rules.facts.hidden_information and limits.seconds:
            # This search has no values at all until its solver has a first strategy.
            deadline = max(limits.seconds, _SECONDS_FOR_A_STRATEGY)
            limits = replace(limits, seconds=deadline, soft_seconds=limits.seconds)
        result = await self._search(replace(job, limits=limits, candidates=tuple(among)))
        labels = await run_rules(rules, line_labels, rules, node.state, result.pv[:MAX_LINE_PLIES])
        if not labels:
            raise RequestError(ErrorCode.INTERNAL, "an AI worker gave a move that is not legal")
        chance = winning_chance(result.evaluation, rules.facts.score_scale)
        if result.equity and result.equity.match_chance is not None:
            chance = result.equity.match_chance
        seat, moves = rules.player(node.state), result.pv[: len(labels)]
        return BestLine(seat, moves, labels, result.evaluation, chance, result.equity)

    async def mixed_strategy(
        self, node: Node, also: Sequence[str] = ()
    ) -> list[tuple[BestLine, float]]:
        """In poker, the AI's moves by how often it makes them, and `also` some others."""
        rules = as_betting_game(node.game.rules)
        assert rules
        limits = self._limits
        if limits.seconds:
            # A solve that is cut short has wrong values, so a busy machine takes longer instead.
            deadline = max(limits.seconds, _SECONDS_FOR_A_STRATEGY)
            depth = math.ceil(limits.seconds * _POKER_DEPTH_A_SECOND)
            limits = replace(limits, seconds=deadline, depth=min(depth, _MAX_POKER_DEPTH))
        job = replace(node.job(), limits=limits, candidates=tuple(also), multi_pv=MAX_MULTI_PV)
        seat, strategy = rules.player(node.state), []
        chance = rules.chip_shares(node.state)[seat]
        for line in (result := await self._search(job)).lines:
            labels = line_labels(rules, node.state, line.pv[:1])
            if not labels:
                raise RequestError(ErrorCode.INTERNAL, "an AI worker gave a move that is not legal")
            value = Evaluation(line.score, result.depth)
            strategy.append(
                (BestLine(seat, line.pv[:1], labels, value, chance), line.probability or 0)
            )
        return strategy

    async def alternative(self, node: Node, best: BestLine, among: Sequence[str]) -> BestLine:
        """The best line among other moves, for comparison with `best`."""
        # With dice, fewer moves would reach another depth, where every score is different.
        depth = best.evaluation.depth if node.game.rules.facts.chance else None
        return await self.best_line(node, among, depth or None)

    async def best_lines(self, node: Node, legal: Sequence[str], count: int) -> list[BestLine]:
        """The best few lines. Leaving out the moves found so far works with every algorithm."""
        if as_betting_game(node.game.rules):
            return [line for line, _ in (await self.mixed_strategy(node))[:count]]
        lines = [await self.best_line(node)]
        for _ in range(1, min(count, len(legal))):
            found = {line.moves[0] for line in lines}
            rest = [move for move in legal if move not in found]
            line = await self.alternative(node, lines[0], rest)
            if line.moves[0] in found:
                break
            lines.append(line)
        return sorted(lines, key=_worth, reverse=True)


def _worth(line: BestLine) -> tuple[float, float]:
    return line.chance, line.equity.value if line.equity else line.evaluation.score
