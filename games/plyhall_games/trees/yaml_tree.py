"""Reads the trees that people type, from `[[3,12,8],[2,4,6]]` up. The manual has the form."""

import contextlib
import difflib
import functools
import re
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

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
    InformationSet,
    Node,
    Tree,
    Utilities,
)
from plyhall_games.trees.yaml_nodes import Value, parse_document

_HEADING_KEYS = ("title", "rules", "players", "tree")
_OPTIONAL_KEYS = {
    "moves": ("name", "player", "set"),
    "max": ("name", "set"),
    "min": ("name", "set"),
    "chance": ("name", "probabilities"),
    "utility": ("name",),
}
"""The key that gives each kind of node its content, and those that may go with it."""
_NODE_KEYS = frozenset(_OPTIONAL_KEYS).union(*_OPTIONAL_KEYS.values())
_BETWEEN_WORDS = re.compile(r"[\s()=,]+")


def parse_yaml_tree(text: str, source: Path, first_mover: int = 0) -> Tree:
    """Reads a tree in YAML or JSON. Raises `BadFile`.

    Seats take turns from `first_mover` wherever the tree does not name a mover.
    """
    return _Reader(parse_document(text, source), source).read(first_mover)


class _Reader:
    def __init__(self, document: Value, source: Path) -> None:
        self._source = source
        heading = {"tree": document}
        if any(key.lower() in _HEADING_KEYS for key in document.keys or ()):
            heading = self._fields(document, _HEADING_KEYS)
        self._root = heading.get("tree") or self._fail(document, "the key tree is missing")
        self._tree = Tree(
            self._label(heading, "title", MAX_TITLE_LENGTH),
            self._seats(heading.get("players")),
            comment=self._label(heading, "rules", MAX_COMMENT_LENGTH),
        )
        self._sets: dict[tuple[int, str], int] = {}

    def read(self, first_mover: int) -> Tree:
        unwind(self._subtree(self._root, first_mover % len(self._tree.seats), 0))
        return self._tree

    def _seats(self, players: Value | None) -> tuple[str, ...]:
        if players is None:
            count = _length_of_a_vector(self._root)
            return distinct_labels(("",) * count, "Player ") if count else ("Max", "Min")
        if players.keys is not None or not players.values:
            self._fail(players, "players needs a list of names, such as [Ann, Bob]")
        return distinct_labels(tuple(map(self._text, players.values)), "Player ")

    def _subtree(self, value: Value, turn: int, depth: int) -> Recursive[int]:
        tree = self._tree
        if depth > MAX_DEPTH:
            self._fail(value, f"the tree is over {MAX_DEPTH:,} moves deep")
        if len(tree.nodes) >= MAX_NODES:
            self._fail(value, f"the tree has over {MAX_NODES:,} nodes")
        if value.text is not None:
            return tree.add(Node(END, utilities=self._utilities(value), line=value.line))
        kind, fields = self._kind_and_fields(value)
        content, name = fields[kind], self._label(fields, "name")
        if kind == "utility":
            utilities = self._utilities(content)
            return tree.add(Node(END, utilities=utilities, name=name, line=value.line))
        if not content.values:
            self._fail(content, "a node that is no leaf needs a list or a mapping of moves")
        node = Node(self._mover(kind, fields, turn), name=name, line=value.line)
        node.moves = distinct_labels(content.keys or ("",) * len(content.values))
        if node.mover == CHANCE:
            node.odds = self._odds(content, fields.get("probabilities"))
        else:
            node.information_set = self._information_set(node, content, self._label(fields, "set"))
            turn = (node.mover + 1) % len(tree.seats)
        children = []
        for child in content.values:
            children.append((yield self._subtree(child, turn, depth + 1)))
        node.children = tuple(children)
        return tree.add(node)

    def _kind_and_fields(self, value: Value) -> tuple[str, dict[str, Value]]:
        keys = [key.lower() for key in value.keys or ()]
        if _NODE_KEYS.isdisjoint(keys):
            if len(keys) == 1 and value.values[0].values and (meant := _misspelt_kind(keys[0])):
                cause = (
                    f"is {quoted(keys[0])} meant to be {meant}? A move so named goes under moves"
                )
                self._fail(value, cause)
            return "moves", {"moves": value}
        kind = next((kind for kind in _OPTIONAL_KEYS if kind in keys), None)
        if kind is None:
            self._fail(value, f"this node needs one of the keys {', '.join(_OPTIONAL_KEYS)}")
        return kind, self._fields(value, (kind, *_OPTIONAL_KEYS[kind]))

    def _mover(self, kind: str, fields: dict[str, Value], turn: int) -> int:
        if kind == "chance":
            return CHANCE
        if kind == "moves" and "player" not in fields:
            return turn
        named = self._text(fields["player"]) if kind == "moves" else kind
        seat = self._tree.seat_named(tidy(named))
        if seat is None:
            players = ", ".join(self._tree.seats)
            cause = f"no player is named {quoted(named)}; the players are {players}"
            self._fail(fields.get("player") or fields[kind], cause)
        return seat

    def _information_set(self, node: Node, content: Value, name: str) -> int:
        tree = self._tree
        if content.keys and len(set(content.keys)) < len(content.keys):
            self._fail(content, "two moves here have the same name")
        number = self._sets.get((node.mover, name))
        if number is None:
            number = tree.add_set(InformationSet(node.mover, node.moves, name=name))
            if name:
                self._sets[node.mover, name] = number
        elif tree.sets[number].moves != node.moves:
            before = ", ".join(tree.sets[number].moves)
            self._fail(content, f"each node of the set {quoted(name)} needs the moves {before}")
        return number

    def _odds(self, outcomes: Value, listed: Value | None) -> tuple[Exact, ...]:
        count = len(outcomes.values)
        if listed:
            if len(listed.values) != count or listed.keys not in (None, outcomes.keys):
                self._fail(listed, f"probabilities needs a list of {count}, one for each outcome")
            odds = [self._number(self._text(each), each) for each in listed.values]
        elif any(map(_probabilities_in, outcomes.keys or ())):
            odds = [self._probability(key, outcome) for key, outcome in outcomes.entries()]
        elif all(map(_looks_like_a_weighted_outcome, outcomes.values)):
            cause = (
                "are these pairs nodes, or probabilities and outcomes? Give probabilities: [...]"
            )
            self._fail(outcomes, cause)
        else:
            odds = [Fraction(1, count)] * count
        try:
            return distribution(odds)
        except ValueError as error:
            self._fail(listed or outcomes, str(error))

    def _probability(self, key: str, outcome: Value) -> Exact:
        """The probability in an outcome's name. Once one outcome has one, all of them must."""
        with contextlib.suppress(ValueError):
            return parse_number(key)
        if len(found := _probabilities_in(key)) != 1:
            cause = f"{quoted(key)} needs one probability, as other outcomes here have"
            self._fail(outcome, f"{cause}; or give probabilities: [...]")
        return parse_number(found[0])

    def _utilities(self, value: Value) -> Utilities:
        count = len(self._tree.seats)
        if value.text == "?":
            return ()
        if value.text == "":
            self._fail(value, "a value is missing; write ? for a leaf that is unknown")
        if (parts := _vector_parts(value)) is not None:
            if len(parts) != count:
                self._fail(value, f"each of {count} players needs a utility; found {len(parts)}")
            return tuple(self._number(part, value) for part in parts)
        number = self._number(self._text(value), value)
        if count > 2:
            self._fail(value, f"each of {count} players needs a utility, as in (1, 2, 3)")
        return (number, -number)[:count]

    def _fields(self, value: Value, allowed: tuple[str, ...]) -> dict[str, Value]:
        fields: dict[str, Value] = {}
        for key, content in value.entries():
            if key.lower() not in allowed:
                self._fail(content, f"{quoted(key)} is none of the keys {', '.join(allowed)}")
            if key.lower() in fields:
                self._fail(content, f"the key {key} comes twice")
            fields[key.lower()] = content
        return fields

    def _label(self, fields: dict[str, Value], key: str, *limit: int) -> str:
        return tidy(self._text(fields[key]), *limit) if key in fields else ""

    def _text(self, value: Value) -> str:
        if value.text is None:
            self._fail(value, "expected a name or a number, but found a list or a mapping")
        return value.text

    def _number(self, text: str, place: Value) -> Exact:
        try:
            return parse_number(text)
        except ValueError as error:
            self._fail(place, str(error))

    def _fail(self, place: Value, cause: str) -> NoReturn:
        raise BadFile(self._source, place.line, cause)


