"""Fits Elo ratings to game results, with the ratings of skills held to a smooth curve."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_LOGITS_PER_ELO = math.log(10) / 400
_BEND = 50  # The prior's standard deviation for the change of slope from one skill to the next.
_SPREAD = 3000  # And for any one rating, which keeps it finite after nothing but wins.
_NEWTON_STEPS = 30
_MAX_STEP = 300


class Entrant(NamedTuple):
    """A player whose rating is measured."""

    kind: Literal["skill", "level", "stockfish"]
    value: float
    """The skill, the level, or Stockfish's `UCI_Elo`."""


class Outcome(NamedTuple):
    """One game."""

    first: Entrant
    second: Entrant
    score: float
    """The first's."""
    seconds: float


class Fit:
    """The most probable ratings. Between two of `skills`, a skill's rating is interpolated."""

    def __init__(
        self, skills: Sequence[float], others: Sequence[Entrant], outcomes: Sequence[Outcome]
    ) -> None:
        self.skills, self._others = skills, others
        size = len(skills) + len(others)
        rows = [self._weights(each.first) - self._weights(each.second) for each in outcomes]
        design = _LOGITS_PER_ELO * np.reshape(rows, (-1, size))
        scores = np.array([each.score for each in outcomes])
        bends = np.diff(np.eye(len(skills), size), 2, axis=0)
        prior = bends.T @ bends / _BEND**2 + np.eye(size) / _SPREAD**2
        self._ratings = np.zeros(size)
        for _ in range(_NEWTON_STEPS):
            expected = 1 / (1 + np.exp(-design @ self._ratings))
            gradient = design.T @ (scores - expected) - prior @ self._ratings
            hessian = (design.T * expected * (1 - expected)) @ design + prior
            step = np.linalg.solve(hessian, gradient)
            self._ratings += step / max(1, np.abs(step).max() / _MAX_STEP)

    def rating(self, entrant: Entrant) -> float:
        """Only the differences between ratings mean anything."""
        return float(self._weights(entrant) @ self._ratings)

    def curve(self) -> Numbers:
        """The rating of each of `skills`, made to rise even where more skill gains nothing."""
        steps = np.arange(len(self.skills))
        return np.maximum.accumulate(self._ratings[: len(steps)] - steps) + steps

    def skill_at(self, rating: float) -> float:
        return float(np.interp(rating, self.curve(), self.skills))

    def _weights(self, entrant: Entrant) -> Numbers:
        """The weight of each fitted rating in this entrant's."""
        count = len(self.skills)
        weights = np.zeros(count + len(self._others))
        if entrant in self._others:
            weights[count + self._others.index(entrant)] = 1
        else:
            place = np.interp(entrant.value, self.skills, range(count))
            weights[:count] = np.maximum(0, 1 - np.abs(np.arange(count) - place))
        return weights
