"""Textbook alpha-beta, traced: written order, no table, fail-soft, and cutoffs on equality."""

import math
from dataclasses import dataclass, field

from plyhall_ai.solving.errors import TooLarge, Unsolvable
from plyhall_ai.solving.strategies.strategy import Number
from plyhall_games.core.game import CHANCE
from plyhall_games.trees.recursion import Recursive, unwind
from plyhall_games.trees.tree import END, Node, Tree


@dataclass(slots=True)
class TraceNode:
    """What the search did at one node. Values are the first seat's, who maximises."""

    alphas: list[Number]
    """Alpha on entry, and then each time that it rose."""
    betas: list[Number]
    value: Number = 0
    lower: Number = -math.inf
    upper: Number = math.inf
    """The bounds that the search has proven on the node's true value."""
    children: dict[int, "TraceNode"] = field(default_factory=dict)
    """The children that were searched, by the index of their move."""

    def leaves_read(self) -> int:
        visits = [self]
        for visit in visits:
            visits += visit.children.values()
        return sum(not visit.children for visit in visits)


def trace_alpha_beta(
    tree: Tree, *, from_right: bool = False, max_visits: float = math.inf
) -> TraceNode:
    """Searches a two-player constant-sum tree with perfect information.

    Raises `Unsolvable` if it has to read a `?`, and `TooLarge` after `max_visits`.
    """
    search = _TracingSearch(tree, from_right, max_visits)
    return unwind(search.visit(tree.root, -math.inf, math.inf))


def pruned_paths(tree: Tree, root: TraceNode) -> list[tuple[str, ...]]:
    """The moves that lead to each subtree that was not read, in written order."""
    paths = []
    waiting: list[tuple[int, TraceNode | None, tuple[str, ...]]] = [(tree.root, root, tree.opening)]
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


class _TracingSearch:
    def __init__(self, tree: Tree, from_right: bool, max_visits: float) -> None:
        self._tree, self._from_right, self._visits_left = tree, from_right, max_visits

    def visit(self, number: int, alpha: Number, beta: Number) -> Recursive[TraceNode]:
        self._visits_left -= 1
        if self._visits_left < 0:
            raise TooLarge("alpha-beta reads too much of this tree to be followed")
        node, visit = self._tree.nodes[number], TraceNode([alpha], [beta])
        if node.mover == END:
            visit.value = visit.lower = visit.upper = self._utility(number)
        elif node.mover == CHANCE:
            yield self._chance_node(node, visit)
        else:
            yield self._decision_node(node, visit)
        return visit

    def _decision_node(self, node: Node, visit: TraceNode) -> Recursive[None]:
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
            visit.lower = best(child.lower for child in read)
        if not maximising or is_whole:
            visit.upper = best(child.upper for child in read)

    def _chance_node(self, node: Node, visit: TraceNode) -> Recursive[None]:
        """Searches a chance node. A mean needs exact values, so each outcome has a full window."""
        for index in self._order(node):
            child = yield self.visit(node.children[index], -math.inf, math.inf)
            visit.children[index] = child
            visit.value += node.odds[index] * child.value
        visit.lower = visit.upper = visit.value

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
