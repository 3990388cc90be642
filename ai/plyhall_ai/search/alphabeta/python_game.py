"""Adapters through which the compiled search plays a game written in plain Python."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.core import checked_calls
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, MAX_MOVES, MAX_PLY, ONGOING, WON
from cython.cimports.plyhall_games.core.intrinsics import hash64
from cython.cimports.plyhall_games.core.position import Position

from plyhall_ai.core.scores import score_of_share
from plyhall_games.core.game import AnyGame, Game

_MAX_SERIALS = 100_000


class PythonGamePosition(Position):
    """A `Position` over a stack of Python states. A move is an index into `actions`.

    `make` caches what the search asks for often, so that those calls do not need the GIL.
    """

    def __init__(self, game: AnyGame, state: Hashable) -> None:
        self.game, self.seats = game, len(game.facts.seats)
        self.states = [None] * (MAX_PLY + 1)
        self.actions = [None] * (MAX_PLY + 1)
        self.serials = {}
        self._enter(state)

    def _enter(self, state: Hashable) -> cython.void:
        self.states[self.ply] = state
        self.actions[self.ply] = None
        summary: cython.pointer[Summary] = cython.address(self.summaries[self.ply])
        summary.key = self._key_of(state)
        if not self.game.is_end(state):
            summary.mover = checked_calls.mover_of(self.game, state, self.seats)
            summary.outcome = ONGOING
            return
        # At an end nobody is to move, and any seat's point of view will do.
        following = self.summaries[self.ply - 1].mover + 1 if self.ply else 0
        summary.mover = following % self.seats
        utilities = checked_calls.utilities_of(self.game, state, self.seats)
        share = utilities[summary.mover] / self.game.facts.max_utility
        summary.outcome = WON if share >= 1 else LOST if share <= -1 else DRAWN
        summary.score = score_of_share(share)

    def _key_of(self, state: Hashable) -> u64:
        """A hash of the state's serial number. Python's own hashes collide: -1 and -2 share one."""
        if len(self.serials) >= _MAX_SERIALS:
            self.serials.clear()
        self.next_serial += 1
        return hash64(self.serials.setdefault(state, self.next_serial))

    def _actions(self) -> list[Hashable]:
        actions = self.actions[self.ply]
        if actions is None:
            actions = checked_calls.actions_of(self.game, self.states[self.ply], MAX_MOVES)
            if type(self.game).move_priority is not Game.move_priority:
                # Moves that the search scores alike are tried in this order.
                actions.sort(
                    key=partial(self.game.move_priority, self.states[self.ply]), reverse=True
                )
            self.actions[self.ply] = actions
        return actions

    def generate(self, moves: cython.p_int) -> i32:
        count: i32
        with cython.gil:
            count = len(self._actions())
        index: i32
        for index in range(count):
            moves[index] = index
        return count

    def make(self, move: i32) -> i32:
        with cython.gil:
            self._advance(move)
        return 0

    def _advance(self, move: i32) -> cython.void:
        state = self.game.successor(
            self.states[self.ply], checked_calls.action_among(self._actions(), move)
        )
        self.ply += 1
        self._enter(state)

    def unmake(self) -> i32:
        self.ply -= 1
        return 0

    def key(self) -> u64:
        return self.summaries[self.ply].key

    def side_to_move(self) -> i32:
        return self.summaries[self.ply].mover

    def outcome(self) -> i32:
        return self.summaries[self.ply].outcome

    def move_text(self, move: i32) -> str:
        return self.game.move_text(
            self.states[self.ply], checked_calls.action_among(self._actions(), move)
        )

    def evaluate(self) -> i32:
        estimate = checked_calls.estimates_of(self.game, self.states[self.ply], self.seats)[0]
        score: i32 = score_of_share(estimate / self.game.facts.max_utility)
        return -score if self.side_to_move() else score

    def noisy_moves(self) -> list[int]:
        noisy = set(self.game.noisy_actions(self.states[self.ply]))
        return [move for move, action in enumerate(self._actions()) if action in noisy]


class PythonGameEvaluator(Evaluator):
    """An `Evaluator` that calls the game's own `evaluate` and `noisy_actions`."""

    def __init__(self, game: AnyGame, state: Hashable) -> None:
        self.game = PythonGamePosition(game, state)
        super().__init__(self.game)
        self.moves_between_polls = 1  # One move of a user's game may take any time.
        self.has_noisy_moves = type(game).noisy_actions is not Game.noisy_actions
        self.error_to_raise: BaseException | None = None

    def evaluate(self) -> i32:
        with cython.gil:
            if self.error_to_raise is not None:
                raise self.error_to_raise
            return self.game.evaluate()

    def generate_noisy(self, moves: cython.p_int) -> i32:
        if not self.has_noisy_moves:
            return 0
        count: i32 = 0
        with cython.gil:
            for move in self._noisy_moves():
                moves[count] = move
                count += 1
        return count

    def _noisy_moves(self) -> list[int]:
        """The noisy moves. `generate_noisy` cannot raise, so `evaluate` raises any error later."""
        try:
            return self.game.noisy_moves()
        except Exception as error:
            self.error_to_raise = error
            return []

    def undecided_score(self) -> i32:
        return self.game.summaries[self.game.ply].score
