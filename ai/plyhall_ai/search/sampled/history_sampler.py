"""Draws whole histories that fit the moves as one seat saw them. It needs only the rules.

A history is played forward, with each unseen move drawn afresh. In a long game nearly every such
attempt meets a move that cannot be: a card is played that was dealt to somebody else. So a failed
history is repaired, by changing or swapping its unseen moves, and further histories are small
changes to one that fits.
"""

import math
import random
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_games.core.game import CHANCE, AnyGame, actions_by_text

_FRESH_ATTEMPTS = 6
_REPAIRS_BEFORE_RESTART = 400
_MAX_REPAIRS = 20_000
_CHANGES_PER_SAMPLE = 3
_GUIDED_SHARE = 0.85
_MAX_LOG_WEIGHT = 200
_ANY = object()


class _Step(NamedTuple):
    state: Hashable
    action: Hashable
    text: str
    is_unseen: bool
    """Whether another action might have looked the same."""
    probability: float
    """Of this outcome if chance moved, and otherwise 1."""
    likelihood: float
    """Of all the outcomes that look like it. It is worked out only for a move drawn afresh."""


class _History(NamedTuple):
    """Moves that fit the start of what the seat saw, and the state after them."""

    steps: list[_Step]
    state: Hashable
    fits: bool


class HistorySampler:
    """Samples the states after `seen` that pass `fits`. `movers` has each move's seat, if known."""

    def __init__(
        self,
        game: AnyGame,
        seat: int | None,
        seen: Sequence[str],
        movers: Sequence[int],
        fits: Callable[[Hashable], bool],
        rng: random.Random,
        control: SearchControl,
    ) -> None:
        self.steps_taken = 0
        self._game, self._seat, self._seen, self._fits = game, seat, seen, fits
        self.movers, self._rng, self._control = movers, rng, control
        self._start = _History([], game.initial_state(), False)
        self._latest: _History | None = None
        self._is_chain = False
        self._first_log_weight: float | None = None
        self._first_seen = {text: index for index, text in reversed(list(enumerate(seen)))}

    def sample(self) -> tuple[Hashable, float] | None:
        """A state and its weight, or `None` if no history was found within the limits."""
        if self._is_chain and self._latest:
            for _ in range(_CHANGES_PER_SAMPLE):
                self._latest = self._metropolis_step(self._latest)
            return self._latest.state, 1
        for _ in range(_FRESH_ATTEMPTS):
            if (history := self._replay(self._start, {})).fits:
                self._latest = history
                return history.state, self._weight_of(history)
        if self._latest:
            return self._latest.state, 0  # Unlucky attempts say nothing about the weights.
        self._is_chain, self._latest = True, self._repaired(history)
        return (self._latest.state, 1) if self._latest else None

    def moves_seen_by(self, seat: int | None) -> list[str]:
        """The latest history, as another viewer would have seen it."""
        assert self._latest
        return [self._game.describe(step.state, step.action, seat) for step in self._latest.steps]

    def _weight_of(self, history: _History) -> float:
        """How likely chance was to show what the seat saw, relative to the first history."""
        log_weight = sum(math.log(step.likelihood) for step in history.steps)
        if self._first_log_weight is None:
            self._first_log_weight = log_weight
        return math.exp(min(log_weight - self._first_log_weight, _MAX_LOG_WEIGHT))

    def _repaired(self, history: _History) -> _History | None:
        """Local search, which keeps any change after which no fewer moves fit."""
        in_vain = 0
        for _ in range(_MAX_REPAIRS):
            if history.fits:
                return history
            if self._control.is_spent() or not (wishes := self._repair(history)):
                break
            changed = self._replay(history, wishes)
            in_vain = 0 if len(changed.steps) > len(history.steps) else in_vain + 1
            if len(changed.steps) >= len(history.steps):
                history = changed
            if in_vain == _REPAIRS_BEFORE_RESTART:
                history, in_vain = self._replay(self._start, {}), 0
        return None

    def _repair(self, history: _History) -> dict[int, Hashable]:
        """A change that may let the next move be made. Its text often names what is misplaced."""
        steps, rng = history.steps, self._rng
        if not (unseen := self._changeable(steps)):
            return {}
        is_stuck_on_a_move = len(steps) < len(self._seen) and not self._game.is_end(history.state)
        if is_stuck_on_a_move and rng.random() < _GUIDED_SHARE:
            wanted, target = self._seen[len(steps)], rng.choice(unseen)
            is_chance = self._game.player(history.state) == CHANCE
            # Or a move that could be made in its place is in the way, as a card that follows suit.
            if rng.random() < 0.5 and not is_chance:
                wanted = rng.choice(list(actions_by_text(self._game, history.state)))
            for index, step in enumerate(steps):
                if step.is_unseen and step.text == wanted and rng.random() < _GUIDED_SHARE:
                    if is_chance:  # Chance shows it next, so no earlier move may have taken it.
                        return {index: rng.choice(self._game.actions(step.state))}
                    return _swap(steps, index, target)
            if wanted in (legal := actions_by_text(self._game, steps[target].state)):
                return {target: legal[wanted]}
        return self._any_change(steps, unseen)

    def _metropolis_step(self, history: _History) -> _History:
        if not (unseen := self._changeable(history.steps)):
            return history
        changed = self._replay(history, self._any_change(history.steps, unseen))
        if not changed.fits:
            return history
        pairs = zip(changed.steps, history.steps, strict=True)
        ratio = math.prod(new.probability / old.probability for new, old in pairs)
        return changed if self._rng.random() < ratio else history

    def _changeable(self, steps: list[_Step]) -> list[int]:
        """Unseen moves. Those that a later move has shown, as a played card does, mostly stay."""
        unseen = [index for index, step in enumerate(steps) if step.is_unseen]
        if self._rng.random() > _GUIDED_SHARE:
            return unseen
        count, first_seen = len(steps), self._first_seen
        return [
            each for each in unseen if first_seen.get(steps[each].text, count) >= count
        ] or unseen

    def _any_change(self, steps: list[_Step], unseen: list[int]) -> dict[int, Hashable]:
        one, other = self._rng.choice(unseen), self._rng.choice(unseen)
        if one != other and self._rng.random() < 0.5:
            return _swap(steps, one, other)
        legal = self._game.actions(steps[one].state)
        action = self._rng.choice(legal)
        # If a later move took that action, as a deal takes a card, the two change places.
        taken = (each for each in unseen if each > one and steps[each].action == action)
        return _swap(steps, one, other) if (other := next(taken, 0)) else {one: action}

    def _replay(self, before: _History, wishes: dict[int, Hashable]) -> _History:
        """Plays as many moves as fit. It keeps to `wishes`, and then to `before`, where it can."""
        game, start = self._game, min(wishes, default=0)
        steps = before.steps[:start]
        state = before.steps[start].state if before.steps else before.state
        for index in range(start, len(self._seen)):
            if self._control.is_spent():
                return _History(steps, state, False)
            old = before.steps[index] if index < len(before.steps) else None
            wish = wishes.get(index, old.action if old else _ANY)
            if game.is_end(state):
                return _History(steps, state, False)
            is_mover = not self.movers or game.player(state) == self.movers[index]
            step = self._step(state, self._seen[index], wish, old) if is_mover else None
            if not (step := step or self._withdrawal(state, self._seen[index])):
                return _History(steps, state, False)
            steps.append(step)
            state = game.successor(state, step.action)
        return _History(steps, state, self._fits(state))

    def _withdrawal(self, state: Hashable, seen: str) -> _Step | None:
        game = self._game
        for leaver in range(len(game.facts.seats)):
            action = game.withdrawal(state, leaver)
            if action is not None and game.describe(state, action, self._seat) == seen:
                return _Step(state, action, seen, False, 1, 1)
        return None

    def _step(self, state: Hashable, seen: str, wish: Hashable, old: _Step | None) -> _Step | None:
        game, seat, legal = self._game, self._seat, self._game.actions(state)
        self.steps_taken += 1
        if old and wish in legal and game.describe(state, wish, seat) == seen:
            text = old.text if wish == old.action else game.move_text(state, wish)
            is_chance = game.player(state) == CHANCE
            odds = float(game.probabilities(state)[legal.index(wish)]) if is_chance else 1
            return _Step(state, wish, text, old.is_unseen, odds, 1)
        fitting = [
            each for each, action in enumerate(legal) if game.describe(state, action, seat) == seen
        ]
        self.steps_taken += len(legal) // 4
        if not fitting:
            return None
        if game.player(state) == CHANCE:
            all_odds = game.probabilities(state)
            weights = [float(all_odds[each]) for each in fitting]
            (index,) = self._rng.choices(fitting, weights)
            odds, likelihood = float(all_odds[index]), sum(weights)
        else:
            index, odds, likelihood = self._rng.choice(fitting), 1, 1
        text = game.move_text(state, legal[index])
        return _Step(state, legal[index], text, len(fitting) > 1 or text != seen, odds, likelihood)


def _swap(steps: list[_Step], one: int, other: int) -> dict[int, Hashable]:
    return {one: steps[other].action, other: steps[one].action}
