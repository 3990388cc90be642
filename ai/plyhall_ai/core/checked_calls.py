"""Calls to a game written in plain Python, with their results checked. Raises `FaultyGame`.

Compiled code checks no index, so it must never be given an invalid seat or a short list.
"""

from collections.abc import Hashable, Sequence

import cython
from cython import int as i32

from plyhall_games.core.errors import FaultyGame
from plyhall_games.core.game import CHANCE, AnyGame, estimates

_CHANCE = cython.declare(i32, CHANCE)


def mover_of(game: AnyGame, state: Hashable, seats: i32) -> i32:
    """A seat, or `CHANCE` if the game's facts allow it."""
    mover: i32 = game.player(state)
    if mover == _CHANCE and not game.facts.chance:
        raise FaultyGame("player() gives CHANCE, so the facts need chance=True")
    if not _CHANCE <= mover < seats:
        raise FaultyGame(f"player() gives {mover}, which is no seat")
    return mover


def actions_of(game: AnyGame, state: Hashable, most: i32) -> list[Hashable]:
    actions = list(game.actions(state))
    if not actions:
        raise FaultyGame("actions() is empty, yet is_end() is false")
    if len(actions) > most:
        raise FaultyGame(f"actions() gives {len(actions):,}, and the AI can take {most:,}")
    return actions


def action_among(actions: list[Hashable], index: i32) -> Hashable:
    """The action at an index that came from an earlier call of `actions` for the same state."""
    if index >= len(actions):
        raise FaultyGame("actions() gives different answers for one state")
    return actions[index]


def odds_of(game: AnyGame, state: Hashable, outcomes: i32) -> list[float]:
    odds = list(map(float, game.probabilities(state)))
    if len(odds) != outcomes:
        raise FaultyGame("probabilities() must give each action a share of 1")
    return odds


def utilities_of(game: AnyGame, state: Hashable, seats: i32) -> Sequence[float]:
    utilities = game.utility(state)
    if not hasattr(utilities, "__len__") or len(utilities) != seats:
        raise FaultyGame("utility() needs a number for each seat")
    return utilities


def estimates_of(game: AnyGame, state: Hashable, seats: i32) -> Sequence[float]:
    numbers = estimates(game, state)
    if len(numbers) != seats:
        raise FaultyGame("evaluate() needs one number, or a number for each seat")
    return numbers
