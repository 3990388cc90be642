"""Tunes chess's search parameters by SPSA. The same command resumes a run.

python -m ai.training.chess.tune_search spsa.jsonl --pairs 2000

In each pair of games, every parameter is a step above its value for one player and a step below for
the other, at random. The values then move towards the winner's.
"""

import argparse
import json
import math
import random
from pathlib import Path
from typing import TypedDict

from plyhall_ai.core.control import SearchControl
from plyhall_ai.games.chess.nnue.network import main_network
from plyhall_ai.games.chess.parameters import CHESS_PARAMETERS
from plyhall_ai.games.chess.tuned_evaluator import TunedChessEvaluator
from plyhall_ai.search.alphabeta.history import Histories
from plyhall_ai.search.alphabeta.iterative_deepening import deepen
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import SearchLimits, SearchResult

STEPS = {
    "aspiration_width": 3,
    "hindsight_margin": 25,
    "razoring_margin": 40,
    "reverse_futility_margin": 14,
    "reverse_futility_improving": 18,
    "reverse_futility_tt_pv": 40,
    "null_move_reduction": 0.7,
    "probcut_margin": 30,
    "late_move_count": 1.5,
    "futility_base": 30,
    "futility_margin": 20,
    "see_quiet_margin": 6,
    "see_noisy_margin": 35,
    "singular_min_depth": 1,
    "singular_margin": 4,
    "double_extension_margin": 4,
    "triple_extension_margin": 20,
    "lmr_base": 28,
    "lmr_cut_node": 45,
    "lmr_tt_pv": 40,
    "lmr_noisy_tt_move": 35,
    "fail_low_bonus": 50,
    "eval_swing_bonus": 10,
    "correction_divisor": 110,
    "quiescence_futility_margin": 35,
    "history_penalty": 80,
}
"""Each is large enough to change the strength by a few Elo."""

_RANDOM_PLIES, _EVEN_SCORE = 6, 110
_WON_SCORE, _DRAWN_SCORE, _DRAWS_FROM_PLY, _PLIES_TO_AGREE = 300, 8, 50, 6
_GAME = load_game("chess")


class _Pair(TypedDict):
    """Two games. The result is the wins less the losses of the player who had these signs."""

    signs: dict[str, int]
    result: float


class _Player:
    def __init__(self, parameters: dict[str, int], nodes: int) -> None:
        self._parameters, self._nodes = CHESS_PARAMETERS | parameters, nodes
        self._table, self._histories = TranspositionTable(2**21), Histories()

    def search(self, state: bytes) -> SearchResult:
        evaluator = TunedChessEvaluator(_GAME.position(state), main_network())
        evaluator.parameters = self._parameters
        control = SearchControl(nodes=self._nodes)
        self._table.begin_search(0)
        search = Search(evaluator, self._table, control, histories=self._histories)
        return deepen(search, control, SearchLimits(), list(_GAME.actions(state)), lambda _: None)


def _opening(rng: random.Random) -> bytes:
    """A few random moves that leave both sides a chance."""
    while True:
        state = _GAME.initial_state()
        for _ in range(_RANDOM_PLIES):
            if not _GAME.is_end(state):
                state = _GAME.successor(state, rng.choice(_GAME.actions(state)))
        if not _GAME.is_end(state) and abs(_Player({}, 3000).search(state).score) < _EVEN_SCORE:
            return state


def _play(state: bytes, players: list[_Player]) -> float:
    """The first player's result: 1, 0 or -1."""
    scores: list[int] = []
    while not _GAME.is_end(state):
        result = players[len(scores) % 2].search(state)
        scores.append(result.score * (-1) ** len(scores))
        state, last = _GAME.successor(state, result.move), scores[-_PLIES_TO_AGREE:]
        if min(last) > _WON_SCORE or max(last) < -_WON_SCORE:
            return math.copysign(1, last[0])
        if len(scores) > _DRAWS_FROM_PLY and max(map(abs, last)) < _DRAWN_SCORE:
            return 0
    return _GAME.position(state).result() * (-1) ** len(scores)


def _values(pairs: list[_Pair], rate: float) -> dict[str, float]:
    return {
        name: CHESS_PARAMETERS[name]
        + rate * step * sum(pair["signs"][name] * pair["result"] for pair in pairs)
        for name, step in STEPS.items()
    }


def _play_pair(values: dict[str, float], nodes: int, rng: random.Random) -> _Pair:
    signs = {name: rng.choice((-1, 1)) for name in STEPS}
    # Rounding at random lets a value between two integers move by degrees.
    shifted = {name: value + rng.random() for name, value in values.items()}
    sides = [
        {name: max(1, int(shifted[name] + side * signs[name] * STEPS[name])) for name in STEPS}
        for side in (1, -1)
    ]
    state = _opening(rng)
    first, second = (
        _play(state, [_Player(side, nodes) for side in order]) for order in (sides, sides[::-1])
    )
    return {"signs": signs, "result": first - second}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="of the pairs; several processes may share it")
    parser.add_argument("--pairs", type=int, required=True, help="in all, over every restart")
    parser.add_argument("--nodes", type=int, default=10_000, help="for each move")
    parser.add_argument("--rate", type=float, default=0.008, help="steps for each game won")
    settings = parser.parse_args()
    with settings.log.open("a+", buffering=1) as log:
        pairs: list[_Pair] = []
        read_up_to = 0
        while True:
            log.seek(read_up_to)
            pairs += map(json.loads, log.readlines())
            read_up_to, values = log.tell(), _values(pairs, settings.rate)
            if len(pairs) >= settings.pairs:
                break
            print(json.dumps(_play_pair(values, settings.nodes, random.Random())), file=log)
    for name, value in values.items():
        print(f"{name}: {CHESS_PARAMETERS[name]} to {value:.1f}")


if __name__ == "__main__":
    main()
