"""Poker hands by their names: `two pair, kings and nines`."""

from collections import Counter
from collections.abc import Sequence

from plyhall_games.builtin.holdem.cards import SUITS
from plyhall_games.builtin.holdem.evaluator import best_five, category, hand_rank

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = (*_NUMBERS, "jack", "queen", "king", "ace")
_ACE, _FIVE = _RANKS.index("ace"), _RANKS.index("five")
# By category. `top` is the rank that counts most, and `tops` and `seconds` are plurals.
_NAMES = (
    "{top} high",
    "a pair of {tops}",
    "two pair, {tops} and {seconds}",
    "three {tops}",
    "a straight to the {top}",
    "a flush, {top} high",
    "{tops} full of {seconds}",
    "four {tops}",
    "a straight flush to the {top}",
)


def hand_name(cards: Sequence[int]) -> str:
    """The name of the best five among five to seven cards."""
    kind, (top, second, *_) = category(hand_rank(cards)), _ranks(cards)
    if kind == len(_NAMES) - 1 and top == _ACE:
        return "a royal flush"
    return _NAMES[kind].format(top=_RANKS[top], tops=_plural(top), seconds=_plural(second))


def kicker(winner: Sequence[int], loser: Sequence[int]) -> str | None:
    """The rank that decides between two hands of the same name, if they are not equal."""
    if hand_name(winner) != hand_name(loser):
        return None
    pairs = zip(_ranks(winner), _ranks(loser), strict=True)
    return next((_RANKS[high] for high, low in pairs if high != low), None)


def _ranks(cards: Sequence[int]) -> list[int]:
    """The different ranks of the best five cards, in the order in which they count."""
    counts = Counter(card // len(SUITS) for card in best_five(cards))
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    is_wheel = len(ranks) == 5 and ranks[:2] == [_ACE, _FIVE]
    return [*ranks[1:], _ACE] if is_wheel else ranks


def _plural(rank: int) -> str:
    return _RANKS[rank] + ("es" if _RANKS[rank] == "six" else "s")
