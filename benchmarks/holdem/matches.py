"""The AI against each fixed player, at two seats and at six, with 100 big blinds.

Every seat is dealt real cards, and the AI takes each seat in turn. A showdown is then scored as the
mean over deals drawn from all those that would have been played the same way, with new cards after
an all-in. The plain result is printed beside that, as a check.
"""

import argparse
import random
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.common import announce, verdict
from benchmarks.holdem.opponents import OPPONENTS
from benchmarks.holdem.table import AI, Policy, argument_parser, dealt, first_turn, mean_and_error
from plyhall_ai.games.holdem.hands import HAND_CARDS, HAND_COUNT, hand_index, hands_without
from plyhall_games.builtin.holdem import dealer
from plyhall_games.builtin.holdem.cards import DECK
from plyhall_games.builtin.holdem.evaluator import hand_rank
from plyhall_games.builtin.holdem.hand import Hand
from plyhall_protocol.types import FULL_STRENGTH

HANDS = {
    (2, "always-call"): 200,
    (2, "always-raise"): 300,
    (2, "equity-threshold"): 600,
    (2, "tight-aggressive"): 1200,
    (6, "always-call"): 120,
    (6, "always-raise"): 1200,
    (6, "equity-threshold"): 900,
    (6, "tight-aggressive"): 6000,
}
_DRAWS, _DEALS_SCORED = 2000, 150


def play(players: Sequence[Callable[[Hand], Policy]], seat: int, seed: str) -> tuple[float, float]:
    """The big blinds that a seat wins in a hand: averaged over the cards, and as dealt."""
    rng = random.Random(seed)
    cards = rng.sample(DECK, 5 + 2 * len(players))
    board, holes = cards[:5], [cards[place : place + 2] for place in range(5, len(cards), 2)]
    hand, reach = first_turn(len(players)), np.ones((len(players), HAND_COUNT))
    while (actor := hand.actor) is not None and seat in hand.live:
        policy, held = players[actor](hand), hand_index(holes[actor])
        (move,) = rng.choices(list(policy), [shares[held] for shares in policy.values()])
        reach[actor] *= policy[move]
        hand = dealt(dealer.after(hand, move), board)
    big_blind = hand.stakes.big_blind
    if seat not in hand.live or len(hand.live) == 1:
        return (hand.payoffs[seat] / big_blind,) * 2
    plain = _showdown(hand, seat, holes, board)
    alike = [_showdown(hand, seat, *deal) for deal in _deals_alike(hand, reach, rng)]
    return float(np.mean([plain, *alike])) / big_blind, plain / big_blind


def _deals_alike(hand: Hand, reach: np.ndarray, rng: random.Random) -> list[tuple[list, list]]:
    weights, draw = reach * hands_without(hand.board), np.random.default_rng(rng.getrandbits(64))
    holes = HAND_CARDS[
        np.transpose([draw.choice(HAND_COUNT, _DRAWS, p=w / w.sum()) for w in weights])
    ]
    rest = draw.choice(np.setdiff1d(DECK, hand.board), (_DRAWS, 5 - len(hand.board)))
    used = np.sort(np.hstack([holes.reshape(_DRAWS, -1), rest]))
    possible = np.flatnonzero(np.diff(used).all(axis=1))[:_DEALS_SCORED]
    return [(holes[row].tolist(), [*hand.board, *rest[row].tolist()]) for row in possible]


def _showdown(hand: Hand, seat: int, holes: list, board: list) -> float:
    """Equal stacks make no side pot."""
    ranks = [hand_rank(holes[each] + board) for each in hand.live]
    is_best = ranks[hand.live.index(seat)] == max(ranks)
    return is_best * hand.pot / ranks.count(max(ranks)) - hand.committed[seat]


def match(seats: int, name: str, arguments: argparse.Namespace) -> None:
    ai, rounds = AI(arguments.depth, arguments.level), []
    opponent = AI(arguments.depth) if name == "ai" else OPPONENTS[name]
    for number in range((arguments.hands or HANDS[seats, name]) // seats):
        results = []
        for seat in range(seats):
            players = [ai if each == seat else opponent for each in range(seats)]
            results.append(play(players, seat, f"{arguments.seed} {number} {seat}"))
        rounds.append(100 * np.mean(results, axis=0))
    (mean, error), plain = (mean_and_error(column) for column in np.transpose(rounds).tolist())
    figure = (
        f"{mean:+.0f} ± {error:.0f} bb/100 over {len(rounds) * seats:,} hands (plain "
        f"{plain[0]:+.0f} ± {plain[1]:.0f}; longest decision {ai.longest_seconds:.2f} s of CPU)"
    )
    verdict(f"{seats} seats, {name}", figure, "the interval above 0", mean > error)


def main() -> None:
    parser = argument_parser(__doc__, depth=8)
    parser.add_argument("--seats", type=int, nargs="+", choices=(2, 6), default=(2, 6))
    parser.add_argument("--against", nargs="+", choices=[*OPPONENTS, "ai"], default=OPPONENTS)
    parser.add_argument("--hands", type=int, help="default: as many as each opponent needs")
    parser.add_argument("--level", type=int, choices=range(1, 9), default=FULL_STRENGTH)
    arguments = parser.parse_args()
    if "ai" in arguments.against and not arguments.hands:
        parser.error("--against ai needs --hands")
    announce(f"Hold'em against fixed players, level {arguments.level} at depth {arguments.depth}")
    for seats in arguments.seats:
        for name in arguments.against:
            match(seats, name, arguments)


if __name__ == "__main__":
    main()
