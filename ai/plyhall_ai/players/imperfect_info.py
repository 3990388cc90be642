"""Carries out a task by sampling a strategy: the equilibrium, or a response to the opponent."""

import random
from typing import NamedTuple

from plyhall_ai.core.context import SearchContext
from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.imperfect_info.background_solver import shares_of
from plyhall_ai.search.imperfect_info.game_cache import student_of
from plyhall_ai.search.imperfect_info.levels import LEVELS
from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame, actions_by_text
from plyhall_games.core.repeated_game import RepeatedGame
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult

_SCORE_OF_A_CHIP = 100


class _Option(NamedTuple):
    move: str
    probability: float
    worth: float
    """From this hand alone."""


def choose_move(task: SearchContext) -> SearchResult:
    job = task.job
    options = _options(task.game, job, task.budget)
    options = [each for each in options if each.move in job.candidates] or options
    weights = [each.probability for each in options]
    # With the moves in it, one seed for a whole game still gives each decision its own luck.
    chooser = random.Random(f"{job.seed} {len(job.moves)}")
    (chosen,) = chooser.choices(options, weights if any(weights) else None)
    score = round(chosen.worth * _SCORE_OF_A_CHIP)
    thought = SearchResult(
        chosen.move, score, None, 1, len(options), task.budget.elapsed(), (chosen.move,)
    )
    task.report(thought)
    return thought


def odds_for(job: Job) -> dict[str, float]:
    """How likely `think` is to choose each move."""
    options = _options(load_game(job.game), job, SearchControl(job.limits.seconds))
    return {option.move: option.probability for option in options}


def _options(game: AnyGame, job: Job, budget: SearchControl) -> list[_Option]:
    if job.seat not in (0, 1) or job.position is not None:
        raise JobFailed("with hidden information, a job needs a seat and its moves from the start")
    student = student_of(game)
    draft = student.solution.best_within(budget, job.limits.soft_seconds)
    situation = student.situation(
        job.seat, job.moves, game.hands if isinstance(game, RepeatedGame) else 1
    )
    single, role, state = student.single, situation.role, situation.knowledge.turn
    moves, observation = tuple(actions_by_text(single, state)), single.observation(state, role)
    if draft is None:
        return [_Option(move, 1 / len(moves), 0) for move in moves]
    policy = student.response(draft, situation) if job.style == "exploit" else draft.policy
    worths = draft.worths[role, observation]
    shares = LEVELS[job.level].blur(
        shares_of(policy, role, observation, moves), worths, draft.duel.tree.greatest_stake
    )
    return list(map(_Option, moves, shares, worths))
