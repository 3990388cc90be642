"""Discs and triangles, each character of which is the block element that fits it best."""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

Rectangle: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom, in eighths of a character."""

_QUARTERS = ((0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8))
BLOCKS: dict[str, tuple[Rectangle, ...]] = {
    **{
        letter: tuple(quarter for bit, quarter in enumerate(_QUARTERS) if filled >> bit & 1)
        for filled, letter in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
    },
    **{letter: ((0, 7 - n, 8, 8),) for n, letter in enumerate("▁▂▃▄▅▆▇")},
    **{letter: ((0, 0, n + 1, 8),) for n, letter in enumerate("▏▎▍▌▋▊▉")},
}
"""What each block element covers."""

_SAMPLES = [(x, y) for y in range(8) for x in range(8)]
_ALL = (1 << len(_SAMPLES)) - 1


class Block(NamedTuple):
    x: int
    y: int
    letter: str
    is_inverse: bool
    """The letter is what the shape leaves out, so the shape's colour is its ground."""
    covers_most: bool


Shape: TypeAlias = tuple[Block, ...]


@functools.cache
def disc(width: int, height: int, share: float = 1) -> Shape:
    """It takes a `share` of the height, in the middle of a box of that size."""
    return _fitted(width, height, lambda x, y: math.hypot(x, y) <= share * height)


@functools.cache
def triangle(width: int, height: int, *, hangs: bool) -> Shape:
    def holds(x: float, y: float) -> bool:
        return abs(x) <= width * (0.26 - 0.24 * (y if hangs else -y) / height)

    return _fitted(width, height, holds)


def _fitted(width: int, height: int, holds: Callable[[float, float], bool]) -> Shape:
    """`holds` is given points from the middle, in characters' widths. A row is two of those."""
    blocks = []
    for y in range(height):
        for x in range(width):
            wanted = sum(
                holds(x + (across + 0.5) / 8 - width / 2, 2 * y + (down + 0.5) / 4 - height) << bit
                for bit, (across, down) in enumerate(_SAMPLES)
            )
            if mask := _nearest(wanted):
                blocks.append(Block(x, y, *_spellings()[mask], 2 * mask.bit_count() > 64))
    return tuple(blocks)


def _nearest(wanted: int) -> int:
    return min(_spellings(), key=lambda mask: (mask ^ wanted).bit_count())


@functools.cache
def _spellings() -> dict[int, tuple[str, bool]]:
    """By the samples that they cover. A whole block is ground, which no font leaves a gap in."""
    masks = {
        letter: sum(
            any(left <= x < right and top <= y < bottom for left, top, right, bottom in parts)
            << bit
            for bit, (x, y) in enumerate(_SAMPLES)
        )
        for letter, parts in BLOCKS.items()
    }
    inverses = {_ALL ^ mask: (letter, True) for letter, mask in masks.items()}
    return inverses | {mask: (letter, False) for letter, mask in masks.items() if letter != "█"}
