"""What a drawing of a solved tree says at each node, whatever it is drawn on."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from plyhall.cli.solve.numerals import brief, worth
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact.alphabeta_trace import Visit
from plyhall_ai.solving.solution import Solution
from plyhall_ai.solving.strategies.infoset_names import situation_names
from plyhall_ai.solving.strategies.strategy import shares_at
from plyhall_games.core.game import CHANCE
from plyhall_games.trees.recursion import Recursive, unwind
from plyhall_games.trees.tree import END, Node, Tree

MAX_NODES_DRAWN = 10_000


@dataclass
class Box:
    """One node. A text that does not apply to it is empty."""

    mover: int
    who: str
    value: str = ""
    move: str = ""
    """That which leads here, with its probability if it is not certain."""
    chosen: bool = False
    pruned: bool = False
    alpha: str = ""
    beta: str = ""
    cut: str = ""
    """Why its other moves were not read."""
    information_set: str = ""
    """Named only if it holds other nodes too."""
    children: list["Box"] = field(default_factory=list)

    def with_descendants(self) -> Iterator[tuple[int, "Box"]]:
        """In written order, each with its depth."""
        waiting = [(0, self)]
        while waiting:
            depth, box = waiting.pop()
            yield depth, box
            waiting += [(depth + 1, child) for child in reversed(box.children)]


@dataclass
class Diagram:
    title: str
    key: list[str]
    root: Box
    is_duel: bool


def require_drawable(tree: Tree) -> None:
    if tree.size[0] > MAX_NODES_DRAWN:
        raise Unsolvable(
            f"the tree has over {MAX_NODES_DRAWN:,} nodes, too many to draw; "
            "choose a subgame with --moves"
        )


def diagram_of(solution: Solution, search: Visit | None, *, from_right: bool) -> Diagram:
    """With a `search`, it shows what alpha-beta saw; without, the solution's own values."""
    tree = solution.tree
    root = unwind(_Boxes(solution, search is not None).box(tree.root, search))
    title = tree.title + (f" after {' '.join(tree.opening)}" if tree.opening else "")
    return Diagram(title, _key(solution, search, from_right), root, tree.is_duel)


def _key(solution: Solution, search: Visit | None, from_right: bool) -> list[str]:
    tree = solution.tree
    if search:
        first, second = tree.seats
        order = "last to first" if from_right else "first to last"
        return [
            f"Values are {first}'s. Moves are read from {order}.",
            f"α is what {first} is already sure of, and β what {second} is; → shows each change.",
            "Once α ≥ β, the other moves are pruned. A value with ≤ or ≥ is only a bound.",
        ]
    is_one_number = len(tree.seats) == 1 or (tree.is_duel and tree.constant_sum == 0)
    whose = f"{tree.seats[0]}'s" if is_one_number else f"for ({', '.join(tree.seats)})"
    key = [f"Values are {whose}, when all follow their strategies from there."]
    if tree.has_hidden_information:
        key.append("A player cannot tell apart the nodes of one information set.")
    return key


class _Boxes:
    def __init__(self, solution: Solution, shows_search: bool) -> None:
        self._solution, self._tree, self._shows_search = solution, solution.tree, shows_search
        self._names = situation_names(self._tree) if self._tree.has_hidden_information else []

    def box(self, number: int, visit: Visit | None) -> Recursive[Box]:
        node = self._tree.nodes[number]
        box = Box(node.mover, self._who(node), pruned=self._shows_search and visit is None)
        box.value = self._value(number, visit)
        if node.mover >= 0 and len(self._tree.members[node.information_set]) > 1:
            box.information_set = self._names[node.information_set]
        if visit and node.mover >= 0:
            box.alpha = "α " + " → ".join(map(brief, visit.alphas))
            box.beta = "β " + " → ".join(map(brief, visit.betas))
            if len(visit.children) < len(node.children):
                box.cut = f"α {brief(visit.alphas[-1])} ≥ β {brief(visit.betas[-1])}"
        for index, child in enumerate(node.children):
            below = yield self.box(child, visit.children.get(index) if visit else None)
            self._label(below, node, index)
            below.chosen &= not visit or visit.least == visit.most
            box.children.append(below)
        return box

    def _who(self, node: Node) -> str:
        if node.mover == END:
            return node.name
        mover = "Chance" if node.mover == CHANCE else self._tree.seats[node.mover]
        return f"{mover} at {node.name}" if node.name else mover

    def _value(self, number: int, visit: Visit | None) -> str:
        node, solution = self._tree.nodes[number], self._solution
        if node.mover == END and not node.utilities:
            return "?"
        if not self._shows_search:
            value = worth(self._tree, solution.values[number], solution.exact)
            return value if node.mover == END else f"= {value}"
        if node.mover == END:
            return brief(node.utilities[0])
        if visit is None:
            return ""
        sign = "=" if visit.least == visit.most else "≤" if visit.value == visit.most else "≥"
        return f"{sign} {brief(visit.value)}"

    def _label(self, below: Box, node: Node, index: int) -> None:
        below.move = node.moves[index]
        if node.mover >= 0 and node.information_set not in self._solution.strategy:
            return
        share = shares_at(node, self._solution.strategy)[index]
        is_exact = self._solution.exact or node.mover == CHANCE
        share = share if is_exact else round(float(share), 4)
        below.chosen = node.mover >= 0 and share > 0 and not below.pruned
        if node.mover == CHANCE or 0 < share < 1:
            below.move += f" ({brief(share, is_exact)})"
