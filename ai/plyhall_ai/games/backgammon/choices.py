"""The value of each choice that a player has: plays, cube actions and concessions."""

from functools import cache
from typing import Literal

from plyhall_ai.core.control import SearchControl
from plyhall_ai.games.backgammon.cubeful_search import CubefulSearch
from plyhall_ai.games.backgammon.evaluator import Evaluator
from plyhall_ai.games.backgammon.match_equity import stakes_for
from plyhall_games.builtin.backgammon import decisions
from plyhall_games.builtin.backgammon.movegen import Route, legal_plays
from plyhall_games.builtin.backgammon.rules import Rules
from plyhall_games.builtin.backgammon.state import Phase, State

Choice = Route | str
"""A play, or a word such as `double`."""

_CONCEDED_SIZES = {word: size for size, word in decisions.CONCESSIONS.items()}
# A network never quite rules a gammon out, which is no reason to make the loser play on.
_CONCESSION_TOLERANCE = 0.005
_CLOSE_CUBE_DECISION = 0.16
# If the search sees no risk in waiting, doubling is no worse, and the risk may lie beyond it.
_TIE_BREAK = 2e-5


class Choices:
    """Values the choices in one game, for one seat. At 0 plies, the evaluation alone decides."""

    def __init__(
        self, rules: Rules, state: State, seat: int, evaluator: Evaluator, control: SearchControl
    ) -> None:
        self._rules, self._seat = rules, seat
        self.stakes = stakes_for(rules, state, seat)
        self._search = CubefulSearch(evaluator, self.stakes, control)
        self._cube_values = cache(self._search.before_roll)

    def listed(self, state: State) -> list[Choice]:
        if state.phase:
            return list(decisions.choices(self._rules, state))
        assert state.dice
        return list(legal_plays(state.own, state.other, state.dice))

    def value(self, state: State, choice: Choice, plies: int) -> float:
        """The value of a choice for the seat that makes it."""
        side = int(state.seat != self._seat)
        if isinstance(choice, Route):
            return self._search.after_play(choice.own, choice.other, side, plies)
        if choice in _CONCEDED_SIZES:
            return self.stakes.payoff(-_CONCEDED_SIZES[choice])
        if state.phase is Phase.CONCEDING:
            return self._answer_to_concession(state, choice, plies)
        no_double, take, drop = self._cube_values(state.own, state.other, side, plies)
        beaver = 2 * take if self._rules.may_beaver(state) else take
        return {
            "roll": no_double,
            "double": min(take, drop, beaver) + _TIE_BREAK * self.stakes.point,
            "take": -take,
            "drop": -drop,
            "beaver": -beaver,
        }[choice]

    def best_value(self, state: State, plies: int) -> float:
        """The value of the choice that seems best at 0 plies."""
        choices = self.listed(state)
        if not state.phase:
            choices = [max(choices, key=lambda play: self.value(state, play, 0))]
        return max(self.value(state, choice, plies) for choice in choices)

    def answer_to_double(self, state: State, plies: int) -> str:
        answers = decisions.choices(self._rules, state)
        return max(answers, key=lambda answer: self.value(state, answer, plies))

    def decision(self, state: State, choice: Choice, plies: int) -> Literal["play", "cube"] | None:
        """How a choice counts in an error rate. As is customary, an obvious roll does not."""
        if isinstance(choice, Route):
            return "play"
        if state.phase is Phase.CONCEDING or choice in _CONCEDED_SIZES:
            return None
        double, chosen = (self.value(state, each, plies) for each in ("double", choice))
        is_close = chosen - double < _CLOSE_CUBE_DECISION * self.stakes.point
        return "cube" if is_close or choice != "roll" else None

    def _answer_to_concession(self, state: State, answer: str, plies: int) -> float:
        if answer == "accept":
            return self.stakes.payoff(state.conceded)
        playing_on = -self.best_value(self._rules.after_declining(state), plies)
        return playing_on - _CONCESSION_TOLERANCE * self.stakes.point
