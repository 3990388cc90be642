"""Lets both searches play a game that is written in plain Python."""

from __future__ import annotations

from collections.abc import Hashable

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.core import checked_calls
from cython.cimports.plyhall_ai.search.alphabeta.python_game import PythonGamePosition
from cython.cimports.plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator

from plyhall_ai.search.alphabeta.python_game import score_of_share
from plyhall_games.core.game import AnyGame


@cython.final
@cython.cclass
class PythonGameMultiplayerEvaluator(MultiplayerEvaluator):
    plain: PythonGamePosition

    def __init__(self, game: AnyGame, state: Hashable) -> None:
        self.plain = PythonGamePosition(game, state)
        super().__init__(self.plain, len(game.facts.seats))
        self.moves_between_polls = 1  # One move of a user's game may take any time.

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def appraise(self, scores: cython.p_int) -> i32:
        seat: i32
        with cython.gil:
            for seat, score in enumerate(self._estimates()):
                scores[seat] = score
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def result(self, seat: i32) -> i32:
        # This cannot raise, but a faulty `utility` has done so already, on entering the state.
        with cython.gil:
            return self._score(self.plain.game.utility(self.plain.states[self.plain.ply])[seat])

    def _estimates(self) -> list[int]:
        numbers = checked_calls.estimates_of(
            self.plain.game, self.plain.states[self.plain.ply], self.seats
        )
        return [self._score(number) for number in numbers]

    def _score(self, utility: float) -> int:
        return score_of_share(utility / self.plain.game.facts.max_utility)
