"""Goes through a hand from its start, narrowing each seat's range, to advise on the present turn.

It follows the blueprint while that fits. From a street or a bet that the present plan lacks, it
solves a new one, between the ranges as they then stand. It is never told any seat's cards.
"""

from collections import OrderedDict
from collections.abc import Hashable

import numpy as np

from plyhall_ai.games.holdem import search
from plyhall_ai.games.holdem.advice import Advice, Plan
from plyhall_ai.games.holdem.betting import FOLD
from plyhall_ai.games.holdem.blueprint import nearest_blueprint
from plyhall_ai.games.holdem.effort import Effort
from plyhall_ai.games.holdem.hands import HAND_COUNT, Floats, hands_without
from plyhall_ai.games.holdem.situation import Situation
from plyhall_ai.games.holdem.translation import BlueprintPlan

_DOUBT = 0.02
"""The share of a range that survives a move whatever the plan says, since players stray from it."""
_LEAST_WEIGHT = 1e-4
_KEPT_SOLVES = 12
_SHARE_FOR_THE_PAST = 0.25
_SHARE_BEFORE_A_SECOND_SEARCH = 0.65
_SECONDS_FOR_THE_PRESENT = 0.05
"""With less time left, a move that needs a solve leaves its range as it was."""
_MOST_BLINDS_AND_ANTES = 2.5
"""In big blinds. A blueprint has 1.5, and is far too tight for a much larger pot."""


class Planner:
    """It keeps its latest solves, so that a later turn in the same hand need not repeat them."""

    def __init__(self) -> None:
        self._solves: OrderedDict[Hashable, Plan] = OrderedDict()

    def advise(self, situation: Situation, effort: Effort) -> Advice:
        ranges = {seat: np.ones(HAND_COUNT, np.float32) for seat in situation.states[0].live}
        plan = _blueprint_plan(situation)
        for index, move in enumerate(situation.moves):
            betting, board = situation.states[index], situation.board_at(index)
            followed = plan and plan.follow(betting, board, move)
            if not followed and move != FOLD and effort.seconds_left > _SECONDS_FOR_THE_PRESENT:
                solved = self._solve(situation, index, ranges, effort)
                followed = solved.follow(betting, board, move)
            plan = followed.plan if followed else None
            assert betting.mover is not None
            if move == FOLD:
                del ranges[betting.mover]
            elif followed:
                prior = ranges[betting.mover] * hands_without(board)
                ranges[betting.mover] = _narrowed(prior, followed.readings)
        advice = plan and plan.advise(situation.now, situation.board)
        if not advice:
            plan = self._solve(situation, len(situation.moves), ranges, effort)
            advice = plan.advise(situation.now, situation.board)
        assert advice
        return advice.bounded(situation.now)

    def _solve(
        self, situation: Situation, index: int, ranges: dict[int, Floats], effort: Effort
    ) -> Plan:
        root, board, line = (
            situation.states[index],
            situation.board_at(index),
            situation.line_from(index),
        )
        past, added = situation.moves[:index], search.line_to_add(root, line)
        key = situation.stakes, situation.now.mover, past, board, added, effort.key
        if key in self._solves:
            self._solves.move_to_end(key)
            return self._solves[key]
        if index + len(line) < len(situation.moves) or root.street < situation.now.street:
            share = _SHARE_FOR_THE_PAST
        else:
            share = _SHARE_BEFORE_A_SECOND_SEARCH if line and not search.can_resolve(root) else 1
        plan = search.solve(root, board, ranges, line, effort, share)
        if not effort.control.exhausted:
            self._solves[key] = plan
            if len(self._solves) > _KEPT_SOLVES:
                self._solves.popitem(last=False)
        return plan


def _blueprint_plan(situation: Situation) -> Plan | None:
    """For the depth of the stacks at the seat's first turn, unless no blueprint fits them."""
    first = next(state for state in situation.states if state.mover == situation.now.mover)
    depth, seats = first.all_in / first.big_blind, len(first.stacks)
    is_rich = situation.states[0].pot > _MOST_BLINDS_AND_ANTES * first.big_blind
    if first.street or is_rich or depth <= search.PUSH_OR_FOLD_DEPTH:
        return None
    return BlueprintPlan.at_start(nearest_blueprint(seats, depth), seats)


def _narrowed(prior: Floats, readings: list[tuple[float, Floats]]) -> Floats:
    """Bayes's rule for each reading of a move, scaled to a mean weight of about 1."""
    total = sum(weight for weight, _ in readings)
    posterior: Floats = _DOUBT * prior / prior.mean() + _LEAST_WEIGHT
    for weight, probabilities in readings:
        making_it = prior * (probabilities + _LEAST_WEIGHT)
        posterior += weight / total * making_it / making_it.mean()
    return posterior
