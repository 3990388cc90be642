"""Mutates valid samples in the ways that break parsers."""

import random
import re
from collections.abc import Callable, Sequence

MAX_INPUT_LENGTH = 100_000
"""Enough for a parser that takes quadratic time to run into the watchdog."""

_PIECE = re.compile(rb"\d+|[A-Za-z]+|[\x80-\xff]+|.", re.DOTALL)
_NUMBERS = "0 1 2 7 8 9 -1 -0 00 0.5 1/0 32 99 128 99999 2147483648 1e99 1e999 nan inf"
_EDGE_CASES = [
    *(number.encode() for number in (*_NUMBERS.split(), "9" * 20, "9" * 400, "9" * 5000)),
    # Digits that are not ASCII, and letters that grow or become ASCII in the other case.
    *map(str.encode, "\u00b2\u0663\u00df\u0130\u017f\u212a\ufeff\u2028\u00a0\U0001f600"),
    *(bytes([mark]) for mark in b"\0\t\n\r\x1b\xff \"'\\()[]{}:;,=+-*/#%&?!|~."),
]
_EDGE_VALUES = [
    *(None, True, 0, 1, -1, 6, 99, 2**31, 2**63, -(2**63), 0.5, -0.0, 1e308, float("nan")),
    *("", " ", "\0", "\x1b[2J", "\u0130", "x" * 2000, [], [[]], [None], {}, {"type": []}),
]


def mutate(rng: random.Random, data: bytes, samples: Sequence[bytes]) -> bytes:
    """A mutated copy. It is mostly one small change, so that a parser gets far before it."""
    pieces = _PIECE.findall(data) if rng.random() < 0.6 else [bytes([each]) for each in data]
    donor = _PIECE.findall(rng.choice(samples)) or [b""]
    for _ in range(rng.choice((1, 1, 1, 2, 3, 8))):
        pieces = _change(rng, pieces or [b""], donor)
    return b"".join(pieces)[:MAX_INPUT_LENGTH]


def _change(rng: random.Random, pieces: list[bytes], donor: list[bytes]) -> list[bytes]:
    here, there = (rng.randrange(len(pieces)) for _ in range(2))
    length, source = rng.choice((1, 1, 2, 4, 16)), rng.randrange(len(donor))
    before, span, after = pieces[:here], pieces[here : here + length], pieces[here + length :]
    match rng.randrange(10):
        case 0:
            return before + after
        case 1:
            return before + donor[source : source + length] + rng.choice((span, [])) + after
        case 2:
            return before + rng.choice((donor[source:], []))
        case 3:
            is_flood = rng.random() < 0.05
            run = b"".join(span) or b" "
            return [*before, run * (MAX_INPUT_LENGTH // 2 // len(run) if is_flood else 2), *after]
        case 4:
            pieces[here] = rng.choice((b"", pieces[here])) + rng.choice(_EDGE_CASES)
        case 5:
            pieces[here] = rng.choice((rng.randbytes(1), pieces[here].swapcase()))
        case 6 | 7:
            pieces[here] = donor[source]
        case _:
            pieces[here], pieces[there] = pieces[there], pieces[here]
    return pieces


def mutating_values(decode: Callable[[bytes], object], encode: Callable[[object], bytes]):
    """A mutator of values for msgpack and JSON, where most changed bytes break the syntax."""

    def mutate_either(rng: random.Random, data: bytes, samples: Sequence[bytes]) -> bytes:
        if rng.random() < 0.3:
            return mutate(rng, data, samples)
        try:
            return encode(_change_value(rng, decode(data), samples))
        except (ValueError, TypeError, RecursionError):
            return mutate(rng, data, samples)

    return mutate_either


def _change_value(rng: random.Random, value: object, samples: Sequence[bytes]) -> object:
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.1:
            del value[key]
        else:
            value[key] = _change_value(rng, value[key], samples)
        return value
    if isinstance(value, str) and rng.random() < 0.6:
        return mutate(rng, value.encode(), samples).decode(errors="replace")
    return rng.choice(_EDGE_VALUES)
