"""A poker table as one viewer sees it. Amounts are in chips, and a card is written `As` or `Td`.

These are the wire's copies of the types in `plyhall_games.core.poker_view`.
"""

from typing import Final

from msgspec import Struct

FACE_DOWN: Final = "??"
DEALER: Final = -1


class _PokerStruct(Struct, frozen=True, omit_defaults=True, gc=False):
    """As `types.WireStruct`, whose module imports this one."""


class PokerSeat(_PokerStruct, frozen=True):
    stack: int
    bet: int = 0
    cards: tuple[str, ...] = ()
    status: str = ""
    action: str = ""
    hand: str = ""
    won: int = 0
    total: int | None = None


class Pot(_PokerStruct, frozen=True):
    name: str
    amount: int
    seats: tuple[int, ...]


class HandEvent(_PokerStruct, frozen=True):
    ply: int
    seat: int
    text: str
    cards: tuple[str, ...] = ()
    is_action: bool = False


class PokerHand(_PokerStruct, frozen=True):
    number: int
    title: str
    big_blind: int
    button: int
    seats: tuple[PokerSeat, ...]
    board: tuple[str, ...] = ()
    pots: tuple[Pot, ...] = ()
    log: tuple[HandEvent, ...] = ()
    to_act: int | None = None
    result: tuple[HandEvent, ...] = ()
    winning_cards: tuple[str, ...] = ()
    runout: int = 0


class BetSize(_PokerStruct, frozen=True):
    label: str
    amount: int


class BettingOptions(_PokerStruct, frozen=True):
    call: int = 0
    pot: int = 0
    sizes: tuple[BetSize, ...] = ()
    is_bet: bool = False


class PokerTable(_PokerStruct, frozen=True):
    hand: PokerHand
    previous: PokerHand | None = None
    viewer: int | None = None
    options: BettingOptions | None = None
