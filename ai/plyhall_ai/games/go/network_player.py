"""Chooses a move at full strength: it runs PUCT within a job's limits, and ends a finished game."""

import math
import random
from dataclasses import dataclass

from plyhall_ai.core.context import SearchContext, continues
from plyhall_ai.games.go.network.estimate import SYMMETRIES, NetworkEstimate
from plyhall_ai.games.go.network.puct import BestMove, PuctSearch
from plyhall_ai.games.go.pass_resign import GoPassResignPolicy
from plyhall_ai.search.mcts import time_manager
from plyhall_ai.search.mcts.levels import simulations_in
from plyhall_ai.search.mcts.root_stats import RootStats
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import point_names, spelt
from plyhall_protocol.jobs.job import Job, SearchResult

_MAX_DEPTH = 24
_HURRIED_SECONDS = 0.1  # With less, the root is seen in one symmetry.
_ROOT_TEMPERATURE = 1.15
_MIN_PASS_PRIOR = 0.05
_LEAD_TOLERANCE = 1.5  # Points by which the network may misjudge a nearly finished board.
_ENDING_SIMULATIONS = 128
_SAFE_WIN_RATE = 0.85
_CERTAIN_OWNERSHIP = 0.7


@dataclass
class _CachedSearch:
    """The tree that a worker keeps between jobs, and the job whose state is at its root."""

    search: PuctSearch
    job: Job | None = None


