"""The compiled loop of temporal-difference learning. train_small.py builds it."""

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.games.backgammon.features import Features
from cython.cimports.plyhall_ai.games.backgammon.network import HIDDEN, RESULTS, Network
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    CHECKERS,
    MAX_PLAYS,
    OFF,
    Board,
    Play,
    turn_round,
)
from cython.cimports.plyhall_games.builtin.backgammon.movegen import generate, read_board
from cython.cimports.plyhall_games.core.intrinsics import hash64

from plyhall_games.builtin.backgammon.state import START

_MAX_TURNS = cython.declare(i32, 1000)  # The size of `history`.
_LAMBDA = cython.declare(cython.float, 0.3)


@cython.cclass
class SelfPlay:
    """Plays games between networks, and trains one on its own games by TD(lambda)."""

    plays = cython.declare(Play[MAX_PLAYS])
    history = cython.declare(Board[1000])
    start: Board
    random_state: cython.ulonglong

    def __init__(self, seed: int) -> None:
        read_board(START.own, START.other, cython.address(self.start))
        self.random_state = hash64(seed)

    def learn(self, network: Network, games: i32, rate: cython.float) -> None:
        for _ in range(games):
            self._learn_from_game(network, self._play_game(network, network), rate)

    def points_per_game(self, network: Network, opponent: Network, games: i32) -> float:
        """The mean points that `network` wins without search. The two begin by turns."""
        points: cython.double = 0
        game: i32
        for game in range(games):
            first, second = (opponent, network) if game % 2 else (network, opponent)
            turns: i32 = self._play_game(first, second)
            won: cython.float = network.evaluate(cython.address(self.history[turns - 1]))
            points += won if (turns + game) % 2 else -won
        return points / games

    @cython.cfunc
    def _play_game(self, mover: Network, other: Network) -> i32:
        """Keeps the board after each turn, and returns the number of turns."""
        board: Board = self.start
        turn: i32 = 0
        for turn in range(_MAX_TURNS):
            self.history[turn] = self._best_after_a_roll(mover, cython.address(board), turn == 0)
            if self.history[turn].own[OFF] == CHECKERS:
                break
            turn_round(cython.address(self.history[turn]), cython.address(board))
            mover, other = other, mover
        return turn + 1

    @cython.cfunc
    def _best_after_a_roll(
        self, network: Network, board: cython.pointer[Board], is_opening: cython.bint
    ) -> Board:
        first: i32 = self._die()
        second: i32 = self._die()
        while is_opening and first == second:
            second = self._die()
        count: i32 = generate(board, max(first, second), min(first, second), self.plays, False)
        best: i32 = 0
        best_value: cython.float = -4
        index: i32
        for index in range(count if count > 1 else 0):
            value: cython.float = network.evaluate(cython.address(self.plays[index].after))
            if value > best_value:
                best, best_value = index, value
        return self.plays[best].after

    @cython.cfunc
    def _die(self) -> i32:
        self.random_state += 1
        return 1 + hash64(self.random_state) % 6

    @cython.cfunc
    def _learn_from_game(self, network: Network, turns: i32, rate: cython.float) -> cython.void:
        """From the end backwards, trains each position towards the evaluation of the next."""
        target = cython.declare(cython.float[RESULTS])
        later = cython.declare(cython.float[RESULTS])
        network.evaluate(cython.address(self.history[turns - 1]))
        later = network.probabilities
        turn: i32
        result: i32
        for turn in range(turns - 2, -1, -1):
            for result in range(RESULTS):
                target[result] = later[RESULTS - 1 - result]  # One side's win is the other's loss.
            network.evaluate(cython.address(self.history[turn]))
            for result in range(RESULTS):
                later[result] = (
                    _LAMBDA * target[result] + (1 - _LAMBDA) * network.probabilities[result]
                )
            _gradient_step(network, target, rate)


@cython.cfunc
def _gradient_step(network: Network, target: cython.p_float, rate: cython.float) -> cython.void:
    """One step down the gradient of the cross-entropy, for the position last evaluated."""
    gradient = cython.declare(cython.float[HIDDEN])
    unit: i32
    for unit in range(HIDDEN):
        gradient[unit] = 0
    row: cython.p_float
    result: i32
    for result in range(RESULTS):
        error: cython.float = rate * (target[result] - network.probabilities[result])
        row = network.layers.outputs + result * HIDDEN
        for unit in range(HIDDEN):
            gradient[unit] += error * row[unit]
            row[unit] += error * network.hidden[unit]
    for unit in range(HIDDEN):
        gradient[unit] *= network.hidden[unit] > 0
    features: cython.pointer[Features] = cython.address(network.features)
    index: i32
    for index in range(features.count):
        row = network.layers.inputs + features.rows[index] * HIDDEN
        value: cython.float = features.values[index]
        for unit in range(HIDDEN):
            row[unit] += value * gradient[unit]
