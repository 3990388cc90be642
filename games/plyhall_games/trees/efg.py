"""Reads Gambit's .efg files."""

from operator import add
from pathlib import Path
from typing import NamedTuple

from plyhall_games.core.game import CHANCE
from plyhall_games.trees.exact_numbers import Exact, distribution
from plyhall_games.trees.gambit_tokens import Tokens
from plyhall_games.trees.labels import distinct_labels, tidy
from plyhall_games.trees.recursion import Recursive, unwind
from plyhall_games.trees.tree import (
    END,
    MAX_DEPTH,
    MAX_NODES,
    NO_SET,
    InformationSet,
    Node,
    Tree,
    Utilities,
)


def parse_efg(text: str, source: Path) -> Tree:
    """Reads the text of an .efg file. Raises `BadFile`."""
    return _Reader(Tokens(text, source)).read()


class _Choice(NamedTuple):
    """What the nodes of one information set share. Chance's sets have no number in the tree."""

    actions: tuple[str, ...]
    odds: tuple[Exact, ...]
    number: int


class _Reader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._tree = Tree(*tokens.header("EFG", "2"), comment=tokens.comment())
        self._choices: dict[tuple[int, int], _Choice] = {}
        self._outcomes: dict[int, Utilities] = {}

    def read(self) -> Tree:
        unwind(self._subtree((0,) * len(self._tree.seats), 0))
        if self._tokens.next:
            self._tokens.fail("the tree is complete, yet more follows; is an action missing?")
        return self._tree

    def _subtree(self, accrued: Utilities, depth: int) -> Recursive[int]:
        """Reads a node and all below it. `accrued` is the sum of the outcomes above it."""
        tokens, tree = self._tokens, self._tree
        line = tokens.line()
        if depth > MAX_DEPTH:
            tokens.fail(f"the tree is over {MAX_DEPTH:,} moves deep")
        if len(tree.nodes) >= MAX_NODES:
            tokens.fail(f"the tree has over {MAX_NODES:,} nodes")
        kind = tokens.one_of(("p", "c", "t"), "a node (p, c or t)")
        name = tidy(tokens.string("the node's name"))
        if kind == "t":
            return tree.add(Node(END, utilities=self._with_outcome(accrued), name=name, line=line))
        mover = CHANCE if kind == "c" else self._seat()
        actions, odds, number = self._choice(mover, line)
        accrued = self._with_outcome(accrued)
        children = []
        for _ in actions:
            children.append((yield self._subtree(accrued, depth + 1)))
        moves = distinct_labels(actions)
        return tree.add(Node(mover, tuple(children), moves, number, odds, name=name, line=line))

    def _seat(self) -> int:
        line, count = self._tokens.line(), len(self._tree.seats)
        player = self._tokens.whole_number("the player's number")
        if not 1 <= player <= count:
            self._tokens.fail(f"there is no player {player}: the header names {count}", line)
        return player - 1

    def _choice(self, mover: int, line: int) -> _Choice:
        tokens = self._tokens
        label = tokens.whole_number("the information set's number")
        known = self._choices.get((mover, label))
        if not tokens.at_string():
            return known or tokens.fail(f"information set {label} has no actions yet", line)
        name = tidy(tokens.string("the information set's name"))
        actions, odds = self._actions(mover, line)
        if known:
            if (actions, odds) != known[:2]:
                tokens.fail(f"information set {label} had other actions before", line)
            return known
        number = NO_SET
        if mover != CHANCE:
            moves = distinct_labels(actions)
            number = self._tree.add_set(InformationSet(mover, moves, label, name))
        choice = self._choices[mover, label] = _Choice(actions, odds, number)
        return choice

    def _actions(self, mover: int, line: int) -> tuple[tuple[str, ...], tuple[Exact, ...]]:
        tokens, actions, odds = self._tokens, [], []
        tokens.one_of(("{",), "{ and the actions")
        while tokens.next != "}":
            actions.append(tokens.string("} or an action"))
            if mover == CHANCE:
                odds.append(tokens.number("the action's probability"))
        tokens.take()
        if not actions:
            tokens.fail("a node that is no leaf needs an action", line)
        try:
            return tuple(actions), distribution(odds) if odds else ()
        except ValueError as error:
            tokens.fail(str(error), line)

    def _with_outcome(self, accrued: Utilities) -> Utilities:
        tokens, line = self._tokens, self._tokens.line()
        label = tokens.whole_number("the outcome's number")
        if not label:
            return accrued
        if tokens.at_string():
            tokens.take()
            tokens.one_of(("{",), "{ and the payoffs")
            payoffs = tokens.payoffs(len(self._tree.seats), line)
            if self._outcomes.setdefault(label, payoffs) != payoffs:
                tokens.fail(f"outcome {label} had other payoffs before", line)
        elif label not in self._outcomes:
            tokens.fail(f"outcome {label} has no payoffs yet", line)
        payoffs = self._outcomes[label]
        return tuple(map(add, accrued, payoffs)) if any(accrued) else payoffs
