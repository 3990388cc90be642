"""The check for perfect recall, which expectimax and the sequence form rely on."""

from collections.abc import Iterator

from plyhall_ai.solving.errors import Unsolvable
from plyhall_games.trees.tree import Tree


def forgetful_seats(tree: Tree) -> set[int]:
    """The seats that have imperfect recall."""
    return {seat for seat, _, _ in _lapses(tree)}


def require_perfect_recall(tree: Tree, purpose: str, seats: set[int] | None = None) -> None:
    """Raises `Unsolvable` if any seat, or one of these, has imperfect recall."""
    for seat, one, other in _lapses(tree):
        if seats is None or seat in seats:
            raise Unsolvable(
                f"{purpose} with imperfect recall: {tree.seats[seat]} cannot tell "
                f"{_place(tree, one)} from {_place(tree, other)}, "
                "and so has forgotten a move or something once known"
            )


def _lapses(tree: Tree) -> Iterator[tuple[int, int, int]]:
    """A seat, and two nodes of one set that follow different last choices of that seat."""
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
            yield seat, number, other
        for index, child in enumerate(node.children):
            own = (node.information_set, index)
            last_choices[child] = (*choices[:seat], own, *choices[seat + 1 :])


def _place(tree: Tree, number: int) -> str:
    path, line = " ".join(tree.path_to(number)[-12:]), tree.nodes[number].line
    return (f"'{path}'" if path else "the start") + (f" (line {line})" if line else "")
