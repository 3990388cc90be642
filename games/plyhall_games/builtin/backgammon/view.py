"""The board as cells, and a play as the hops that a person enters."""

import functools
from collections.abc import Sequence
from itertools import repeat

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
    for stack in map(_point, repeat(viewer), range(1, BAR), white[1:], black[BAR - 1 :: -1]):
        cells += stack
    for seat, side in enumerate((white, black)):
        cells += _bar_and_off(viewer, seat, side[BAR], side[OFF])
    return View(
        columns=_bottom_edge(viewer),
        rows=("",) * _ROWS,
        cells=(*cells, *_dice(state.seat, state.dice or ())),
        notes=_notes(state),
        flips=True,
        surface="points",
    )


@functools.cache
def _point(viewer: int, point: int, white: int, black: int) -> tuple[Cell, ...]:
    step = PLACE_NAMES[BAR - point if viewer else point]
    return _stack(0, point, step, int(black > 0), max(white, black))


@functools.cache
def _bar_and_off(viewer: int, seat: int, on_bar: int, borne_off: int) -> tuple[Cell, ...]:
    whose = "" if seat == viewer else "their "
    bar = _stack(seat, BAR, whose + PLACE_NAMES[BAR], seat, on_bar)
    return bar + _stack(seat, OFF, whose + PLACE_NAMES[OFF], seat, borne_off)


@functools.cache
def _bottom_edge(viewer: int) -> tuple[str, ...]:
    bases = (_point(viewer, point, 0, 0)[0] for point in range(1, BAR))
    steps = {cell.column: cell.step for cell in bases if cell.row == _ROWS - 1}
    return tuple(steps.get(column, "") for column in range(_OFF_COLUMN + 1))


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
    first = routes[0]
    steps, targets = _steps_and_targets(first.hops)
    cells: tuple[str, ...] = ()
    for place in targets:
        cells += _arrivals(state.seat, place, state.own[place], first.own[place])
    other_steps: tuple[tuple[str, ...], ...] = ()
    for route in routes[1:]:
        # Hops may be entered in any order, so routes that differ only in that are given once.
        other = _steps_and_targets(route.hops)[0]
        if other != steps and other not in other_steps:
            other_steps += (other,)
    return MoveView(label=text, steps=steps, cells=cells, other_steps=other_steps)


@functools.lru_cache(maxsize=16_384)
def _steps_and_targets(hops: tuple[tuple[int, int], ...]) -> tuple[tuple[str, ...], list[int]]:
    steps = [PLACE_NAMES[place] for hop in sorted(hops, reverse=True) for place in hop]
    return tuple(steps), sorted({target for _, target in hops})


@functools.cache
def _arrivals(seat: int, place: int, before: int, after: int) -> tuple[str, ...]:
    heights = range(before + 1, after + 1)
    return tuple(dict.fromkeys(_cell_name(seat, place, min(each, _STACK)) for each in heights))
