"""Opens a tree's file, in whichever form it is written."""

import re
from pathlib import Path

from plyhall_games.core.game import MAX_SEATS
from plyhall_games.core.text_files import BadFile, whole_text
from plyhall_games.trees.tree import Tree
from plyhall_games.trees.tree_game import TreeGame

TREE_SUFFIXES = (".efg", ".yaml", ".yml", ".json")
MAX_FILE_CHARACTERS = 200_000_000
_EFG_HEADER = re.compile(r"\s*EFG\s", re.IGNORECASE)


def read_tree(path: Path, first_mover: int = 0) -> Tree:
    """Reads a tree. `first_mover` applies where it names no movers. Raises `BadFile`."""
    text = whole_text(path, MAX_FILE_CHARACTERS)
    if path.suffix.lower() == ".efg" or _EFG_HEADER.match(text):
        from plyhall_games.trees.efg import parse_efg

        return parse_efg(text, path)
    from plyhall_games.trees.yaml_tree import parse_yaml_tree

    return parse_yaml_tree(text, path, first_mover)


def load_tree_game(path: Path | str) -> TreeGame:
    """A tree's file as a game to play, named after the file. Raises `BadFile`."""
    path = Path(path)
    tree = read_tree(path)
    for leaf in tree.leaves():
        if not leaf.utilities:
            raise BadFile(path, leaf.line, "a tree with a ? can be solved, but not played")
    if not tree.sets:
        raise BadFile(path, None, "no player ever moves in this tree")
    if len(tree.seats) > MAX_SEATS:
        raise BadFile(
            path, None, f"a tree of over {MAX_SEATS} players can be solved, but not played"
        )
    return TreeGame(tree, name_of_file(path))


def name_of_file(path: Path) -> str:
    """The name of a game that is written out in this file."""
    return re.sub(r"[^a-z0-9_]+", "-", path.stem.lower()).strip("-")[:32] or "tree"
