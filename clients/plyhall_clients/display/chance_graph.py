"""A bar graph of one seat's winning chance through a game, in characters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

_UNICODE_BARS, _ASCII_BARS = " ▁▂▃▄▅▆▇█", "  ::::###"
EVEN_LINE = "_"


class ChanceGraph(NamedTuple):
    """Spreads a game's positions, from the start to the last of `plies`, over `width` columns."""

    plies: int
    width: int

    def ply_at(self, column: int) -> int:
        return column * (self.plies + 1) // self.width

    def column_of(self, ply: int) -> int:
        return min(self.width - 1, (2 * ply + 1) * self.width // (2 * (self.plies + 1)))

    def rows(self, chances: Sequence[float], height: int, *, unicode: bool) -> list[str]:
        """`chances` may stop short of the end, while the review goes on."""
        bars = _UNICODE_BARS if unicode else _ASCII_BARS
        plies = map(self.ply_at, range(self.width))
        heights = [height * chances[ply] if ply < len(chances) else 0 for ply in plies]
        rows = []
        for row in reversed(range(height)):
            text = "".join(bars[max(0, min(round(8 * (each - row)), 8))] for each in heights)
            rows.append(text.replace(" ", EVEN_LINE) if row == height // 2 else text)
        return rows

    def axis(self, signs: Mapping[int, str]) -> str:
        """The row below the bars, with a character under each of some plies."""
        by_column = {self.column_of(ply): sign for ply, sign in signs.items()}
        return "".join(by_column.get(column, " ") for column in range(self.width))
