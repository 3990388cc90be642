"""Best responses and exploitability, found on the tree itself to check the other methods."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from plyhall_ai.solving.strategies.strategy import Number, Strategy, probabilities_at, pure
from plyhall_games.trees.recursion import Recursive, unwind
from plyhall_games.trees.tree import END, Node, Tree


class BestResponse(NamedTuple):
    strategy: Strategy
    value: Number


def _every_move(node: Node) -> Iterable[int]:
    return range(len(node.moves))


def best_response(
    tree: Tree, seat: int, others: Strategy, allowed: Callable[[Node], Iterable[int]] = _every_move
) -> BestResponse:
    """Expectimax, with one move for all the nodes of a set. The seat must have perfect recall.

    `allowed` gives the moves to choose from; of equal ones the first is taken.
    """
    search = _BestResponseSearch(tree, seat, others, allowed)
    value = unwind(search.value(tree.root))
    strategy = {
        number: pure(unwind(search.choice(number)), len(each.moves))
        for number, each in enumerate(tree.sets)
        if each.seat == seat
    }
    return BestResponse(strategy, value)


class _BestResponseSearch:
    def __init__(
        self, tree: Tree, seat: int, others: Strategy, allowed: Callable[[Node], Iterable[int]]
    ) -> None:
        self._tree, self._seat, self._others, self._allowed = tree, seat, others, allowed
        self._values: dict[int, Number] = {}
        self._choices: dict[int, int] = {}
        self._reach = self._reach_probabilities() if tree.has_hidden_information else {}

    def value(self, number: int) -> Recursive[Number]:
        node = self._tree.nodes[number]
        if node.mover == END:
            return node.utilities[self._seat]
        if number not in self._values:
            expected: Number = 0
            if node.mover == self._seat:
                choice = yield self.choice(node.information_set)
                expected = yield self.value(node.children[choice])
            else:
                for probability, child in self._branches(node):
                    if probability:
                        expected += probability * (yield self.value(child))
            self._values[number] = expected
        return self._values[number]

    def choice(self, information_set: int) -> Recursive[int]:
        if information_set not in self._choices:
            nodes, beliefs = self._tree.nodes, self._beliefs(information_set)
            action_values: dict[int, Number] = dict.fromkeys(self._allowed(nodes[min(beliefs)]), 0)
            for member, belief in beliefs.items():
                for move in action_values:
                    action_values[move] += belief * (yield self.value(nodes[member].children[move]))
            self._choices[information_set] = max(action_values, key=action_values.__getitem__)
        return self._choices[information_set]

    def _branches(self, node: Node) -> Iterable[tuple[Number, int]]:
        return zip(probabilities_at(node, self._others), node.children, strict=True)

    def _beliefs(self, information_set: int) -> dict[int, Number]:
        """How likely each node of a set is. In a set that is never reached, all are equal."""
        members = self._tree.members[information_set]
        likely = {member: reach for member in members if (reach := self._reach.get(member))}
        return likely or dict.fromkeys(members, 1)

    def _reach_probabilities(self) -> dict[int, Number]:
        """Each node's counterfactual reach probability: the seat plays to get there."""
        reach: dict[int, Number] = {self._tree.root: 1}
        for number, node in self._tree.downwards():
            if node.mover == self._seat:
                reach.update(dict.fromkeys(node.children, reach[number]))
            elif node.mover != END:
                for probability, child in self._branches(node):
                    reach[child] = reach[number] * probability
        return reach


def exploitability(tree: Tree, strategy: Strategy) -> Number:
    """The mean gain of a best response to each seat, in a two-player constant-sum game."""
    total = sum(best_response(tree, seat, strategy).value for seat in (0, 1))
    gains = total - (tree.constant_sum or 0)
    return gains / Fraction(2) if gains > 0 else 0
