"""Runs a sampled search within a job's limits, for a hidden game that has not been solved."""

import contextlib
import math
import random
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.mcts.levels import SIMULATIONS
from plyhall_ai.search.sampled.beliefs import belief_for
from plyhall_ai.search.sampled.ismcts import InformationSetMcts
from plyhall_ai.search.sampled.mccfr import SampledCfr
from plyhall_ai.search.sampled.simulator import Candidate, OutOfTime, Simulator
from plyhall_games.core.game import AnyGame, Facts, actions_by_text
from plyhall_games.core.simultaneous import turns_at
from plyhall_protocol.jobs.job import Job, JobFailed

_SIMULATIONS_WITHOUT_LIMITS = 20_000
_SIMULATIONS_AT_DEPTH_ONE = 16
_SIMULATIONS_OF_A_FORCED_MOVE = 16  # They give it a score.


class Decision(NamedTuple):
    """How to play a position."""

    candidates: list[Candidate]
    nodes: int
    is_fallback: bool = False
    """Whether nothing was searched, so that all moves are equally likely."""


def search(game: AnyGame, job: Job, control: SearchControl) -> Decision:
    assert job.seat is not None
    rng, moves = random.Random(f"sampled {job.seed} {len(job.moves)}"), job.candidates
    simulator = Simulator(game, rng, control, job.limits.nodes)
    if belief := belief_for(job, simulator):
        moves = tuple(actions_by_text(game, turns_at(game, belief.example)[job.seat]))
        algorithm = SampledCfr if mixes_its_moves(game.facts) else InformationSetMcts
        tree = algorithm(simulator, belief, job.seat)
        allowed, seconds = _simulations(job, len(moves)), _seconds(job, control)
        with contextlib.suppress(OutOfTime):
            while tree.simulations < allowed and (
                not tree.simulations or control.elapsed() < seconds
            ):
                before = simulator.nodes
                tree.iterate()
                if simulator.nodes == before:
                    raise JobFailed("sample_state() gives a state with other legal moves")
        if tree.simulations:
            return Decision(tree.candidates(), simulator.nodes)
    if not moves:
        raise JobFailed("found no way for the game to have gone that fits what this seat saw")
    uniform = [Candidate(move, 1 / len(moves), 0) for move in moves]
    return Decision(uniform, simulator.nodes, is_fallback=len(moves) > 1)


def mixes_its_moves(facts: Facts) -> bool:
    """Whether the game calls for sampled CFR, rather than information-set MCTS."""
    return facts.bluffing or facts.simultaneous


def _simulations(job: Job, moves: int) -> int:
    limits = job.limits
    bounds = [SIMULATIONS[job.level]]
    if moves == 1:
        bounds.append(_SIMULATIONS_OF_A_FORCED_MOVE)
    if limits.depth:
        bounds.append(_SIMULATIONS_AT_DEPTH_ONE << min(limits.depth, 32) - 1)
    elif not (limits.seconds or limits.soft_seconds or limits.nodes):
        bounds.append(_SIMULATIONS_WITHOUT_LIMITS)
    return min(bounds)


def _seconds(job: Job, control: SearchControl) -> float:
    """The soft limit, put off if the solver or the sampler has used most of it."""
    soft = job.limits.soft_seconds
    return math.inf if soft is None else max(soft, control.elapsed() + soft / 2)
