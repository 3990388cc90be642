"""Go's facts, notation and view."""

import functools
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import repeat

from plyhall_games.builtin.go import notation
from plyhall_games.builtin.go.notation import COLUMN_NAMES, SIZES, Phase
from plyhall_games.builtin.go.position import GoPosition
from plyhall_games.builtin.go.score import Score, score
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import IllegalMove, MalformedMove, quoted
from plyhall_games.core.game import Facts
from plyhall_games.core.registry import load_registered, register
from plyhall_games.core.spec import normalise
from plyhall_games.core.view import Cell, MoveView, Piece, View

DEFAULT_KOMI = 7.5
MAX_HANDICAP = 9

_WORDS = ("pass", "accept", "resume")
_PIECES = {"X": Piece(0, "X", "●"), "O": Piece(1, "O", "○")}
_TERRITORIES = {"X": "b", "O": "w", ".": ""}


@register
class Go(CompiledGame):
    """Go with area scoring and positional superko. Suicide is illegal."""

    facts = Facts(
        name="go",
        title="Go",
        seats=("Black", "White"),
        wide_tree=True,
        options={"size": 9, "komi": DEFAULT_KOMI, "handicap": 0},
        prominence=6,
        variants=("size=13", "size=19"),
        rules="Take turns to put a stone on a crossing, or pass. A chain of stones with no empty "
        "point beside it is captured. You may not leave your own chain so, nor repeat an earlier "
        "board. After two passes, dead stones are proposed: accept, or resume play. Each side "
        "scores its living stones and the points that only they reach, and White adds the komi.",
        move_help="Name a point, like D4, or pass. After two passes, accept or resume.",
    )

    def __init__(self, size: int = 9, komi: float = DEFAULT_KOMI, handicap: int = 0) -> None:
        if size not in SIZES:
            raise ValueError("size must be 9, 13 or 19")
        if abs(komi) > size * size or komi * 2 % 1:
            raise ValueError(f"komi must be whole or half points, {size * size} at most")
        if handicap != 0 and not 2 <= handicap <= MAX_HANDICAP:
            raise ValueError(f"handicap must be 0, or from 2 to {MAX_HANDICAP} stones")
        self.size, self.komi, self.handicap = size, komi, handicap
        self.facts = replace(self.facts, usual_moves=size * size // 2)
        black = notation.handicap_points(size, handicap)
        stones = "".join("X" if name in black else "." for name in notation.point_names(size))
        setup = notation.Setup(size, stones, seat=int(handicap > 0))
        self._initial_state = GoPosition(setup, komi).snapshot()

    @property
    def spec(self) -> str:
        options = f"size={self.size},komi={self.komi},handicap={self.handicap}"
        return normalise(f"go:{options}", self.facts)

    def position(self, state: bytes) -> GoPosition:
        return GoPosition(state, self.komi)

    def initial_state(self) -> bytes:
        return self._initial_state

    def is_end(self, state: bytes) -> bool:
        return self.position(state).phase().is_over

    def actions(self, state: bytes) -> Sequence[str]:
        position = self.position(state)
        return [] if position.phase().is_over else position.legal_moves()

    def utility(self, state: bytes) -> Sequence[float]:
        if not self.is_end(state):
            raise ValueError("only an end state has a utility")
        lead = self.score(state).lead
        outcome = (lead > 0) - (lead < 0)
        return outcome, -outcome

    def score(self, state: bytes) -> Score:
        """The final score, or the one that passing and accepting from here would give."""
        phase = self.position(state).phase()
        return score(state, self.komi, removes_dead=not phase.is_disputed and phase != Phase.LIMIT)

    def proposal(self, state: bytes) -> Score:
        """The score with the proposed dead stones removed, whatever the phase."""
        return score(state, self.komi, removes_dead=True)

    def score_with_all_alive(self, state: bytes) -> Score:
        """The score with every stone alive, whatever the phase."""
        return score(state, self.komi, removes_dead=False)

    def end_reason(self, state: bytes) -> str:
        is_cut_short = self.position(state).phase() == Phase.LIMIT
        return f"{'move limit' if is_cut_short else 'area'} ({self.score(state).result})"

    def parse_move(self, state: bytes, text: str) -> str:
        text = text.strip()
        move = text.lower() if text.lower() in _WORDS else text.upper()
        position = self.position(state)
        if position.allows(move):
            return move
        if move not in _WORDS and notation.coordinates(move, self.size) is None:
            corner = notation.point_name(self.size - 1, self.size - 1)
            raise MalformedMove(f"{quoted(text)} is not pass or a point from A1 to {corner} (no I)")
        raise IllegalMove(_why_illegal(position.setup(), move))

    def move_view(self, state: bytes, action: str) -> MoveView:
        return _move_view(action)

    def position_text(self, state: bytes) -> str:
        return notation.format_position(self.position(state).setup())

    def parse_position(self, text: str) -> bytes:
        return GoPosition(notation.parse_position(text, self.size), self.komi).snapshot()

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        position, size = self.position(observation), self.size
        setup = position.setup()
        counted = self.score(observation) if setup.phase.is_review or setup.phase.is_over else None
        areas = counted.areas if counted else setup.stones
        cells: list[Cell] = []
        for start in range(0, size * size, size):
            cells += _row(start, setup.stones[start : start + size], areas[start : start + size])
        return View(
            columns=tuple(COLUMN_NAMES[:size]),
            rows=tuple(str(row) for row in range(size, 0, -1)),
            cells=tuple(cells),
            notes=_notes(position, counted),
            surface="lines",
        )


def load_go(size: int, komi: float, handicap: int = 0) -> Go:
    """The shared instance of Go with these options. Raises `UnknownGame`."""
    game = load_registered(f"go:size={size},komi={komi},handicap={handicap}")
    assert isinstance(game, Go)
    return game


@functools.lru_cache(maxsize=2048)
def _move_view(action: str) -> MoveView:
    return MoveView(label=action, steps=(action,), cells=() if action in _WORDS else (action,))


@functools.lru_cache(maxsize=16_384)
def _row(start: int, stones: str, areas: str) -> tuple[Cell, ...]:
    size = len(stones)
    return tuple(map(_cell, repeat(size), range(start, start + size), stones, areas))


@functools.cache
def _cell(size: int, index: int, stone: str, owner: str) -> Cell:
    row, column = divmod(index, size)
    name = notation.point_name(column, row)
    return Cell(
        name=name,
        column=column,
        row=size - 1 - row,
        step=name,
        piece=_PIECES.get(stone),
        dark=name in notation.handicap_points(size, 9 if size == 19 else 5),
        alert=stone not in (".", owner),
        label=_TERRITORIES[owner] if stone == "." else "",
    )


def _why_illegal(setup: notation.Setup, move: str) -> str:
    if setup.phase.is_over:
        return "the game is over"
    if setup.phase.is_review:
        return "both have passed: accept the count, or resume play"
    if move in _WORDS:
        return f"there is no count to {move}{' from' * (move == 'resume')} until both have passed"
    if move in setup.forbidden:
        return f"{move} would repeat an earlier board (ko); play elsewhere first"
    if move in setup.points_of("."):
        return f"a stone on {move} would have no liberties (suicide)"
    return f"there is a stone on {move} already"


def _notes(position: GoPosition, counted: Score | None) -> tuple[str, ...]:
    phase = position.phase()
    if counted is None:
        prisoners = "Captures: Black {}, White {}".format(*position.prisoners())
        notes = [f"Komi {position.komi:g}", prisoners]
        if phase.is_disputed:
            notes.append("If both pass now, every stone counts as alive.")
    else:
        totals = "Black {:g}, White {:g}".format(*counted.totals) + f": {counted.result}"
        notes = [totals, f"Dead stones: {len(counted.dead) or 'none'}"]
        if phase.is_review:
            notes.append("Accept this count, or resume play.")
    return tuple(notes)
