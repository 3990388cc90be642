"""The rollout policy for any game of perfect information that is written in plain Python."""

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
from cython.cimports.plyhall_ai.search.mcts.rollout_policy import RolloutPolicy, add_to_trace

from plyhall_games.core.game import CHANCE, AnyGame, Game
from plyhall_games.core.playouts import fast_playout

_BYTES_PER_STATE = 300
_EXPLORATION = 0.5  # Times the spread of the rewards seen, since `max_utility` may be far off.
_MIN_SPREAD = 0.01
_RAVE_EQUIVALENCE = 100  # Low, since in some games a move's value depends wholly on its timing.
_UNTRIED = 1e-6  # A prior so light that exploration tries the move first.
_MAX_ACTIONS = cython.declare(i32, 2**24)
_UNKNOWN = cython.declare(i32, CHANCE - 1)
_CHANCE = cython.declare(i32, CHANCE)
_MAX_KEPT_POSITIONS = 4_000  # Few, as a state may have any size. The first are the most visited.
_MAX_ROLLOUT_PLIES = 1000
_MAX_PLIES_BEFORE_EVALUATION = 20


class _Position:
    """A state in the tree, with what the rules have said of it, so that they are asked once."""

    def __init__(self, state: Hashable) -> None:
        self.state, self.seat = state, _UNKNOWN
        self.actions = self.successors = None


