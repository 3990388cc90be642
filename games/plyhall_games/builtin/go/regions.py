"""Connected parts of a board. A point here is its index in `Setup.stones`."""

import functools
from collections.abc import Iterable
from typing import NamedTuple


class Region(NamedTuple):
    """Connected empty points."""

    points: frozenset[int]
    owner: str
    """`X` or `O` if only that colour borders it, and otherwise `.`."""


class Grid:
    """Which points of a board lie beside which."""

    def __init__(self, size: int) -> None:
        self.sides = _neighbours(size, ((-1, 0), (1, 0), (0, -1), (0, 1)))
        self.diagonals = _neighbours(size, ((-1, -1), (-1, 1), (1, -1), (1, 1)))

    def connected(self, points: Iterable[int]) -> list[frozenset[int]]:
        """Divides the points into the sets that hang together by their sides."""
        left, parts = set(points), []
        while left:
            part = [left.pop()]
            for point in part:  # The list grows as it is read.
                reached = left.intersection(self.sides[point])
                left -= reached
                part += reached
            parts.append(frozenset(part))
        return parts

    def chains(self, stones: str) -> list[frozenset[int]]:
        return [chain for colour in "XO" for chain in self.connected(_holding(stones, colour))]

    def regions(self, stones: str) -> list[Region]:
        regions = []
        for points in self.connected(_holding(stones, ".")):
            border = {stones[side] for point in points for side in self.sides[point]} - {"."}
            regions.append(Region(points, border.pop() if len(border) == 1 else "."))
        return regions


grid_of = functools.cache(Grid)


def _holding(stones: str, letter: str) -> list[int]:
    return [point for point, stone in enumerate(stones) if stone == letter]


def _neighbours(size: int, steps: tuple[tuple[int, int], ...]) -> list[tuple[int, ...]]:
    return [
        tuple(
            (row + up) * size + column + right
            for up, right in steps
            if 0 <= row + up < size and 0 <= column + right < size
        )
        for row in range(size)
        for column in range(size)
    ]
