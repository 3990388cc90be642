"""How a poker table looks to one viewer. Amounts are in chips, and a card is written `As`."""

from dataclasses import dataclass
from typing import Final, Literal

FACE_DOWN: Final = "??"


@dataclass(frozen=True, slots=True, kw_only=True)
class PokerSeat:
    """One player's part in a hand."""

    stack: int
    """The chips behind, without `bet` or `won`."""
    bet: int = 0
    """The chips put in during this betting round."""
    cards: tuple[str, ...] = ()
    status: Literal["", "folded", "all-in", "out"] = ""
    action: str = ""
    """What it last did in this betting round: `Raise`."""
    hand: str = ""
    """The name of its best five cards, if the viewer can see them."""
    won: int = 0
    total: int | None = None
    """If stacks are reset for each hand: what it has won or lost in the finished ones."""


@dataclass(frozen=True, slots=True)
class Pot:
    """The main pot or a side pot, without the bets of this round."""

    name: str
    amount: int
    seats: tuple[int, ...]
    """Those who can win it."""


@dataclass(frozen=True, slots=True)
class HandEvent:
    """A line of a hand's history: the player's name, then `text`, then `cards`."""

    ply: int
    """How many of the game's moves had been made once it happened."""
    seat: int
    """-1 for the dealer."""
    text: str
    cards: tuple[str, ...] = ()
    is_action: bool = False
    """Whether it is the player's own move, unlike a blind or a showdown."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PokerHand:
    """One deal, as far as it has gone."""

    number: int
    title: str
    """`Hand 3 of 20, blinds 50/100`."""
    big_blind: int
    button: int
    seats: tuple[PokerSeat, ...]
    board: tuple[str, ...] = ()
    pots: tuple[Pot, ...] = ()
    log: tuple[HandEvent, ...] = ()
    to_act: int | None = None
    result: tuple[HandEvent, ...] = ()
    """Who won what. It is empty until the hand is over."""
    winning_cards: tuple[str, ...] = ()
    runout: int = 0
    """How many streets were dealt after the betting had ended."""


@dataclass(frozen=True, slots=True)
class BetSize:
    """A usual size of bet, as the total to raise to."""

    label: str
    amount: int


@dataclass(frozen=True, slots=True, kw_only=True)
class BettingOptions:
    """What the seat to act may do."""

    call: int = 0
    """What a call costs. At 0, the seat may check."""
    pot: int = 0
    """The chips that a call could win, which give the pot odds."""
    sizes: tuple[BetSize, ...] = ()
    """In order, from the least legal raise to the greatest. Any amount between is legal."""
    is_bet: bool = False
    """Whether a raise would be the round's first bet."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PokerTable:
    """The hand being played, and the one before, since the next deal follows a showdown at once."""

    hand: PokerHand
    previous: PokerHand | None = None
    viewer: int | None = None
    options: BettingOptions | None = None
