"""The check for perfect recall, which every method for hidden information relies on."""

from plyhall_ai.solving.errors import Unsolvable
from plyhall_games.trees.tree import Tree


def require_perfect_recall(tree: Tree) -> None:
    """Raises `Unsolvable` unless each set's nodes follow one last choice of their mover."""
    nothing = (None,) * len(tree.seats)
    last_choices: dict[int, tuple[tuple[int, int] | None, ...]] = {tree.root: nothing}
    first_met: dict[int, tuple[int, tuple[int, int] | None]] = {}
    for number, node in tree.downwards():
        choices, seat = last_choices.pop(number), node.mover
        if seat < 0:
            last_choices.update(dict.fromkeys(node.children, choices))
            continue
        other, choice = first_met.setdefault(node.information_set, (number, choices[seat]))
        if choice != choices[seat]:
            places = " from ".join(_place(tree, each) for each in (number, other))
            raise Unsolvable(
                f"cannot solve a game with imperfect recall: {tree.seats[seat]} cannot tell "
                f"{places}, and so has forgotten a move or something once known"
            )
        for index, child in enumerate(node.children):
            own = (node.information_set, index)
            last_choices[child] = (*choices[:seat], own, *choices[seat + 1 :])


def _place(tree: Tree, number: int) -> str:
    path, line = " ".join(tree.path_to(number)[-12:]), tree.nodes[number].line
    return (f"'{path}'" if path else "the start") + (f" (line {line})" if line else "")
