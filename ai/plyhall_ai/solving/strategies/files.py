"""Strategy files: for each player and information set, a move or each move's probability."""

import itertools
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn, TypeAlias

from plyhall_ai.solving.game_tree.subgames import node_after
from plyhall_ai.solving.strategies.infoset_names import infoset_names
from plyhall_ai.solving.strategies.strategy import Number, Strategy, pure, uniform
from plyhall_games.core.errors import IllegalMove, quoted
from plyhall_games.core.text_files import BadFile, whole_text
from plyhall_games.trees.exact_numbers import Exact, distribution, parse_number
from plyhall_games.trees.labels import index_of_name
from plyhall_games.trees.loading import MAX_FILE_CHARACTERS
from plyhall_games.trees.tree import Tree
from plyhall_games.trees.yaml_nodes import Value, parse_document

NamedStrategy: TypeAlias = dict[str, dict[str, dict[str, str]]]
"""By player, information set and move, each probability that is not 0."""

_DECIMAL_PLACES = 10
_PLAIN_WORDS = re.compile(r"[A-Za-z][\w-]*( [\w-]+)*")
_YAML_CONSTANTS = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")


@dataclass
class GivenStrategy:
    """A strategy that was read from a file, and the seats that it covers."""

    strategy: dict[int, Sequence[Number]] = field(default_factory=dict)
    seats: set[int] = field(default_factory=set)
    decimal_places: int = 0
    """The most decimal places of any probability, which tells how far they were rounded."""


def named_strategy(tree: Tree, strategy: Strategy) -> NamedStrategy:
    named: NamedStrategy = {}
    names = infoset_names(tree)
    for number in tree.sets_by_depth:
        if number in strategy:
            infoset = tree.sets[number]
            played = named_moves(infoset.moves, strategy[number])
            named.setdefault(tree.seats[infoset.seat], {})[names[number]] = played
    return {seat: named[seat] for seat in tree.seats if seat in named}


def named_moves(moves: Sequence[str], probabilities: Sequence[Number]) -> dict[str, str]:
    pairs = zip(moves, map(_probability_text, probabilities), strict=True)
    return {move: text for move, text in pairs if text != "0"}


def strategy_as_yaml(named: NamedStrategy) -> str:
    lines = []
    for seat, infosets in named.items():
        lines.append(f"{_yaml_text(seat)}:")
        for infoset, played in infosets.items():
            choice = ", ".join(f"{_yaml_text(move)}: {text}" for move, text in played.items())
            choice = f"{{{choice}}}" if len(played) > 1 else _yaml_text(*played)
            lines.append(f"  {_yaml_text(infoset)}: {choice}")
    return "\n".join(lines or ["{}"]) + "\n"


def read_strategy(path: Path, tree: Tree) -> GivenStrategy:
    """Reads a file, which may omit only sets that a seat's own moves avoid. Raises `BadFile`."""
    document = parse_document(whole_text(path, MAX_FILE_CHARACTERS), path)
    return _StrategyReader(path, tree).read(document)


def _probability_text(probability: Number) -> str:
    if isinstance(probability, float):
        return f"{probability:.{_DECIMAL_PLACES}f}".rstrip("0").rstrip(".")
    return str(probability)


def _yaml_text(text: str) -> str:
    is_plain = _PLAIN_WORDS.fullmatch(text) and text.lower() not in _YAML_CONSTANTS
    return text if is_plain else json.dumps(text, ensure_ascii=False)


