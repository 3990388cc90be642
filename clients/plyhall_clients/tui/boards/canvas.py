"""A rectangle of characters that are painted over one another, and then read as lines."""

import functools
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from plyhall_protocol.text import printable

# By which quarters are filled: upper left is 1, upper right 2, lower left 4 and lower right 8.
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + (self.width - 1) // 2, self.y + (self.height - 1) // 2

    def places(self) -> Iterator[tuple[int, int]]:
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield x, y


class Pen(NamedTuple):
    """A colour that is `None` is the screen's own."""

    ink: str | None = None
    ground: str | None = None
    emphasis: str = ""


class Canvas:
    """Whatever falls outside it is left out."""

    def __init__(self, width: int, height: int, *, colour: bool) -> None:
        self._box = Box(0, 0, width, height)
        self._colour = colour
        self._dots = dict.fromkeys(self._box.places(), (" ", Pen()))

    def write(self, x: int, y: int, text: str, pen: Pen) -> None:
        """A pen without a ground keeps the one that is there."""
        letters = [letter for letter in printable(text) if cell_len(letter)]
        for letter in letters:
            for half in (letter, "")[: cell_len(letter)]:
                if old := self._dots.get((x, y)):
                    self._dots[x, y] = half, Pen(pen.ink, pen.ground or old[1].ground, pen.emphasis)
                x += 1

    def write_centred(self, x: int, y: int, text: str, pen: Pen) -> None:
        self.write(x - cell_len(text) // 2, y, text, pen)

    def fill(self, box: Box, pen: Pen, letter: str = " ") -> None:
        self._dots.update((place, (letter, pen)) for place in box.places() if place in self._dots)

    def tint(self, box: Box, ground: str) -> None:
        """Changes the ground, and keeps what is written on it."""
        for place in filter(self._dots.__contains__, box.places()):
            letter, pen = self._dots[place]
            self._dots[place] = letter, pen._replace(ground=ground)

    def stamp(self, x: int, y: int, shape: tuple[str, ...], ink: str) -> None:
        """A whole block becomes ground, which no font leaves a gap in."""
        for down, line in enumerate(shape):
            for across, letter in enumerate(line):
                if letter == "█":
                    self.write(x + across, y + down, " ", Pen(ground=ink))
                elif letter != " ":
                    self.write(x + across, y + down, letter, Pen(ink))

    def lines(self) -> list[list[Segment]]:
        rows = ([self._dots[x, y] for x in range(self._box.width)] for y in range(self._box.height))
        return [
            [
                Segment("".join(letter for letter, _ in run), _style(pen, self._colour))
                for pen, run in groupby(row, key=lambda dot: dot[1])
            ]
            for row in rows
        ]


def shape_of(width: int, height: int, holds: Callable[[float, float], bool]) -> tuple[str, ...]:
    """In quarter blocks. `holds` is given points whose coordinates run from -1 to 1."""

    def letter(x: int, y: int) -> str:
        quarters = (
            holds((2 * x + across) / width - 1, (2 * y + down) / height - 1)
            for down in (0.5, 1.5)
            for across in (0.5, 1.5)
        )
        return QUARTERS[sum(is_filled << bit for bit, is_filled in enumerate(quarters))]

    return tuple("".join(letter(x, y) for x in range(width)) for y in range(height))


@functools.lru_cache(maxsize=1024)
def _style(pen: Pen, colour: bool) -> Style:
    paint = Style(color=pen.ink, bgcolor=pen.ground) if colour else Style()
    return paint + Style.parse(pen.emphasis) if pen.emphasis else paint
