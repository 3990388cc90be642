"""The sources of sampled CFR's deals: a stored pool in training, and the seats' ranges in play."""

from collections.abc import Mapping
from typing import Any, Final

import cython
import numpy as np
from cython import int as i32
from cython.cimports.plyhall_ai.games.holdem.betting import MAX_SEATS
from cython.cimports.plyhall_ai.games.holdem.strength import HAND_BITS, HAND_COUNT
from cython.cimports.plyhall_games.builtin.holdem.evaluator import card_set
from cython.cimports.plyhall_games.builtin.holdem.ranking import DECK_SIZE, card_bit, rank_of
from cython.cimports.plyhall_games.core.intrinsics import Bits, count_bits, hash64, prefetch

from plyhall_ai.games.holdem import card_abstraction
from plyhall_ai.games.holdem.hands import HAND_CARDS, PREFLOP_CLASSES, Floats, hands_without

HOLDING: Final = np.dtype([("rank", np.int32), ("classes", np.uint8, 4)])
"""The layout of a `Holding`."""

_TICKETS = cython.declare(i32, 8192)
_UNIFORM_SHARE = 0.3
"""How often the traverser holds any hand at all, so that it learns to play those it seldom has."""
_PATIENCE = cython.declare(i32, 200)


class Dealer:
    """Deals the holdings of one iteration, and is also the solver's source of random numbers."""

    def __init__(self, seed: int) -> None:
        self.draws = hash64(seed)

    def random_bits(self) -> Bits:
        self.draws += 1
        return hash64(self.draws)

    def below(self, limit: i32) -> i32:
        return (self.random_bits() >> 32) * limit >> 32

    def uniform(self) -> cython.double:
        return (self.random_bits() >> 11) / 9007199254740992.0

    def deal(self, seats: i32, traverser: i32) -> cython.void:
        """Fills `latest`."""


@cython.final
@cython.cclass
class PoolDealer(Dealer):
    """Deals from stored boards. Each row of the pool has holdings that share no card."""

    pool: cython.uchar[:, ::1]
    row: i32

    def __init__(self, pool: Any, seed: int) -> None:
        super().__init__(seed)
        self.pool = pool.view(np.uint8)
        self.latest.weight = 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def deal(self, seats: i32, traverser: i32) -> cython.void:
        holdings = cython.cast(cython.pointer[Holding], cython.address(self.pool[self.row, 0]))
        taken: Bits = 0
        seat: i32 = 0
        while seat < seats:
            place: i32 = self.below(self.pool.shape[1] // cython.sizeof(Holding))
            if not taken >> place & 1:
                taken |= cython.cast(Bits, 1) << place
                self.latest.holdings[seat] = holdings[place]
                seat += 1
        self.row = self.below(self.pool.shape[0])
        for place in range(0, self.pool.shape[1], 64):
            prefetch(cython.address(self.pool[self.row, place]))


@cython.final
@cython.cclass
class RangeDealer(Dealer):
    """Deals each live seat a hand of its range, and the rest of the board.

    Before the flop it gives no class for the later streets, so they can have no betting.
    """

    board: Bits
    live: i32
    tickets: cython.short[:, :, ::1]
    """For each seat as an opponent and as the traverser, hands in proportion to their chances."""
    weights: cython.float[:, ::1]
    hands = cython.declare(i32[MAX_SEATS])
    runouts: i32[::1]
    turns: cython.uchar[::1]
    preflop_classes: cython.uchar[::1]
    flop_classes: cython.uchar[::1]
    turn_classes: cython.uchar[:, ::1]
    river_strengths: cython.uchar[:, ::1]
    river_classes: cython.uchar[::1]

    def __init__(self, board: tuple[int, ...], ranges: Mapping[int, Floats], seed: int) -> None:
        super().__init__(seed)
        self.board, self.live = card_set(board[:3]), sum([1 << seat for seat in ranges])
        tickets = np.zeros((MAX_SEATS, 2, _TICKETS), np.int16)
        weights = np.zeros((MAX_SEATS, HAND_COUNT), np.float32)
        possible = hands_without(board)
        for seat, given in ranges.items():
            chances = given * possible / (given * possible).sum()
            explored = (1 - _UNIFORM_SHARE) * chances + _UNIFORM_SHARE * possible / possible.sum()
            tickets[seat] = _tickets(chances), _tickets(explored)
            np.divide(chances, explored, out=weights[seat], where=possible)
        self.tickets, self.weights, self.preflop_classes = tickets, weights, PREFLOP_CLASSES
        if board:
            tables = card_abstraction.flop_tables(board[:3])
            self.flop_classes, self.turn_classes, self.river_strengths = tables
            self.river_classes = card_abstraction.RIVER_CLASSES
            runouts = card_abstraction.runouts_of(board)
            turns = HAND_CARDS[runouts].ravel()
            self.runouts = runouts.repeat(2).astype(np.int32)
            self.turns = np.full_like(turns, board[3]) if board[3:] else turns

    @cython.cfunc
    @cython.exceptval(check=False)
    def deal(self, seats: i32, traverser: i32) -> cython.void:
        ending: i32 = 0
        board: Bits = 0
        held: Bits = 0
        seat: i32
        for _ in range(_PATIENCE):
            if self.board:
                ending = self.below(self.runouts.shape[0])
                board = self.board | HAND_BITS[self.runouts[ending]]
            held = self._draw_hands(seats, traverser, board)
            if held:
                break
        else:
            self.latest.weight = 0
            return
        while count_bits(board) < 5:
            board |= card_bit(self.below(DECK_SIZE)) & ~held
        for seat in range(seats):
            if self.live >> seat & 1:
                self._fill(seat, board, ending)
        self.latest.weight = self.weights[traverser, self.hands[traverser]]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _draw_hands(self, seats: i32, traverser: i32, taken: Bits) -> Bits:
        """All the cards in use, or 0 after a clash: redrawing one hand alone would be biased."""
        seat: i32
        for seat in range(seats):
            if self.live >> seat & 1:
                role: i32 = seat == traverser
                self.hands[seat] = self.tickets[seat, role, self.below(_TICKETS)]
                if HAND_BITS[self.hands[seat]] & taken:
                    return 0
                taken |= HAND_BITS[self.hands[seat]]
        return taken

    @cython.cfunc
    @cython.exceptval(check=False)
    def _fill(self, seat: i32, board: Bits, ending: i32) -> cython.void:
        hand: i32 = self.hands[seat]
        holding: cython.pointer[Holding] = cython.address(self.latest.holdings[seat])
        holding.rank = rank_of(board | HAND_BITS[hand])
        holding.classes[0] = self.preflop_classes[hand]
        if self.board:
            holding.classes[1] = self.flop_classes[hand]
            holding.classes[2] = self.turn_classes[self.turns[ending], hand]
            strength: i32 = self.river_strengths[self.runouts[ending], hand]
            holding.classes[3] = self.river_classes[strength]


def _tickets(chances: Any) -> Any:
    totals = np.cumsum(chances, dtype=np.float64)
    return np.searchsorted(
        totals, (np.arange(_TICKETS) + 0.5) * (totals[HAND_COUNT - 1] / _TICKETS)
    )