class _StrategyReader:
    def __init__(self, path: Path, tree: Tree) -> None:
        self._path, self._tree = path, tree
        self._names = infoset_names(tree)
        self._given = GivenStrategy()

    def read(self, document: Value) -> GivenStrategy:
        if "strategy" not in self._tree.seats:
            document = dict(document.entries()).get("strategy", document)  # As --json prints it.
        if document.keys is None:
            self._fail(document, "expected each player's name, and then its situations and moves")
        for player, infosets in document.entries():
            seat = self._tree.seat_named(player)
            if seat is None:
                players = ", ".join(self._tree.seats)
                self._fail(infosets, f"no player is named {quoted(player)}; try {players}")
            if seat in self._given.seats:
                self._fail(infosets, f"{self._tree.seats[seat]} comes twice")
            self._given.seats.add(seat)
            self._read_seat(seat, infosets)
        return self._given

    def _read_seat(self, seat: int, infosets: Value) -> None:
        sets, strategy = self._tree.sets, self._given.strategy
        own = {name: number for number, name in enumerate(self._names) if sets[number].seat == seat}
        if (infosets.text or "").lower() == "random":
            strategy.update({number: uniform(len(sets[number].moves)) for number in own.values()})
            return
        if infosets.keys is None:
            self._fail(infosets, "expected random, or a move for each situation")
        in_any_case = {name.casefold(): number for name, number in own.items()}
        for name, choice in infosets.entries():
            number = own.get(name, in_any_case.get(name.casefold()))
            number = self._infoset_after(name.split(), seat) if number is None else number
            if number is None and self._tree.opening:
                continue  # It may belong to the whole game.
            if number is None:
                examples = ", ".join(map(quoted, list(own)[:4])) or "none"
                cause = f"{self._tree.seats[seat]} has no situation {quoted(name)}"
                self._fail(choice, f"{cause}; it has {examples}{', ...' * (len(own) > 4)}")
            probabilities = self._probabilities(sets[number].moves, choice)
            if strategy.setdefault(number, probabilities) != probabilities:
                self._fail(choice, f"{quoted(name)} has already been given other moves")
        self._require_reachable_sets(seat, infosets)

    def _infoset_after(self, words: list[str], seat: int) -> int | None:
        """The seat's information set that these moves lead to, since they name it too."""
        opening = " ".join(self._tree.opening).split()
        if words[: len(opening)] != opening:
            return None
        try:
            node = self._tree.nodes[node_after(self._tree, words[len(opening) :])]
        except IllegalMove:
            return None
        return node.information_set if node.mover == seat else None

    def _probabilities(self, moves: Sequence[str], choice: Value) -> Sequence[Exact]:
        if choice.text is not None:
            return pure(self._move(moves, choice.text, choice), len(moves))
        if choice.keys is None:
            self._fail(choice, "expected a move, or probabilities as in {bet: 1/3, stay: 2/3}")
        places = [self._move(moves, move, probability) for move, probability in choice.entries()]
        if len(set(places)) < len(places):
            self._fail(choice, "a move comes twice")
        texts = [probability.text or "" for probability in choice.values]
        digits = (len(text.partition(".")[2].replace("%", "00")) for text in texts)
        self._given.decimal_places = max(self._given.decimal_places, *digits, 0)
        try:
            by_move = dict(zip(places, distribution(list(map(parse_number, texts))), strict=True))
        except ValueError as error:
            self._fail(choice, str(error))
        return tuple(by_move.get(place, 0) for place in range(len(moves)))

    def _move(self, moves: Sequence[str], text: str, place: Value) -> int:
        if (index := index_of_name(moves, text)) is None:
            self._fail(place, f"{quoted(text)} is not a move here; try {', '.join(moves[:12])}")
        return index

    def _require_reachable_sets(self, seat: int, place: Value) -> None:
        tree, strategy = self._tree, self._given.strategy
        reached = {tree.root}
        for number, node in tree.downwards():
            if number not in reached:
                continue
            if node.mover != seat:
                reached.update(node.children)
            elif probabilities := strategy.get(node.information_set):
                reached.update(itertools.compress(node.children, probabilities))
            else:
                missing = quoted(self._names[node.information_set], 200)
                self._fail(place, f"{tree.seats[seat]} needs a move for {missing}")

    def _fail(self, place: Value, cause: str) -> NoReturn:
        raise BadFile(self._path, place.line, cause)