class NetworkPlayer:
    """Answers one job."""

    def __init__(self, game: Go, context: SearchContext) -> None:
        assert isinstance(context.state, bytes)
        self._context, self._position = context, game.position(context.state)
        job, seconds = context.job, context.job.limits.seconds
        before = spelt(job.moves[-2]) if len(job.moves) >= 2 else "pass"
        self._estimate = NetworkEstimate(
            game,
            context.state,
            before if before in point_names(game.size) else "pass",
            1 if seconds is not None and seconds < _HURRIED_SECONDS else SYMMETRIES,
        )
        self._ending = GoPassResignPolicy(game, context.state, job, self._estimate)
        self._search = _search_for(context, is_placing=bool(self._position.setup().to_place))
        seed = random.Random(job.seed).getrandbits(64)
        self._search.start(self._estimate.network, self._position, context.control, seed)

    def choose_move(self) -> SearchResult:
        moves = self._context.moves
        if self._position.phase().is_review:
            result = self._result(self._counted(self._ending.moves_to_search(moves)[0]), 1)
        elif ending := self._ending_move():
            result = self._result(ending, 1)
        else:
            allowed = self._ending.moves_to_search(moves)
            if "pass" in allowed and self._count_falls_short():
                allowed = [move for move in allowed if move != "pass"] or allowed
            result = self._deepen(allowed)
        return self._ending.maybe_resign(result, moves)

    def _ending_move(self) -> BestMove | None:
        """A pass on a finished board, or the capture of a stone that the opponent says is alive."""
        moves = self._context.moves
        ending = self._ending.ending_moves(moves)
        if ending in ([], ["pass"]) and self._ending.is_finished and not self._estimate.open_points:
            may_pass = "pass" in moves and (ending or self._estimate.lead <= 0)
            return self._counted("pass") if may_pass and not self._search_finds_gain() else None
        if not ending or (ending == ["pass"] and self._count_falls_short()):
            return None
        self._set_root_moves(ending)
        self._search.run(_ENDING_SIMULATIONS)
        best = self._search.best_move()
        if best and best.lead >= self._estimate.opinion.lead - _LEAD_TOLERANCE:
            is_safe = best.win_rate >= min(_SAFE_WIN_RATE, self._estimate.win_rate)
            if is_safe or ending != ["pass"]:
                return best
        self._search.clear()  # Otherwise the visits of these moves would count in their favour.
        return None

    def _search_finds_gain(self) -> bool:
        """Whether a board that looks finished has a move worth playing, such as a vital point."""
        estimate = self._estimate
        priors = {move: math.sqrt(estimate.opinion.priors[move]) for move in self._context.moves}
        self._search.set_root_moves(priors, estimate.lead)
        self._search.run(_ENDING_SIMULATIONS)
        best = self._search.best_move()
        if best is None or best.pv[0] == "pass":
            return False
        needed = max(estimate.lead, estimate.opinion.lead) + _LEAD_TOLERANCE
        is_in_doubt = min(map(abs, estimate.opinion.ownership)) < _CERTAIN_OWNERSHIP
        return best.lead > needed or (is_in_doubt and priors[best.pv[0]] > priors["pass"])

    def _count_falls_short(self) -> bool:
        """Whether counting now would give less than playing on, as it does with an open border."""
        estimate, priors = self._estimate, self._estimate.opinion.priors
        points = [move for move in self._context.moves if move in priors and move != "pass"]
        # Otherwise a misjudged lead would have it fill its own territory for ever.
        if not points or not estimate.is_neutral(max(points, key=priors.__getitem__)):
            return False
        shortfall = estimate.opinion.lead - estimate.lead
        may_cost_game = estimate.lead <= 0 < estimate.opinion.lead
        return bool(estimate.open_points) and (shortfall > _LEAD_TOLERANCE or may_cost_game)

    def _deepen(self, moves: list[str]) -> SearchResult:
        """Searches in rounds that double the simulations, and reports each round as a depth."""
        limits = self._context.job.limits
        time_manager.set_deadline(self._context)
        priors = self._set_root_moves(moves)
        opinion = self._estimate.opinion
        best = BestMove((max(moves, key=priors.__getitem__),), opinion.win_rate, opinion.lead, 0)
        for depth in range(1, min(limits.depth or _MAX_DEPTH, _MAX_DEPTH) + 1):
            self._search.run(simulations_in(depth))
            best = self._search.best_move() or best
            if self._search.simulations < simulations_in(depth):
                return self._result(best, depth - 1)
            self._context.report(result := self._result(best, depth))
            is_forced = limits.soft_seconds is not None and len(moves) == 1
            if is_forced or time_manager.may_stop_early(self._context, best.visit_fraction):
                break
        return result

    def _set_root_moves(self, moves: list[str]) -> dict[str, float]:
        opinion = self._estimate.opinion
        priors = {move: opinion.priors[move] ** (1 / _ROOT_TEMPERATURE) for move in moves}
        if "pass" in priors:
            priors["pass"] = max(priors["pass"], _MIN_PASS_PRIOR * sum(priors.values()))
        self._search.set_root_moves(priors, opinion.lead)
        return priors

    def _counted(self, move: str) -> BestMove:
        return BestMove((move,), self._estimate.win_rate, self._estimate.lead, 1)

    def _result(self, best: BestMove, depth: int) -> SearchResult:
        score = RootStats(best.pv, best.win_rate, None, best.visit_fraction).score
        return self._context.make_result(self._legal_part(best.pv), score, None, depth)

    def _legal_part(self, line: tuple[str, ...]) -> list[str]:
        """The tree knows nothing of superko, or of Black's free handicap stones."""
        game, state, legal = self._context.game, self._context.state, []
        assert isinstance(game, Go) and isinstance(state, bytes)
        position = game.position(state)
        for move in line[:1] if position.setup().to_place else line:
            if not position.play(move):
                break
            legal.append(move)
        return legal


def _search_for(context: SearchContext, *, is_placing: bool) -> PuctSearch:
    """Only timed jobs reuse the last tree, so that others are repeatable."""
    job, cache = context.job, context.worker_cache
    cached = cache.keep(PuctSearch, lambda: _CachedSearch(PuctSearch(cache.size_in_bytes)))
    # The tree has White answer each stone of a free handicap, so it does not fit the next move.
    before, cached.job = cached.job, None if is_placing else job
    if job.limits.nodes is None and job.limits.depth is None and before and continues(job, before):
        cached.search.advance_root([spelt(move) for move in job.moves[len(before.moves) :]])
    else:
        cached.search.clear()
    return cached.search
