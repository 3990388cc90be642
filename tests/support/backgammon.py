"""Backgammon positions, games and GNU Backgammon, for the tests of several parts."""

import random
import subprocess

from plyhall_games.builtin.backgammon.movegen import most_to_lose
from plyhall_games.builtin.backgammon.state import BAR, CHECKERS, State
from plyhall_games.catalog import load_game
from tests.support import needs

GAME = load_game("backgammon")
BLUNDERS = ("31", "6/2", "roll", "31", "8/5 6/5", "double", "drop")
"""A game with the cube, in which White plays and doubles badly, and Black drops wrongly."""


def position(own, other, dice=None, seat=0):
    """Each side is given as its checkers on each of its own points. The rest are off."""

    def side(points):
        return bytes(
            [CHECKERS - sum(points.values()), *map(points.get, range(1, BAR + 1), [0] * BAR)]
        )

    return State(side(own), side(other), seat, dice and tuple(map(int, dice)))


def random_game(seed, state=None):
    """Each state, and the action taken in it."""
    rng, state = random.Random(seed), state or GAME.initial_state()
    while not GAME.is_end(state):
        yield state, (action := rng.choice(GAME.actions(state)))
        state = GAME.successor(state, action)


def random_match(game, seed):
    """As `random_game`, under any rules, with a few doubles and concessions."""
    rng, state = random.Random(seed), game.initial_state()
    weights = {"double": 0.05, "drop": 0.3, "beaver": 0.3}
    while not game.is_end(state):
        actions = game.actions(state)
        if state.phase:
            (action,) = rng.choices(actions, [weights.get(each, 1) for each in actions])
        else:
            action = rng.choice(actions)
        if (state.dice or "roll" in actions) and not state.conceded and rng.random() < 0.01:
            action = f"concede {rng.randint(1, most_to_lose(state.own, state.other))}"
        yield state, (action := game.parse_move(state, action))
        state = game.successor(state, action)


def gnubg(folder, *commands):
    return subprocess.run(
        [needs.program("gnubg"), "-t", "-q", "-r"],
        input="\n".join([*commands, ""]),
        cwd=folder,
        env={"HOME": str(folder), "LANG": "C.UTF-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=True,
    ).stdout