def _vector_parts(value: Value) -> list[str] | None:
    """The numbers of `(1, 2)`, or of the list in `utility: [1, 2]`."""
    if value.text is None:
        return [part.text or "" for part in value.values] if value.keys is None else None
    if value.text.startswith("(") and value.text.endswith(")"):
        return value.text[1:-1].replace(",", " ").split()
    return None


def _length_of_a_vector(root: Value) -> int:
    """The length of the first utility vector, or 0 if each leaf is one number."""
    waiting = [root]
    while waiting:
        value = waiting.pop()
        if value.text is not None and (parts := _vector_parts(value)):
            return len(parts)
        if value.keys is None:
            waiting += reversed(value.values)
            continue
        for key, content in reversed(value.entries()):
            if key.lower() == "utility" and (parts := _vector_parts(content)):
                return len(parts)
            if key.lower() not in ("name", "set"):
                waiting.append(content)
    return 0


@functools.lru_cache(maxsize=256)
def _misspelt_kind(key: str) -> str | None:
    """The kind of node that a key resembles. Read as a move, it would give a wrong answer."""
    return next(iter(difflib.get_close_matches(key, ("chance", "utility"), cutoff=0.75)), None)


@functools.lru_cache(maxsize=256)
def _probabilities_in(name: str) -> tuple[str, ...]:
    """The probabilities in a name, such as `1/3` or `heads (90%)`."""
    return tuple(filter(_is_probability, _BETWEEN_WORDS.split(name)))


def _is_probability(text: str) -> bool:
    try:
        return 0 < parse_number(text) < 1 or text.endswith("%")
    except ValueError:
        return False


def _looks_like_a_weighted_outcome(value: Value) -> bool:
    return len(value.values) == 2 and any(_is_probability(each.text or "") for each in value.values)
