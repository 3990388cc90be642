"""Reads Gambit's .efg files."""

import re
from operator import add
from pathlib import Path
from typing import NamedTuple, NoReturn

from plyhall_games.core.errors import quoted
from plyhall_games.core.game import CHANCE
from plyhall_games.core.text_files import BadFile
from plyhall_games.trees.exact_numbers import Exact, distribution, parse_number
from plyhall_games.trees.labels import MAX_COMMENT_LENGTH, MAX_TITLE_LENGTH, distinct_labels, tidy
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

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}"]|[^\s{},"]+', re.DOTALL)
_ESCAPE = re.compile(r'\\(["\\])')


def parse_efg(text: str, source: Path) -> Tree:
    """Reads the text of an .efg file. Raises `BadFile`."""
    return _Reader(_Tokens(text, source)).read()


class _Tokens:
    """A stream of tokens. `next` is the one that has not been taken, and is empty at the end."""

    def __init__(self, text: str, source: Path) -> None:
        self._text, self._source = text, source
        self._matches = _TOKEN.finditer(text)
        self._offset = self._counted_to = 0
        self._line = 1
        self.next = ""
        self.take()

    def take(self) -> str:
        taken, match = self.next, next(self._matches, None)
        self.next, self._offset = (match[0], match.start()) if match else ("", self._offset)
        if self.next == '"':
            self.fail("a quotation mark is never closed")
        return taken

    def line(self) -> int:
        self._line += self._text.count("\n", self._counted_to, self._offset)
        self._counted_to = self._offset
        return self._line

    def fail(self, cause: str, line: int | None = None) -> NoReturn:
        raise BadFile(self._source, line or self.line(), cause)

    def expected(self, wanted: str) -> NoReturn:
        found = f"found {quoted(self.next)}" if self.next else "the file ends"
        self.fail(f"expected {wanted}, but {found}")

    def one_of(self, words: tuple[str, ...], wanted: str) -> str:
        if self.next.lower() not in words:
            self.expected(wanted)
        return self.take().lower()

    def at_string(self) -> bool:
        return self.next.startswith('"')

    def string(self, wanted: str) -> str:
        if not self.at_string():
            self.expected(f"{wanted} in quotes")
        text = self.take()[1:-1]
        return _ESCAPE.sub(r"\1", text) if "\\" in text else text

    def whole_number(self, wanted: str) -> int:
        if not (self.next.isdecimal() and len(self.next) < 19):
            self.expected(wanted)
        return int(self.take())

    def number(self, wanted: str) -> Exact:
        try:
            number = parse_number(self.next)
        except ValueError:
            self.expected(wanted)
        self.take()
        return number


class _Choice(NamedTuple):
    """What the nodes of one information set share. Chance's sets have no number in the tree."""

    actions: tuple[str, ...]
    odds: tuple[Exact, ...]
    number: int


class _Reader:
    def __init__(self, tokens: _Tokens) -> None:
        self._tokens = tokens
        self._tree = self._header()
        self._choices: dict[tuple[int, int], _Choice] = {}
        self._outcomes: dict[int, Utilities] = {}

    def read(self) -> Tree:
        unwind(self._subtree((0,) * len(self._tree.seats), 0))
        if self._tokens.next:
            self._tokens.fail("the tree is complete, yet more follows; is an action missing?")
        return self._tree

    def _header(self) -> Tree:
        tokens = self._tokens
        for words in (("efg",), ("2",), ("r", "d")):
            tokens.one_of(words, "the header EFG 2 R")
        title = tidy(tokens.string("the title"), MAX_TITLE_LENGTH)
        tokens.one_of(("{",), "{ and the players")
        players = [tokens.string("a player's name")]
        while tokens.next != "}":
            players.append(tokens.string("} or a player's name"))
        tokens.take()
        comment = tidy(tokens.string("a comment"), MAX_COMMENT_LENGTH) if tokens.at_string() else ""
        return Tree(title, distinct_labels(tuple(players), "Player "), comment=comment)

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
            payoffs = self._payoffs(line)
            if self._outcomes.setdefault(label, payoffs) != payoffs:
                tokens.fail(f"outcome {label} had other payoffs before", line)
        elif label not in self._outcomes:
            tokens.fail(f"outcome {label} has no payoffs yet", line)
        payoffs = self._outcomes[label]
        return tuple(map(add, accrued, payoffs)) if any(accrued) else payoffs

    def _payoffs(self, line: int) -> Utilities:
        tokens, payoffs, count = self._tokens, [], len(self._tree.seats)
        tokens.one_of(("{",), "{ and the payoffs")
        while tokens.next != "}":
            payoffs.append(tokens.number("} or a payoff"))
        tokens.take()
        if len(payoffs) != count:
            tokens.fail(f"each of {count} players needs a payoff; found {len(payoffs)}", line)
        return tuple(payoffs)
