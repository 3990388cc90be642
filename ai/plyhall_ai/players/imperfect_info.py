"""The player for hidden information, which samples the equilibrium or a best response."""

import random
from typing import NamedTuple

from plyhall_ai.core.context import SearchContext
from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.imperfect_info.game_cache import cache_for
from plyhall_ai.search.imperfect_info.levels import LEVELS
from plyhall_ai.solving.equilibrium.zero_sum import action_probabilities
from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame, actions_by_text
from plyhall_games.core.repeated_game import RepeatedGame
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult

_SCORE_PER_CHIP = 100


class _Candidate(NamedTuple):
    move: str
    probability: float
    value: float
    """The expected utility of this hand alone."""


def choose_move(context: SearchContext) -> SearchResult:
    job = context.job
    candidates = _candidates(context.game, job, context.control)
    candidates = [each for each in candidates if each.move in job.candidates] or candidates
    weights = [each.probability for each in candidates]
    # The move count makes each decision independent, even with one seed for a whole game.
    rng = random.Random(f"{job.seed} {len(job.moves)}")
    (chosen,) = rng.choices(candidates, weights if any(weights) else None)
    score = round(chosen.value * _SCORE_PER_CHIP)
    result = SearchResult(
        chosen.move, score, None, 1, len(candidates), context.control.elapsed(), (chosen.move,)
    )
    context.report(result)
    return result


def move_probabilities(job: Job) -> dict[str, float]:
    """The probability with which `choose_move` chooses each move."""
    candidates = _candidates(load_game(job.game), job, SearchControl(job.limits.seconds))
    return {each.move: each.probability for each in candidates}


def _candidates(game: AnyGame, job: Job, control: SearchControl) -> list[_Candidate]:
    if job.seat is None or job.seat not in range(len(game.facts.seats)) or job.position is not None:
        raise JobFailed("with hidden information, a job needs a seat and its moves from the start")
    cache = cache_for(game)
    snapshot = cache.solver.latest_snapshot(control, job.limits.soft_seconds)
    hands = game.hands if isinstance(game, RepeatedGame) else 1
    hand = cache.current_hand(job.seat, job.moves, hands)
    single, role, state = cache.single, hand.role, hand.consistent.state_to_move
    moves, observation = tuple(actions_by_text(single, state)), single.observation(state, role)
    if snapshot is None:
        return [_Candidate(move, 1 / len(moves), 0) for move in moves]
    policy = cache.response(snapshot, hand) if job.style == "exploit" else snapshot.policy
    action_values = snapshot.action_values[role, observation]
    exact = action_probabilities(policy, role, observation, moves)
    stake = snapshot.tree.max_abs_utility
    probabilities = LEVELS[job.level].add_noise(exact, action_values, stake)
    return list(map(_Candidate, moves, probabilities, action_values))
