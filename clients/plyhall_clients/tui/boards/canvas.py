"""A grid of styled characters to paint on."""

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
    """A rectangle of characters."""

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


class CharStyle(NamedTuple):
    """The style of a character. A colour of `None` is the terminal's default."""

    foreground: str | None = None
    background: str | None = None
    emphasis: str = ""


Picture: TypeAlias = dict[tuple[int, int], tuple[str, CharStyle]]
"""Characters, by their places in a box."""


class Canvas:
    """A rectangle of characters. Whatever is painted outside it is clipped."""

    def __init__(self, width: int, height: int, *, colour: bool) -> None:
        self._box = Box(0, 0, width, height)
        self._colour = colour
        self._characters = dict.fromkeys(self._box.places(), (" ", CharStyle()))
        self._backgrounds: dict[tuple[int, int], str | None] = {}
        """The colour that covers most of each character, which text is then written on."""

    def write(self, x: int, y: int, text: str, style: CharStyle) -> None:
        """Writes text. A style without a background keeps the existing one."""
        for letter in _letters(printable(text)):
            for half in (letter, "")[: cell_len(letter[0])]:
                background = style.background or self._backgrounds.get((x, y))
                self._put((x, y), half, style._replace(background=background))
                x += 1

    def write_centred(self, x: int, y: int, text: str, style: CharStyle) -> None:
        self.write(x - cell_len(text) // 2, y, text, style)

    def fill(self, box: Box, style: CharStyle, letter: str = " ") -> None:
        for place in box.places():
            self._put(place, letter, style)

    def tint(self, box: Box, background: str) -> None:
        """Changes the background of a box, and keeps its text."""
        for place in filter(self._characters.__contains__, box.places()):
            letter, style = self._characters[place]
            self._put(place, letter, style._replace(background=background))

    def paste(self, box: Box, picture: Picture) -> None:
        for (x, y), (letter, style) in picture.items():
            if 0 <= x < box.width and 0 <= y < box.height:
                self._put((box.x + x, box.y + y), letter, style)

    def stamp(self, box: Box, shape: Shape, foreground: str) -> None:
        for block in shape:
            place = box.x + block.x, box.y + block.y
            background = self._backgrounds.get(place)
            colours = (background, foreground) if block.is_inverse else (foreground, background)
            self._put(place, block.letter, CharStyle(*colours))
            self._backgrounds[place] = foreground if block.covers_most else background

    def lines(self) -> list[list[Segment]]:
        width, height = self._box.width, self._box.height
        rows = ([self._characters[x, y] for x in range(width)] for y in range(height))
        return [
            [
                Segment("".join(letter for letter, _ in run), _rich_style(style, self._colour))
                for style, run in groupby(row, key=lambda dot: dot[1])
            ]
            for row in rows
        ]

    def _put(self, place: tuple[int, int], letter: str, style: CharStyle) -> None:
        if place in self._characters:
            self._characters[place], self._backgrounds[place] = (letter, style), style.background


def _letters(text: str) -> list[str]:
    """Splits text into characters, each with its combining marks and variation selectors."""
    letters: list[str] = []
    for character in text:
        if cell_len(character):
            letters.append(character)
        elif letters:
            letters[-1] += character
    return letters


@functools.lru_cache(maxsize=1024)
def _rich_style(style: CharStyle, colour: bool) -> Style:
    paint = Style(color=style.foreground, bgcolor=style.background) if colour else Style()
    return paint + Style.parse(style.emphasis) if style.emphasis else paint
