"""The sequence form: a two-seat game as a sparse matrix, which is no larger than its tree.

A sequence is an information set and a move there; with perfect recall that fixes the seat's
earlier moves too. Sequence 0 is the empty one. A (realisation) plan gives each sequence the
probability that the seat plays all of it. Expected utility is linear in each seat's plan.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from plyhall_games.core.game import CHANCE
from plyhall_games.trees.tree import END, Tree


@dataclass
class SeatSequences:
    """One seat's information sets, each after the set that leads to it."""

    sets: list[int] = field(default_factory=list)
    parents: "array[int]" = field(default_factory=lambda: array("i"))
    """The sequence that leads to each set."""
    starts: "array[int]" = field(default_factory=lambda: array("i", [1]))
    """Each set's first sequence, and at the end their count."""

    @property
    def count(self) -> int:
        return self.starts[-1]

    def add(self, information_set: int, parent: int, moves: int) -> int:
        self.sets.append(information_set)
        self.parents.append(parent)
        self.starts.append(self.count + moves)
        return self.starts[-2]

    def spans(self) -> Iterator[tuple[int, int, int]]:
        """Each set, its first sequence, and the first that is not its own."""
        return zip(self.sets, self.starts, self.starts[1:], strict=False)

    def strategy(self, plan: Sequence[float]) -> dict[int, tuple[float, ...]]:
        """Each move's probability, in the sets that the plan can reach."""
        strategy = {}
        for information_set, start, stop in self.spans():
            if (total := sum(plan[start:stop])) > 0:
                strategy[information_set] = tuple(each / total for each in plan[start:stop])
        return strategy

    def plan(self, strategy: Mapping[int, Sequence[float]]) -> "array[float]":
        """The realisation plan of a strategy. Where that has no entry, moves are uniform."""
        plan = array("d", [1])
        for parent, (information_set, start, stop) in zip(self.parents, self.spans(), strict=True):
            probabilities = strategy.get(information_set) or [1 / (stop - start)] * (stop - start)
            plan.extend([plan[parent] * probability for probability in probabilities])
        return plan


class SequenceForm:
    """The payoff matrix of a two-player constant-sum tree with perfect recall."""

    def __init__(self, tree: Tree) -> None:
        self.sequences = SeatSequences(), SeatSequences()
        entries = self._entries(tree)
        self.places = tuple(array("i", [pair[seat] for pair in entries]) for seat in (0, 1))
        """For each seat, its sequence in each entry of the matrix."""
        self.payoffs = array("d", entries.values())
        """The first seat's utility, weighted by chance, less half of the constant sum."""

    def _entries(self, tree: Tree) -> dict[tuple[int, int], float]:
        entries: dict[tuple[int, int], float] = defaultdict(float)
        first_sequences: dict[int, int] = {}
        waiting = [(tree.root, 0, 0, 1.0)]
        while waiting:
            number, first, second, reach = waiting.pop()
            node = tree.nodes[number]
            if node.mover == END:
                entries[first, second] += reach * float(node.utilities[0] - node.utilities[1]) / 2
            elif node.mover == CHANCE:
                outcomes = zip(node.children, node.odds, strict=True)
                waiting += [(child, first, second, reach * float(odds)) for child, odds in outcomes]
            else:
                if node.information_set not in first_sequences:
                    first_sequences[node.information_set] = self.sequences[node.mover].add(
                        node.information_set, (first, second)[node.mover], len(node.moves)
                    )
                start = first_sequences[node.information_set]
                waiting += [
                    (child, first, own, reach) if node.mover else (child, own, second, reach)
                    for own, child in enumerate(node.children, start)
                ]
        return entries
