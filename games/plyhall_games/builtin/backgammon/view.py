"""The board as cells, and a play as the hops that a person enters."""

import functools
from collections.abc import Sequence

from plyhall_games.builtin.backgammon.movegen import Route
from plyhall_games.builtin.backgammon.notation import NO_PLAY, PLACE_NAMES
from plyhall_games.builtin.backgammon.state import BAR, OFF, SEATS, State, pips
from plyhall_games.core.view import Cell, MoveView, Piece, View

_STACK = 5
_ROWS = 2 * _STACK + 1
_BAR_COLUMN = 6
_OFF_COLUMN = 13
_DICE_COLUMNS = ((9, 10), (2, 3))  # Each seat rolls on its own right.
_PIECES = (Piece(0, "O", "○"), Piece(1, "X", "●"))


def board_view(state: State, viewer: int) -> View:
    """White's home is at the bottom right. The points bear the viewer's own numbers."""
    cells: list[Cell] = []
    white, black = state.side(0), state.side(1)
    for point in range(1, BAR):
        counts = white[point], black[BAR - point]
        step = PLACE_NAMES[BAR - point if viewer else point]
        cells += _stack(0, point, step, int(counts[1] > 0), max(counts))
    bottom_edge = {cell.column: cell.step for cell in cells[::_STACK] if cell.row == _ROWS - 1}
    for seat in range(len(SEATS)):
        for place in (BAR, OFF):
            step = PLACE_NAMES[place] if seat == viewer else f"their {PLACE_NAMES[place]}"
            cells += _stack(seat, place, step, seat, state.side(seat)[place])
    return View(
        columns=tuple(bottom_edge.get(column, "") for column in range(_OFF_COLUMN + 1)),
        rows=("",) * _ROWS,
        cells=(*cells, *_dice(state.seat, state.dice or ())),
        notes=_notes(state),
        flips=True,
        surface="points",
    )


@functools.cache
def _stack(seat: int, place: int, step: str, owner: int, count: int) -> tuple[Cell, ...]:
    column, is_at_top = _stack_position(seat, place)
    return tuple(
        Cell(
            name=_cell_name(seat, place, height),
            column=column,
            row=height - 1 if is_at_top else _ROWS - height,
            step=step,
            piece=_PIECES[owner] if height <= count else None,
            dark=OFF < place < BAR and place % 2 == 1,
            label=str(count) if height == _STACK < count else "",
        )
        for height in range(1, _STACK + 1)
    )


@functools.cache
def _dice(seat: int, faces: tuple[int, ...]) -> tuple[Cell, ...]:
    columns = _DICE_COLUMNS[seat]
    return tuple(
        Cell(f"die.{index + 1}", columns[index], _STACK, "", dark=seat == 1, label=str(face))
        for index, face in enumerate(faces)
    )


def _stack_position(seat: int, place: int) -> tuple[int, bool]:
    """A stack's column, and whether it hangs from the top. A point is given as White's."""
    if place == BAR:
        return _BAR_COLUMN, seat == 0
    if place == OFF:
        return _OFF_COLUMN, seat == 1
    from_left = place - 13 if place > 12 else 12 - place
    return from_left + (from_left >= _BAR_COLUMN), place > 12


@functools.cache
def _cell_name(seat: int, place: int, height: int) -> str:
    if place in (BAR, OFF):
        return f"{SEATS[seat].lower()}-{PLACE_NAMES[place]}.{height}"
    return f"{BAR - place if seat else place}.{height}"


def _notes(state: State) -> tuple[str, ...]:
    race = "Pips: " + ", ".join(
        f"{name} ({_PIECES[seat].letter}) {pips(state.side(seat))}"
        for seat, name in enumerate(SEATS)
    )
    if state.is_over:
        return (race,)
    if state.is_opening:
        return ("Each rolls one die; the higher begins", race)
    dice = "to play {}-{}".format(*state.dice) if state.dice else "to roll"
    return (f"{SEATS[state.seat]} {dice}", race)


def play_view(state: State, text: str, routes: Sequence[Route]) -> MoveView:
    if text == NO_PLAY:
        return MoveView(label=text, steps=(text,))
    after = routes[0].own
    arrivals = {
        _cell_name(state.seat, place, min(height, _STACK)): None
        for place in sorted({target for _, target in routes[0].hops})
        for height in range(state.own[place] + 1, after[place] + 1)
    }
    # Hops may be entered in any order, so routes that differ only in that are given once.
    steps, *other_steps = dict.fromkeys([_steps(route.hops) for route in routes])
    return MoveView(label=text, steps=steps, cells=tuple(arrivals), other_steps=tuple(other_steps))


@functools.lru_cache(maxsize=16_384)
def _steps(hops: tuple[tuple[int, int], ...]) -> tuple[str, ...]:
    return tuple(PLACE_NAMES[place] for hop in sorted(hops, reverse=True) for place in hop)
