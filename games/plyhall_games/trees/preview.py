"""An outline of what lies ahead in a tree, small enough to stand in for a board."""

from collections.abc import Iterator
from itertools import islice

from plyhall_games.core.game import CHANCE
from plyhall_games.trees.tree import END, Node, Tree

_MAX_LINES = 15


def outline(tree: Tree, number: int) -> list[str]:
    """The lines that show a node's subtree, to as many whole levels as fit."""
    node = tree.nodes[number]
    if node.mover == END:
        return [f"Payoffs: {payoffs_text(node)}"]
    for levels in range(_MAX_LINES, 0, -1):
        lines = list(islice(_branches(tree, node, levels, "  "), _MAX_LINES + 1))
        if len(lines) <= _MAX_LINES:
            return [_caption(tree, node), *lines]
    return [_caption(tree, node), *lines[:-2], "  ..."]


def payoffs_text(leaf: Node) -> str:
    return ", ".join(map(str, leaf.utilities))


def _branches(tree: Tree, node: Node, levels: int, indent: str) -> Iterator[str]:
    for index, (move, number) in enumerate(zip(node.moves, node.children, strict=True)):
        child, odds = tree.nodes[number], f" ({node.odds[index]})" if node.odds else ""
        yield f"{indent}{move}{odds}: {_caption(tree, child)}"
        if levels > 1:
            yield from _branches(tree, child, levels - 1, indent + "  ")


def _caption(tree: Tree, node: Node) -> str:
    place = f" at {node.name}" if node.name else ""
    if node.mover == END:
        return f"pays {payoffs_text(node)}{place}"
    return f"{'Chance' if node.mover == CHANCE else tree.seats[node.mover]} moves{place}"
