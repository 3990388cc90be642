"""Learns the checkers evaluation by self-play: `python ai/training/checkers/weights.py`.

It starts from a plain count of material. Each generation plays quick games from random openings,
labels each quiet position by how the search judged the rest of its game (TD(lambda)), and fits the
weights to all the games so far by logistic regression. They are written only if they then beat
the plain count at equal nodes.
"""

import argparse
import random
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from plyhall_ai.core.context import SearchContext, WorkerCache
from plyhall_ai.core.control import SearchControl
from plyhall_ai.games.checkers import features
from plyhall_ai.games.checkers.evaluator import CheckersEvaluator
from plyhall_ai.games.checkers.tablebase import shipped_tablebase
from plyhall_ai.games.checkers.weights import WEIGHTS_FILE
from plyhall_ai.players.alphabeta import search_with
from plyhall_games.builtin.checkers.game import Checkers
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult

Numbers = NDArray[np.float64]

GAME = Checkers()
UNITS_PER_LOGIT = GAME.facts.score_scale / np.log(10)
"""That scale brings a man to about 100, as the search's margins expect."""
LAMBDA = 0.8
PATTERN_WEIGHTS = features.WINDOW_COUNT * features.PATTERN_COUNT
PATTERN_STIFFNESS = 12.0
PLAIN_COUNT = {"men": 100, "kings": 130, "kings in the centre": 5, "safe steps of men": 2}


def plain_weights() -> Numbers:
    measures = [PLAIN_COUNT.get(name, 0) for name in features.MEASURE_NAMES]
    return np.concatenate([np.zeros(PATTERN_WEIGHTS), measures * features.PHASE_COUNT])


def quantised(weights: Numbers) -> NDArray[np.int16]:
    return np.rint(weights * features.SCALE).astype(np.int16)


def run_search(state: bytes, weights: bytes, nodes: int, seed: int) -> SearchResult:
    job = Job(GAME.facts.name, limits=SearchLimits(nodes=nodes, soft_seconds=3600), seed=seed)
    context = SearchContext(
        job, GAME, SearchControl(nodes=nodes), WorkerCache(2**24), lambda _: None
    )
    context.state = state
    return search_with(
        CheckersEvaluator(GAME.position(state), shipped_tablebase(), weights), context
    )


def random_opening(rng: random.Random, plies: int) -> bytes:
    state = GAME.initial_state()
    for _ in range(plies):
        after = GAME.successor(state, rng.choice(GAME.actions(state)))
        state = state if GAME.is_end(after) else after
    return state


def play(
    state: bytes, weights: tuple[bytes, bytes], nodes: int, seed: int
) -> tuple[list[tuple[bytes, float]], float]:
    """The quiet positions, each with Black's chances by the search, and Black's score."""
    evaluated = []
    while not GAME.is_end(state):
        position = GAME.position(state)
        sign = -1 if position.seat_to_move() else 1
        if (win_in := shipped_tablebase().win_in(position)) is not None:
            return evaluated, (1 + sign * np.sign(win_in)) / 2
        result = run_search(state, weights[sign < 0], nodes, seed)
        if "x" not in result.move and result.depth > 1:
            evaluated.append((state, special.expit(sign * result.score / UNITS_PER_LOGIT)))
        state = GAME.successor(state, result.move)
    return evaluated, (1 + GAME.utility(state)[0]) / 2


def examples(weights: bytes, games: int, nodes: int, rng: random.Random) -> Iterator[list[float]]:
    """A label, the terms' weights, and their amounts."""
    for _ in range(games):
        opening = random_opening(rng, rng.randint(3, 12))
        evaluated, label = play(opening, (weights, weights), nodes, rng.getrandbits(31))
        for state, chances in reversed(evaluated):
            label = LAMBDA * label + (1 - LAMBDA) * chances
            indices, amounts = features.terms_of(GAME.position(state))
            yield [label, *indices, *amounts]


