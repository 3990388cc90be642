"""The names of information sets, for people and for strategy files."""

from collections import Counter
from collections.abc import Sequence

from plyhall_games.trees.labels import make_unique
from plyhall_games.trees.tree import Tree
from plyhall_games.trees.visibility import UNSEEN

START = "start"
_MAX_NAME_LENGTH = 200  # YAML allows a key 1,024 characters, and escapes take up to five each.


def infoset_names(tree: Tree) -> list[str]:
    """For each information set, its own name if it alone has that, or else the moves so far."""
    own_names = [
        each.name if tree.has_hidden_information else tree.nodes[members[0]].name
        for each, members in zip(tree.sets, tree.members, strict=True)
    ]
    uses = Counter(zip((each.seat for each in tree.sets), own_names, strict=True))
    names = [""] * len(tree.sets)
    for seat in range(len(tree.seats)):
        wanted = {
            number: name if name and uses[seat, name] == 1 else _common_history(tree, number)
            for number, name in enumerate(own_names)
            if tree.sets[number].seat == seat
        }
        for number, name in zip(wanted, make_unique(map(_shortened, wanted.values())), strict=True):
            names[number] = name
    return names


def path_name(moves: Sequence[str]) -> str:
    return " ".join(moves) or START


def _common_history(tree: Tree, information_set: int) -> str:
    paths = [tree.path_to(member) for member in tree.members[information_set]]
    if len(paths) == 1:
        return path_name(paths[0])
    plies = list(zip(*paths, strict=False))
    moves = [ply[0] if len(set(ply)) == 1 else UNSEEN for ply in plies]
    return path_name(moves + ["..."] * any(len(path) > len(plies) for path in paths))


def _shortened(name: str) -> str:
    if len(name) <= _MAX_NAME_LENGTH:
        return name
    return f"{name[:40]} ... {name[-100:]} ({len(name.split())} words)"
