"""Spoils good samples in the ways that break parsers."""

import random
import re
from collections.abc import Callable, Sequence

LONGEST_INPUT = 100_000
"""Enough for a parser that takes quadratic time to run into the watchdog."""

_PIECE = re.compile(rb"\d+|[A-Za-z]+|[\x80-\xff]+|.", re.DOTALL)
_NUMBERS = "0 1 2 7 8 9 -1 -0 00 0.5 1/0 32 99 128 99999 2147483648 1e99 1e999 nan inf"
_AWKWARD = [
    *(number.encode() for number in (*_NUMBERS.split(), "9" * 20, "9" * 400, "9" * 5000)),
    # Digits that are not ASCII, and letters that grow or become ASCII in the other case.
    *map(str.encode, "\u00b2\u0663\u00df\u0130\u017f\u212a\ufeff\u2028\u00a0\U0001f600"),
    *(bytes([mark]) for mark in b"\0\t\n\r\x1b\xff \"'\\()[]{}:;,=+-*/#%&?!|~."),
]
_AWKWARD_VALUES = [
    *(None, True, 0, 1, -1, 6, 99, 2**31, 2**63, -(2**63), 0.5, -0.0, 1e308, float("nan")),
    *("", " ", "\0", "\x1b[2J", "\u0130", "x" * 2000, [], [[]], [None], {}, {"type": []}),
]


def mutate(chooser: random.Random, data: bytes, samples: Sequence[bytes]) -> bytes:
    """Mostly one small change, so that the rest leads a parser deep before it is met."""
    pieces = _PIECE.findall(data) if chooser.random() < 0.6 else [bytes([each]) for each in data]
    foreign = _PIECE.findall(chooser.choice(samples)) or [b""]
    for _ in range(chooser.choice((1, 1, 1, 2, 3, 8))):
        pieces = _change(chooser, pieces or [b""], foreign)
    return b"".join(pieces)[:LONGEST_INPUT]


def _change(chooser: random.Random, pieces: list[bytes], foreign: list[bytes]) -> list[bytes]:
    here, there = (chooser.randrange(len(pieces)) for _ in range(2))
    length, source = chooser.choice((1, 1, 2, 4, 16)), chooser.randrange(len(foreign))
    before, span, after = pieces[:here], pieces[here : here + length], pieces[here + length :]
    match chooser.randrange(10):
        case 0:
            return before + after
        case 1:
            return before + foreign[source : source + length] + chooser.choice((span, [])) + after
        case 2:
            return before + chooser.choice((foreign[source:], []))
        case 3:
            is_flood = chooser.random() < 0.05
            run = b"".join(span) or b" "
            return [*before, run * (LONGEST_INPUT // 2 // len(run) if is_flood else 2), *after]
        case 4:
            pieces[here] = chooser.choice((b"", pieces[here])) + chooser.choice(_AWKWARD)
        case 5:
            pieces[here] = chooser.choice((chooser.randbytes(1), pieces[here].swapcase()))
        case 6 | 7:
            pieces[here] = foreign[source]
        case _:
            pieces[here], pieces[there] = pieces[there], pieces[here]
    return pieces


def mutating_values(decode: Callable[[bytes], object], encode: Callable[[object], bytes]):
    """For msgpack and JSON, where most changes of bytes get no further than the syntax."""

    def mutate_either(chooser: random.Random, data: bytes, samples: Sequence[bytes]) -> bytes:
        if chooser.random() < 0.3:
            return mutate(chooser, data, samples)
        try:
            return encode(_change_value(chooser, decode(data), samples))
        except (ValueError, TypeError, RecursionError):
            return mutate(chooser, data, samples)

    return mutate_either


def _change_value(chooser: random.Random, value: object, samples: Sequence[bytes]) -> object:
    if isinstance(value, dict | list) and value and chooser.random() < 0.9:
        key = chooser.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chooser.random() < 0.1:
            del value[key]
        else:
            value[key] = _change_value(chooser, value[key], samples)
        return value
    if isinstance(value, str) and chooser.random() < 0.6:
        return mutate(chooser, value.encode(), samples).decode(errors="replace")
    return chooser.choice(_AWKWARD_VALUES)
