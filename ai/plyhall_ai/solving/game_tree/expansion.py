"""Expands any game into an explicit tree."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NoReturn

from plyhall_ai.solving.errors import TooLarge, Unsolvable
from plyhall_ai.solving.game_tree.size_estimate import is_far_larger, is_larger
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_games.core.simultaneous import moves_seen
from plyhall_games.trees.exact_numbers import Exact, distribution, nearest_fraction
from plyhall_games.trees.recursion import Recursive, unwind
from plyhall_games.trees.tree import END, MAX_DEPTH, MAX_NODES, InformationSet, Node, Tree

_ON_PATH = -1
_NODES_BEFORE_SIZE_CHECK = 10_000  # Most games have fewer, and so are never counted.


def expand(
    game: AnyGame,
    state: Hashable = None,
    limit: int = MAX_NODES,
    should_stop: Callable[[], bool] = lambda: False,
) -> Tree:
    """The tree from `state`, or from the start, in at most `limit` nodes. Raises `Unsolvable`."""
    state = game.initial_state() if state is None else state
    return _Expansion(game, state, limit, should_stop).whole_tree()


class _Expansion:
    """A depth-first expansion. With perfect information, transpositions share one node."""

    def __init__(
        self, game: AnyGame, start: Hashable, limit: int, should_stop: Callable[[], bool]
    ) -> None:
        self._game, self._start, self._limit, self._should_stop = game, start, limit, should_stop
        self._next_size_check = min(_NODES_BEFORE_SIZE_CHECK, limit)
        self._has_hidden_information = game.facts.hidden_information
        self._numbers: dict[Hashable, int] = {}
        self._sets: dict[tuple[int, Hashable], int] = {}
        self._path: list[tuple[Hashable, Hashable]] = []
        self._moves: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._tree = Tree(game.facts.title or game.facts.name, game.facts.seats)

    def whole_tree(self) -> Tree:
        if is_far_larger(self._game, self._start, self._limit):
            self._refuse_size()
        unwind(self._subtree(self._start))
        return self._tree

    def _subtree(self, state: Hashable) -> Recursive[int]:
        game = self._game
        if len(self._tree.nodes) >= self._next_size_check:
            self._check_size()
        if self._should_stop():
            self._refuse("there was no time to write out its tree")
        if game.is_end(state):
            return self._add(state, Node(END, utilities=self._utilities(state)))
        if len(self._path) >= MAX_DEPTH:
            self._refuse(f"a game of it can last over {MAX_DEPTH:,} moves", TooLarge)
        self._numbers[state] = _ON_PATH
        actions = list(game.actions(state))
        node, children = self._inner_node(state, actions), []
        for action in actions:
            successor = game.successor(state, action)
            self._path.append((state, action))
            child = self._numbers.get(successor)
            if child == _ON_PATH:
                self._refuse("a position can come again, so a game of it need never end")
            children.append((yield self._subtree(successor)) if child is None else child)
            self._path.pop()
        node.children = tuple(children)
        return self._add(state, node)

    def _add(self, state: Hashable, node: Node) -> int:
        number = self._tree.add(node)
        if self._has_hidden_information:
            self._numbers.pop(state, None)  # The path to a node matters, so none is shared.
        else:
            self._numbers[state] = number
        return number

    def _inner_node(self, state: Hashable, actions: Sequence[Hashable]) -> Node:
        moves = tuple([self._game.move_text(state, action) for action in actions])
        node = Node(self._game.player(state), moves=self._moves.setdefault(moves, moves))
        if not moves:
            self._refuse_faulty_game("actions() is empty, yet is_end() is false")
        if node.mover == CHANCE:
            node.odds = self._odds(state, len(moves))
        elif node.mover in range(len(self._tree.seats)):
            node.information_set = self._information_set(state, node)
        else:
            self._refuse_faulty_game(f"player() gives {node.mover!r}, which is no seat")
        return node

    def _information_set(self, state: Hashable, node: Node) -> int:
        game, tree, seat = self._game, self._tree, node.mover
        if not self._has_hidden_information:
            return tree.add_set(InformationSet(seat, node.moves, state))
        observation = game.observation(state, seat)
        number = self._sets.get((seat, observation))
        if number is None:
            described = [game.describe(before, action, seat) for before, action in self._path]
            seen = " ".join(moves_seen(described, state))
            number = tree.add_set(InformationSet(seat, node.moves, observation, seen))
            self._sets[seat, observation] = number
        elif tree.sets[number].moves != node.moves:
            self._refuse_faulty_game("states with one observation have different actions")
        return number

    def _odds(self, state: Hashable, count: int) -> tuple[Exact, ...]:
        odds = self._game.probabilities(state)
        if len(odds) != count or not all(map(math.isfinite, odds)):
            self._refuse_faulty_game("probabilities() must give each action a share of 1")
        try:
            return distribution([nearest_fraction(probability) for probability in odds])
        except ValueError as error:
            self._refuse_faulty_game(str(error))

    def _utilities(self, state: Hashable) -> tuple[Exact, ...]:
        utilities = self._game.utility(state)
        try:
            exact = tuple(map(nearest_fraction, utilities))
        except (TypeError, ValueError, OverflowError):
            exact = ()
        if len(exact) != len(self._tree.seats):
            self._refuse_faulty_game("utility() needs a number for each seat")
        return exact

    def _check_size(self) -> None:
        is_full = len(self._tree.nodes) >= self._limit
        if is_full or is_larger(self._game, self._start, self._limit, self._should_stop):
            self._refuse_size()
        self._next_size_check = self._limit

    def _refuse_size(self) -> NoReturn:
        self._refuse(f"it is too large, with over {self._limit:,} positions", TooLarge)

    def _refuse_faulty_game(self, fault: str) -> NoReturn:
        moves = " ".join(self._game.move_text(state, action) for state, action in self._path[-40:])
        self._refuse(f"{fault} ({f'after {moves}' if moves else 'at the start'})")

    def _refuse(self, cause: str, kind: type[Unsolvable] = Unsolvable) -> NoReturn:
        raise kind(f"cannot solve {self._tree.title}: {cause}")
