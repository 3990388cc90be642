"""Subgames: the part of a tree that follows some moves."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from plyhall_ai.solving.errors import Unsolvable
from plyhall_games.core.errors import IllegalMove, quoted
from plyhall_games.trees.exact_numbers import Exact
from plyhall_games.trees.labels import index_of_name
from plyhall_games.trees.tree import END, NO_SET, Node, Tree

_MAX_MOVES_LISTED = 12


def node_after(tree: Tree, words: Sequence[str]) -> int:
    """The node after these moves, whose names may be several words. Raises `IllegalMove`."""
    number, count = tree.root, 0
    while words:
        node, count = tree.nodes[number], count + 1
        if not node.moves:
            raise IllegalMove(f"move {count}: the game is over")
        index, used = _first_move(node, words, count)
        number, words = node.children[index], words[used:]
    return number


def _first_move(node: Node, words: Sequence[str], count: int) -> tuple[int, int]:
    longest = max(move.count(" ") for move in node.moves) + 1
    for used in range(min(longest, len(words)), 0, -1):
        text = " ".join(words[:used])
        for spelling in (text, text.removesuffix(",")):
            if (index := index_of_name(node.moves, spelling)) is not None:
                return index, used
    listed = ", ".join(node.moves[:_MAX_MOVES_LISTED])
    listed += ", ..." if len(node.moves) > _MAX_MOVES_LISTED else ""
    raise IllegalMove(f"move {count}: {quoted(words[0])} is not a legal move; choose from {listed}")


def subgame(tree: Tree, root: int) -> Tree:
    """The tree below `root`. Raises `Unsolvable` if that would split an information set."""
    if root == tree.root:
        return tree
    inside = {root}
    for number, node in tree.downwards():
        if number in inside:
            inside.update(node.children)
    kept_sets = sorted({tree.nodes[number].information_set for number in inside} - {NO_SET})
    for kept in kept_sets:
        if outside := [member for member in tree.members[kept] if member not in inside]:
            raise Unsolvable(
                f"no subgame starts after '{' '.join(tree.path_to(root))}': "
                f"{tree.seats[tree.sets[kept].seat]} cannot tell a part of it from "
                f"'{' '.join(tree.path_to(outside[0]))}'; solve the whole game"
            )
    part, _ = _renumbered(tree, {number: tree.nodes[number] for number in inside})
    part.opening = tree.path_to(root)
    return part


def subgame_roots(tree: Tree) -> list[int]:
    """The inner nodes whose subtrees split no information set, each before those above it.

    With hidden information no node is shared, so a subtree's nodes are a range of numbers.
    """
    spans: list[tuple[int, int, int]] = []
    roots = []
    for number, node in enumerate(tree.nodes):
        members = tree.members[node.information_set] if node.mover >= 0 else [number]
        first, lowest, highest = number, members[0], members[-1]
        for start, low, high in map(spans.__getitem__, node.children):
            first, lowest, highest = min(first, start), min(lowest, low), max(highest, high)
        spans.append((first, lowest, highest))
        if node.children and first <= lowest and highest <= number:
            roots.append(number)
    return roots


def truncated_subgame(
    tree: Tree, root: int, values: Mapping[int, Sequence[Exact | float]]
) -> tuple[Tree, list[int]]:
    """A subgame in which those with `values` are leaves, and its sets' numbers in the whole."""
    nodes, waiting = {root: tree.nodes[root]}, list(tree.nodes[root].children)
    for number in waiting:
        if number in values:
            nodes[number] = Node(END, utilities=tuple(Fraction(each) for each in values[number]))
        else:
            nodes[number] = tree.nodes[number]
            waiting += nodes[number].children
    return _renumbered(tree, nodes)


def _renumbered(tree: Tree, kept: dict[int, Node]) -> tuple[Tree, list[int]]:
    kept_sets = sorted({node.information_set for node in kept.values()} - {NO_SET})
    set_numbers = {NO_SET: NO_SET} | {old: new for new, old in enumerate(kept_sets)}
    numbers = {old: new for new, old in enumerate(sorted(kept))}
    nodes = [
        replace(
            node,
            children=tuple(numbers[child] for child in node.children),
            information_set=set_numbers[node.information_set],
        )
        for node in map(kept.__getitem__, numbers)
    ]
    sets = [tree.sets[each] for each in kept_sets]
    return Tree(tree.title, tree.seats, nodes, sets, tree.comment), kept_sets
