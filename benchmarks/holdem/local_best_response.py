"""Local best response (Lisý and Bowling) against the AI, heads-up at 100 big blinds.

It checks and calls until the turn. From there it knows the AI's range, and takes whichever of fold,
call, a pot-sized raise and all-in is best if the hand is then called down. What it wins is a lower
bound on the AI's exploitability.

One sample is a board, played with every pair of hands. All lines of a street are walked, and one of
those that reach the next street is drawn, with the weight that keeps the mean unbiased.
"""

import random
from typing import NamedTuple

import numpy as np

from benchmarks.common import announce, verdict
from benchmarks.holdem.table import (
    AI,
    Player,
    Policy,
    argument_parser,
    dealt,
    first_turn,
    mean_and_error,
)
from plyhall_ai.games.holdem.hands import HAND_CARDS, HAND_COUNT, hands_without, unblocked_weight
from plyhall_ai.games.holdem.range_payoffs import settle_hands
from plyhall_ai.games.holdem.strength import hand_ranks
from plyhall_games.builtin.holdem import dealer
from plyhall_games.builtin.holdem.cards import DECK
from plyhall_games.builtin.holdem.dealer import Move
from plyhall_games.builtin.holdem.hand import TURN, Hand

_ONLY_ROW, _WIN_ONE = np.zeros(1, np.int32), np.array([[0, 1]], np.float32)


class Showdowns:
    """Exact equities on a board of four or five cards."""

    def __init__(self, board: tuple[int, ...]) -> None:
        self.possible = hands_without(board).astype(np.float32)
        self.pairs = float(self.possible @ unblocked_weight(self.possible))
        self._rivers_a_pair = 1 if board[4:] else len(DECK) - 8
        self._rivers = []
        for full in (
            [board] if board[4:] else [(*board, card) for card in DECK if card not in board]
        ):
            ranks = hand_ranks(full)
            order = np.argsort(ranks)[np.count_nonzero(ranks == 0) :]
            ends = np.unique_counts(ranks[order]).counts.cumsum(dtype=np.int32)
            self._rivers.append((order, HAND_CARDS[order], ends))

    def met(self, weights: np.ndarray) -> np.ndarray:
        return unblocked_weight(weights * self.possible)

    def beaten(self, weights: np.ndarray) -> np.ndarray:
        """For each hand, the weight of the range that it beats. A tie is half."""
        total = np.zeros(HAND_COUNT)
        for order, cards, ends in self._rivers:
            row = weights[None, order].astype(np.float32)
            settle_hands(row, _ONLY_ROW, _WIN_ONE, cards, ends)
            total[order] += row[0]
        return total / self._rivers_a_pair


class Line(NamedTuple):
    """A way that the betting can go, and how likely each side is to play it with each hand."""

    hand: Hand
    target: np.ndarray
    responder: np.ndarray


