"""How a Go board and its moves are shown."""

import functools
from itertools import repeat

from plyhall_games.builtin.go import notation
from plyhall_games.builtin.go.notation import COLUMN_NAMES, Phase, Setup
from plyhall_games.builtin.go.score import Score
from plyhall_games.core.view import Cell, MoveView, Piece, View

_PIECES = {"X": Piece(0, "X", "●"), "O": Piece(1, "O", "○")}
_TERRITORIES = {"X": "b", "O": "w", ".": ""}


def board_view(setup: Setup, counted: Score | None, notes: list[str]) -> View:
    size, stones = setup.size, setup.stones
    areas = counted.areas if counted else stones
    cells: list[Cell] = []
    for start in range(0, size * size, size):
        cells += _row(start, stones[start : start + size], areas[start : start + size])
    for point in map(notation.point_names(size).index, counted.dead if counted else ()):
        cells[point] = _cell(size, point, stones[point], ".")  # Even in its own side's territory.
    return View(
        columns=tuple(COLUMN_NAMES[:size]),
        rows=tuple(str(row) for row in range(size, 0, -1)),
        cells=tuple(cells),
        notes=tuple(notes),
        surface="lines",
    )


@functools.lru_cache(maxsize=2048)
def move_view(move: str) -> MoveView:
    """A mark is entered by choosing its stone."""
    word, _, point = move.rpartition(" ")
    is_stone = not word and move not in notation.WORDS
    return MoveView(label=move, steps=(point,), cells=(point,) if is_stone else ())


def notes_in_play(setup: Setup, komi: float, *, is_japanese: bool) -> list[str]:
    notes = [
        f"Komi {komi:g}" + ", Japanese rules" * is_japanese,
        "Captures: Black {}, White {}".format(*setup.prisoners),
    ]
    if setup.phase == Phase.NO_RESULT:
        return [*notes, "The same board came three times: no result."]
    if setup.to_place:
        notes.append(f"Handicap stones for Black to place: {setup.to_place}")
    if setup.is_played_out:
        notes.append("Each stone now earns a prisoner, so capturing costs nothing.")
    if setup.phase.is_disputed:
        notes.append("If both pass now, every stone counts as alive.")
    return notes


def notes_on_count(setup: Setup, counted: Score, *, is_japanese: bool) -> list[str]:
    kind = "Prisoners" if is_japanese else "Stones"
    notes = [
        "Black {:g}, White {:g}".format(*counted.totals) + f": {counted.result}",
        "Territory {} and {}".format(*counted.territory),
        "{} {} and {}, komi {:g}".format(kind, *counted.stones, counted.komi),
        f"Dead stones: {len(counted.dead) or 'none'}",
    ]
    if setup.phase == Phase.ACCEPTED:
        notes.append(f"{('White', 'Black')[setup.seat]} has accepted.")
    if setup.phase.is_review:
        if setup.may_mark and setup.stones.strip("."):
            notes.append("Choose a stone to mark it, or type dead D4 or alive D4.")
        notes.append("Accept this count, or resume play.")
    return notes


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
        dark=name in notation.star_points(size),
        alert=stone not in (".", owner),
        label=_TERRITORIES[owner] if stone == "." else "",
    )
