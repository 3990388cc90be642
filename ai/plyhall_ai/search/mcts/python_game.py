"""Lets the tree search play any game of perfect information that is written in plain Python."""

# mypy: disable-error-code="misc, no-any-return, valid-type"
from __future__ import annotations

import random
from collections.abc import Hashable, Sequence

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_ai.core import checked_calls
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.search.mcts.nodes import (
    MAX_LABELS,
    MAX_SEATS,
    NO_LABEL,
    NO_PROOF,
    Node,
    init_node,
)
from cython.cimports.plyhall_ai.search.mcts.rollout_policy import RolloutPolicy, trace

from plyhall_games.core.game import CHANCE, AnyGame, Game

_BYTES_A_STATE = 300
_EXPLORATION = 0.5  # Times the spread of the results seen, since `max_utility` may be far off.
_LEAST_SPREAD = 0.01
_RAVE_EQUIVALENCE = 100  # Low, since in some games a move's worth depends wholly on its timing.
_UNTRIED = 1e-6  # An opinion so faint that exploration puts the move first.
_MAX_ACTIONS = cython.declare(i32, 2**24)
_LONGEST_PLAYOUT = 1000
_LONGEST_PLAYOUT_TO_AN_ESTIMATE = 20


class PythonGameRolloutPolicy(RolloutPolicy):
    """A move is an index into the state's actions, and playouts choose among those at random."""

    def __init__(self, game: AnyGame, state: Hashable, seed: int, size_in_bytes: int) -> None:
        self.seats = len(game.facts.seats)
        if self.seats > MAX_SEATS:
            raise ValueError(f"a game has {MAX_SEATS} seats at most")
        self.game, self.chooser = game, random.Random(seed)
        self.states, self.actions, self.labels, self.proven = [state], None, {}, {}
        self.most_proven = size_in_bytes // _BYTES_A_STATE
        is_judged = type(game).evaluate is not Game.evaluate
        self.longest_playout = _LONGEST_PLAYOUT_TO_AN_ESTIMATE if is_judged else _LONGEST_PLAYOUT
        self.lowest_share, self.highest_share = 1.0, 0.0
        self.exploration, self.rave_fading = _EXPLORATION, 1 / _RAVE_EQUIVALENCE
        self.visits_to_expand, self.can_prove = 1, True

    def restart(self) -> i32:
        self.trace_length = 0
        with cython.gil:
            del self.states[1:]
            self.actions = None
        return 0

    def side_to_move(self) -> i32:
        with cython.gil:
            return checked_calls.mover_of(self.game, self.states[len(self.states) - 1], self.seats)

    def count_moves(self) -> i32:
        with cython.gil:
            return len(self._actions())

    def _actions(self) -> list[Hashable]:
        if self.actions is None:
            state = self.states[len(self.states) - 1]
            self.actions = checked_calls.actions_of(self.game, state, _MAX_ACTIONS)
        return self.actions

    def describe_moves(self, nodes: pointer[Node]) -> i32:
        with cython.gil:
            self._describe(nodes)
        return 0

    def _describe(self, nodes: pointer[Node]) -> cython.void:
        actions, seat = self._actions(), self.side_to_move()
        index: i32
        if seat == CHANCE:
            odds = checked_calls.odds_of(self.game, self.states[len(self.states) - 1], len(actions))
            for index in range(len(actions)):
                init_node(nodes + index, index, NO_LABEL, 0, odds[index])
            return
        # Shuffled, so that ties fall differently from game to game.
        for index, move in enumerate(self.chooser.sample(range(len(actions)), len(actions))):
            init_node(nodes + index, move, self._label(seat, actions[move]), _UNTRIED, _UNTRIED)

    def play(self, move: i32) -> i32:
        with cython.gil:
            action, seat = checked_calls.action_among(self._actions(), move), self.side_to_move()
            trace(self, self._label(seat, action), seat)
            self.states.append(self.game.successor(self.states[len(self.states) - 1], action))
            self.actions = None
        return 0

    def play_out(self, budget: SearchControl) -> i32:
        with cython.gil:
            return self._play_out(budget)

    def _play_out(self, budget: SearchControl) -> cython.bint:
        game, state, roll = self.game, self.states[len(self.states) - 1], self.chooser.random
        for _ in range(self.longest_playout):
            if game.is_end(state):
                break
            budget.poll()  # One move of a user's game may take any time.
            if budget.exhausted:
                return False
            actions = checked_calls.actions_of(game, state, _MAX_ACTIONS)
            seat: i32 = checked_calls.mover_of(game, state, self.seats)
            if seat == CHANCE:
                odds = checked_calls.odds_of(game, state, len(actions))
                (action,) = self.chooser.choices(actions, odds)
            else:
                action = actions[int(roll() * len(actions))]
            trace(self, self._label(seat, action), seat)
            state = game.successor(state, action)
            budget.nodes += 1
        if game.is_end(state):
            self._set_shares(checked_calls.utilities_of(game, state, self.seats))
        else:
            self._set_shares(checked_calls.estimates_of(game, state, self.seats))
        return True

    def judge_end(self) -> i32:
        with cython.gil:
            state = self.states[len(self.states) - 1]
            if not self.game.is_end(state):
                return False
            self._set_shares(checked_calls.utilities_of(self.game, state, self.seats))
            return True

    def recall(self) -> i32:
        with cython.gil:
            return self.proven.get(self.states[len(self.states) - 1], NO_PROOF)

    def remember(self, depth: i32, proof: i32) -> i32:
        with cython.gil:
            if len(self.proven) < self.most_proven:
                self.proven[self.states[depth]] = proof
        return 0

    def move_text(self, move: i32) -> str:
        action = checked_calls.action_among(self._actions(), move)
        return self.game.move_text(self.states[len(self.states) - 1], action)

    def root_moves(self, texts: Sequence[str]) -> set[int]:
        self.restart()
        wanted = set(texts)
        return {move for move in range(self.count_moves()) if self.move_text(move) in wanted}

    def _label(self, seat: i32, action: Hashable) -> i32:
        if seat == CHANCE:
            return NO_LABEL
        if len(self.labels) + 1 < MAX_LABELS:
            return self.labels.setdefault((seat, action), len(self.labels) + 1)
        return self.labels.get((seat, action), NO_LABEL)

    def _set_shares(self, utilities: Sequence[float]) -> cython.void:
        seat: i32
        for seat in range(self.seats):
            share: cython.double = (utilities[seat] / self.game.facts.max_utility + 1) / 2
            self.shares[seat] = max(0.0, min(share, 1.0))
            self.lowest_share = min(self.lowest_share, self.shares[seat])
            self.highest_share = max(self.highest_share, self.shares[seat])
        self.exploration = _EXPLORATION * max(self.highest_share - self.lowest_share, _LEAST_SPREAD)
