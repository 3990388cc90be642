"""Chooses a play or a cube action: deepens one ply at a time, on fewer and fewer choices."""

import math
import random
from collections.abc import Iterator, Sized
from typing import NamedTuple

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.backgammon.choices import Choice, Choices
from plyhall_ai.games.backgammon.evaluator import Evaluator
from plyhall_ai.search.expectimax.levels import LEVELS
from plyhall_games.builtin.backgammon import decisions, notation
from plyhall_games.builtin.backgammon.game import Backgammon
from plyhall_games.builtin.backgammon.movegen import Route
from plyhall_games.builtin.backgammon.state import OFF, State
from plyhall_games.core.errors import InvalidMove
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import Line, SearchResult
from plyhall_protocol.types import Equity

_MAX_DEPTH = 12
_MAX_FULL_WIDTH_DEPTH = 2  # Whoever asks for a depth this small expects no play to be left out.
_ROLLS = 21
_PER_CHECKER_OFF = 5e-5
_BACKGAMMON = 3  # A level's noise is a share of this.


class _MoveFilter(NamedTuple):
    """How many choices go on to a depth, and how much equity they may be behind the best."""

    most: int
    margin: float


_FILTERS = {2: _MoveFilter(10, 0.16), 3: _MoveFilter(6, 0.08)}
_DEEP_FILTER = _MoveFilter(3, 0.02)


class Player:
    """Runs one job. Depth 1 is the evaluation alone, which GNU Backgammon calls 0 ply."""

    def __init__(
        self, context: SearchContext, game: Backgammon, state: State, evaluator: Evaluator
    ) -> None:
        self._context, self._game, self._state = context, game, state
        self._limits, self._control = context.job.limits, context.control
        self._level = LEVELS[context.job.level]
        self._control.limit_nodes(self._level.nodes)
        self._lines = context.job.multi_pv or 0
        self._fewest = max(self._lines, 2)
        """A depth counts once it has compared this many choices."""
        self._is_chance = game.player(state) == CHANCE
        seat = 0 if self._is_chance else state.decider
        self._choices = Choices(game.rules, state, seat, evaluator, self._control)

    def search(self) -> SearchResult:
        return self._before_the_dice() if self._is_chance else self._choose()

    def _choose(self) -> SearchResult:
        state, kept = self._state, self._candidates()
        errors = self._misjudgements(kept)
        for depth in self._depths(kept):
            values = dict(self._valued(kept, depth))
            if len(values) < min(len(kept), self._fewest):
                break
            kept[:] = values
            seeming = {
                each: self._choices.stakes.equity(value) + errors[each] + _tie_break(each)
                for each, value in values.items()
            }
            kept.sort(key=seeming.__getitem__, reverse=True)
            result = self._result(kept, values, depth)
            if not 0 < (self._limits.depth or 0) <= _MAX_FULL_WIDTH_DEPTH:
                # The evaluation alone is a poor judge of the cube, as it sees no volatility.
                most, margin = _FILTERS.get(depth + 1, _DEEP_FILTER)
                margin *= 2 if state.phase else 1
                close = sum(seeming[kept[0]] - seeming[each] <= margin for each in kept[:most])
                del kept[max(close, self._lines) :]
            if len(kept) == 1 and self._limits.soft_seconds is not None:
                break
        return self._with_totals(result)

    def _valued(self, choices: list[Choice], depth: int) -> Iterator[tuple[Choice, float]]:
        """As many as the limits allow. The likeliest come first, so even a few are of use."""
        for choice in choices:
            value = self._choices.value(self._state, choice, depth - 1)
            if self._control.exhausted and depth > 1:
                return
            yield choice, value

    def _before_the_dice(self) -> SearchResult:
        """White's value, with the likeliest roll as the move."""
        rolls, odds = self._game.actions(self._state), self._game.probabilities(self._state)
        rolled = [self._state.rolled(*map(int, roll)) for roll in rolls]
        for depth in self._depths(rolls):
            values = [
                self._choices.best_value(each, depth - 1) * (-1) ** each.seat for each in rolled
            ]
            if self._control.exhausted and depth > 1:
                break
            score = round(100 * math.fsum(p * v for p, v in zip(odds, values, strict=True)))
            result = self._context.make_result([rolls[odds.index(max(odds))]], score, None, depth)
            self._context.report(result)
        return self._with_totals(result)

    def _depths(self, kept: Sized) -> Iterator[int]:
        """Goes on while there is time to compare enough choices at the next depth."""
        limits, control = self._limits, self._control
        for depth in range(1, min(filter(None, (limits.depth, self._level.depth, _MAX_DEPTH))) + 1):
            began, count = control.elapsed(), len(kept)
            yield depth
            now = control.elapsed()
            # A cube decision's choices share one search. Depth 1 is too short to be timed.
            share = min(len(kept), self._fewest) / count if self._state.dice else 1
            growth = _ROLLS * share * (depth > 1)
            is_late = now + growth * (now - began) > (limits.seconds or math.inf)
            if (is_late and not limits.depth) or now >= (limits.soft_seconds or math.inf):
                return

    def _candidates(self) -> list[Choice]:
        """The job's candidates, or if none is legal, every choice."""
        listed, named = self._choices.listed(self._state), list[Choice]()
        plays = {(each.own, each.other): each for each in listed if isinstance(each, Route)}
        for text in self._context.job.candidates:
            try:
                if word := decisions.read_word(self._game.rules, self._state, text):
                    named.append(word)
                else:
                    route = notation.read_play(self._state, text)[0]
                    named.append(plays[route.own, route.other])
            except InvalidMove:
                continue
        return list(dict.fromkeys(named)) or listed

    def _misjudgements(self, choices: list[Choice]) -> dict[Choice, float]:
        """What a limited level adds to each equity. An answer to a concession has no error."""
        job = self._context.job
        rng = random.Random(f"{job.seed} {len(job.moves)}")
        spread = _BACKGAMMON * self._level.noise
        return {
            each: rng.gauss(0, spread)
            if isinstance(each, Route) or each in ("double", "take")
            else 0
            for each in choices
        }

    def _result(
        self, ranked: list[Choice], values: dict[Choice, float], depth: int
    ) -> SearchResult:
        value = values[ranked[0]]
        equity = Equity(
            round(self._choices.stakes.equity(value), 4),
            round((1 + value) / 2, 4) if self._game.rules.match_length else None,
            self._choices.decision(self._state, ranked[0], depth - 1),
        )
        lines = tuple(self._line(each, values[each], depth) for each in ranked[: self._lines or 1])
        result = self._context.make_result([lines[0].move], lines[0].score, lines[0].win_in, depth)
        result = replace(result, equity=equity, lines=lines if self._lines else ())
        self._context.report(result)
        return result

    def _line(self, choice: Choice, value: float, depth: int) -> Line:
        game, state = self._game, self._state
        move = notation.play_text(state, choice) if isinstance(choice, Route) else choice
        after, win_in = game.successor(state, move), None
        if game.is_end(after):
            win_in = 1 if game.utility(after)[state.decider] > 0 else -1
        answer = [self._choices.answer_to_double(after, depth - 1)] if move == "double" else []
        return Line(round(100 * value), win_in, (move, *answer))

    def _with_totals(self, result: SearchResult) -> SearchResult:
        return replace(result, nodes=self._control.nodes, seconds=self._control.elapsed())


def _tie_break(choice: Choice) -> float:
    """Once the result is certain, all plays are worth the same, and the game should be ended."""
    return _PER_CHECKER_OFF * choice.own[OFF] if isinstance(choice, Route) else 0
