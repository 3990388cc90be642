"""Positions to label, from games that the small network plays against itself. label.py builds it.

A search looks at many plays that it then rejects, so each turn gives several positions.
"""

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.games.backgammon.network import Network
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    CHECKERS,
    HOME,
    MAX_PLAYS,
    OFF,
    Board,
    Play,
    in_contact,
    rearmost,
    turn_round,
)
from cython.cimports.plyhall_games.builtin.backgammon.movegen import generate, read_board
from cython.cimports.plyhall_games.core.intrinsics import hash64

from plyhall_ai.games.backgammon.network import load

_STANDARD = {24: 2, 13: 5, 8: 3, 6: 5}
_NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}  # It leads to more back games and primes.
_SETUPS = [bytes(each.get(place, 0) for place in range(26)) for each in (_STANDARD, _NACKGAMMON)]
# By how much a player misjudges a play. Reviews meet the positions of weak players too.
_PLAYER_NOISES = (0.01, 0.01, 0.01, 0.02, 0.02, 0.04, 0.08, 0.2)
_REJECTED_NOISES = (0.04, 0.1, 0.3, 10.0)
_SHARE_OF_RACES = 0.4


@cython.cclass
class Sampler:
    """Plays seeded games, and collects their boards. In each, `own` has just moved."""

    plays = cython.declare(Play[MAX_PLAYS])
    values = cython.declare(cython.float[MAX_PLAYS])
    network: Network
    random_state: cython.ulonglong

    def __init__(self, seed: int) -> None:
        self.network = load()
        self.random_state = hash64(seed)

    def boards(self, count: int) -> bytes:
        found: list[bytes] = []
        while len(found) < count:
            self._play_game(found)
        return b"".join(found[:count])

    @cython.cfunc
    def _play_game(self, found: list[bytes]) -> i32:
        board = cython.declare(Board)
        setup = _SETUPS[self._uniform() < 0.12]
        read_board(setup, setup, cython.address(board))
        noise, other_noise = _PLAYER_NOISES[self._below(8)], _PLAYER_NOISES[self._below(8)]
        index: i32
        while True:
            count: i32 = self._roll_and_evaluate(cython.address(board))
            played: i32 = self._choice(count, noise)
            if _needs_no_network(cython.address(self.plays[played].after)):
                return 0
            for index in {played, *[self._choice(count, each) for each in _REJECTED_NOISES]}:
                after: cython.pointer[Board] = cython.address(self.plays[index].after)
                is_wanted = in_contact(after) or self._uniform() < _SHARE_OF_RACES
                if is_wanted and not _needs_no_network(after):
                    found.append(cython.cast(cython.p_char, after)[: cython.sizeof(Board)])
            turn_round(cython.address(self.plays[played].after), cython.address(board))
            noise, other_noise = other_noise, noise

    @cython.cfunc
    def _roll_and_evaluate(self, board: cython.pointer[Board]) -> i32:
        first: i32 = 1 + self._below(6)
        second: i32 = 1 + self._below(6)
        count: i32 = generate(board, max(first, second), min(first, second), self.plays, False)
        index: i32
        for index in range(count):
            self.values[index] = self.network.evaluate(cython.address(self.plays[index].after))
        return count

    @cython.cfunc
    def _choice(self, count: i32, noise: cython.double) -> i32:
        best: i32 = 0
        best_value: cython.double = -1e9
        index: i32
        for index in range(count):
            error: cython.double = 2.45 * noise * (self._uniform() - self._uniform())
            if self.values[index] + error > best_value:
                best, best_value = index, self.values[index] + error
        return best

    @cython.cfunc
    def _below(self, limit: i32) -> i32:
        return cython.cast(i32, limit * self._uniform())

    @cython.cfunc
    def _uniform(self) -> cython.double:
        self.random_state += 1
        return (hash64(self.random_state) >> 40) / 16777216.0


@cython.cfunc
def _needs_no_network(board: cython.pointer[Board]) -> cython.bint:
    """Whether the game is over, or the bearoff table has the position."""
    is_home = rearmost(board.own) <= HOME and rearmost(board.other) <= HOME
    return board.own[OFF] == CHECKERS or (is_home and board.own[OFF] > 0 and board.other[OFF] > 0)
