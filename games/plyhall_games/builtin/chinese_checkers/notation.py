"""Positions as text: the rows from the top, who moves, the round, and the places taken so far.

    Y/YY/YYY/YYYY/13/12/11/10/9/10/11/12/13/RRRR/RRR/RR/R R 1 --

A number in a row is a run of empty holes. Compiled code makes no checks, so all are made here.
"""

import re
from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from plyhall_games.builtin.chinese_checkers import star
from plyhall_games.core.errors import InvalidPosition, quoted

COLOURS = ("Red", "Yellow", "Green", "Blue", "White", "Purple")
PASS_TEXT = "pass"

_LETTERS = tuple(colour[0] for colour in COLOURS)
_MAX_TEXT_LENGTH = 400


class Setup(NamedTuple):
    """A position as its text gives it."""

    owners: Sequence[int | None]
    """The seat whose marble is in each hole."""
    mover: int
    round: int
    order: Sequence[int | None]
    """The seat in each place, from the first, where that is settled."""


def starting_setup(seats: int) -> Setup:
    homes = [star.CORNERS[corner] for corner in star.CORNERS_IN_PLAY[seats]]
    owners = {hole: seat for seat, home in enumerate(homes) for hole in home}
    return Setup([owners.get(hole) for hole in range(len(star.PLACES))], 0, 1, [None] * seats)


def format_setup(setup: Setup) -> str:
    owners = iter(setup.owners)
    rows = "/".join(_row_text(list(islice(owners, length))) for length in star.ROW_LENGTHS)
    order = "".join("-" if seat is None else _LETTERS[seat] for seat in setup.order)
    return f"{rows} {_LETTERS[setup.mover]} {setup.round} {order}"


def parse_setup(text: str, seats: int) -> Setup:
    """Reads a position, whose round and places may be left out. Raises `InvalidPosition`."""
    fields = text.upper().split() if len(text) <= _MAX_TEXT_LENGTH else []
    if not 2 <= len(fields) <= 4:
        raise invalid_position(f"write it like {format_setup(starting_setup(seats))}")
    rows, mover, round_number, order = fields + ["1", "-" * seats][len(fields) - 2 :]
    if len(order) != seats:
        raise invalid_position(f"it lists {len(order)} places, and this game has players={seats}")
    if not round_number.isdecimal() or not 1 <= int(round_number) <= star.LAST_ROUND + 1:
        raise invalid_position(f"the round is from 1 to {star.LAST_ROUND}")
    setup = Setup(
        _parse_rows(rows.split("/"), seats),
        _seat(mover, seats),
        int(round_number),
        [None if letter == "-" else _seat(letter, seats) for letter in order],
    )
    _check_places(setup)
    return setup


def invalid_position(cause: str) -> InvalidPosition:
    return InvalidPosition(f"not a position of Chinese checkers: {cause}")


def _row_text(owners: Sequence[int | None]) -> str:
    runs = ((owner, len(list(run))) for owner, run in groupby(owners))
    return "".join(str(count) if seat is None else _LETTERS[seat] * count for seat, count in runs)


def _parse_rows(rows: Sequence[str], seats: int) -> list[int | None]:
    if len(rows) != len(star.ROW_LENGTHS):
        raise invalid_position(f"it has {len(rows)} rows, not {len(star.ROW_LENGTHS)}")
    owners: list[int | None] = []
    for row, length in zip(rows, star.ROW_LENGTHS, strict=True):
        before = len(owners)
        for run, letter in re.findall("([0-9]{1,2})|(.)", row):
            owners += [None] * int(run) if run else [_seat(letter, seats)]
        if len(owners) - before != length:
            raise invalid_position(f"the row {quoted(row)} should have {length} holes")
    return owners


def _seat(letter: str, seats: int) -> int:
    if letter not in _LETTERS[:seats]:
        colours = ", ".join(_LETTERS[:seats])
        raise invalid_position(f"{quoted(letter)} is no colour; players={seats} has {colours}")
    return _LETTERS.index(letter)


def _check_places(setup: Setup) -> None:
    """Finishers fill the places from the front, and leavers, who have no marbles, from the back."""
    free = [place for place, seat in enumerate(setup.order) if seat is None]
    placed = [seat for seat in setup.order if seat is not None]
    if not free or free[-1] - free[0] >= len(free) or len(set(placed)) < len(placed):
        raise invalid_position("the places list who has finished, then dashes, then who has left")
    if setup.mover in placed and len(free) > 1:
        raise invalid_position(f"{COLOURS[setup.mover]} has a place, and so cannot be to move")
    for seat in range(len(setup.order)):
        count, due = setup.owners.count(seat), star.MARBLES * (seat not in setup.order[free[-1] :])
        if count != due:
            raise invalid_position(f"{COLOURS[seat]} has {count} marbles, not {due}")
