"""Backgammon positions, games and GNU Backgammon, for the tests of several parts."""

import random
import subprocess

from plyhall_games.builtin.backgammon.state import BAR, CHECKERS, State
from plyhall_games.catalog import load_game
from tests.support import needs

GAME = load_game("backgammon")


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
