"""A rectangle of characters that are painted over one another, and then read as lines."""

import functools
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from plyhall_clients.tui.boards.shapes import Shape
from plyhall_protocol.text import printable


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


Picture: TypeAlias = dict[tuple[int, int], tuple[str, Pen]]
"""Characters, by their places in a box."""


class Canvas:
    """Whatever falls outside it is left out."""

    def __init__(self, width: int, height: int, *, colour: bool) -> None:
        self._box = Box(0, 0, width, height)
        self._colour = colour
        self._dots = dict.fromkeys(self._box.places(), (" ", Pen()))
        self._grounds: dict[tuple[int, int], str | None] = {}
        """The colour that covers most of each character."""

    def write(self, x: int, y: int, text: str, pen: Pen) -> None:
        """A pen without a ground keeps the one that is there."""
        for letter in _letters(printable(text)):
            for half in (letter, "")[: cell_len(letter[0])]:
                self._put(
                    (x, y), half, pen._replace(ground=pen.ground or self._grounds.get((x, y)))
                )
                x += 1

    def write_centred(self, x: int, y: int, text: str, pen: Pen) -> None:
        self.write(x - cell_len(text) // 2, y, text, pen)

    def fill(self, box: Box, pen: Pen, letter: str = " ") -> None:
        for place in box.places():
            self._put(place, letter, pen)

    def tint(self, box: Box, ground: str) -> None:
        """Changes the ground, and keeps what is written on it."""
        for place in filter(self._dots.__contains__, box.places()):
            letter, pen = self._dots[place]
            self._put(place, letter, pen._replace(ground=ground))

    def paste(self, box: Box, picture: Picture) -> None:
        for (x, y), (letter, pen) in picture.items():
            if 0 <= x < box.width and 0 <= y < box.height:
                self._put((box.x + x, box.y + y), letter, pen)

    def stamp(self, box: Box, shape: Shape, ink: str) -> None:
        for block in shape:
            place = box.x + block.x, box.y + block.y
            ground = self._grounds.get(place)
            self._put(
                place, block.letter, Pen(ground, ink) if block.is_inverse else Pen(ink, ground)
            )
            self._grounds[place] = ink if block.covers_most else ground

    def lines(self) -> list[list[Segment]]:
        rows = ([self._dots[x, y] for x in range(self._box.width)] for y in range(self._box.height))
        return [
            [
                Segment("".join(letter for letter, _ in run), _style(pen, self._colour))
                for pen, run in groupby(row, key=lambda dot: dot[1])
            ]
            for row in rows
        ]

    def _put(self, place: tuple[int, int], letter: str, pen: Pen) -> None:
        if place in self._dots:
            self._dots[place], self._grounds[place] = (letter, pen), pen.ground


def _letters(text: str) -> list[str]:
    """Each keeps the marks that follow it: an accent, or the one that says "not an emoji"."""
    letters: list[str] = []
    for character in text:
        if cell_len(character):
            letters.append(character)
        elif letters:
            letters[-1] += character
    return letters


@functools.lru_cache(maxsize=1024)
def _style(pen: Pen, colour: bool) -> Style:
    paint = Style(color=pen.ink, bgcolor=pen.ground) if colour else Style()
    return paint + Style.parse(pen.emphasis) if pen.emphasis else paint
