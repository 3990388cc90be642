"""The content of a solved tree's diagram, which the terminal and the SVG drawing share."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from plyhall.cli.solve.number_format import has_single_value, short_text, values_text
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact.alphabeta_trace import TraceNode
from plyhall_ai.solving.solution import GameSolution
from plyhall_ai.solving.strategies.infoset_names import infoset_names
from plyhall_ai.solving.strategies.strategy import probabilities_at, reach_probabilities
from plyhall_games.core.game import CHANCE
from plyhall_games.trees.recursion import Recursive, unwind
from plyhall_games.trees.tree import END, Node, Tree

MAX_NODES_DRAWN = 10_000
_NEVER = 1e-12


@dataclass
class DiagramNode:
    """One node. A text that does not apply to it is empty."""

    mover: int
    who: str
    value: str = ""
    move: str = ""
    """The move that leads here, with its probability if it is not certain."""
    chosen: bool = False
    pruned: bool = False
    alpha: str = ""
    beta: str = ""
    cut: str = ""
    """Why its other moves were not read."""
    information_set: str = ""
    """The set's name, if the set holds other nodes too."""
    belief: str = ""
    """How likely this node is once its set is reached, if play can reach the set."""
    children: list["DiagramNode"] = field(default_factory=list)

    def with_descendants(self) -> Iterator[tuple[int, "DiagramNode"]]:
        """This node and all below it in written order, each with its depth."""
        waiting = [(0, self)]
        while waiting:
            depth, item = waiting.pop()
            yield depth, item
            waiting += [(depth + 1, child) for child in reversed(item.children)]


@dataclass
class Diagram:
    """A tree of labelled nodes, with a title and a legend."""

    title: str
    legend: list[str]
    root: DiagramNode
    is_two_player_constant_sum: bool


def require_drawable(tree: Tree) -> None:
    if tree.size[0] > MAX_NODES_DRAWN:
        raise Unsolvable(
            f"the tree has over {MAX_NODES_DRAWN:,} nodes, too many to draw; "
            "choose a subgame with --moves"
        )


def diagram_of(solution: GameSolution, trace: TraceNode | None, *, from_right: bool) -> Diagram:
    """The diagram of what alpha-beta saw, or without a `trace`, of the solution's values."""
    tree = solution.tree
    root = unwind(_DiagramBuilder(solution, trace is not None).build(tree.root, trace))
    title = tree.title + (f" after {' '.join(tree.opening)}" if tree.opening else "")
    return Diagram(
        title, _legend(solution, trace, from_right), root, tree.is_two_player_constant_sum
    )


def _legend(solution: GameSolution, trace: TraceNode | None, from_right: bool) -> list[str]:
    tree = solution.tree
    if trace:
        first, second = tree.seats
        order = "last to first" if from_right else "first to last"
        return [
            f"Values are {first}'s. Moves are read from {order}.",
            f"α is what {first} is already sure of, and β what {second} is; → shows each change.",
            "Once α ≥ β, the other moves are pruned. A value with ≤ or ≥ is only a bound.",
        ]
    whose = f"{tree.seats[0]}'s" if has_single_value(tree) else f"for ({', '.join(tree.seats)})"
    legend = [f"Values are {whose}, when all follow their strategies from there."]
    if tree.has_hidden_information:
        legend.append("A player cannot tell apart the nodes of one information set.")
        legend.append("Where play reaches a set, a belief is a node's probability by Bayes' rule.")
    return legend


class _DiagramBuilder:
    def __init__(self, solution: GameSolution, shows_trace: bool) -> None:
        self._solution, self._tree, self._shows_trace = solution, solution.tree, shows_trace
        self._names = infoset_names(self._tree) if self._tree.has_hidden_information else []
        self._reach = reach_probabilities(self._tree, solution.strategy) if self._names else {}

    def build(self, number: int, visit: TraceNode | None) -> Recursive[DiagramNode]:
        node = self._tree.nodes[number]
        item = DiagramNode(node.mover, self._who(node), pruned=self._shows_trace and visit is None)
        item.value = self._value(number, visit)
        if node.mover >= 0 and len(self._tree.members[node.information_set]) > 1:
            item.information_set = self._names[node.information_set]
            item.belief = self._belief(number)
        if visit and node.mover >= 0:
            item.alpha = "α " + " → ".join(map(short_text, visit.alphas))
            item.beta = "β " + " → ".join(map(short_text, visit.betas))
            if len(visit.children) < len(node.children):
                item.cut = f"α {short_text(visit.alphas[-1])} ≥ β {short_text(visit.betas[-1])}"
        for index, child in enumerate(node.children):
            below = yield self.build(child, visit.children.get(index) if visit else None)
            self._label(below, node, index)
            below.chosen &= not visit or visit.lower == visit.upper
            item.children.append(below)
        return item

    def _belief(self, number: int) -> str:
        members = self._tree.members[self._tree.nodes[number].information_set]
        if (total := sum(self._reach[each] for each in members)) <= _NEVER:
            return ""
        return f"belief {short_text(Fraction(self._reach[number]) / total, self._solution.exact)}"

    def _who(self, node: Node) -> str:
        if node.mover == END:
            return node.name
        mover = "Chance" if node.mover == CHANCE else self._tree.seats[node.mover]
        return f"{mover} at {node.name}" if node.name else mover

    def _value(self, number: int, visit: TraceNode | None) -> str:
        node, solution = self._tree.nodes[number], self._solution
        if node.mover == END and not node.utilities:
            return "?"
        if not self._shows_trace:
            value = values_text(self._tree, solution.values[number], solution.exact)
            return value if node.mover == END else f"= {value}"
        if node.mover == END:
            return short_text(node.utilities[0])
        if visit is None:
            return ""
        sign = "=" if visit.lower == visit.upper else "≤" if visit.value == visit.upper else "≥"
        return f"{sign} {short_text(visit.value)}"

    def _label(self, below: DiagramNode, node: Node, index: int) -> None:
        below.move = node.moves[index]
        if node.mover >= 0 and node.information_set not in self._solution.strategy:
            return
        probability = probabilities_at(node, self._solution.strategy)[index]
        is_exact = self._solution.exact or node.mover == CHANCE
        probability = probability if is_exact else round(float(probability), 4)
        below.chosen = node.mover >= 0 and probability > 0 and not below.pruned
        if node.mover == CHANCE or 0 < probability < 1:
            below.move += f" ({short_text(probability, is_exact)})"