def colour_symmetry() -> sparse.csr_array:
    """Maps free numbers to weights, so that a pattern is worth as much to White as to Black."""
    places = 3 ** np.array(features.WINDOW_DIGITS)
    digits = np.arange(features.PATTERN_COUNT)[:, None] // places % 3
    turned = (3 - digits[:, ::-1]) % 3 @ places
    windows = np.arange(features.WINDOW_COUNT)[::-1, None]
    twins = (windows * features.PATTERN_COUNT + turned).ravel()
    shape = (features.WEIGHT_COUNT, features.WEIGHT_COUNT)
    swap = sparse.csr_array((np.ones(len(twins)), (np.arange(len(twins)), twins)), shape)
    return sparse.csr_array(sparse.eye_array(shape[0]) - swap)


def fit(rows: NDArray[np.float32]) -> Numbers:
    """A pattern that was seldom seen is held near zero."""
    labels, (indices, amounts) = rows[:, 0].astype(float), np.hsplit(rows[:, 1:], 2)
    starts = np.arange(0, indices.size + 1, indices.shape[1])
    terms = sparse.csr_array(
        (amounts.ravel().astype(float), indices.ravel().astype(np.int32), starts),
        (len(rows), features.WEIGHT_COUNT),
    )
    symmetry, prior = colour_symmetry(), plain_weights()
    stiffness = np.where(np.arange(len(prior)) < PATTERN_WEIGHTS, PATTERN_STIFFNESS, 1)
    # Scaled by how much each is seen, common and rare weights converge at one pace.
    pace = (abs(symmetry).T @ terms.power(2).sum(axis=0) / 5 + stiffness) ** -0.5
    prior_logits = terms @ prior / UNITS_PER_LOGIT

    def loss(scaled: Numbers) -> tuple[float, Numbers]:
        free = scaled * pace
        logits = prior_logits + terms @ (symmetry @ free)
        misfit = np.sum(np.logaddexp(0, logits) - labels * logits)
        slope = symmetry.T @ (terms.T @ (special.expit(logits) - labels)) + stiffness * free
        return misfit + stiffness @ free**2 / 2, slope * pace

    options = {"maxiter": 100}
    best = optimize.minimize(loss, 0 * prior, jac=True, method="L-BFGS-B", options=options)
    return prior + UNITS_PER_LOGIT * (symmetry @ (best.x * pace))


def match(new: bytes, old: bytes, pairs: int, nodes: int) -> tuple[float, float]:
    """The score of `new`, and its margin at 95%. Each opening is played from both sides."""
    scores = []
    for seed in range(1, pairs + 1):
        opening = random_opening(random.Random(seed), 4)
        (_, first), (_, second) = (
            play(opening, each, nodes, seed) for each in ((new, old), (old, new))
        )
        scores.append((first + 1 - second) / 2)
    return float(np.mean(scores)), 1.96 * float(np.std(scores)) / pairs**0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 2000, 4000, 6000])
    parser.add_argument("--nodes", type=int, default=1500)
    parser.add_argument("--pairs", type=int, default=100, help="of games in the final match")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    rng, batches = random.Random(1), []
    plain = weights = quantised(plain_weights())
    for games in arguments.games:
        batch = examples(weights.tobytes(), games, arguments.nodes, rng)
        batches.append(np.array([np.array(row, np.float32) for row in batch]))
        weights = quantised(fit(np.concatenate(batches)))
        print(f"fitted {sum(map(len, batches))} positions", file=sys.stderr)
    score, margin = match(weights.tobytes(), plain.tobytes(), arguments.pairs, 5 * arguments.nodes)
    print(f"{score:.1%} ± {margin:.1%} against the plain count")
    if score - margin > 0.5:
        arguments.out.write_bytes(zlib.compress(weights.astype("<i2").tobytes(), 9))


if __name__ == "__main__":
    main()
