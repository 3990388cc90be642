"""Turns the GAME of a command line into a matrix, if it is written as one."""

import math
import os
from pathlib import Path

from plyhall.cli.solve.load_tree import is_typed
from plyhall_ai.solving.methods import require_known_leaves
from plyhall_clients.errors import UserError
from plyhall_games.core.text_files import content_suffix
from plyhall_games.matrices.conversion import as_matrix, strategic_shape
from plyhall_games.matrices.loading import MATRIX_SUFFIXES, read_matrix
from plyhall_games.matrices.matrix import Matrix, check_shape, numbered
from plyhall_games.matrices.nested_lists import parse_nested_lists
from plyhall_games.trees.tree import Tree

_INLINE = Path("the matrix")
_ALWAYS_TREES = (".efg", ".py", ".yaml", ".yml")
_MAX_NODES_VISITED = 20_000_000


def written_matrix(source: str, *, is_asked_for: bool) -> Matrix | None:
    """Reads a matrix's file, or with `--matrix` anything that need not be a tree."""
    if is_typed(source):
        is_tree = not is_asked_for or "{" in source
        return None if is_tree else parse_nested_lists(source, _INLINE)
    suffix = content_suffix(Path(source))
    is_other_file = suffix not in _ALWAYS_TREES and os.path.isfile(source)  # noqa: PTH113
    if suffix in MATRIX_SUFFIXES or (is_asked_for and is_other_file):
        return read_matrix(Path(source))
    return None


def strategic_form(tree: Tree) -> Matrix:
    require_known_leaves(tree, "the strategic form")
    try:
        check_shape(shape := strategic_shape(tree))
        if math.prod(shape) * len(tree.nodes) > _MAX_NODES_VISITED:
            raise ValueError(f"its cells times the tree's nodes exceed {_MAX_NODES_VISITED:,}")
        return as_matrix(tree)
    except ValueError as error:
        raise UserError(f"the strategic form of this game is too large: {error}") from None


def resembles_a_matrix(tree: Tree) -> bool:
    """Whether a tree is a bare rectangle of numbers, or of pairs of them."""
    if tree.title or tree.opening or tree.has_hidden_information or tree.has_unknown_leaves:
        return False
    level, shape = [tree.nodes[tree.root]], list[int]()
    while len(shape) < 4 and level[0].moves:
        moves = numbered(len(level[0].moves))
        if any(node.moves != moves or node.mover < 0 for node in level):
            return False
        shape.append(len(moves))
        level = [tree.nodes[child] for node in level for child in node.children]
    is_grid = len(shape) >= 2 and min(shape) > 1 and shape[2:] in ([], [2])
    return is_grid and not any(node.moves for node in level)
