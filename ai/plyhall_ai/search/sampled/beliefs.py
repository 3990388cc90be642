"""The states that a viewer may be in, sampled by the game's own method or else from histories.

A belief is built from a job, which holds only what one seat saw. With simultaneous moves, its
states are from before anyone has chosen in the round.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol

from plyhall_ai.search.sampled.history_sampler import HistorySampler
from plyhall_ai.search.sampled.simulator import Simulator
from plyhall_games.core.game import actions_by_text
from plyhall_games.core.observations import has_observation, observation_json, parse_observation
from plyhall_games.core.simultaneous import before_choices, defines, turns_at
from plyhall_protocol.jobs.job import Job

_MIN_PARTICLES = 4
_MAX_PARTICLES = 5_000
_SEARCH_STEPS_PER_SAMPLER_STEP = 2


class Belief(Protocol):
    """A distribution over states."""

    example: Hashable

    def sample(self) -> Hashable: ...

    def public(self) -> "Belief | None":
        """A spectator's belief, in which the seat's own secrets vary too."""


def belief_for(job: Job, simulator: Simulator) -> Belief | None:
    """The belief of the job's seat, or `None` if no state that fits was found within the limits."""
    game, seat, observation = simulator.game, job.seat, job.observation
    assert seat is not None
    has_own_method = defines(game, "sample_state")
    if has_own_method and observation and (own := _own_belief(simulator, seat, observation)):
        return own

    def fits(state: Hashable) -> bool:
        if game.is_end(state) or (turn := turns_at(game, state).get(seat)) is None:
            return False
        if observation is None:
            return True
        has_the_moves = actions_by_text(game, turn).keys() >= set(job.candidates)
        return has_the_moves and has_observation(game, turn, seat, observation)

    particles = _particles(simulator, seat, job.moves, job.movers, fits)
    if particles and has_own_method and not observation:
        observation = observation_json(game, turns_at(game, particles.example)[seat], seat)
        return _own_belief(simulator, seat, observation) or particles
    return particles


class _OwnBelief:
    """Samples with the game's `sample_state`."""

    def __init__(
        self, simulator: Simulator, seat: int | None, observation: Hashable, example: Hashable
    ) -> None:
        self.example = example
        self._simulator, self._seat, self._observation = simulator, seat, observation

    def sample(self) -> Hashable:
        game, rng = self._simulator.game, self._simulator.rng
        state: Hashable = game.sample_state(self._observation, self._seat, rng)
        return self.example if state is None else state

    def public(self) -> Belief | None:
        observation = observation_json(self._simulator.game, self.example, None)
        return _own_belief(self._simulator, None, observation)


class _Particles:
    """A weighted pool of states from a `HistorySampler`. It grows in step with the search."""

    def __init__(self, simulator: Simulator, sampler: HistorySampler, example: Hashable) -> None:
        self.example = before_choices(example)
        self._simulator, self._sampler = simulator, sampler
        self._states, self._total_weights = [self.example], [1.0]
        self._steps_to_the_first = sampler.steps_taken

    def sample(self) -> Hashable:
        count, steps = len(self._states), self._sampler.steps_taken - self._steps_to_the_first
        is_due = steps * _SEARCH_STEPS_PER_SAMPLER_STEP <= self._simulator.nodes
        if count < _MIN_PARTICLES or (is_due and count < _MAX_PARTICLES):
            state, weight = self._sampler.sample() or (self.example, 0)
            self._states.append(before_choices(state))
            self._total_weights.append(self._total_weights[-1] + weight)
        return self._simulator.rng.choices(self._states, cum_weights=self._total_weights)[0]

    def public(self) -> Belief | None:
        game, seen = self._simulator.game, self._sampler.moves_seen_by(None)
        return _particles(
            self._simulator, None, seen, self._sampler.movers, lambda state: not game.is_end(state)
        )


def _own_belief(simulator: Simulator, seat: int | None, text: str) -> Belief | None:
    observation = parse_observation(text)
    example = simulator.game.sample_state(observation, seat, simulator.rng)
    return None if example is None else _OwnBelief(simulator, seat, observation, example)


def _particles(
    simulator: Simulator,
    seat: int | None,
    seen: Sequence[str],
    movers: Sequence[int],
    fits: Callable[[Hashable], bool],
) -> Belief | None:
    sampler = HistorySampler(
        simulator.game, seat, seen, movers, fits, simulator.rng, simulator.control
    )
    first = sampler.sample()
    return _Particles(simulator, sampler, first[0]) if first else None
