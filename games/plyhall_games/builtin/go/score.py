"""A board's score, in the terms that players and records use."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from plyhall_games.builtin.go.notation import Setup, coordinates, point_name, point_names
from plyhall_games.builtin.go.position import GoPosition


class Score(NamedTuple):
    """Who owns each point, and which stones are dead."""

    areas: str
    """`X`, `O` or `.` for whose each point is, in the order of `Setup.stones`."""
    dead: tuple[str, ...]
    komi: float

    @property
    def totals(self) -> tuple[float, float]:
        return self.areas.count("X"), self.areas.count("O") + self.komi

    @property
    def lead(self) -> float:
        """Black's points less White's."""
        black, white = self.totals
        return black - white

    @property
    def result(self) -> str:
        """The result as SGF and GTP write it: `B+2.5`, or `0` for a draw."""
        return f"{'B' if self.lead > 0 else 'W'}+{abs(self.lead):g}" if self.lead else "0"


# A proposal takes milliseconds, and every viewer of a table asks for the same one.
@functools.lru_cache(maxsize=256)
def score(state: bytes, komi: float, *, removes_dead: bool) -> Score:
    position = GoPosition(state, komi)
    setup, areas = position.setup(), position.areas(removes_dead)
    points = zip(point_names(setup.size), setup.stones, areas, strict=True)
    dead = tuple(name for name, stone, owner in points if stone not in (".", owner))
    return Score(areas, dead, komi)


def moves_beside_dead_stones(setup: Setup, dead: Iterable[str], moves: Iterable[str]) -> list[str]:
    """Those of the moves that take a liberty from a dead stone of the mover's opponent."""
    beside = set()
    for stone in set(dead).intersection(setup.points_of("OX"[setup.seat])):
        column, row = coordinates(stone, setup.size) or (0, 0)
        sides = (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)
        beside |= {point_name(*side) for side in sides if min(side) >= 0 and max(side) < setup.size}
    return [move for move in moves if move in beside]