class PythonGameRolloutPolicy(RolloutPolicy):
    """Uniformly random rollouts. A move is an index into the state's actions."""

    def __init__(self, game: AnyGame, state: Hashable, seed: int, size_in_bytes: int) -> None:
        self.seats = len(game.facts.seats)
        if self.seats > MAX_SEATS:
            raise ValueError(f"a game has {MAX_SEATS} seats at most")
        self.game, self.rng = game, random.Random(seed)
        self.uniform, self.fast_playout = self.rng.random, fast_playout.dispatch(type(game))
        self.position = _Position(state)
        self.states, self.root, self.proven = [state], self.position, {}
        self.labels = [{} for _ in range(self.seats)]
        self.max_proven = size_in_bytes // _BYTES_PER_STATE
        has_evaluation = type(game).evaluate is not Game.evaluate
        self.max_rollout_plies = (
            _MAX_PLIES_BEFORE_EVALUATION if has_evaluation else _MAX_ROLLOUT_PLIES
        )
        self.min_reward, self.max_reward = 1.0, 0.0
        self.exploration, self.rave_fading = _EXPLORATION, 1 / _RAVE_EQUIVALENCE
        self.visits_to_expand, self.can_prove = 1, True

    def reset(self) -> i32:
        self.trace_length = 0
        with cython.gil:
            del self.states[1:]
            self.position = self.root
        return 0

    def side_to_move(self) -> i32:
        if self.position.seat == _UNKNOWN:
            with cython.gil:
                self.position.seat = checked_calls.mover_of(
                    self.game, self.position.state, self.seats
                )
        return self.position.seat

    def count_moves(self) -> i32:
        with cython.gil:
            return len(self._actions())

    def _actions(self) -> list[Hashable]:
        position: _Position = self.position
        if position.actions is None:
            position.actions = checked_calls.actions_of(self.game, position.state, _MAX_ACTIONS)
        return position.actions

    def init_children(self, nodes: pointer[Node]) -> i32:
        with cython.gil:
            self._init_children(nodes)
        return 0

    def _init_children(self, nodes: pointer[Node]) -> cython.void:
        actions, seat = self._actions(), self.side_to_move()
        index: i32
        if seat == CHANCE:
            odds = checked_calls.odds_of(self.game, self.position.state, len(actions))
            for index in range(len(actions)):
                init_node(nodes + index, index, NO_LABEL, 0, odds[index])
            return
        # Shuffled, so that ties fall differently from game to game.
        for index in range(len(actions)):
            place: i32 = self._below(index + 1)
            nodes[index] = nodes[place]
            init_node(nodes + place, index, self._label(seat, actions[index]), _UNTRIED, _UNTRIED)

    def play(self, move: i32) -> i32:
        with cython.gil:
            self._play(move)
        return 0

    def _play(self, move: i32) -> cython.void:
        before: _Position = self.position
        action, seat = checked_calls.action_among(self._actions(), move), self.side_to_move()
        add_to_trace(self, self._label(seat, action), seat)
        if before.successors is None:
            before.successors = {}
        if (after := before.successors.get(move)) is None:
            after = _Position(self.game.successor(before.state, action))
            if self.kept_positions < min(self.max_proven, _MAX_KEPT_POSITIONS):
                before.successors[move] = after
                self.kept_positions += 1
        self.position = after
        self.states.append(self.position.state)

    def rollout(self, control: SearchControl) -> i32:
        with cython.gil:
            return self._rollout(control)

    def _rollout(self, control: SearchControl) -> cython.bint:
        game, state = self.game, self.position.state
        if played := self.fast_playout(game, state, self.choose, self.max_rollout_plies):
            state = played[0]
            control.nodes += played[1]
        else:
            for _ in range(self.max_rollout_plies):
                if game.is_end(state):
                    break
                control.poll()  # One move of a user's game may take any time.
                if control.exhausted:
                    return False
                actions = checked_calls.actions_of(game, state, _MAX_ACTIONS)
                seat: i32 = checked_calls.mover_of(game, state, self.seats)
                odds = checked_calls.odds_of(game, state, len(actions)) if seat == _CHANCE else None
                state = game.successor(state, self.choose(seat, actions, odds))
                control.nodes += 1
        if game.is_end(state):
            self._set_rewards(checked_calls.utilities_of(game, state, self.seats))
        else:
            self._set_rewards(checked_calls.estimates_of(game, state, self.seats))
        return True

    def choose(
        self, seat: i32, actions: Sequence[Hashable], odds: Sequence[float] | None
    ) -> Hashable:
        """A random action, which is added to the trace."""
        if odds is None:
            action = actions[self._below(len(actions))]
        else:
            (action,) = self.rng.choices(actions, odds)
        add_to_trace(self, self._label(seat, action), seat)
        return action

    def _below(self, limit: i32) -> i32:
        return cython.cast(i32, cython.cast(cython.double, self.uniform()) * limit)

    def check_terminal(self) -> i32:
        with cython.gil:
            state = self.position.state
            if not self.game.is_end(state):
                return False
            self._set_rewards(checked_calls.utilities_of(self.game, state, self.seats))
            return True

    def probe_proof(self) -> i32:
        with cython.gil:
            return self.proven.get(self.position.state, NO_PROOF)

    def store_proof(self, depth: i32, proof: i32) -> i32:
        with cython.gil:
            if len(self.proven) < self.max_proven:
                self.proven[self.states[depth]] = proof
        return 0

    def move_text(self, move: i32) -> str:
        action = checked_calls.action_among(self._actions(), move)
        return self.game.move_text(self.position.state, action)

    def root_moves(self, texts: Sequence[str]) -> set[int]:
        self.reset()
        wanted = set(texts)
        return {move for move in range(self.count_moves()) if self.move_text(move) in wanted}

    def _label(self, seat: i32, action: Hashable) -> i32:
        """The number under which RAVE pools this seat's action across states."""
        if seat == _CHANCE:
            return NO_LABEL
        labels: dict[Hashable, int] = self.labels[seat]
        if (label := labels.get(action)) is not None:
            return label
        if self.label_count + 1 == MAX_LABELS:
            return NO_LABEL
        self.label_count += 1
        labels[action] = self.label_count
        return self.label_count

    def _set_rewards(self, utilities: Sequence[float]) -> cython.void:
        seat: i32
        for seat in range(self.seats):
            reward: cython.double = (utilities[seat] / self.game.facts.max_utility + 1) / 2
            self.rewards[seat] = max(0.0, min(reward, 1.0))
            self.min_reward = min(self.min_reward, self.rewards[seat])
            self.max_reward = max(self.max_reward, self.rewards[seat])
        self.exploration = _EXPLORATION * max(self.max_reward - self.min_reward, _MIN_SPREAD)
