"""Alpha-beta as a student works it: written order, no table, fail-soft, cutting on equality."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from plyhall_ai.solving.errors import TooLarge, Unsolvable
from plyhall_ai.solving.strategies.strategy import Number
from plyhall_games.core.game import CHANCE
from plyhall_games.trees.recursion import Recursive, unwind
from plyhall_games.trees.tree import END, Node, Tree


@dataclass(slots=True)
class Visit:
    """What the search did at one node. Values are the first seat's, who maximises."""

    alphas: list[Number]
    """As it was on entry, and then each time that it rose."""
    betas: list[Number]
    value: Number = 0
    least: Number = -math.inf
    most: Number = math.inf
    """Between these lies the node's true value, as far as the search has shown."""
    children: dict[int, "Visit"] = field(default_factory=dict)
    """Those that were read, by the place of their move."""

    def all_visits(self) -> Iterator["Visit"]:
        waiting = [self]
        while waiting:
            visit = waiting.pop()
            yield visit
            waiting += visit.children.values()

    def leaves_read(self) -> int:
        return sum(not visit.children for visit in self.all_visits())


def alpha_beta(tree: Tree, *, from_right: bool = False, most_visits: float = math.inf) -> Visit:
    """For a duel with perfect information.

    Raises `Unsolvable` if it has to read a `?`, and `TooLarge` after `most_visits`.
    """
    return unwind(_Search(tree, from_right, most_visits).visit(tree.root, -math.inf, math.inf))


def pruned_paths(tree: Tree, search: Visit) -> list[tuple[str, ...]]:
    """The moves that lead to each subtree that was not read, in written order."""
    paths = []
    waiting: list[tuple[int, Visit | None, tuple[str, ...]]] = [(tree.root, search, tree.opening)]
    while waiting:
        number, visit, path = waiting.pop()
        if visit is None:
            paths.append(path)
            continue
        node = tree.nodes[number]
        waiting += [
            (node.children[index], visit.children.get(index), (*path, node.moves[index]))
            for index in reversed(range(len(node.children)))
        ]
    return paths


class _Search:
    def __init__(self, tree: Tree, from_right: bool, most_visits: float) -> None:
        self._tree, self._from_right, self._visits_left = tree, from_right, most_visits

    def visit(self, number: int, alpha: Number, beta: Number) -> Recursive[Visit]:
        self._visits_left -= 1
        if self._visits_left < 0:
            raise TooLarge("alpha-beta reads too much of this tree to be followed")
        node, visit = self._tree.nodes[number], Visit([alpha], [beta])
        if node.mover == END:
            visit.value = visit.least = visit.most = self._utility(number)
        elif node.mover == CHANCE:
            yield self._average(node, visit)
        else:
            yield self._choose(node, visit)
        return visit

    def _choose(self, node: Node, visit: Visit) -> Recursive[None]:
        alphas, betas, maximising = visit.alphas, visit.betas, node.mover == 0
        for index in self._order(node):
            child = yield self.visit(node.children[index], alphas[-1], betas[-1])
            visit.children[index] = child
            if maximising and child.value > alphas[-1]:
                alphas.append(child.value)
            if not maximising and child.value < betas[-1]:
                betas.append(child.value)
            if alphas[-1] >= betas[-1]:
                break
        best, read = max if maximising else min, visit.children.values()
        visit.value = best(child.value for child in read)
        is_whole = len(read) == len(node.children)
        if maximising or is_whole:
            visit.least = best(child.least for child in read)
        if not maximising or is_whole:
            visit.most = best(child.most for child in read)

    def _average(self, node: Node, visit: Visit) -> Recursive[None]:
        """An average needs each outcome's exact value, so no bound passes through chance."""
        for index in self._order(node):
            child = yield self.visit(node.children[index], -math.inf, math.inf)
            visit.children[index] = child
            visit.value += node.odds[index] * child.value
        visit.least = visit.most = visit.value

    def _order(self, node: Node) -> range:
        return range(len(node.children))[:: -1 if self._from_right else 1]

    def _utility(self, number: int) -> Number:
        leaf = self._tree.nodes[number]
        if not leaf.utilities:
            place = " ".join(self._tree.path_to(number)[-20:])
            order = "right to left" if self._from_right else "left to right"
            raise Unsolvable(
                f"alpha-beta from {order} has to read the ? after the moves '{place}' "
                f"(line {leaf.line}); give that leaf a value"
            )
        return leaf.utilities[0]
