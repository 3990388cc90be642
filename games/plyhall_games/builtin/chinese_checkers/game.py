"""Chinese checkers' facts, notation and view."""

import functools
import re
from collections.abc import Hashable, Sequence
from dataclasses import replace

from plyhall_games.builtin.chinese_checkers import notation, star
from plyhall_games.builtin.chinese_checkers.notation import COLOURS, PASS_TEXT, Setup
from plyhall_games.builtin.chinese_checkers.position import ChineseCheckersPosition
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import IllegalMove, MalformedMove, quoted
from plyhall_games.core.game import Facts
from plyhall_games.core.registry import register
from plyhall_games.core.view import Cell, MoveView, Piece, View

_PIECES = [Piece(seat, COLOURS[seat][0], symbol) for seat, symbol in enumerate("●○◆◇■□")]
_WITHDRAWALS = [f"{colour.lower()}-leaves" for colour in COLOURS]
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_ROW_NAMES = tuple(str(number) for number in range(len(star.ROW_LENGTHS), 0, -1))
_MOVE = re.compile(r"([a-z][0-9]{1,2})\s*+-?\s*+([a-z][0-9]{1,2})")
_WARNING_ROUNDS = 30


@register
class ChineseCheckers(CompiledGame):
    """Chinese checkers. When one seat finishes or leaves, the others play on for their places."""

    facts = Facts(
        name="chinese-checkers",
        title="Chinese checkers",
        seats=COLOURS[:2],
        options={"players": 2},
        variants=("players=3", "players=4", "players=6"),
        prominence=4,
        score_scale=800,
        usual_moves=50,
        rules="Race your ten marbles to the opposite corner. A marble steps to the next hole, or "
        "hops over any one marble, as many times in a row as you like. You finish when that "
        "corner is full and one marble there at least is yours, so nobody can keep you out by "
        f"staying in it. The rest play on for their places. After {star.LAST_ROUND} rounds, "
        "whoever has fewer steps to go places higher.",
        move_help="Name a marble and where it ends up, by column and row, like j4-k5.",
    )

    def __init__(self, players: int = 2) -> None:
        if players not in star.CORNERS_IN_PLAY:
            raise ValueError(f"players is 2, 3, 4 or 6, not {players}")
        self._seats = players
        self.facts = replace(self.facts, seats=COLOURS[:players])

    def position(self, state: bytes) -> ChineseCheckersPosition:
        return ChineseCheckersPosition(state)

    def initial_state(self) -> bytes:
        return ChineseCheckersPosition(notation.starting_setup(self._seats)).snapshot()

    def successor(self, state: bytes, action: str) -> bytes:
        if action not in _WITHDRAWALS:
            return super().successor(state, action)
        position = self.position(state)
        position.withdraw(_WITHDRAWALS.index(self.parse_move(state, action)))
        return position.snapshot()

    def utility(self, state: bytes) -> Sequence[float]:
        if not self.is_end(state):
            raise ValueError("only an end state has a utility")
        return self.position(state).utilities()

    def forfeit(self, state: bytes, seat: int, reason: str) -> Sequence[float]:
        position = self.position(state)
        position.withdraw(seat)
        return position.utilities()

    def withdrawal(self, state: bytes, seat: int) -> str:
        return _WITHDRAWALS[seat]

    def has_finished(self, state: bytes, seat: int) -> bool:
        return not self.position(state).is_racing(seat)

    def end_reason(self, state: bytes) -> str:
        return "move limit" if self.position(state).setup().order.count(None) > 1 else "goal filled"

    def parse_move(self, state: bytes, text: str) -> str:
        legal, text = self.actions(state), text.strip().lower()
        if text in legal:
            return text
        if not legal:
            raise IllegalMove("the game is over")
        if text in _WITHDRAWALS and self._may_withdraw(state, _WITHDRAWALS.index(text)):
            return text
        if PASS_TEXT in (text, legal[0]):
            raise IllegalMove(f"{PASS_TEXT} is the move when no marble can move, and only then")
        if not (found := _MOVE.fullmatch(text)):
            raise MalformedMove(f"{quoted(text)} is not a move; name its two ends, like {legal[0]}")
        origin, target = found.groups()
        if f"{origin}-{target}" in legal:
            return f"{origin}-{target}"
        targets = [move.partition("-")[2] for move in legal if move.startswith(f"{origin}-")]
        if not targets:
            raise IllegalMove(f"you have no marble on {origin} that can move")
        raise IllegalMove(f"{origin} cannot reach {target}; it can go to {', '.join(targets)}")

    def move_view(self, state: bytes, action: str) -> MoveView:
        if action == PASS_TEXT or action in _WITHDRAWALS:
            return MoveView(label=action, steps=(action,))
        ends = tuple(action.split("-"))
        return MoveView(label=action, steps=ends, cells=ends)

    def position_text(self, state: bytes) -> str:
        return notation.format_setup(self.position(state).setup())

    def parse_position(self, text: str) -> bytes:
        position = ChineseCheckersPosition(notation.parse_setup(text, self._seats))
        for seat in filter(position.is_racing, position.seats_with_full_goals()):
            raise notation.invalid_position(f"{COLOURS[seat]}'s goal is full, so it needs a place")
        return position.snapshot()

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        setup = self.position(observation).setup()
        return View(
            columns=star.COLUMN_NAMES,
            rows=_ROW_NAMES,
            cells=tuple(map(_cell, range(len(setup.owners)), setup.owners)),
            notes=_notes(setup),
            flips=self._seats == 2,
            surface="holes",
        )

    def _may_withdraw(self, state: bytes, seat: int) -> bool:
        """Whether two seats would still race. Otherwise leaving is a forfeit that ends the game."""
        position = self.position(state)
        return position.is_racing(seat) and position.setup().order.count(None) > 2


@functools.cache
def _cell(hole: int, owner: int | None) -> Cell:
    name, (column, row) = star.NAMES[hole], star.PLACES[hole]
    piece = None if owner is None else _PIECES[owner]
    return Cell(name, column, row, name, piece, dark=any(hole in each for each in star.CORNERS))


def _notes(setup: Setup) -> tuple[str, ...]:
    places = zip(_ORDINALS, setup.order, strict=False)
    placed = ", ".join(f"{COLOURS[seat]} {place}" for place, seat in places if seat is not None)
    notes = [placed] if placed else []
    if star.LAST_ROUND - _WARNING_ROUNDS < setup.round <= star.LAST_ROUND:
        notes.append(f"Round {setup.round} of {star.LAST_ROUND}")
    return tuple(notes)
