"""Scoring: a pure function of the board, the stones marked dead, the prisoners and the rules."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from plyhall_games.builtin.go.notation import Setup, point_names
from plyhall_games.builtin.go.regions import grid_of
from plyhall_games.builtin.go.seki import false_eyes_to_fill, points_in_seki


class Score(NamedTuple):
    """Who owns each point, which stones are dead, and what each side counts."""

    areas: str
    """`X`, `O` or `.` for whose each point is, in the order of `Setup.stones`."""
    dead: tuple[str, ...]
    territory: tuple[int, int]
    """Each seat's empty points, with those under the opponent's dead stones."""
    stones: tuple[int, int]
    """Each seat's living stones under area scoring, or its prisoners under Japanese rules."""
    komi: float

    @property
    def totals(self) -> tuple[float, float]:
        return self.territory[0] + self.stones[0], self.territory[1] + self.stones[1] + self.komi

    @property
    def lead(self) -> float:
        """Black's points less White's."""
        black, white = self.totals
        return black - white

    @property
    def result(self) -> str:
        """The result as SGF and GTP write it: `B+2.5`, or `0` for a draw."""
        return f"{'B' if self.lead > 0 else 'W'}+{abs(self.lead):g}" if self.lead else "0"


# Every viewer of a table asks for the same one.
@functools.lru_cache(maxsize=256)
def score(setup: Setup, dead: frozenset[str], komi: float, *, is_japanese: bool) -> Score:
    """The score with these stones dead. Names of empty points among them are ignored."""
    grid, names, stones = grid_of(setup.size), point_names(setup.size), setup.stones
    removed = {point for point, name in enumerate(names) if name in dead and stones[point] != "."}
    living = "".join("." if point in removed else stone for point, stone in enumerate(stones))
    regions = grid.regions(living)
    uncounted: set[int] = set()
    if is_japanese:
        uncounted = points_in_seki(grid, living, removed, regions)
        uncounted |= false_eyes_to_fill(grid, living, regions)
    owners = {point: region.owner for region in regions for point in region.points - uncounted}
    areas = "".join(owners.get(point, stone) for point, stone in enumerate(living))
    counted = black, white = living.count("X"), living.count("O")
    if is_japanese:
        counted = (
            setup.prisoners[0] + stones.count("O") - white,
            setup.prisoners[1] + stones.count("X") - black,
        )
    territory = areas.count("X") - black, areas.count("O") - white
    return Score(areas, tuple(names[point] for point in sorted(removed)), territory, counted, komi)


def moves_beside_dead_stones(setup: Setup, dead: Iterable[str], moves: Iterable[str]) -> list[str]:
    """Those of the moves that take a liberty from a dead stone of the mover's opponent."""
    names, sides = point_names(setup.size), grid_of(setup.size).sides
    targets = set(dead).intersection(setup.points_of("OX"[setup.seat]))
    beside = {names[side] for stone in targets for side in sides[names.index(stone)]}
    return [move for move in moves if move in beside]
