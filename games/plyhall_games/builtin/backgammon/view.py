"""The board as cells, and a play as the hops that a person enters."""

import functools
from collections.abc import Sequence
from itertools import repeat

from plyhall_games.builtin.backgammon.decisions import SIZES
from plyhall_games.builtin.backgammon.movegen import Route
from plyhall_games.builtin.backgammon.notation import NO_PLAY, PLACE_NAMES
from plyhall_games.builtin.backgammon.rules import Rules
from plyhall_games.builtin.backgammon.state import BAR, OFF, SEATS, Phase, State, pips
from plyhall_games.core.view import Cell, MoveView, Piece, View

_STACK = 5
_ROWS = 2 * _STACK + 1
_BAR_COLUMN = 6
_OFF_COLUMN = 13
_DICE_COLUMNS = ((9, 10), (2, 3))  # Each seat rolls on its own right.
_UNTURNED_CUBE = 64  # A real cube has no face for 1.
_PIECES = (Piece(0, "O", "○"), Piece(1, "X", "●"))


def board_view(rules: Rules, state: State, viewer: int) -> View:
    """White's home is at the bottom right. The points bear the viewer's own numbers."""
    cells: list[Cell] = []
    white, black = state.side(0), state.side(1)
    for stack in map(_point, repeat(viewer), range(1, BAR), white[1:], black[BAR - 1 :: -1]):
        cells += stack
    for seat, side in enumerate((white, black)):
        cells += _bar_and_off(viewer, seat, side[BAR], side[OFF])
    if rules.has_cube and not state.is_crawford:
        cells.append(_cube(state.cube, state.cube_owner, state.phase is Phase.DOUBLED))
    return View(
        columns=_bottom_edge(viewer),
        rows=("",) * _ROWS,
        cells=(*cells, *_dice(state.seat, state.dice or ())),
        notes=_notes(rules, state),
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


@functools.cache
def _cube(value: int, owner: int | None, is_offered: bool) -> Cell:
    if is_offered:
        return Cell("cube", _BAR_COLUMN, _STACK, "", alert=True, label=str(2 * value))
    piece = None if owner is None else _PIECES[owner]
    face = value if value > 1 else _UNTURNED_CUBE
    return Cell("cube", _BAR_COLUMN, _STACK, "", piece, label=str(face))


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


def _notes(rules: Rules, state: State) -> tuple[str, ...]:
    race = "Pips: " + ", ".join(
        f"{name} ({_PIECES[seat].letter}) {pips(state.side(seat))}"
        for seat, name in enumerate(SEATS)
    )
    notes = _turn_note(rules, state), _score_note(rules, state), _cube_note(rules, state), race
    return tuple(filter(None, (*notes, _last_game_note(state))))


def _turn_note(rules: Rules, state: State) -> str:
    name = SEATS[state.seat]
    if state.is_over:
        return ""
    if state.is_opening:
        return "Each rolls one die; the higher begins"
    if state.phase is Phase.DOUBLED:
        return f"{name} doubles to {2 * state.cube}"
    if state.phase is Phase.CONCEDING:
        size = "single game" if state.conceded == 1 else SIZES[state.conceded]
        return f"{name} concedes a {size} ({_points(rules.points(state, state.conceded))})"
    if state.phase is Phase.CUBE:
        return f"{name} to roll or double"
    return "{} to play {}-{}".format(name, *state.dice) if state.dice else f"{name} to roll"


def _score_note(rules: Rules, state: State) -> str:
    if not rules.match_length:
        return ""
    return "Match to {}: White {}, Black {}".format(rules.match_length, *state.score)


def _cube_note(rules: Rules, state: State) -> str:
    if not rules.has_cube:
        return ""
    if state.is_crawford:
        return "Crawford game: no doubling"
    place = "centred" if state.cube_owner is None else f"{SEATS[state.cube_owner]}'s"
    return f"Cube: {state.cube}, {place}"


def _last_game_note(state: State) -> str:
    if state.last_game is None:
        return ""
    winner, points, reason = state.last_game
    return f"Last game: {SEATS[winner]} +{points}, {reason}"


def _points(count: int) -> str:
    return f"{count} point{'s' * (count != 1)}"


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
