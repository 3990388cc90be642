"""Converts between the strategic form and the extensive form."""

import itertools
import math
from collections.abc import Sequence

from plyhall_games.core.game import CHANCE
from plyhall_games.matrices.matrix import Matrix, check_shape
from plyhall_games.trees.exact_numbers import Exact, simplest
from plyhall_games.trees.labels import distinct_labels
from plyhall_games.trees.tree import END, InformationSet, Node, Tree, Utilities

SET_NAME = "start"


def as_tree(matrix: Matrix) -> Tree:
    """The players move in turn, unseen. Each has one information set, numbered as its seat."""
    tree = Tree(matrix.title, matrix.seats, comment=matrix.comment)
    for seat, moves in enumerate(matrix.strategies):
        tree.add_set(InformationSet(seat, moves, seat, SET_NAME))
    payoffs = iter(matrix.payoffs)

    def subtree(seat: int) -> int:
        if seat == len(matrix.seats):
            return tree.add(Node(END, utilities=next(payoffs)))
        moves = matrix.strategies[seat]
        return tree.add(Node(seat, tuple(subtree(seat + 1) for _ in moves), moves, seat))

    subtree(0)
    return tree


def sets_by_seat(tree: Tree) -> list[list[int]]:
    """Each seat's information sets, in the order in which its pure strategies name their moves."""
    sets: list[list[int]] = [[] for _ in tree.seats]
    for number in tree.sets_by_depth:
        sets[tree.sets[number].seat].append(number)
    return sets


def strategic_shape(tree: Tree) -> list[int]:
    """How many pure strategies each seat has."""
    return [math.prod(len(tree.sets[each].moves) for each in own) for own in sets_by_seat(tree)]


def as_matrix(tree: Tree) -> Matrix:
    """A pure strategy has a move for each set. Raises `ValueError` if there are too many."""
    check_shape(strategic_shape(tree))
    by_seat = sets_by_seat(tree)
    strategies = tuple(
        distinct_labels(
            tuple(map(" ".join, itertools.product(*(tree.sets[each].moves for each in own))))
        )
        for own in by_seat
    )
    sets = list(itertools.chain(*by_seat))
    profiles = itertools.product(*(range(len(tree.sets[each].moves)) for each in sets))
    payoffs = tuple(_payoffs(tree, dict(zip(sets, each, strict=True))) for each in profiles)
    return Matrix(tree.title, tree.seats, strategies, payoffs, tree.comment)


def _payoffs(tree: Tree, choices: dict[int, int]) -> Utilities:
    totals: Sequence[Exact] = [0] * len(tree.seats)
    waiting: list[tuple[int, Exact]] = [(tree.root, 1)]
    while waiting:
        number, reach = waiting.pop()
        node = tree.nodes[number]
        if node.mover == END:
            totals = [a + reach * b for a, b in zip(totals, node.utilities, strict=True)]
        elif node.mover == CHANCE:
            waiting += zip(node.children, (reach * odds for odds in node.odds), strict=True)
        else:
            waiting.append((node.children[choices[node.information_set]], reach))
    return tuple(map(simplest, totals))
