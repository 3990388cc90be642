"""A whole game in extensive form."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, TypeAlias

from msgspec import Struct

from plyhall_games.core.game import CHANCE
from plyhall_games.trees.exact_numbers import Exact
from plyhall_games.trees.labels import index_of_name

Utilities: TypeAlias = tuple[Exact, ...]

END: Final = -2
"""The mover at a leaf."""
NO_SET: Final = -1

MAX_NODES: Final = 2_000_000
MAX_DEPTH: Final = 1_000


class Node(Struct, gc=False):
    """A decision node, a chance node or a leaf. Nodes refer to one another by index."""

    mover: int
    """A seat, `CHANCE` or `END`."""
    children: tuple[int, ...] = ()
    moves: tuple[str, ...] = ()
    information_set: int = NO_SET
    odds: tuple[Exact, ...] = ()
    utilities: Utilities = ()
    """Only a leaf has any, and not one that was written `?`."""
    name: str = ""
    line: int | None = None


class InformationSet(Struct, gc=False):
    """The nodes that their mover cannot tell apart. With perfect information each has its own."""

    seat: int
    moves: tuple[str, ...]
    observation: Hashable = None
    name: str = ""


@dataclass
class Tree:
    """A game tree. Children come before their parents, so one pass backs values up to the root.

    With perfect information, lines of play that reach the same position may share its node.
    Nothing changes once it is built.
    """

    title: str
    seats: tuple[str, ...]
    nodes: list[Node] = field(default_factory=list)
    sets: list[InformationSet] = field(default_factory=list)
    comment: str = ""
    opening: tuple[str, ...] = ()
    """The moves that led to the root, if this is a subgame."""

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def add_set(self, information_set: InformationSet) -> int:
        self.sets.append(information_set)
        return len(self.sets) - 1

    @property
    def root(self) -> int:
        return len(self.nodes) - 1

    def seat_named(self, text: str) -> int | None:
        """The seat with this name, this number from 1, or `first`, `second`, `max` or `min`."""
        count = len(self.seats)
        numbers = [str(place) for place in range(1, count + 1)]
        for spellings in (self.seats, numbers, ("first", "second"), ("max", "min")):
            if (seat := index_of_name(spellings[:count], text.strip())) is not None:
                return seat
        return None

    def downwards(self) -> Iterator[tuple[int, Node]]:
        """Every node after all its parents."""
        return zip(range(self.root, -1, -1), reversed(self.nodes), strict=True)

    def leaves(self) -> Iterator[Node]:
        return (node for node in self.nodes if node.mover == END)

    @cached_property
    def has_chance(self) -> bool:
        return any(node.mover == CHANCE for node in self.nodes)

    @cached_property
    def has_hidden_information(self) -> bool:
        return sum(node.mover >= 0 for node in self.nodes) > len(self.sets)

    @cached_property
    def has_unknown_leaves(self) -> bool:
        return not all(leaf.utilities for leaf in self.leaves())

    @cached_property
    def constant_sum(self) -> Exact | None:
        """What the utilities total, if that is the same at every leaf."""
        totals = {sum(leaf.utilities) for leaf in self.leaves() if leaf.utilities}
        return max(totals, default=0) if len(totals) <= 1 else None

    @property
    def is_two_player_constant_sum(self) -> bool:
        """Whether there are two seats, and what one gains the other loses."""
        return len(self.seats) == 2 and self.constant_sum is not None

    @cached_property
    def max_abs_utility(self) -> float:
        stakes = {each for leaf in self.leaves() for each in leaf.utilities}
        return max((abs(float(stake)) for stake in stakes), default=0)

    @cached_property
    def payoff_range(self) -> float:
        return widest_gap({leaf.utilities for leaf in self.leaves() if leaf.utilities})

    @cached_property
    def members(self) -> list[list[int]]:
        """The nodes of each information set."""
        members: list[list[int]] = [[] for _ in self.sets]
        for number, node in enumerate(self.nodes):
            if node.mover >= 0:
                members[node.information_set].append(number)
        return members

    @cached_property
    def by_depth(self) -> list[int]:
        """The nodes, nearest the root first, and then as they are written."""
        order, met = [self.root], bytearray(len(self.nodes))
        for number in order:
            for child in self.nodes[number].children:
                if not met[child]:
                    met[child] = True
                    order.append(child)
        return order

    @cached_property
    def sets_by_depth(self) -> list[int]:
        sets = dict.fromkeys(self.nodes[number].information_set for number in self.by_depth)
        return [each for each in sets if each != NO_SET]

    @cached_property
    def arrivals(self) -> list[tuple[int, str]]:
        """For each node but the root, the last step of its shortest path: a parent and a move."""
        arrivals = [(self.root, "")] * self.root
        for number in reversed(self.by_depth):
            node = self.nodes[number]
            for move, child in zip(reversed(node.moves), reversed(node.children), strict=True):
                arrivals[child] = number, move
        return arrivals

    def path_to(self, number: int) -> tuple[str, ...]:
        """Moves that lead to a node from the start of the whole game."""
        moves = []
        while number != self.root:
            number, move = self.arrivals[number]
            moves.append(move)
        return (*self.opening, *reversed(moves))

    @cached_property
    def size(self) -> tuple[int, int]:
        """The nodes and the leaves, counting a shared node once for each way to it."""
        ways = [0] * self.root + [1]
        leaves = 0
        for number, node in self.downwards():
            for child in node.children:
                ways[child] += ways[number]
            if not node.children:
                leaves += ways[number]
        return sum(ways), leaves


def widest_gap(outcomes: Iterable[Utilities]) -> float:
    """The greatest difference between two utilities of one seat."""
    return max((float(max(own) - min(own)) for own in zip(*outcomes, strict=True)), default=0)
