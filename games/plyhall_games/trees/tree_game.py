"""The rules interface over a tree, so that any tree can be played."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial

from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.scores import with_utility_scale
from plyhall_games.core.view import View
from plyhall_games.trees.preview import outline, payoffs_text
from plyhall_games.trees.tree import END, Tree
from plyhall_games.trees.visibility import UNSEEN, moves_as_seen

MOVE_HELP = "Name one of the moves that are listed."


def facts_of(tree: Tree, name: str) -> Facts:
    return Facts(
        name=name,
        title=tree.title or name,
        seats=tree.seats,
        chance=tree.has_chance,
        hidden_information=tree.has_hidden_information,
        zero_sum=tree.constant_sum == 0,
        max_utility=tree.max_abs_utility or 1,
        rules=tree.comment,
        move_help=MOVE_HELP,
    )


class TreeGame(Game[int, str]):
    """A tree as a game. A state is a node's index; a hidden game's observation, the moves seen."""

    def __init__(self, tree: Tree, name: str) -> None:
        self.tree = tree
        self.facts = with_utility_scale(facts_of(tree, name))

    def initial_state(self) -> int:
        return self.tree.root

    def player(self, state: int) -> int:
        return self.tree.nodes[state].mover

    def actions(self, state: int) -> Sequence[str]:
        node = self.tree.nodes[state]
        if node.mover == CHANCE:
            return [move for move, odds in zip(node.moves, node.odds, strict=True) if odds]
        return node.moves

    def probabilities(self, state: int) -> Sequence[Fraction]:
        return [Fraction(odds) for odds in self.tree.nodes[state].odds if odds]

    def successor(self, state: int, action: str) -> int:
        node = self.tree.nodes[state]
        return node.children[node.moves.index(action)]

    def is_end(self, state: int) -> bool:
        return self.tree.nodes[state].mover == END

    def utility(self, state: int) -> Sequence[float]:
        return [float(utility) for utility in self.tree.nodes[state].utilities]

    def end_reason(self, state: int) -> str:
        return f"payoffs {payoffs_text(self.tree.nodes[state])}"

    def evaluate(self, state: int) -> Sequence[float]:
        return [values[state] for values in self._random_play_values]

    def observation(self, state: int, seat: int | None) -> Hashable:
        if not self.facts.hidden_information:
            return state
        seen, seen_moves = [], self._seen_moves_of(seat)
        while state != self.tree.root:
            seen.append(seen_moves[state])
            state = self.tree.arrivals[state][0]
        return tuple(reversed(seen))

    def describe(self, state: int, action: str, seat: int | None) -> str:
        if not self.facts.hidden_information:
            return action
        return self._seen_moves_of(seat)[self.successor(state, action)]

    def view(self, observation: Hashable) -> View:
        if isinstance(observation, tuple):
            return View(notes=(_history_text(observation),))
        assert isinstance(observation, int)
        return View(
            notes=(_history_text(self.tree.path_to(observation)), *outline(self.tree, observation))
        )

    @cached_property
    def _random_play_values(self) -> list[list[float]]:
        """Each seat's expected utility at each node, if all play at random."""
        return list(map(self._random_play_values_of, range(len(self.tree.seats))))

    def _random_play_values_of(self, seat: int) -> list[float]:
        values: list[float] = []
        for node in self.tree.nodes:
            if node.mover == END:
                values.append(float(node.utilities[seat]))
                continue
            odds = node.odds or [1 / len(node.children)] * len(node.children)
            pairs = zip(odds, node.children, strict=True)
            values.append(sum(float(share) * values[child] for share, child in pairs))
        return values

    @cached_property
    def _seen_moves_of(self) -> Callable[[int | None], list[str]]:
        """Gives how each move looks to a seat, which is worked out when it is first asked for."""
        return cache(partial(_seen_moves_with_cues, self.tree))


def _seen_moves_with_cues(tree: Tree, seat: int | None) -> list[str]:
    """How each move looks to a seat, plus its information set wherever the moves leave a doubt."""
    seen_moves = moves_as_seen(tree, seat)
    histories, history_of = {(0, ""): 0}, {tree.root: 0}
    sets_after: dict[int, set[int]] = defaultdict(set)
    own_nodes = []
    for number in reversed(range(tree.root)):
        step = history_of[tree.arrivals[number][0]], seen_moves[number]
        history_of[number] = histories.setdefault(step, len(histories))
        if tree.nodes[number].mover == seat:
            sets_after[history_of[number]].add(tree.nodes[number].information_set)
            own_nodes.append(number)
    names = [(each.seat, each.name) for each in tree.sets]
    last_named = {name: number for number, name in enumerate(names)}
    for number in own_nodes:
        if len(sets_after[history_of[number]]) > 1:
            own_set = tree.nodes[number].information_set
            name = tree.sets[own_set].name
            cue = name if name and last_named[names[own_set]] == own_set else f"set {own_set + 1}"
            seen_moves[number] += f" [{cue}]"
    return seen_moves


def _history_text(moves: Sequence[str]) -> str:
    if not moves:
        return "No moves yet"
    return "So far: " + ", ".join("(unseen)" if move == UNSEEN else move for move in moves)
