"""Discs and triangles, approximated with Unicode block elements."""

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
    """One character of a shape."""

    x: int
    y: int
    letter: str
    is_inverse: bool
    """Whether the shape is the character's background rather than its foreground."""
    covers_most: bool


Shape: TypeAlias = tuple[Block, ...]


@functools.cache
def disc(width: int, height: int, share: float = 1) -> Shape:
    """A disc in the middle of a box, whose diameter is `share` of the box's height."""
    return _rasterise(width, height, lambda x, y: math.hypot(x, y) <= share * height)


@functools.cache
def triangle(width: int, height: int, *, points_down: bool) -> Shape:
    def contains(x: float, y: float) -> bool:
        return abs(x) <= width * (0.26 - 0.24 * (y if points_down else -y) / height)

    return _rasterise(width, height, contains)


def _rasterise(width: int, height: int, contains: Callable[[float, float], bool]) -> Shape:
    """Rasterises a shape. `contains` takes offsets from the centre, in columns (a row is two)."""
    blocks = []
    for y in range(height):
        for x in range(width):
            wanted = sum(
                contains(x + (across + 0.5) / 8 - width / 2, 2 * y + (down + 0.5) / 4 - height)
                << bit
                for bit, (across, down) in enumerate(_SAMPLES)
            )
            if mask := _nearest(wanted):
                blocks.append(Block(x, y, *_blocks_by_mask()[mask], 2 * mask.bit_count() > 64))
    return tuple(blocks)


def _nearest(wanted: int) -> int:
    return min(_blocks_by_mask(), key=lambda mask: (mask ^ wanted).bit_count())


@functools.cache
def _blocks_by_mask() -> dict[int, tuple[str, bool]]:
    """Maps a mask of samples to its character, and whether that is drawn inverted.

    A full block is drawn as background, because some fonts leave gaps around it.
    """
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
