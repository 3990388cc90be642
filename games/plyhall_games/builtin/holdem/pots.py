"""Side pots, and how they are split: by the cards at a showdown, or by equity at an all-in."""

from collections import Counter
from typing import NamedTuple

from plyhall_games.builtin.holdem.evaluator import equities, hand_rank
from plyhall_games.builtin.holdem.hand import BOARD_SIZES, RIVER, Hand


class Pot(NamedTuple):
    """The main pot, or a side pot."""

    chips: int
    seats: tuple[int, ...]
    """Those that can win it, from the button's left."""


def pots(hand: Hand) -> list[Pot]:
    """The main pot and then the side pots, of the bets that have been collected."""
    stakes = hand.stakes
    shares = [whole - bet for whole, bet in zip(hand.committed, hand.bets, strict=True)]
    total = sum(shares)
    if stakes.dead_antes:
        shares = [max(share - ante, 0) for share, ante in zip(shares, stakes.antes, strict=True)]
    dead, found, taken = total - sum(shares), [], 0
    *caps, highest = sorted({shares[seat] for seat in hand.live})
    for cap in (*caps, highest):
        upto = total if cap == highest else dead + sum(min(share, cap) for share in shares)
        if upto > taken:
            found.append(Pot(upto - taken, tuple(s for s in hand.live if shares[s] >= cap)))
        taken = upto
    return found


def rank_of(hand: Hand, seat: int) -> int:
    return hand_rank(hand.holes[seat] + hand.board)


def winnings(hand: Hand) -> tuple[int, ...]:
    """What each seat takes. Odd chips go to the first winner on the button's left."""
    ranks = {seat: rank_of(hand, seat) if len(hand.live) > 1 else 0 for seat in hand.live}
    by_winners: Counter[tuple[int, ...]] = Counter()  # Joined, they leave fewer odd chips.
    for chips, seats in pots(hand):
        best = max(ranks[seat] for seat in seats)
        by_winners[tuple(seat for seat in seats if ranks[seat] == best)] += chips
    won = [0] * len(hand.stacks)
    for winners, chips in by_winners.items():
        share, odd_chips = divmod(chips, len(winners))
        for seat in winners:
            won[seat] += share
        won[winners[0]] += odd_chips
    return tuple(won)


def expected_payoffs(hand: Hand) -> list[float]:
    """A finished hand's payoffs, averaged over the cards that came after the betting was over."""
    street = next((play.street for play in hand.plays if play.kind == "show"), RIVER)
    if street == RIVER or len(hand.live) == 1:
        return list(map(float, hand.payoffs))
    board, expected = hand.board[: BOARD_SIZES[street]], [-float(each) for each in hand.committed]
    for chips, seats in pots(hand):
        # Folded cards are not counted as dead, or the result would tell something of them.
        dead = [card for seat in hand.shown if seat not in seats for card in hand.holes[seat]]
        shares = equities([hand.holes[seat] for seat in seats], board, dead)
        for seat, share in zip(seats, shares, strict=True):
            expected[seat] += share * chips
    return expected
