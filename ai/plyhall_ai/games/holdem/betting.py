"""The betting of one hand, in the compact form that the solvers walk.

Seats are numbered in the order in which they act after the flop, so the button is the last. A move
is `FOLD`, `CALL` (which is also a check), or the total to which it raises on this street. Any raise
reopens the betting here. The real rules are stricter, and have the last word on the AI's move.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.plyhall_games.core.intrinsics import count_bits

from plyhall_games.builtin.holdem.hand import RIVER, Hand, seats_after

FOLD: Final = FOLD_MOVE
CALL: Final = CALL_MOVE
ALL_IN: Final = float("inf")
"""As a size of bet."""

# A raise of this share of a stack leaves too little to fold, so it becomes an all-in.
_COMMITTING_SHARE = cython.declare(f64, 0.6)
# A size that was really played takes the place of any that is within this share of it.
_SIMILAR_SHARE = cython.declare(f64, 0.15)


class BetSizes:
    """A bet abstraction: for each street, the sizes of its bet, of its first raise, and so on.

    A size is a share of the pot after calling, and each list rises. Once a street's lists run out,
    the only raise is all-in. A street that has no entry has no betting. An all-in of more than
    `max_share` pots is left out, since the luck of such bets slows sampled CFR greatly.
    """

    def __init__(
        self, *streets: Sequence[Sequence[float]], may_limp: bool = True, max_share: float = ALL_IN
    ) -> None:
        if len(streets) > STREETS or any(len(row) > MAX_SIZES for rows in streets for row in rows):
            raise ValueError(f"a bet has at most {MAX_SIZES} sizes, all-in included")
        self.last_street, self.may_limp, self.max_share = len(streets) - 1, may_limp, max_share
        for street, rows in enumerate(streets):
            for raises in range(MAX_RAISES):
                row = rows[raises] if raises < min(len(rows), MAX_RAISES - 1) else [ALL_IN]
                self.counts[street][raises] = len(row)
                for index, share in enumerate(row):
                    self.shares[street][raises][index] = share


class Betting:
    """A `BettingState` for Python. It never changes."""

    @staticmethod
    def of_hand(hand: Hand) -> Betting:
        """A real hand, at a seat's turn."""
        stakes, actor = hand.stakes, hand.waiting[0]
        seats = seats_after(stakes.button, stakes.stacks)
        paid = {seat: max(hand.committed[seat] - stakes.antes[seat], 0) for seat in seats}
        stacks = [paid[seat] + hand.stacks[seat] for seat in seats]
        betting: Betting = _with_stacks(stacks, stakes.big_blind)
        state: cython.pointer[BettingState] = cython.address(betting.state)
        for index, seat in enumerate(seats):
            state.paid[index] = paid[seat]
        state.mover, state.street, state.pot = seats.index(actor), hand.street, hand.pot
        state.live = sum([1 << seats.index(seat) for seat in hand.live])
        state.waiting = sum([1 << seats.index(seat) for seat in hand.waiting])
        state.raises = [(play.street, play.kind) for play in hand.plays].count(
            (hand.street, "raise")
        )
        state.opening_level = paid[actor] - hand.bets[actor]
        state.level = state.opening_level + max(hand.bets)
        state.min_raise = max(hand.largest_raise, stakes.big_blind)
        return betting

    @staticmethod
    def at_start(seats: int, stack: int, big_blind: int) -> Betting:
        """Equal stacks, and the usual blinds."""
        betting: Betting = _with_stacks([stack] * seats, big_blind)
        state: cython.pointer[BettingState] = cython.address(betting.state)
        state.mover, state.level = seats > 2, big_blind
        _pay_up_to(state, state.mover, big_blind)
        _pay_up_to(state, 1 - state.mover, big_blind // 2)
        _pass_turn(state)
        return betting

    @staticmethod
    def on_river(pot: int, stack: int, big_blind: int) -> Betting:
        """Two seats, who each have `stack` left."""
        half = pot // 2
        betting: Betting = _with_stacks([half + stack] * 2, big_blind)
        state: cython.pointer[BettingState] = cython.address(betting.state)
        state.paid[0] = state.paid[1] = state.level = state.opening_level = half
        state.pot, state.street = pot, RIVER
        return betting

    def after(self, move: Chips) -> Betting:
        if self.state.mover == NOBODY:
            raise ValueError("the betting is over")
        child: Betting = Betting()
        child.state = self.state
        apply_move(cython.address(child.state), move)
        return child

    def moves(self, sizes: BetSizes, played: int | None = None) -> tuple[int, ...]:
        """The abstraction's moves in rising order, and among them the one that was `played`."""
        moves = cython.declare(Chips[MAX_MOVES])
        extra: Chips = NO_MOVE if played is None else played
        count: i32 = list_moves(cython.address(self.state), sizes, extra, moves)
        return tuple([moves[index] for index in range(count)])

    def raise_by(self, share: f64) -> int:
        """The legal move nearest to a raise by this share of the pot."""
        return _raise_by(cython.address(self.state), share)

    def share_of(self, move: int) -> float:
        """The inverse of `raise_by`."""
        return (move - self.bet) / float(self.pot + self.to_call)

    def effective(self, move: int) -> int:
        """A move without the chips that nobody can match."""
        return move if move <= CALL else min(move, self.all_in) if self.can_raise else CALL

    def net_gain(self, seat: i32, ranks: Sequence[int]) -> float:
        """What a seat gains over the whole hand, if the hands that are left are shown now."""
        held = cython.declare(i32[MAX_SEATS])
        for each in range(self.state.seats):
            held[each] = ranks[each]
        return payoff(cython.address(self.state), seat, held)

    @property
    def mover(self) -> int | None:
        return None if self.state.mover == NOBODY else self.state.mover

    @property
    def street(self) -> int:
        return self.state.street

    @property
    def pot(self) -> int:
        return self.state.pot

    @property
    def big_blind(self) -> int:
        return self.state.big_blind

    @property
    def live(self) -> list[int]:
        """The seats that have not folded."""
        return [seat for seat in range(self.state.seats) if self.state.live >> seat & 1]

    @property
    def paid(self) -> list[int]:
        return [self.state.paid[seat] for seat in range(self.state.seats)]

    @property
    def stacks(self) -> list[int]:
        """At the start of the hand."""
        return [self.state.stacks[seat] for seat in range(self.state.seats)]

    @property
    def bet(self) -> int:
        """The total to match on this street."""
        return self.state.level - self.state.opening_level

    @property
    def to_call(self) -> int:
        return _to_call(cython.address(self.state))

    @property
    def all_in(self) -> int:
        """The largest total on this street that the mover can bet and someone can match."""
        return _effective_stack(cython.address(self.state)) - self.state.opening_level

    @property
    def can_raise(self) -> bool:
        return self.all_in > self.bet


def apply_move(state: cython.pointer[BettingState], move: Chips) -> cython.void:
    seat: i32 = state.mover
    if move == FOLD_MOVE:
        state.live &= ~(1 << seat)
    elif move != CALL_MOVE:
        state.min_raise = max(state.min_raise, state.opening_level + move - state.level)
        state.level = state.opening_level + move
        state.waiting = state.live
        state.raises += 1
    if move != FOLD_MOVE:
        _pay_up_to(state, seat, min(state.level, state.stacks[seat]))
    state.waiting &= ~(1 << seat)
    _pass_turn(state)


def list_moves(
    state: cython.pointer[BettingState],
    sizes: BetSizes,
    played: Chips,
    moves: cython.pointer[Chips],
) -> i32:
    count: i32 = 0
    if state.mover == NOBODY or state.street > sizes.last_street:
        return 0
    all_in: Chips = _effective_stack(state) - state.opening_level
    can_raise: cython.bint = all_in > state.level - state.opening_level
    if _to_call(state):
        count = _insert(moves, count, FOLD_MOVE)
    if sizes.may_limp or state.raises or not (can_raise and _to_call(state)):
        count = _insert(moves, count, CALL_MOVE)
    if played != NO_MOVE:
        count = _insert(moves, count, played)
    if not can_raise:
        return count
    raises: i32 = min(state.raises, MAX_RAISES - 1)
    index: i32
    for index in range(sizes.counts[state.street][raises]):
        move: Chips = _raise_by(state, sizes.shares[state.street][raises][index])
        if move > _raise_by(state, sizes.max_share):
            break
        if move >= _COMMITTING_SHARE * all_in:
            count = _insert(moves, count, all_in)
        elif abs(move - played) > _SIMILAR_SHARE * played:
            count = _insert(moves, count, move)
    return count


def payoff(state: cython.pointer[BettingState], seat: i32, ranks: cython.p_int) -> f64:
    """What the seat wins from the main pot and each side pot, less what it paid."""
    won: f64 = 0
    floor: Chips = -1  # A seat that has paid only its ante can still win the antes.
    shared: Chips = 0
    other: i32
    while state.live >> seat & 1 and floor < state.paid[seat]:
        ceiling: Chips = state.paid[seat]
        winners: i32 = 0
        is_beaten: cython.bint = False
        for other in range(state.seats):
            if state.live >> other & 1 and state.paid[other] > floor:
                ceiling = min(ceiling, state.paid[other])
                winners += ranks[other] == ranks[seat]
                is_beaten |= ranks[other] > ranks[seat]
        chips: Chips = state.pot
        for other in range(state.seats):
            chips -= max(state.paid[other] - ceiling, 0)
        if not is_beaten:
            won += cython.cast(f64, chips - shared) / winners
        floor, shared = ceiling, chips
    return won - state.paid[seat]


def _with_stacks(stacks: Sequence[int], big_blind: int) -> Betting:
    if not 2 <= len(stacks) <= MAX_SEATS:
        raise ValueError(f"a hand has 2 to {MAX_SEATS} seats")
    betting: Betting = Betting()
    betting.state.seats = len(stacks)
    betting.state.live = betting.state.waiting = (1 << betting.state.seats) - 1
    betting.state.big_blind = betting.state.min_raise = big_blind
    for seat, stack in enumerate(stacks):
        betting.state.stacks[seat] = stack
    return betting


@cython.cfunc
@cython.exceptval(check=False)
def _pass_turn(state: cython.pointer[BettingState]) -> cython.void:
    """Finds the next mover, on this street or the next."""
    with_chips: i32 = 0
    seat: i32
    for seat in range(state.seats):
        with_chips |= (state.paid[seat] < state.stacks[seat]) << seat
    with_chips &= state.live
    state.waiting &= with_chips
    is_contested: cython.bint = count_bits(with_chips) > 1
    if not state.waiting and is_contested and state.street < STREETS - 1:
        state.street += 1
        state.opening_level, state.min_raise = state.level, state.big_blind
        state.waiting, state.raises, state.mover = with_chips, 0, NOBODY
    if not state.waiting:
        state.mover = NOBODY
        return
    state.mover = (state.mover + 1) % state.seats
    while not state.waiting >> state.mover & 1:
        state.mover = (state.mover + 1) % state.seats
    if not is_contested and _effective_stack(state) <= state.paid[state.mover]:
        state.mover = NOBODY


@cython.cfunc
@cython.exceptval(check=False)
def _pay_up_to(state: cython.pointer[BettingState], seat: i32, total: Chips) -> cython.void:
    state.pot += total - state.paid[seat]
    state.paid[seat] = total


@cython.cfunc
@cython.exceptval(check=False)
def _effective_stack(state: cython.pointer[BettingState]) -> Chips:
    largest: Chips = 0
    seat: i32
    if state.mover == NOBODY:
        return 0
    for seat in range(state.seats):
        if seat != state.mover and state.live >> seat & 1:
            largest = max(largest, state.stacks[seat])
    return min(largest, state.stacks[state.mover])


@cython.cfunc
@cython.exceptval(check=False)
def _to_call(state: cython.pointer[BettingState]) -> Chips:
    if state.mover == NOBODY:
        return 0
    return min(state.level, state.stacks[state.mover]) - state.paid[state.mover]


@cython.cfunc
@cython.exceptval(check=False)
def _raise_by(state: cython.pointer[BettingState], share: f64) -> Chips:
    increase: f64 = max(share * (state.pot + _to_call(state)) + 0.5, state.min_raise)
    total: f64 = min(state.level + increase, _effective_stack(state))
    return cython.cast(Chips, total) - state.opening_level


@cython.cfunc
@cython.exceptval(check=False)
def _insert(moves: cython.pointer[Chips], count: i32, move: Chips) -> i32:
    """Adds a move to a rising list that lacks it. Returns the list's length."""
    index: i32
    for index in range(count):
        if moves[index] == move:
            return count
    index = count
    while index and moves[index - 1] > move:
        moves[index] = moves[index - 1]
        index -= 1
    moves[index] = move
    return count + 1
