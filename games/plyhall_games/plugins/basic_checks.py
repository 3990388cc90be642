"""The checks that a game must pass to be played at all. Each message names the remedy."""

import contextlib
import math
import random
import time
from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any

from plyhall_games.core.errors import FaultyGame, GameError
from plyhall_games.core.game import CHANCE, Game
from plyhall_games.core.simultaneous import as_written, defines
from plyhall_games.plugins.watchdog import watchdog

_MAX_MOVES_SHOWN = 40
_SMOKE_TEST_SECONDS = 0.2
_SMOKE_TEST_PLIES = 500


class Nonconformance(GameError):
    """A game breaks the rules interface. The message has the moves that show it."""


class BasicChecker:
    """Checks one state at a time, and keeps the moves so far for its messages."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.seats = range(len(game.facts.seats))
        self.moves: list[str] = []

    def check_state(self, state: object) -> None:
        source = "successor()" if self.moves else "initial_state()"
        self.require(state is not None, f"{source} returns None; it must return the new state")
        self.require(is_hashable(state), f"{source} must give a hashable state: tuples, not lists")
        if self.game.is_end(state):
            self.check_utilities(self.game.utility(state), "utility()")
        else:
            self._check_turn(state)

    def check_utilities(self, utilities: object, source: str) -> None:
        facts = self.game.facts
        if not (are_numbers(utilities) and isinstance(utilities, Sequence)):
            raise self.violation(f"{source} must give a number for each seat, such as (1, -1)")
        self.require(len(utilities) == len(self.seats), f"{source} needs a number for each seat")
        given = f"{source} gives {', '.join(map(str, utilities))}"
        bounded = all(abs(utility) <= facts.max_utility for utility in utilities)
        self.require(bounded, f"{given}, beyond the facts' max_utility of {facts.max_utility}")
        balanced = not facts.zero_sum or math.isclose(sum(utilities), 0, abs_tol=1e-9)
        self.require(balanced, f"{given}, which needs zero_sum=False in the facts")

    def require(self, condition: bool, message: str) -> None:
        if not condition:
            raise self.violation(message)

    def violation(self, message: str) -> Nonconformance:
        skipped = "... " * (len(self.moves) > _MAX_MOVES_SHOWN)
        where = f"after {skipped}{' '.join(self.moves[-_MAX_MOVES_SHOWN:])}"
        return Nonconformance(f"{message} ({where if self.moves else 'at the start'})")

    def _check_turn(self, state: object) -> None:
        game = self.game
        actions: object = game.actions(state)
        player: object = game.player(state)
        if not isinstance(actions, Sequence):
            raise self.violation(f"actions() must give a list, not a {type(actions).__name__}")
        self.require(bool(actions), "actions() is empty, yet is_end() is false")
        self.require(all(map(is_hashable, actions)), "actions must be hashable: tuples, not lists")
        if game.facts.simultaneous and len(movers := game.movers(state)) > 1:
            are_seats = len(set(movers) & set(self.seats)) == len(movers)
            self.require(
                are_seats, f"movers() gives {movers}; give distinct seats, or CHANCE alone"
            )
        if player == CHANCE:
            self.require(game.facts.chance, "chance moves, but the facts do not say chance=True")
            odds = game.probabilities(state)
            is_valid = are_numbers(odds) and len(odds) == len(actions) and min(odds) > 0
            is_valid = is_valid and math.isclose(sum(odds), 1)
            self.require(is_valid, "probabilities() must give each action a share of 1")
        else:
            is_seat = isinstance(player, int) and player in self.seats
            self.require(is_seat, f"player() gives {player!r}, which is no seat; they count from 0")


@watchdog()
def smoke_test(game: Game[Any, Any]) -> None:
    """Plays briefly at random, so that the usual mistakes are named before a table opens.

    What the game raises after its first move is left to end whichever table meets it.
    """
    checker, rng = BasicChecker(game), random.Random(0)
    deadline = time.monotonic() + _SMOKE_TEST_SECONDS
    state: Hashable = game.initial_state()
    checker.check_state(state)
    checker.require(not game.is_end(state), "is_end() is true before any move")
    if as_written(game).facts.hidden_information:
        for method in ("observation", "describe"):
            is_written = defines(game, method)
            checker.require(is_written, f"a game with hidden information must define {method}()")
    with contextlib.suppress(FaultyGame):
        while not game.is_end(state) and len(checker.moves) < _SMOKE_TEST_PLIES:
            action = rng.choice(game.actions(state))
            checker.moves.append(str(game.move_text(state, action)))
            state = game.successor(state, action)
            checker.check_state(state)
            if time.monotonic() > deadline:
                break


def are_numbers(values: object) -> bool:
    return isinstance(values, Sequence) and all(isinstance(value, Real) for value in values)


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
