"""The state of a game of backgammon."""

import operator
from typing import Final, NamedTuple, Self

OFF: Final = 0
HOME: Final = 6
BAR: Final = 25
CHECKERS: Final = 15
SEATS: Final = ("White", "Black")

_SETUP = bytes({24: 2, 13: 5, 8: 3, 6: 5}.get(place, 0) for place in range(BAR + 1))


class State(NamedTuple):
    """The checkers, the turn and the dice.

    A side is the number of its checkers at each place: `OFF`, its points 1 to 24, `BAR`.
    """

    own: bytes = _SETUP
    """The side of the seat whose turn it is."""
    other: bytes = _SETUP
    seat: int = 0
    dice: tuple[int, int] | None = None
    """The higher first; missing until they are rolled."""
    is_opening: bool = False
    """Each seat is about to roll one die, to see who begins."""

    @property
    def is_over(self) -> bool:
        """Whether a side has borne off. The winner has just moved, so it is always `other`."""
        return self.other[OFF] == CHECKERS

    def side(self, seat: int) -> bytes:
        return self.own if seat == self.seat else self.other

    def rolled(self, first: int, second: int) -> Self:
        seat = int(second > first) if self.is_opening else self.seat
        dice = max(first, second), min(first, second)
        return self._replace(seat=seat, dice=dice, is_opening=False)


START: Final = State(is_opening=True)


def pips(side: bytes) -> int:
    total: int = sum(map(operator.mul, range(BAR + 1), side))
    return total
