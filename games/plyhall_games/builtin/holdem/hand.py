"""One hand of no-limit hold'em: its state, and what may be read from it.

`dealer` plays a hand on, and `pots` settles it. Every tuple has an item for each seat at the
table, even for one that is not dealt in.
"""

from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

UNSEEN: Final = -1
"""A hole card that this viewer, or this record, does not know."""
HOLE_SIZE: Final = 2
BOARD_SIZES: Final = (0, 3, 4, 5)
STREETS: Final = ("preflop", "flop", "turn", "river")
PREFLOP, FLOP, TURN, RIVER = range(len(STREETS))

Stage: TypeAlias = Literal["holes", "betting", "board", "showdown", "over"]
_Item = TypeVar("_Item")


class Stakes(NamedTuple):
    """How a hand begins."""

    button: int
    stacks: tuple[int, ...]
    """Before antes and blinds. A seat with no chips is not dealt in."""
    blinds: tuple[int, ...]
    """What each seat owes, though its stack may be less."""
    antes: tuple[int, ...]
    big_blind: int
    """Also the least bet."""
    dead_antes: bool = False
    """Whether all antes go to the main pot, as a big blind ante does, and buy no share of it."""
    out_of_turn: tuple[int, ...] = ()
    """The seats that post a blind to join a cash game. They act in their usual turns."""

    def signed_blind(self, seat: int) -> int:
        """The seat's blind, which is negative if it is out of turn, as in a hand history."""
        return -self.blinds[seat] if seat in self.out_of_turn else self.blinds[seat]


class Play(NamedTuple):
    """A seat's move in a hand."""

    street: int
    seat: int
    kind: str
    """`fold`, `check`, `call`, `raise` (which includes a bet), `show` or `muck`."""
    amount: int = 0
    """After a call or a raise, the seat's whole bet on this street."""
    ply: int = 0
    """Its number among all the moves of the game, from 1."""


class Hand(NamedTuple):
    """A hand at one moment."""

    stakes: Stakes
    stage: Stage
    waiting: tuple[int, ...]
    """The seats that are yet to be dealt a card, to act or to show, in order."""
    live: tuple[int, ...]
    """The seats that have not folded or mucked, from the button's left."""
    stacks: tuple[int, ...]
    """The chips behind. Once the hand is over, they include what was won."""
    bets: tuple[int, ...]
    """On this street."""
    committed: tuple[int, ...]
    """In the whole hand, with antes and `bets`, and without a bet that nobody called."""
    holes: tuple[tuple[int, ...], ...]
    board: tuple[int, ...] = ()
    street: int = PREFLOP
    largest_raise: int = 0
    """The most by which a bet or a raise on this street went above the bet before it."""
    shown: tuple[int, ...] = ()
    """The seats whose cards are face up."""
    plays: tuple[Play, ...] = ()
    won: tuple[int, ...] = ()
    """What each seat took from the pots, once the hand is over."""
    plies: int = 0
    """How many moves the whole game has had, the dealer's included."""

    @property
    def actor(self) -> int | None:
        return self.waiting[0] if self.stage == "betting" else None

    @property
    def pot(self) -> int:
        """All the chips in the middle, with this street's bets."""
        return sum(self.committed)

    @property
    def to_call(self) -> int:
        """What a call would cost the actor."""
        seat = self.actor
        return 0 if seat is None else min(max(self.bets) - self.bets[seat], self.stacks[seat])

    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and the greatest total to which the actor may raise, if it may."""
        if (seat := self.actor) is None:
            return None
        highest, all_in = max(self.bets), self.all_in_total(seat)
        # Only a seat that has acted can face less than a full raise, after a short all-in.
        is_reopened = highest - self.bets[seat] >= self.largest_raise
        can_be_called = any(self.all_in_total(each) > highest for each in self.live if each != seat)
        if not (all_in > highest and is_reopened and can_be_called):
            return None
        return min(highest + max(self.largest_raise, self.stakes.big_blind), all_in), all_in

    @property
    def payoffs(self) -> tuple[int, ...]:
        """Each seat's gain or loss so far."""
        return tuple(now - then for now, then in zip(self.stacks, self.stakes.stacks, strict=True))

    def all_in_total(self, seat: int) -> int:
        return self.bets[seat] + self.stacks[seat]

    def pot_raise(self, fraction: float) -> int:
        """The total of a raise by this share of the pot after a call. It may be out of range."""
        return max(self.bets) + round(fraction * (self.pot + self.to_call))

    def known_cards(self) -> set[int]:
        return {card for cards in (*self.holes, self.board) for card in cards} - {UNSEEN}

    def seen_by(self, viewer: int | None) -> "Hand":
        """The hand without the cards that a seat (`None`: a spectator) has not seen."""
        holes = tuple(
            cards if seat == viewer or seat in self.shown else (UNSEEN,) * len(cards)
            for seat, cards in enumerate(self.holes)
        )
        return self._replace(holes=holes)


def seats_after(seat: int, stacks: tuple[int, ...]) -> tuple[int, ...]:
    """The seats with chips, clockwise from the left of `seat`, which comes last."""
    count = len(stacks)
    return tuple(each % count for each in range(seat + 1, seat + 1 + count) if stacks[each % count])


def with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
