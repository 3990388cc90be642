"""Reads the games of Go in a Smart Game Format file."""

import contextlib
import math
import re
from collections.abc import Iterable, Iterator

from plyhall_games.builtin.go import notation
from plyhall_games.builtin.go.formats import sgf_values
from plyhall_games.builtin.go.game import load_go
from plyhall_games.builtin.go.notation import MAX_HANDICAP, SIZES, Phase
from plyhall_games.builtin.go.setup_stones import state_allowing, with_setup_stones
from plyhall_games.core.errors import GameError, InvalidMove, quoted
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile, Source
from plyhall_games.core.typography import plain
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record
from plyhall_games.records.sgf import MainLine, Node

_KOMI = re.compile(
    r"([-+]?[\d.,]+)\s*(?:[目点點집]|points?|pts?|moku|(?P<stones>子))?\s*(?P<half>[半반])?"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_SETUP_LETTERS = {"AB": "X", "AW": "O", "AE": "."}


def records(
    path: Source, games: Iterable[tuple[int, MainLine | BadFile]]
) -> Iterator[tuple[int, Record | BadFile]]:
    for line, game in games:
        yield line, game if isinstance(game, BadFile) else _game(path, game)


def _game(path: Source, game: MainLine) -> Record | BadFile:
    nodes, line = game.nodes, game.lines[0]
    try:
        # Some programs leave the root empty, or spread what belongs in it over several nodes.
        root = {name: values[0] for node in reversed(nodes) for name, values in node.items()}
        replay = _Replay(root, _stones_placed_as_moves(root, nodes))
        for line, node in zip(game.lines, nodes, strict=True):  # noqa: B007
            replay.add_node(node)
        replay.mark_territories(nodes[-1])
    except (GameError, ValueError) as error:
        return BadFile(path, line, str(error))
    scores, reason = sgf_values.read_result(root.get("RE", ""))
    date = _DATE.match(root.get("DT", ""))
    return Record(
        format=RECORD_FORMAT,
        game=replay.game.spec,
        unstated=_unstated(root, replay),
        players=[root.get("PB") or "?", root.get("PW") or "?"],
        moves=replay.plies,
        start=replay.start,
        scores=scores,
        reason=reason,
        event=root.get("EV") or None,
        round=root.get("RO") or None,
        time=date[0] if date else None,
        tags={name: root[name] for name in sgf_values.GAME_INFO if name in root},
    )


def _unstated(root: dict[str, str], replay: "_Replay") -> tuple[str, ...]:
    """The options in which a match may differ from this game, and still use it as an opening.

    Japanese rules are among them, since most collections have those.
    """
    names = [] if root.get("KM") else ["komi"]
    names += [] if sgf_values.read_rules(root.get("RU", "")) == "chinese" else ["rules"]
    is_placed = replay.start and replay.game.placement == "free"
    return (*names, "handicap", "placement") if is_placed else tuple(names)


def _stones_placed_as_moves(root: dict[str, str], nodes: list[Node]) -> int:
    """The handicap, if it is written as Black's first moves. Otherwise 0."""
    count = _handicap(root)
    played = [node for node in nodes if node.keys() & {"B", "W", *_SETUP_LETTERS}][:count]
    is_free = all(
        not node.keys() & {"W", *_SETUP_LETTERS} and node["B"][0].lower() not in ("", "tt", "pass")
        for node in played
    )
    return count if is_free else 0


def _handicap(root: dict[str, str]) -> int:
    count = _number(root.get("HA", "")) or 0
    return int(count) if 2 <= count <= MAX_HANDICAP else 0


class _Replay:
    """A game's main line, replayed node by node. A ply outside our rules carries its position."""

    def __init__(self, root: dict[str, str], to_place: int) -> None:
        if root.get("GM", "1") not in ("1", ""):
            raise ValueError(f"GM {quoted(root['GM'])} is not Go, which is 1")
        size, komi = _size(root.get("SZ") or "19"), _komi(root.get("KM") or "0")
        rules = sgf_values.read_rules(root.get("RU", "")) or "chinese"
        self.game = load_go(size, komi, to_place, rules, "free" if to_place else "fixed")
        self._handicap = _handicap(root)
        self.start: str | None = None
        self.plies: list[Ply] = []
        self._state = self.game.initial_state()

    def add_node(self, node: Node) -> None:
        self._set_stones(node)
        for colour in filter({"B", "W"}.__contains__, node):
            if len(set(node[colour])) > 1:
                raise ValueError(f"this node has several {colour} moves; put a ; before each")
            self._move("BW".index(colour), sgf_values.read_move(node[colour][0], self.game.size))
            self.plies[-1].clock = _number(node.get(f"{colour}L", [""])[0])
            overtime = _number(node.get(f"O{colour}", [""])[0])
            self.plies[-1].overtime = int(overtime) if overtime and 0 < overtime < 10_000 else None
            self.plies[-1].comment = node.get("C", [""])[0] or None
        if answer := notation.spelt(node.get(sgf_values.ANSWER, [""])[0]):
            position = self.game.position(self._state)
            if position.phase().is_review and position.allows(answer):
                self._append(answer)

    def mark_territories(self, last: Node) -> None:
        """After two passes, marks dead the stones that `TB` and `TW` give to their opponent."""
        setup = self.game.position(self._state).setup()
        if not (last.keys() & {"TB", "TW"} and setup.phase == Phase.PROPOSED and self.plies):
            return
        dead: set[str] = set()
        try:
            for name, captive in (("TB", "O"), ("TW", "X")):
                stones = set(setup.points_of(captive))
                for value in dict.fromkeys(last.get(name, ())):
                    dead |= stones.intersection(sgf_values.read_points(value, setup.size))
        except ValueError:
            return  # The moves are worth more than the markup.
        ply = self.plies[-1]
        if ply.move == "pass" and dead != set(self.game.score(self._state).dead):
            marked = self.game.state_from(setup._replace(dead=tuple(dead)))
            ply.move, ply.label = f"{'WB'[setup.seat]} pass", "pass"
            ply.position = self.game.position_text(marked)

    def _set_stones(self, node: Node) -> None:
        letters = {
            point: letter
            for name, letter in _SETUP_LETTERS.items()
            for value in dict.fromkeys(node.get(name, ()))
            for point in sgf_values.read_points(value, self.game.size)
        }
        seat = {"B": 0, "1": 0, "W": 1, "2": 1}.get(node.get("PL", [""])[0].upper())
        if not self.plies and (letters or seat is not None):
            is_handicap = set(letters.values()) == {"X"} and len(letters) > 1
            seat = 1 if seat is None and is_handicap else seat
            self._set_start(with_setup_stones(self.game, self._state, letters, seat))
        elif letters:
            self._jump_to("setup", with_setup_stones(self.game, self._state, letters, seat))

    def _move(self, seat: int, move: str) -> None:
        try:
            before = state_allowing(self.game, self._state, seat, move)
        except InvalidMove as error:
            raise InvalidMove(f"move {len(self.plies) + 1}: {error}") from None
        if not self.plies:
            if before != self._state:
                self._set_start(before)
        elif before != self._state:
            self._jump_to(f"{'BW'[seat]} {move}", self.game.successor(before, move), label=move)
            return
        self._append(move)

    def _set_start(self, state: bytes) -> None:
        """Sets the start. Fixed handicap stones are only an option; any others are a position."""
        size, setup = self.game.size, self.game.position(state).setup()
        black = set(setup.points_of("X"))
        count = len(black) if len(black) > 1 and setup.seat == 1 and "O" not in setup.stones else 0
        fixed = notation.handicap_points(size, min(count, notation.max_fixed_handicap(size)))
        if count and black == set(fixed):
            self.game = load_go(size, self.game.komi, count, self.game.rules)
        elif count and count == self._handicap:
            self.game = load_go(size, self.game.komi, count, self.game.rules, "free")
        else:
            self.game = load_go(size, self.game.komi, 0, self.game.rules)
        self.start = None if state == self.game.initial_state() else self.game.position_text(state)
        self._state = state

    def _append(self, move: str) -> None:
        self.plies.append(Ply(move))
        self._state = self.game.successor(self._state, move)

    def _jump_to(self, move: str, state: bytes, label: str | None = None) -> None:
        position = self.game.position_text(state)
        self.plies.append(Ply(move, label=label, position=position))
        self._state = state_after(self.game, position)


def _size(text: str) -> int:
    sides = {side.strip(" 路") for side in re.split("[:x]", plain(text))}
    if len(sides) == 1 and sides <= set(map(str, SIZES)):
        return int(sides.pop())
    raise ValueError(f"SZ is {quoted(text)}, but a board is square, with 5 to 19 lines")


def _komi(text: str) -> float:
    """The komi in points. Chinese servers write 7.5 as 3.75 stones, and some as 375."""
    found = _KOMI.fullmatch(plain(text).lower())
    if not found or (komi := _number(found[1])) is None:
        raise ValueError(f"KM is {quoted(text)}, which is not a number")
    komi += math.copysign(0.5, komi) if found["half"] else 0
    komi = komi / 100 if abs(komi) >= 200 and "." not in text else komi
    return 2 * komi if found["stones"] or komi * 2 % 1 == 0.5 else komi


def _number(text: str) -> float | None:
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(text.replace(",", "."))):
            return number
    return None
