"""One seat's side of CFR+, and its best response, as passes over the sequence form."""

# Typed views, such as `cython.double[::1]`, are no types to mypy.
# mypy: disable-error-code="arg-type, call-arg, index, misc, no-any-return, type-arg, valid-type"

from array import array
from typing import Any

import cython
from cython import double as f64
from cython import int as i32


@cython.final
@cython.cclass
class Learner:
    """Plans are arrays of doubles, with an entry for each of their seat's sequences."""

    set_count: i32
    parents: cython.int[::1]
    starts: cython.int[::1]
    own_places: cython.int[::1]
    other_places: cython.int[::1]
    payoffs: cython.double[::1]
    sign: f64
    other_count: i32
    gains: cython.double[::1]
    regrets: cython.double[::1]
    shares: cython.double[::1]
    plan = cython.declare(object, visibility="readonly")
    average_plan = cython.declare(object, visibility="readonly")
    total_weight: f64

    def __init__(self, form: Any, seat: int) -> None:
        own = form.sequences[seat]
        self.set_count, self.parents, self.starts = len(own.sets), own.parents, own.starts
        self.own_places, self.other_places = form.places[seat], form.places[1 - seat]
        self.payoffs, self.sign = form.payoffs, -1 if seat else 1
        self.other_count = form.sequences[1 - seat].count
        zeros = array("d", [0]) * own.count
        self.gains, self.regrets, self.shares = zeros[:], zeros[:], zeros[:]
        self.plan, self.average_plan = zeros[:], zeros[:]
        self._match_regrets()

    def learn(self, other_plan: Any, weight: f64) -> None:
        """Counts the present plan towards the average, and improves it against `other_plan`."""
        self._update_average(weight)
        self._collect_gains(other_plan)
        self._add_regrets()
        self._match_regrets()

    def respond(self, other_plan: Any) -> tuple[float, list[int]]:
        """The most that can be had against a plan, and the move in each set that gets it."""
        self._collect_gains(other_plan)
        choices = [0] * self.set_count
        index: i32
        sequence: i32
        for index in range(self.set_count - 1, -1, -1):
            best: i32 = self.starts[index]
            for sequence in range(best + 1, self.starts[index + 1]):
                if self.gains[sequence] > self.gains[best]:
                    best = sequence
            choices[index] = best - self.starts[index]
            self.gains[self.parents[index]] += self.gains[best]
        return self.gains[0], choices

    @cython.cfunc
    def _collect_gains(self, other_plan: cython.double[::1]) -> cython.void:
        """What each sequence earns from the games that end without another move of this seat's."""
        if len(other_plan) != self.other_count:
            raise ValueError("the plan is not one of the other seat's")
        self.gains[:] = 0
        entry: i32
        for entry in range(len(self.payoffs)):
            gain: f64 = self.sign * self.payoffs[entry] * other_plan[self.other_places[entry]]
            self.gains[self.own_places[entry]] += gain

    @cython.cfunc
    def _add_regrets(self) -> cython.void:
        """The plus of CFR+: no regret falls below zero, so a move that turns good soon returns."""
        index: i32
        sequence: i32
        for index in range(self.set_count - 1, -1, -1):
            expected: f64 = 0
            for sequence in range(self.starts[index], self.starts[index + 1]):
                expected += self.shares[sequence] * self.gains[sequence]
            for sequence in range(self.starts[index], self.starts[index + 1]):
                regret: f64 = self.regrets[sequence] + self.gains[sequence] - expected
                self.regrets[sequence] = max(regret, 0.0)
            self.gains[self.parents[index]] += expected

    @cython.cfunc
    def _match_regrets(self) -> cython.void:
        """Plays each move in proportion to the regret of not having played it."""
        plan: cython.double[::1] = self.plan
        plan[0] = 1
        index: i32
        sequence: i32
        for index in range(self.set_count):
            start: i32 = self.starts[index]
            stop: i32 = self.starts[index + 1]
            total: f64 = 0
            for sequence in range(start, stop):
                total += self.regrets[sequence]
            for sequence in range(start, stop):
                share: f64 = self.regrets[sequence] / total if total > 0 else 1.0 / (stop - start)
                self.shares[sequence] = share
                plan[sequence] = plan[self.parents[index]] * share

    @cython.cfunc
    def _update_average(self, weight: f64) -> cython.void:
        plan: cython.double[::1] = self.plan
        average: cython.double[::1] = self.average_plan
        self.total_weight += weight
        step: f64 = weight / self.total_weight
        sequence: i32
        for sequence in range(len(plan)):
            average[sequence] += step * (plan[sequence] - average[sequence])
