"""One seat's side of CFR+, and its best response, as passes over the sequence form."""

# Typed views, such as `cython.double[::1]`, are no types to mypy.

from array import array
from typing import Any

import cython
from cython import double as f64
from cython import int as i32


@cython.final
@cython.cclass
class RegretMinimizer:
    """One seat's regret matching. A plan has a probability for each of the seat's sequences."""

    set_count: i32
    parents: cython.int[::1]
    starts: cython.int[::1]
    own_sequences: cython.int[::1]
    other_sequences: cython.int[::1]
    payoffs: cython.double[::1]
    sign: f64
    other_count: i32
    values: cython.double[::1]
    regrets: cython.double[::1]
    policy: cython.double[::1]
    plan = cython.declare(object, visibility="readonly")
    average_plan = cython.declare(object, visibility="readonly")
    total_weight: f64

    def __init__(self, form: Any, seat: int) -> None:
        own = form.sequences[seat]
        self.set_count, self.parents, self.starts = len(own.sets), own.parents, own.starts
        self.own_sequences, self.other_sequences = form.places[seat], form.places[1 - seat]
        self.payoffs, self.sign = form.payoffs, -1 if seat else 1
        self.other_count = form.sequences[1 - seat].count
        zeros = array("d", [0]) * own.count
        self.values, self.regrets, self.policy = zeros[:], zeros[:], zeros[:]
        self.plan, self.average_plan = zeros[:], zeros[:]
        self._match_regrets()

    def update(self, other_plan: Any, weight: f64) -> None:
        """Counts the current plan towards the average, and improves it against `other_plan`."""
        self._update_average(weight)
        self._collect_values(other_plan)
        self._add_regrets()
        self._match_regrets()

    def best_response(self, other_plan: Any) -> tuple[float, list[int]]:
        """A best response to a plan: its value, and its move in each information set."""
        self._collect_values(other_plan)
        choices = [0] * self.set_count
        index: i32
        sequence: i32
        for index in range(self.set_count - 1, -1, -1):
            best: i32 = self.starts[index]
            for sequence in range(best + 1, self.starts[index + 1]):
                if self.values[sequence] > self.values[best]:
                    best = sequence
            choices[index] = best - self.starts[index]
            self.values[self.parents[index]] += self.values[best]
        return self.values[0], choices

    @cython.cfunc
    def _collect_values(self, other_plan: cython.double[::1]) -> cython.void:
        """Finds what each sequence earns from games that end with no further move of the seat."""
        if len(other_plan) != self.other_count:
            raise ValueError("the plan is not one of the other seat's")
        self.values[:] = 0
        entry: i32
        for entry in range(len(self.payoffs)):
            value: f64 = self.sign * self.payoffs[entry] * other_plan[self.other_sequences[entry]]
            self.values[self.own_sequences[entry]] += value

    @cython.cfunc
    def _add_regrets(self) -> cython.void:
        """The plus of CFR+: no regret falls below zero, so a move that turns good soon returns."""
        index: i32
        sequence: i32
        for index in range(self.set_count - 1, -1, -1):
            expected: f64 = 0
            for sequence in range(self.starts[index], self.starts[index + 1]):
                expected += self.policy[sequence] * self.values[sequence]
            for sequence in range(self.starts[index], self.starts[index + 1]):
                regret: f64 = self.regrets[sequence] + self.values[sequence] - expected
                self.regrets[sequence] = max(regret, 0.0)
            self.values[self.parents[index]] += expected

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
                probability: f64 = (
                    self.regrets[sequence] / total if total > 0 else 1.0 / (stop - start)
                )
                self.policy[sequence] = probability
                plan[sequence] = plan[self.parents[index]] * probability

    @cython.cfunc
    def _update_average(self, weight: f64) -> cython.void:
        plan: cython.double[::1] = self.plan
        average: cython.double[::1] = self.average_plan
        self.total_weight += weight
        step: f64 = weight / self.total_weight
        sequence: i32
        for sequence in range(len(plan)):
            average[sequence] += step * (plan[sequence] - average[sequence])
