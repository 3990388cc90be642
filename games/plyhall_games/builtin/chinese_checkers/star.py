"""The six-pointed board. Its 121 holes are numbered by rows, from the top left."""

from typing import NamedTuple

COLUMN_NAMES = tuple("abcdefghijklmnopqrstuvwxy")
ROW_LENGTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
CORNERS_IN_PLAY = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4, 5)}
"""Each seat's home, by the number of seats. Corners count clockwise from the bottom."""
MARBLES = 10
LAST_ROUND = 150


class Place(NamedTuple):
    column: int
    """In half steps, so that neighbours in a row are two apart."""
    row: int

    def steps_to(self, other: "Place") -> int:
        rows = abs(self.row - other.row)
        return rows + max(0, abs(self.column - other.column) - rows) // 2


PLACES = tuple(
    Place(13 - length + 2 * index, row)
    for row, length in enumerate(ROW_LENGTHS)
    for index in range(length)
)
NAMES = tuple(f"{COLUMN_NAMES[column]}{len(ROW_LENGTHS) - row}" for column, row in PLACES)
TIPS = (Place(12, 16), Place(0, 12), Place(0, 4), Place(12, 0), Place(24, 4), Place(24, 12))
CORNERS = tuple(
    tuple(hole for hole, place in enumerate(PLACES) if place.steps_to(tip) < 4) for tip in TIPS
)

_HOLES = {place: hole for hole, place in enumerate(PLACES)}
NEIGHBOURS = tuple(
    tuple(
        _HOLES.get(Place(column + across, row + down))
        for across, down in ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))
    )
    for column, row in PLACES
)
"""For each hole, the next in each of the six directions, if the board goes on that way."""


def goal_of(corner: int) -> int:
    return (corner + 3) % 6
