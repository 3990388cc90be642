"""The adapter through which max^n and the paranoid search play a game in plain Python."""

from collections.abc import Hashable

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.core import checked_calls
from cython.cimports.plyhall_ai.search.alphabeta.python_game import PythonGamePosition
from cython.cimports.plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator

from plyhall_ai.core.scores import score_of_share
from plyhall_games.core.game import AnyGame


@cython.final
@cython.cclass
class PythonGameMultiplayerEvaluator(MultiplayerEvaluator):
    adapter: PythonGamePosition

    def __init__(self, game: AnyGame, state: Hashable) -> None:
        self.adapter = PythonGamePosition(game, state)
        super().__init__(self.adapter, len(game.facts.seats))
        self.moves_between_polls = 1  # One move of a user's game may take any time.

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def evaluate_seats(self, scores: cython.p_int) -> i32:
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
            return self._score(
                self.adapter.game.utility(self.adapter.states[self.adapter.ply])[seat]
            )

    def _estimates(self) -> list[int]:
        numbers = checked_calls.estimates_of(
            self.adapter.game, self.adapter.states[self.adapter.ply], self.seats
        )
        return [self._score(number) for number in numbers]

    def _score(self, utility: float) -> int:
        return score_of_share(utility / self.adapter.game.facts.max_utility)
