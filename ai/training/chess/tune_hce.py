"""Tunes the conventional evaluation on the network's own samples, and plays it as a UCI engine.

python -m ai.training.chess.tune_hce tune --teacher stockfish.nnue --weights hce.npy
python -m ai.training.chess.tune_hce uci --weights hce.npy
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ai.training.chess.hce import ConventionalEvaluator, tabulate
from ai.training.chess.self_play import make_samples
from ai.training.chess.teacher import Teacher
from plyhall_ai.frontends.uci.session import UciSession
from plyhall_ai.games.chess.ai import ChessAI
from plyhall_ai.games.registry import GAME_AIS

SAMPLES = 500_000
SCORE_SCALE = 230


def tune(teacher: Teacher) -> np.ndarray:
    # Neighbouring samples are much alike, so one in ten is kept.
    samples = np.frombuffer(make_samples(1, 10 * SAMPLES), "V32")[::10].copy().view(np.uint8)
    teacher.label(samples)
    terms, phases, labels = tabulate(samples)
    blend, wanted = np.stack([phases, 1 - phases], axis=1), expit(labels / SCORE_SCALE)
    # Rare terms are given larger steps, or they would be the last to settle.
    steps = 1 / np.sqrt(terms.power(2).sum(axis=0) / SAMPLES + 0.003)[:, None]

    def error_and_slopes(flat: np.ndarray) -> tuple[float, np.ndarray]:
        expected = expit((terms @ (steps * flat.reshape(-1, 2)) * blend).sum(axis=1))
        errors = expected - wanted
        slopes = terms.T @ (blend * (2 * errors * expected * (1 - expected))[:, None])
        return errors @ errors, (steps * slopes).ravel()

    start = np.zeros(2 * terms.shape[1])
    best = minimize(error_and_slopes, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    print(f"error {best.fun / SAMPLES:.5f}")
    return np.round(SCORE_SCALE * steps * best.x.reshape(-1, 2)).T.astype(np.int32).ravel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["tune", "uci"])
    parser.add_argument("--teacher", type=Path, help="Stockfish 15.1's network, for tune")
    parser.add_argument("--weights", type=Path, required=True)
    arguments = parser.parse_args()
    if arguments.action == "tune":
        np.save(arguments.weights, tune(Teacher(arguments.teacher.read_bytes())))
    else:
        weights = np.load(arguments.weights)

        class ConventionalAI(ChessAI):
            def evaluator(self, state: bytes, level: int = 0) -> ConventionalEvaluator:
                return ConventionalEvaluator(self.game.position(state), weights)

        GAME_AIS["chess"] = lambda: ConventionalAI
        UciSession(lambda line: print(line, flush=True)).run(sys.stdin)


if __name__ == "__main__":
    main()
