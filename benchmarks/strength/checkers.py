"""English checkers: perft, the rules and the AI against OpenSpiel, and what tuning gained."""

import argparse
import random
import time
from collections import Counter
from typing import Any

import pyspiel

from ai.training.checkers import weights as training
from benchmarks.common import announce, reference_data, verdict
from benchmarks.oracles.checkers import checkers_moves, compare_checkers, make
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.checkers.weights import read_weights
from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft
from plyhall_games.position_files import read_book
from plyhall_protocol.jobs.job import Job, SearchLimits

GAME = load_game("checkers")
PERFT_11 = 85_242_128


def count_paths(_: argparse.Namespace) -> None:
    started = time.perf_counter()
    count = perft(GAME, GAME.initial_state(), 11)
    figure = f"{count:,} in {time.perf_counter() - started:.2f} s"
    verdict("perft 11", figure, f"{PERFT_11:,}", count == PERFT_11)


def compare_rules(_: argparse.Namespace) -> None:
    print(f"10,000 random games agree with OpenSpiel: {compare_checkers(pyspiel, 10_000):,} plies")


def compare_evaluations(_: argparse.Namespace) -> None:
    plain = training.quantised(training.plain_weights()).tobytes()
    score, margin = training.match(read_weights(), plain, pairs=100, nodes=10_000)
    print(f"tuned against the plain count, 200 games at 10,000 nodes: {score:.1%} +/- {margin:.1%}")


class MctsMatch:
    """Both sides think in this process, by turns. A draw by either program's rule ends a game."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.engine = seconds, Engine()
        self.their_game = pyspiel.load_game("checkers")
        self.tally: Counter[str] = Counter()

    def play(self, ballot: tuple[str, ...], our_seat: int, seed: int) -> float:
        state, theirs, moves = GAME.initial_state(), self.their_game.new_initial_state(), []
        bot = pyspiel.MCTSBot(
            self.their_game,
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=2,
            max_simulations=10**9,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=self.seconds,
        )
        while not (GAME.is_end(state) or theirs.is_terminal()):
            legal = checkers_moves(theirs)
            if len(moves) < len(ballot):
                move = ballot[len(moves)]
            elif len(legal) == 1:
                (move,) = legal
            elif GAME.player(state) == our_seat:
                move = self._our_move(moves, seed)
            else:
                move = self._their_move(bot, theirs.clone(), legal)
            moves.append(move)
            state = GAME.successor(state, move)
            make(theirs, legal[move])
        return GAME.utility(state)[our_seat] if GAME.is_end(state) else 0

    def _our_move(self, moves: list[str], seed: int) -> str:
        started, limits = time.perf_counter(), SearchLimits(self.seconds, self.seconds)
        result = self.engine.search(Job("checkers", None, tuple(moves), limits, seed=seed))
        self.tally.update(our_moves=1, our_seconds=time.perf_counter() - started)
        return result.move

    def _their_move(self, bot: Any, theirs: Any, legal: dict[str, list[int]]) -> str:
        """Each hop that has a choice gets the whole time again."""
        started, hops = time.perf_counter(), []
        while hops not in legal.values():
            hop, *others = theirs.legal_actions()
            if others:
                root = bot.mcts_search(theirs)
                hop = root.best_child().action
                self.tally.update(simulations=root.explore_count)
            hops.append(hop)
            theirs.apply_action(hop)
        self.tally.update(their_moves=1, their_seconds=time.perf_counter() - started)
        return next(move for move, actions in legal.items() if actions == hops)


def play_mcts(given: argparse.Namespace) -> None:
    book = read_book(reference_data("checkers/three_move_ballots.tsv"), "checkers")
    ballots, match = random.Random(1).sample(book, len(book)), MctsMatch(given.movetime)
    results = Counter(
        match.play(ballots[game // 2 % len(book)].moves, game % 2, game + 1)
        for game in range(given.games)
    )
    score, tally = (results[1] + results[0] / 2) / given.games, match.tally
    figure = (
        f"{score:.1%} (+{results[1]} ={results[0]} -{results[-1]}); a move took us "
        f"{1000 * tally['our_seconds'] / tally['our_moves']:.0f} ms, and it "
        f"{1000 * tally['their_seconds'] / tally['their_moves']:.0f} ms for "
        f"{tally['simulations'] / tally['their_moves']:.0f} simulations"
    )
    verdict(f"{given.games} games against OpenSpiel's MCTS", figure, "95% or more", score >= 0.95)


PARTS = {
    "perft": count_paths,
    "rules": compare_rules,
    "tuning": compare_evaluations,
    "mcts": play_mcts,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, default=100, help="against MCTS")
    parser.add_argument("--movetime", type=float, default=0.05)
    given = parser.parse_args()
    announce("English checkers")
    for part in given.only:
        PARTS[part](given)


if __name__ == "__main__":
    main()
