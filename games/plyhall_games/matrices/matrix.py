"""A whole game in strategic form."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, TypeAlias

from plyhall_games.core.game import MAX_SEATS
from plyhall_games.trees.tree import Utilities, widest_gap

Cell: TypeAlias = tuple[int, ...]
"""A pure strategy profile: the index of each player's strategy."""

MAX_CELLS: Final = 250_000
MAX_STRATEGIES: Final = 1_000


@dataclass(frozen=True)
class Matrix:
    """A payoff matrix for any number of players, who all choose a strategy at once."""

    title: str
    seats: tuple[str, ...]
    strategies: tuple[tuple[str, ...], ...]
    """The names of each seat's strategies, which are distinct."""
    payoffs: tuple[Utilities, ...]
    """Each cell's payoffs in row-major order: the last seat's strategy changes fastest."""
    comment: str = ""

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.strategies))

    @cached_property
    def is_constant_sum(self) -> bool:
        return len(set(map(sum, self.payoffs))) == 1

    @property
    def is_two_player_zero_sum(self) -> bool:
        """Whether one number says all there is to say of a cell."""
        return len(self.seats) == 2 and self.is_constant_sum and sum(self.payoffs[0]) == 0

    @cached_property
    def payoff_range(self) -> float:
        return widest_gap(self.payoffs)

    def cells(self) -> Iterator[Cell]:
        """Every cell, in the order of `payoffs`."""
        return itertools.product(*map(range, self.shape))

    def __getitem__(self, cell: Sequence[int]) -> Utilities:
        index = 0
        for strategy, count in zip(cell, self.shape, strict=True):
            index = index * count + strategy
        return self.payoffs[index]

    def names(self, cell: Cell) -> tuple[str, ...]:
        return tuple(names[each] for names, each in zip(self.strategies, cell, strict=True))


def check_shape(shape: Sequence[int]) -> None:
    """Raises `ValueError` unless a matrix may have this many strategies for each player."""
    if len(shape) > MAX_SEATS:
        raise ValueError(f"a matrix may have {MAX_SEATS} players at most")
    if not all(shape):
        raise ValueError("every player needs a strategy")
    if max(shape) > MAX_STRATEGIES:
        raise ValueError(f"a player may have {MAX_STRATEGIES:,} strategies at most")
    if math.prod(shape) > MAX_CELLS:
        raise ValueError(f"a matrix may have {MAX_CELLS:,} cells at most")


def default_seats(count: int) -> tuple[str, ...]:
    return ("Row", "Column") if count == 2 else tuple(f"Player {each}" for each in numbered(count))


def numbered(count: int) -> tuple[str, ...]:
    """The names of strategies that were given none."""
    return tuple(str(place) for place in range(1, count + 1))
