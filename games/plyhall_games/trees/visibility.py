"""Works out what a seat may be shown of each move, which a tree says only by its sets."""

from plyhall_games.trees.tree import Tree

UNSEEN = "?"


def moves_as_seen(tree: Tree, seat: int | None) -> list[str]:
    """For each node but the root, how the move into it shown to a seat (`None`: a spectator).

    Nodes that a seat cannot tell apart must have pasts that look alike, so their parents are
    grouped too, and so on up. A move is shown if it is the same throughout its group.
    """
    groups = _Groups(tree)
    for information_set, members in zip(tree.sets, tree.members, strict=True):
        if seat in (None, information_set.seat):
            for member in members[1:]:
                groups.join_with_ancestors(members[0], member)
    shown = {groups.find(number): UNSEEN for number in groups.unmatched}
    for number, (_, move) in enumerate(tree.arrivals):
        if shown.setdefault(groups.find(number), move) != move:
            shown[groups.find(number)] = UNSEEN
    return [shown[groups.find(number)] for number in range(tree.root)]


class _Groups:
    """Union-find over the nodes."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._parents = list(range(len(tree.nodes)))
        self.unmatched: set[int] = set()
        """Where one past is the longer, the nodes that the other has nothing to pair with."""

    def find(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    def join_with_ancestors(self, one: int, other: int) -> None:
        tree = self._tree
        while tree.root not in (one, other) and self.find(one) != self.find(other):
            self._parents[self.find(other)] = self.find(one)
            one, other = tree.arrivals[one][0], tree.arrivals[other][0]
        if tree.root in (one, other):
            extra = min(one, other)
            while extra != tree.root and extra not in self.unmatched:
                self.unmatched.add(extra)
                extra = tree.arrivals[extra][0]
