"""The AI against each fixed player, at two seats and at six, with 100 big blinds.

The AI takes each seat in turn, and the fixed player has all the others.
"""

import argparse
import functools
import sys
import time

import numpy as np

from benchmarks.common import announce, verdict
from benchmarks.holdem.opponents import OPPONENTS
from benchmarks.holdem.table import AI, Player, argument_parser, mean_and_error
from benchmarks.holdem.win_rate import DEALS, Sample
from plyhall_games.builtin.holdem.hand import PREFLOP
from plyhall_protocol.types import FULL_STRENGTH

BOARDS = {
    (2, "always-call"): 30,
    (2, "always-raise"): 30,
    (2, "equity-threshold"): 80,
    (2, "tight-aggressive"): 160,
    (6, "always-call"): 36,
    (6, "always-raise"): 120,
    (6, "equity-threshold"): 90,
    (6, "tight-aggressive"): 900,
}
_ROUNDS_A_REPORT = 20


def remembering(player: Player) -> Player:
    """The turns before the flop are the same on every board."""
    cached = functools.cache(player)
    return lambda hand: cached(hand) if hand.street == PREFLOP else player(hand)


def win_rate(
    player: Player, opponent: Player, seats: int, boards: int, seed: int, *, plain: bool = False
) -> tuple[float, float]:
    """In big blinds for 100 hands, with half the 95% interval."""
    player, opponent, rounds = remembering(player), remembering(opponent), []
    for number in range(boards // seats):
        results = []
        for seat in range(seats):
            players = [player if each == seat else opponent for each in range(seats)]
            rng = np.random.default_rng([seed, number, seat])
            sample = Sample(players, seat, rng, 1 if plain else DEALS)
            results.append(sample.play() if plain else sample.estimate())
        rounds.append(100 * float(np.mean(results)))
        if len(rounds) % _ROUNDS_A_REPORT == 0 and not plain:
            mean, error = mean_and_error(rounds)
            print(f"{len(rounds) * seats} boards: {mean:+.1f} ± {error:.1f}", file=sys.stderr)
    return mean_and_error(rounds)


def match(seats: int, name: str, arguments: argparse.Namespace) -> None:
    ai, started = AI(arguments.depth, arguments.level), time.process_time()
    opponent = AI(arguments.depth) if name == "ai" else OPPONENTS[name]
    boards = (arguments.boards or BOARDS[seats, name]) // seats * seats
    mean, error = win_rate(ai, opponent, seats, boards, arguments.seed, plain=arguments.plain)
    figure = (
        f"{mean:+.1f} ± {error:.1f} bb/100 over {boards:,} boards ("
        f"{time.process_time() - started:.0f} s of CPU; {ai.longest_seconds:.2f} s a move at most)"
    )
    verdict(f"{seats} seats, {name}", figure, "the interval above 0", mean > error)


def main() -> None:
    parser = argument_parser(__doc__, depth=8)
    parser.add_argument("--seats", type=int, nargs="+", choices=(2, 6), default=(2, 6))
    parser.add_argument("--against", nargs="+", choices=[*OPPONENTS, "ai"], default=OPPONENTS)
    parser.add_argument("--boards", type=int, help="default: as many as each opponent needs")
    parser.add_argument("--level", type=int, choices=range(1, 9), default=FULL_STRENGTH)
    parser.add_argument("--plain", action="store_true", help="play out one deal on each board")
    arguments = parser.parse_args()
    if "ai" in arguments.against and not arguments.boards:
        parser.error("--against ai needs --boards")
    announce(f"Hold'em against fixed players, level {arguments.level} at depth {arguments.depth}")
    for seats in arguments.seats:
        for name in arguments.against:
            match(seats, name, arguments)


if __name__ == "__main__":
    main()
