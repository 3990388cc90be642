"""Playing cards as numbers, `rank * 4 + suit`, and as text such as `As` or `Td`."""

import re
from collections.abc import Iterable
from typing import Final

from plyhall_games.core.errors import quoted

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
DECK: Final = range(len(RANKS) * len(SUITS))

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\N{VARIATION SELECTOR-16}")
_SEPARATORS = re.compile(r"[\s,]+")


def card_text(card: int) -> str:
    rank, suit = divmod(card, len(SUITS))
    return RANKS[rank] + SUITS[suit]


def cards_text(cards: Iterable[int], separator: str = "") -> str:
    return separator.join(map(card_text, cards))


_CARDS_BY_TEXT = {card_text(card).lower(): card for card in DECK}


def parse_cards(text: str) -> tuple[int, ...]:
    """The cards in `AsTd`, `as 10d` or `A♠, T♦`. Raises `ValueError`."""
    letters = _SEPARATORS.sub("", text).translate(_SUIT_SYMBOLS).replace("10", "T")
    cards: list[int] = []
    for start in range(0, len(letters), 2):
        name = letters[start : start + 2]
        card = _CARDS_BY_TEXT.get(name.lower())
        if card is None:
            raise ValueError(
                f"{quoted(name)} is not a card; write a rank and a suit, as in As or Td"
            )
        if card in cards:
            raise ValueError(f"{card_text(card)} appears twice")
        cards.append(card)
    return tuple(cards)