class Sample:
    """What the responder wins from `target` on one board."""

    def __init__(self, target: Player, seat: int, rng: random.Random) -> None:
        self._target, self._seat, self._rng = target, seat, rng
        self._board = tuple(rng.sample(DECK, 5))

    def chips(self) -> float:
        everything = np.ones(HAND_COUNT, np.float32)
        line, total, weight = Line(first_turn(2), everything, everything), 0.0, 1.0
        for size in (4, 5):
            self._showdowns = Showdowns(self._board[:size])
            while len(line.hand.board) <= size:
                going_on: list[Line] = []
                total += weight * self._walk(line, going_on)
                stakes = [self._probability(each) * each.hand.pot for each in going_on]
                if not sum(stakes):
                    return total
                (drawn,) = self._rng.choices(range(len(going_on)), stakes)
                weight *= sum(stakes) / stakes[drawn]
                line = going_on[drawn]._replace(hand=dealt(going_on[drawn].hand, self._board))
        return total

    def _walk(self, line: Line, going_on: list[Line]) -> float:
        """The chips won in the lines that end on this street. It collects the others."""
        hand = line.hand
        if hand.stage == "board":
            going_on.append(line)
            return 0
        if hand.stage != "betting":
            return self._payoff(line)
        is_ours, total = hand.actor == self._seat, 0.0
        for move, shares in (self._respond(line) if is_ours else self._target(hand)).items():
            target = line.target if is_ours else line.target * shares
            responder = line.responder * shares if is_ours else line.responder
            child = Line(dealer.after(hand, move), target, responder)
            if self._probability(child) > 0:
                total += self._walk(child, going_on)
        return total

    def _respond(self, line: Line) -> Policy:
        hand, showdowns = line.hand, self._showdowns
        call = dealer.CALL if hand.to_call else dealer.CHECK
        if hand.street < TURN:
            return {call: np.ones(HAND_COUNT, np.float32)}
        met, asked = showdowns.met(line.target), hand.to_call
        gains = {call: showdowns.beaten(line.target) * (hand.pot + asked) - met * asked}
        if asked:
            gains[dealer.FOLD] = np.zeros(HAND_COUNT)
        if limits := hand.raise_range:
            for total in sorted({min(hand.pot_raise(1), limits[1]), limits[1]}):
                move, more = Move("raise", total), total - max(hand.bets)
                folds = self._target(dealer.after(hand, move)).get(dealer.FOLD, 0)
                staying = line.target * (1 - folds)
                called = showdowns.met(staying)
                won = showdowns.beaten(staying) * (hand.pot + asked + 2 * more)
                gains[move] = (met - called) * hand.pot + won - called * (asked + more)
        best = np.argmax(list(gains.values()), axis=0)
        return {move: best == row for row, move in enumerate(gains)}

    def _payoff(self, line: Line) -> float:
        hand, showdowns = line.hand, self._showdowns
        if hand.stage == "over":
            return self._probability(line) * hand.payoffs[self._seat]
        wins = (line.responder * showdowns.possible) @ showdowns.beaten(line.target)
        return wins / showdowns.pairs * hand.pot - self._probability(line) * hand.pot / 2

    def _probability(self, line: Line) -> float:
        showdowns = self._showdowns
        pairs = (line.responder * showdowns.possible) @ showdowns.met(line.target)
        return float(pairs) / showdowns.pairs


def measure(target: Player, boards: int, seed: int) -> tuple[float, float]:
    """In thousandths of a big blind a hand. Boards are taken in pairs, one from each seat."""
    rng, big_blind = random.Random(seed), first_turn(2).stakes.big_blind
    pairs = [sum(Sample(target, seat, rng).chips() for seat in (0, 1)) for _ in range(boards // 2)]
    return mean_and_error([1000 * chips / 2 / big_blind for chips in pairs])


def always_fold(hand: Hand) -> Policy:
    return {dealer.FOLD: np.ones(HAND_COUNT, np.float32)}


def always_call(hand: Hand) -> Policy:
    return {dealer.CALL if hand.to_call else dealer.CHECK: np.ones(HAND_COUNT, np.float32)}


def main() -> None:
    parser = argument_parser(__doc__, depth=15)
    parser.add_argument("--boards", type=int, default=120)
    arguments = parser.parse_args()
    announce("Local best response at hold'em")
    for name, target in (("always folding", always_fold), ("always calling", always_call)):
        mean, error = measure(target, min(arguments.boards, 100), arguments.seed)
        print(f"against {name}: {mean:+.0f} ± {error:.0f} mbb a hand", flush=True)
    ai = AI(arguments.depth)
    mean, error = measure(ai, arguments.boards, arguments.seed)
    figure = (
        f"{mean:+.0f} ± {error:.0f} mbb a hand over {arguments.boards} boards "
        f"(depth {arguments.depth}; the longest decision took {ai.longest_seconds:.2f} s of CPU)"
    )
    verdict("against the AI", figure, "under 500", mean + error < 500)


if __name__ == "__main__":
    main()
