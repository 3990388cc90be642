"""Ranges as players write them, such as `TT+, AQs+, A5s-A2s, KQo:0.5, 7h6h`."""

import re

import numpy as np

from plyhall_ai.games.holdem.hands import HAND_COUNT, PREFLOP_CLASSES, Floats, hand_index
from plyhall_games.builtin.holdem.cards import RANKS, parse_cards
from plyhall_games.core.errors import quoted

_EVERYTHING = ("ANY", "ALL", "RANDOM", "100%")
_GROUP = f"([{RANKS}])([{RANKS}])([SO]?)"
_GROUPS = re.compile(rf"{_GROUP}(?:(\+)|-{_GROUP})?")
_SPACED_SIGN = re.compile(r" ?([-:]) ?")


def parse_range(text: str) -> Floats:
    """A later entry overrides an earlier one. Raises `ValueError`."""
    weights = np.zeros(HAND_COUNT, np.float32)
    spaced = " ".join(text.replace(",", " ").replace(";", " ").split())
    for entry in _SPACED_SIGN.sub(r"\1", spaced).split():
        name, has_weight, weight = entry.partition(":")
        weights[_hands(name)] = _weight(weight) if has_weight else 1
    return weights


def class_name(preflop_class: int) -> str:
    """`AA`, `AKs` or `AKo`."""
    first, second = divmod(preflop_class, len(RANKS))
    suffix = "" if first == second else "s" if first > second else "o"
    return RANKS[max(first, second)] + RANKS[min(first, second)] + suffix


def _hands(name: str) -> np.ndarray:
    if name.upper() in _EVERYTHING:
        return np.arange(HAND_COUNT)
    if found := _GROUPS.fullmatch(name.upper().replace("10", "T")):
        return np.flatnonzero(np.isin(PREFLOP_CLASSES, _classes(found)))
    try:
        first, second = parse_cards(name)
    except ValueError:
        examples = "QQ, 77+, AKs, ATo+, A5s-A2s or AsKd"
        raise ValueError(f"{quoted(name)} is not a hand; write hands such as {examples}") from None
    return np.array([hand_index((first, second))])


def _classes(found: re.Match[str]) -> list[int]:
    high, low = sorted(map(RANKS.index, found.group(1, 2)), reverse=True)
    suits, steps, moves_both = found[3], 0, high == low
    if high == low and suits == "S":
        raise ValueError(f"{quoted(found[0])} is a pair, which cannot be suited")
    if found[4]:
        steps = len(RANKS) - 1 - high if moves_both else high - 1 - low
    elif found[5]:
        last_high, last_low = sorted(map(RANKS.index, found.group(5, 6)), reverse=True)
        steps, moves_both = last_low - low, last_high - last_low == high - low
        if found[7] != suits or not (
            moves_both or (high == last_high and high > max(low, last_low))
        ):
            raise ValueError(f"{quoted(found[0])} is not a run, as 99-66, A5s-A2s and T9s-65s are")
    run = [
        (high + step * moves_both, low + step) for step in range(min(steps, 0), max(steps, 0) + 1)
    ]
    suited = [first * len(RANKS) + second for first, second in run if suits != "O"]
    return suited + [second * len(RANKS) + first for first, second in run if suits != "S"]


def _weight(text: str) -> float:
    try:
        weight = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        weight = -1
    if not 0 <= weight <= 1:
        raise ValueError(f"{quoted(text)} is not a weight; write one from 0 to 1, as in AKs:0.5")
    return round(weight, 6)
