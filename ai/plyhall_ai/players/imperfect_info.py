"""The player for hidden information. It plays a solved strategy, or without one, searches."""

import random

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.core.control import SearchControl
from plyhall_ai.players import sampled
from plyhall_ai.search.imperfect_info.game_cache import cache_for
from plyhall_ai.search.imperfect_info.levels import LEVELS
from plyhall_ai.search.sampled.simulator import Candidate
from plyhall_ai.solving.equilibrium.zero_sum import action_probabilities
from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame, actions_by_text
from plyhall_games.core.observations import has_observation
from plyhall_games.core.repeated_game import RepeatedGame
from plyhall_games.core.simultaneous import defines
from plyhall_games.matrices.matrix_game import one_round
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult

_SCORE_PER_CHIP = 100
_MAX_SCORE = 10**6
_SOLVER_TIME_SHARE = 0.5
"""The part of a move's time after which a solver with no strategy yet makes way for a search."""


def choose_move(context: SearchContext) -> SearchResult:
    job, control = context.job, context.control
    candidates, nodes, is_fallback = _decide(context.game, job, control)
    candidates = [each for each in candidates if each.move in job.candidates] or candidates
    weights = [each.probability for each in candidates]
    # The move count makes each decision independent, even with one seed for a whole game.
    rng = random.Random(f"{job.seed} {len(job.moves)}")
    (chosen,) = rng.choices(candidates, weights if any(weights) else None)
    score = max(-_MAX_SCORE, min(round(chosen.value * _SCORE_PER_CHIP), _MAX_SCORE))
    result = SearchResult(
        chosen.move, score, None, 1, nodes, control.elapsed(), (chosen.move,), fallback=is_fallback
    )
    context.report(result)
    return result


def move_probabilities(job: Job) -> dict[str, float]:
    """The probability with which `choose_move` chooses each move."""
    candidates = _decide(load_game(job.game), job, SearchControl(job.limits.seconds)).candidates
    return {each.move: each.probability for each in candidates}


def _decide(game: AnyGame, job: Job, control: SearchControl) -> sampled.Decision:
    """A candidate's value is for this hand or round alone."""
    seat = job.seat
    if seat is None or seat not in range(len(game.facts.seats)) or job.position is not None:
        raise JobFailed("with hidden information, a job needs a seat and its moves from the start")
    if stage := one_round(game):
        # An equilibrium of one round, played in every round, is one of the whole game.
        game, job = stage, replace(_afresh(job, (), seat), seed=job.seed + len(job.moves))
    if defines(game, "withdrawal"):  # A solved tree has no such moves.
        return sampled.search(game, job, control)
    cache, limits = cache_for(game), job.limits
    patience = None if limits.seconds is None else _SOLVER_TIME_SHARE * limits.seconds
    snapshot = cache.solver.latest_snapshot(control, limits.soft_seconds, patience)
    if not (snapshot or isinstance(game, RepeatedGame)):
        return sampled.search(game, job, control)
    hand = cache.current_hand(seat, job.moves, game.hands if isinstance(game, RepeatedGame) else 1)
    single, role, state = cache.single, hand.role, hand.consistent.turns[0]
    if job.observation and single is game:
        # An observation may tell apart what the moves as they were seen do not.
        fitting = (
            each
            for each in hand.consistent.turns
            if has_observation(game, each, seat, job.observation)
        )
        state = next(fitting, state)
    moves, observation = tuple(actions_by_text(single, state)), single.observation(state, role)
    if snapshot is None:
        return sampled.search(
            single, replace(_afresh(job, hand.seen, role), candidates=moves), control
        )
    policy = cache.response(snapshot, hand) if job.style == "exploit" else snapshot.policy
    action_values = snapshot.action_values[role, observation]
    exact = action_probabilities(policy, role, observation, moves)
    stake = snapshot.tree.max_abs_utility
    probabilities = LEVELS[job.level].add_noise(exact, action_values, stake)
    return sampled.Decision(list(map(Candidate, moves, probabilities, action_values)), len(moves))


def _afresh(job: Job, moves: tuple[str, ...], seat: int) -> Job:
    """The job for one hand or round of a series."""
    return replace(job, moves=moves, seat=seat, observation=None, movers=())
