"""The state of a game of backgammon."""

import operator
from enum import IntEnum
from typing import Final, NamedTuple, Self

OFF: Final = 0
HOME: Final = 6
BAR: Final = 25
CHECKERS: Final = 15
SEATS: Final = ("White", "Black")

_SETUP = bytes({24: 2, 13: 5, 8: 3, 6: 5}.get(place, 0) for place in range(BAR + 1))


class Phase(IntEnum):
    """What a game waits for, or how it ended other than by bearing off."""

    CHECKERS = 0
    """The dice are to be rolled, or played."""
    CUBE = 1
    """The side on roll chooses whether to double."""
    DOUBLED = 2
    """The other side takes or drops."""
    CONCEDING = 3
    """The other side accepts or declines a concession."""
    DROPPED = 4
    CONCEDED = 5


_ANSWERING = Phase.DOUBLED, Phase.CONCEDING
_ENDED = Phase.DROPPED, Phase.CONCEDED


class GameResult(NamedTuple):
    winner: int
    points: int
    reason: str


class State(NamedTuple):
    """The checkers, the turn, the dice, the cube and the score.

    A side is the number of its checkers at each place: `OFF`, its points 1 to 24, `BAR`.
    """

    own: bytes = _SETUP
    """The side of the seat whose turn it is."""
    other: bytes = _SETUP
    seat: int = 0
    """The side on roll, even while the other answers a double or a concession."""
    dice: tuple[int, int] | None = None
    """The higher first; missing until they are rolled."""
    is_opening: bool = False
    """Each seat is about to roll one die, to see who begins."""
    phase: Phase = Phase.CHECKERS
    cube: int = 1
    """It changes when a double is taken, not when one is offered."""
    cube_owner: int | None = None
    conceded: int = 0
    """What the side on roll has offered this turn: 1, 2 for a gammon or 3 for a backgammon."""
    score: tuple[int, int] = (0, 0)
    """White's and Black's points in a match."""
    is_crawford: bool = False
    game_number: int = 1
    last_game: GameResult | None = None
    """The latest game of a match to have ended."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended. A side that has borne off has just moved, so is `other`."""
        return self.other[OFF] == CHECKERS or self.phase in _ENDED

    @property
    def decider(self) -> int:
        """The seat that makes the next choice."""
        return 1 - self.seat if self.phase in _ANSWERING else self.seat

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
