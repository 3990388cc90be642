"""Fits Elo ratings to game results, with the ratings of skills held to a smooth curve."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_LOGITS_PER_ELO = math.log(10) / 400
# The priors' standard deviations, in units of the mean gap between two neighbouring skills.
_BEND = 0.25  # Of the change from one gap to the next.
_LEVEL_OFFSET = 1.0  # Of a level's distance from the skill that is expected to match it.
_SPREAD = 50  # Of any one rating. It keeps a rating finite after nothing but wins.
_SKILL_LIKE_LEVEL = {1: 0, 2: 1.7, 3: 2.9, 4: 4.2, 5: 5.5, 6: 6.3}
_FIRST_GAP, _MIN_GAP = 150, 20
_NEWTON_STEPS = 20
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
    """The most probable ratings. Between two of `skills`, a skill's rating is interpolated.

    A level that is not among `others` is the skill of the same number.
    """

    def __init__(
        self, skills: Sequence[float], others: Sequence[Entrant], outcomes: Sequence[Outcome]
    ) -> None:
        self.skills, self._others = skills, others
        self._ratings = np.zeros(len(skills) + len(others))
        design = _LOGITS_PER_ELO * self._differences([each[:2] for each in outcomes])
        scores = np.array([each.score for each in outcomes])
        self._maximise(design, scores, _FIRST_GAP)
        self._maximise(design, scores, max(_MIN_GAP, float(np.diff(self.curve()).mean())))

    def rating(self, entrant: Entrant) -> float:
        """Only the differences between ratings mean anything."""
        return float(self._weights(entrant) @ self._ratings)

    def curve(self) -> Numbers:
        """The rating of each of `skills`, made to rise even where more skill gains nothing."""
        steps = np.arange(len(self.skills))
        return np.maximum.accumulate(self._ratings[: len(steps)] - steps) + steps

    def skill_at(self, rating: float) -> float:
        return float(np.interp(rating, self.curve(), self.skills))

    def _maximise(self, design: Numbers, scores: Numbers, gap: float) -> None:
        """Newton's method on the posterior, whose priors are Gaussian."""
        size = len(self._ratings)
        levels = [each for each in self._others if each.kind == "level"]
        alike = [(each, Entrant("skill", _SKILL_LIKE_LEVEL[int(each.value)])) for each in levels]
        bends = np.diff(np.eye(len(self.skills), size), 2, axis=0)
        rows = bends / _BEND, self._differences(alike) / _LEVEL_OFFSET, np.eye(size) / _SPREAD
        prior = sum(each.T @ each for each in rows) / gap**2
        for _ in range(_NEWTON_STEPS):
            expected = 1 / (1 + np.exp(-design @ self._ratings))
            gradient = design.T @ (scores - expected) - prior @ self._ratings
            hessian = (design.T * expected * (1 - expected)) @ design + prior
            step = np.linalg.solve(hessian, gradient)
            self._ratings += step / max(1, np.abs(step).max() / _MAX_STEP)

    def _differences(self, pairs: Sequence[tuple[Entrant, Entrant]]) -> Numbers:
        """A row for each pair, which gives the first's rating less the second's."""
        weights = {entrant: self._weights(entrant) for entrant in set().union(*pairs)}
        rows = [weights[first] - weights[second] for first, second in pairs]
        return np.reshape(rows, (-1, len(self._ratings)))

    def _weights(self, entrant: Entrant) -> Numbers:
        """The weight of each fitted rating in this entrant's."""
        count = len(self.skills)
        weights = np.zeros(len(self._ratings))
        if entrant in self._others:
            weights[count + self._others.index(entrant)] = 1
        else:
            place = np.interp(entrant.value, self.skills, range(count))
            weights[:count] = np.maximum(0, 1 - np.abs(np.arange(count) - place))
        return weights
